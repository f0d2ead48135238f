"""Runs dbt in this process, which spares each run the imports and Jinja's compiling."""

import contextlib
import gc
from dataclasses import dataclass, field

from dbt.cli.main import dbtRunner
from dbt_common.clients.jinja import BaseMacroGenerator, MacroFuzzEnvironment
from dbt_common.tests import enable_test_caching

ENVIRONMENT = {"DBT_SEND_ANONYMOUS_USAGE_STATS": "false", "DO_NOT_TRACK": "1"}


@dataclass
class Run:
    success: bool
    # What a user would see on the console.
    log: str
    # Every statement that was sent to the warehouse, in order.
    sql: list[str] = field(repr=False)
    # {name of a model or test: "success", "error", "skipped", "pass", "fail" or "warn"}
    statuses: dict[str, str]
    # What dbt returned: for `parse`, the manifest.
    result: object = field(repr=False)


def run_dbt(directory, args):
    lines, statements = [], []

    def record(event):
        if event.info.name == "SQLQuery":
            statements.append(event.data.sql)
        elif event.info.level != "debug":
            lines.append(event.info.msg)

    quiet = ["--log-level=none", "--log-level-file=none", "--no-use-colors"]
    with contextlib.chdir(directory):
        outcome = dbtRunner(callbacks=[record]).invoke([*args, *quiet, "--profiles-dir=."])
    statuses = {
        result.node.name: str(result.status)
        for result in getattr(outcome.result, "results", [])
        if hasattr(result, "node")
    }
    return Run(outcome.success, "\n".join(lines), statements, statuses, outcome.result)


def _remember_compiled_templates():
    """dbt compiles the same Jinja on every run, and the code depends on nothing but the text."""
    compile_template = MacroFuzzEnvironment.compile
    compiled = {}

    def compile_once(environment, source, *args, **kwargs):
        if args or kwargs or not isinstance(source, str):
            return compile_template(environment, source, *args, **kwargs)
        key = type(environment), source
        if key not in compiled:
            compiled[key] = compile_template(environment, source)
        return compiled[key]

    MacroFuzzEnvironment.compile = compile_once


def _remember_bound_macros():
    """dbt binds a macro to a model's context at every call, by copying that whole context."""
    bind = BaseMacroGenerator.get_macro

    def bind_once(generator):
        if "bound" not in vars(generator):
            generator.bound = bind(generator)
        return generator.bound

    BaseMacroGenerator.get_macro = bind_once


_remember_compiled_templates()
_remember_bound_macros()
enable_test_caching()
# dbt allocates so much that the default threshold spends a good part of each run on collection.
gc.set_threshold(100_000)

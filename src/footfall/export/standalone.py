"""Renders the dbt package's own models and macros without dbt, and without a connection."""

import datetime
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from types import SimpleNamespace
from typing import Any, NoReturn

import jinja2

from footfall.dbt_runner import NOTE_PREFIX, package_root
from footfall.errors import FootfallError
from footfall.export.assumed_source import assumed_tables
from footfall.export.options import ExportOptions

_JINJA = jinja2.Environment(extensions=["jinja2.ext.do"])
_EARLIEST_HOUR, _LATEST_HOUR = -(2**31), 2**31


class _Returned(Exception):
    """How a dbt macro's `return()` leaves it."""


def _return(value: object) -> NoReturn:
    raise _Returned(value)


def _call(macro: Callable[..., Any], *args: object, **kwargs: object) -> Any:
    try:
        return macro(*args, **kwargs)
    except _Returned as returned:
        return returned.args[0]


def _stop(message: str) -> NoReturn:
    raise FootfallError(message.removeprefix(NOTE_PREFIX))


@cache
def _macros() -> jinja2.Template:
    paths = sorted((package_root() / "macros").rglob("*.sql"))
    return _JINJA.from_string("\n".join(path.read_text(encoding="utf-8") for path in paths))


@dataclass(frozen=True)
class Relation:
    """As much of dbt's Relation as the macros use."""

    database: str | None
    schema: str
    identifier: str
    quote: Callable[[str], str]

    def __str__(self) -> str:
        return ".".join(
            map(self.quote, filter(None, (self.database, self.schema, self.identifier)))
        )

    def render(self) -> str:
        return str(self)

    def replace(self, **_: object) -> "Relation":
        return self

    def replace_path(self, identifier: str) -> "Relation":
        return replace(self, identifier=identifier)


class StandalonePackage:
    """The package as it is on a first run, when every model builds whole.

    `macros` holds every macro by name, and a caller may replace some. `table_of` gives the table
    that `ref()` stands for.
    """

    def __init__(self, options: ExportOptions, table_of: Callable[[str], str] = str) -> None:
        self.options = options
        self.macros: dict[str, Any] = {}
        self.notes: list[str] = []
        declared = SimpleNamespace(to_dict=lambda: dict(options.dbt_vars))
        self._context: dict[str, Any] = {
            "adapter": SimpleNamespace(
                dispatch=self._dispatch,
                quote=self.quote,
                config=SimpleNamespace(vars=declared, cli_vars={}),
            ),
            "exceptions": SimpleNamespace(raise_compiler_error=_stop),
            "execute": True,
            "flags": SimpleNamespace(),
            "footfall": self.macros,
            "graph": SimpleNamespace(nodes={}),
            "is_incremental": lambda: False,
            "log": lambda message, info: self.notes.append(message.removeprefix(NOTE_PREFIX)),
            "modules": SimpleNamespace(re=re, datetime=datetime),
            "ref": lambda model: self.table(table_of(model)),
            "return": _return,
            "source": lambda *_: self._events_table(),
            "target": SimpleNamespace(database=None),
            "tojson": json.dumps,
            "var": options.dbt_vars.get,
            "zip": zip,
        }
        for name, macro in vars(_macros().make_module(self._context)).items():
            if isinstance(macro, jinja2.runtime.Macro):
                self.macros[name] = partial(_call, macro)
        self.macros["check_settings"]()
        self.macros |= self._first_run()

    def setting(self, name: str) -> Any:
        return self.macros["setting"](name)

    def table(self, name: str) -> Relation:
        return Relation(None, self.options.schema, name, self._quote_if_needed)

    def render(self, model: str) -> tuple[str, Mapping[str, Any]]:
        """A model's select statement, and its config."""
        (path,) = (package_root() / "models").rglob(f"{model}.sql")
        config: dict[str, Any] = {}
        return _JINJA.from_string(path.read_text(encoding="utf-8")).render(
            self._context, config=lambda **values: config.update(values) or ""
        ), config

    def quote(self, name: str) -> str:
        return f"`{name}`" if self.options.dialect == "bigquery" else f'"{name}"'

    def _quote_if_needed(self, name: str) -> str:
        """As dbt does it: names are case-sensitive, except on Snowflake."""
        is_plain = re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII)
        return name if self.options.dialect == "snowflake" and is_plain else self.quote(name)

    def _dispatch(self, name: str, _package: str) -> Any:
        parents = ["postgres"] if self.options.dialect == "redshift" else []
        names = (f"{prefix}__{name}" for prefix in (self.options.dialect, *parents, "default"))
        return next(self.macros[name] for name in names if name in self.macros)

    def _events_table(self) -> Relation:
        names = ("snowplow__database", "snowplow__atomic_schema", "snowplow__events_table")
        database, schema, table = map(self.setting, names)
        return Relation(database, schema, table, self._quote_if_needed)

    def _first_run(self) -> dict[str, Callable[..., object]]:
        """Stand-ins for the macros that would ask the warehouse what it holds."""
        start = self.setting("snowplow__start_date")
        first_hour = self.macros["epoch_hour"](start) if start else _EARLIEST_HOUR
        hours = {"collected": [[first_hour, _LATEST_HOUR]], "loaded": [], "unstamped": []}
        run = {"state": self.macros["initial_state"]()}
        tables = assumed_tables(
            self.options,
            self.setting("snowplow__events_table"),
            self.setting("snowplow__session_identifiers")
            + self.setting("snowplow__user_identifiers"),
            [each["alias"] for each in self.macros["passthroughs"]() if each["is_column"]],
        )
        return {
            "bound_merge": lambda *_: "true",
            "describe_tables": lambda *_: tables,
            "is_after_start": lambda *_: "true",
            "is_new": lambda *_: "true",
            "source_hours": lambda *_: hours,
            "source_minutes": lambda *_: hours,
            "this_step": lambda: {"since": 0, "until": 0, "keeps_rows": False, "run": run},
        }

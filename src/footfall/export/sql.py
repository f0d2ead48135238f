"""Numbered SQL files that build the four web tables with no dbt."""

import re
import textwrap
from collections.abc import Mapping
from typing import Any

from sqlfmt.api import format_string
from sqlfmt.mode import Mode

from footfall.catalogue import state, web
from footfall.catalogue.page_views import PAGE_VIEWS
from footfall.catalogue.schema import Table
from footfall.catalogue.sessions import SESSIONS
from footfall.catalogue.users import USERS
from footfall.export.options import ExportOptions
from footfall.export.standalone import StandalonePackage
from footfall.rendering import EXPORT_MARKER, LINE_LENGTH

PUBLISHED = (PAGE_VIEWS, web.USER_MAPPING, SESSIONS, USERS)
BUILT = (
    state.LEDGER,
    state.SESSION_HOURS,
    state.MANIFEST,
    web.EVENTS_THIS_RUN,
    state.SESSION_USERS,
    *PUBLISHED,
)

_NOW = {
    "snowflake": "sysdate()",
    "bigquery": "current_timestamp()",
    "redshift": "getdate()",
    "postgres": "cast(current_timestamp as timestamp)",
    "duckdb": "cast(current_timestamp as timestamp)",
}
_HELD = re.compile(r"footfall_held_(\d+)_")


def _work_table(model: str) -> str:
    return model.replace("footfall_", "footfall_next_", 1)


class SqlExport:
    """`placeholders` puts text of the caller's in place of some numeric settings."""

    def __init__(self, options: ExportOptions, placeholders: Mapping[str, str] | None = None):
        self.dialect = options.dialect
        self.package = StandalonePackage(options, _work_table)
        self._held: list[str] = []
        macros = self.package.macros
        setting, passthroughs = macros["setting"], macros["passthroughs"]()
        text_literal, known_timezone = macros["text_literal"], macros["known_timezone"]
        held_settings = {name: self._hold(text) for name, text in (placeholders or {}).items()}
        self.passthroughs = [each | {"sql": self._hold(each["sql"])} for each in passthroughs]
        macros |= {
            "known_timezone": lambda name: self._hold(_fill(known_timezone(name))),
            "passthroughs": lambda: self.passthroughs,
            "run_stamp": lambda: _NOW[self.dialect],
            "setting": lambda name: held_settings.get(name) or setting(name),
            "text_literal": lambda value: self._hold(text_literal(value)),
        }

    def files(self) -> dict[str, str]:
        steps = [("prepare", "Clears away what an earlier run left.", self._prepare())]
        steps += [
            (table.name.removeprefix("footfall_"), table.description, self._build(table))
            for table in BUILT
        ]
        steps += [
            ("publish", "Replaces the rows of all four tables, or of none.", self._publish()),
            ("clean_up", "Drops the work tables.", self._drop_work_tables()),
        ]
        return {
            f"{number:02}_{name}.sql": textwrap.indent(
                f"{EXPORT_MARKER}.\n{textwrap.fill(purpose, 96)}\n\n", "-- "
            )
            + sql
            for number, (name, purpose, sql) in enumerate(steps, start=1)
        }

    def _hold(self, sql: str) -> str:
        """A token for SQL that the formatter must not touch: it would lower a key's case."""
        self._held.append(sql)
        return f"footfall_held_{len(self._held) - 1}_"

    def _prepare(self) -> str:
        schema = self.package.table("")
        return f"create schema if not exists {schema};\n\n{self._drop_work_tables()}"

    def _drop_work_tables(self) -> str:
        tables = (self.package.table(_work_table(table.name)) for table in BUILT)
        return "".join(f"drop table if exists {table};\n" for table in tables)

    def _build(self, table: Table) -> str:
        select, config = self.package.render(table.name)
        select = re.sub(r"(?m)^-- depends_on.*|\n\s*(?=\n)", "", select)
        select = format_string(select, Mode(line_length=LINE_LENGTH, no_jinjafmt=True, fast=True))
        select = _HELD.sub(lambda token: self._held[int(token[1])], select)
        select = re.sub(r"(?m)^    \),\n(?=    \w)", "    ),\n\n", select)
        target = self.package.table(_work_table(table.name))

        statements = []
        if self.dialect in ("postgres", "redshift", "duckdb"):
            statements.append("set timezone to 'UTC';\n")
        create = f"create table {target}{self._layout(config)} as\n{select.rstrip()};\n"
        if header := config.get("sql_header"):
            settings = re.sub(r"(?m)^ +|\s+(?=;)", "", header)
            create = f"begin;\n\n{settings}\n\n{create}\ncommit;\n"
        statements.append(create)
        if analyze := self.package.macros["analyze"]([], target):
            statements.append(f"{analyze};\n")
        return "\n".join(statements)

    def _layout(self, config: Mapping[str, Any]) -> str:
        """The keys that the model's config gives its table."""
        clauses = []
        if config.get("dist", "auto") != "auto":
            clauses.append(f"distkey ({config['dist']})")
        if "sort" in config:
            clauses.append(f"sortkey ({config['sort']})")
        if partition := config.get("partition_by"):
            day = "{field}" if partition["data_type"] == "date" else "date({field})"
            clauses.append(f"partition by {day.format(**partition)}")
        return "".join(f"\n{clause}" for clause in clauses)

    def _publish(self) -> str:
        creates, replaces = [], []
        for table in PUBLISHED:
            target, built = map(self.package.table, (table.name, _work_table(table.name)))
            if self.dialect == "duckdb":
                like = f"as select * from {built} limit 0"
            else:
                like = (
                    f"like {built}"
                    if self.dialect in ("snowflake", "bigquery")
                    else f"(like {built})"
                )
            creates.append(f"create table if not exists {target} {like};\n")
            columns = textwrap.indent(textwrap.fill(", ".join(self._columns(table)), 96), "    ")
            replaces.append(
                f"delete from {target} where true;\n"
                f"insert into {target} (\n{columns}\n)\nselect\n{columns}\nfrom {built};\n"
            )
        return "\n".join(["".join(creates), "begin transaction;\n", *replaces, "commit;\n"])

    def _columns(self, table: Table) -> list[str]:
        names = [column.name for column in table.columns]
        if table is PAGE_VIEWS:
            names += [each["stored_as"] for each in self.passthroughs]
        if table is SESSIONS:
            names += [each["alias"] for each in self.passthroughs if each["table"] == "session"]
        return names


def _fill(sql: str) -> str:
    """Long lists as a paragraph, where the formatter would give each item a line."""
    indent = " " * 16
    words = " ".join(sql.split())
    return textwrap.fill(
        words, LINE_LENGTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )

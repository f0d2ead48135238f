"""Numbered SQL files that build the web and app tables with no dbt."""

import textwrap
from collections.abc import Mapping
from typing import Any

from footfall.catalogue import state, web
from footfall.catalogue.imported import IMPORTED_SESSIONS
from footfall.catalogue.marketing import DAILY_TRAFFIC
from footfall.catalogue.page_views import PAGE_VIEWS
from footfall.catalogue.schema import WEB, Table
from footfall.catalogue.sessions import SESSIONS
from footfall.export.compiled import Model, compile_for
from footfall.export.options import ExportOptions
from footfall.rendering import EXPORT_MARKER

_PUBLISHABLE = (*web.WEB_TABLES, *web.OPTIONAL_TABLES, DAILY_TRAFFIC)
_DESCRIPTIONS = {
    table.name: table.description for table in (*state.STATE_TABLES, *_PUBLISHABLE)
} | {
    web.EVENTS_THIS_RUN.name: "What the later steps need of each event.",
    IMPORTED_SESSIONS.name: "Stays empty: only dbt can import snowplow_web's history.",
}


class SqlExport:
    """`placeholders` puts text of the caller's in place of the settings that time pings."""

    def __init__(self, options: ExportOptions, placeholders: Mapping[str, str] | None = None):
        self.dialect = options.dialect
        self.published = [
            table
            for table in _PUBLISHABLE
            if table.storage and all(map(options.is_on, set(table.storage.enabled_by) - set(WEB)))
        ]
        self.package = compile_for(options, self.published, placeholders=placeholders)

    def files(self) -> dict[str, str]:
        steps = [("prepare", "Clears away what an earlier run left.", self._prepare())]
        steps += [
            (
                model.name.removeprefix("footfall_"),
                _DESCRIPTIONS.get(model.name, "A work table."),
                self._build(model),
            )
            for model in self.package.models
        ]
        steps += [
            ("publish", "Replaces the rows of all the tables, or of none.", self._publish()),
            ("clean_up", "Drops the work tables.", self._drop_work_tables()),
        ]
        return {
            f"{number:02}_{name}.sql": textwrap.indent(
                f"{EXPORT_MARKER}.\n{textwrap.fill(purpose, 96)}\n\n", "-- "
            )
            + sql
            for number, (name, purpose, sql) in enumerate(steps, start=1)
        }

    def _prepare(self) -> str:
        return f"create schema if not exists {self.package.schema};\n\n{self._drop_work_tables()}"

    def _drop_work_tables(self) -> str:
        return "".join(f"drop table if exists {model.relation};\n" for model in self.package.models)

    def _build(self, model: Model) -> str:
        # Snowflake would otherwise charge for a week of fail-safe for each run's work tables.
        kind = "transient table" if self.dialect == "snowflake" else "table"
        create = f"create {kind} {model.relation}{_layout(model.config)} as\n{model.select};\n"
        parts = [_statements(self.package.header), create, _statements(model.analyze)]
        if self.package.header:
            parts = ["begin;\n", *parts, "commit;\n"]
        if self.dialect in ("postgres", "redshift", "duckdb"):
            parts.insert(0, "set timezone to 'UTC';\n")
        return "\n".join(filter(None, parts))

    def _publish(self) -> str:
        work_tables = {model.name: model.relation for model in self.package.models}
        # On Snowflake too, so that a lasting table takes only the columns of a transient one.
        by_select = "as select * from {} limit 0"
        like = {"duckdb": by_select, "snowflake": by_select, "bigquery": "like {}"}
        creates, replaces = [], []
        for table in self.published:
            target, built = self.package.relations[table.name], work_tables[table.name]
            shape = like.get(self.dialect, "(like {})").format(built)
            creates.append(f"create table if not exists {target} {shape};\n")
            columns = textwrap.indent(textwrap.fill(", ".join(self._columns(table)), 96), "    ")
            replaces.append(
                f"delete from {target} where true;\n"
                f"insert into {target} (\n{columns}\n)\nselect\n{columns}\nfrom {built};\n"
            )
        return "\n".join(["".join(creates), "begin transaction;\n", *replaces, "commit;\n"])

    def _columns(self, table: Table) -> list[str]:
        names = [column.name for column in table.columns]
        passthroughs = self.package.passthroughs
        if table is PAGE_VIEWS:
            names += [each["stored_as"] for each in passthroughs]
        if table is SESSIONS:
            names += [each["alias"] for each in passthroughs if each["table"] == "session"]
        return names


def _layout(config: Mapping[str, Any]) -> str:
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


def _statements(sql: str) -> str:
    """The package's short statements, one to a line."""
    return "".join(f"{' '.join(each.split())};\n" for each in sql.split(";") if each.strip())

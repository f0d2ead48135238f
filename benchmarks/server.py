"""A private Postgres with default settings, loaded from DuckDB, that accounts for its time."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import duckdb
import psycopg2

from benchmarks.measuring import WHOLE_PERIOD_MODEL, Project, Timing
from footfall.embedded import literal
from integration_tests.harness.warehouses import postgres_server

_SETTINGS = """
shared_preload_libraries = 'pg_stat_statements'
pg_stat_statements.track_planning = on
"""
_ACCOUNTS = r"""
select
    sum(total_exec_time),
    sum(total_plan_time),
    sum(calls) filter (where query !~* '^\s*(/\*.*?\*/\s*)?(begin|commit|set)\y'),
    sum(shared_blks_hit + shared_blks_read)
from pg_stat_statements
where query not like '%pg_stat_statements_reset%'
"""
# dbt's comment names the node. Equal statements share one entry, with the first one's text.
_WHOLE_PERIOD = f"""
select coalesce(sum(total_exec_time), 0) from pg_stat_statements
where query like '%"node_id": "model.footfall.{WHOLE_PERIOD_MODEL}"%'
"""
_TYPES = {"DOUBLE": "double precision"}


class Server:
    def __init__(self, scratch: Path, address: dict[str, Any] | None = None) -> None:
        self._rows_file = scratch / "rows.csv"
        self._address = address or postgres_server.start(_SETTINGS)
        self._connection = psycopg2.connect(**self._address, dbname="postgres")
        self._connection.autocommit = True
        self.execute("create extension if not exists pg_stat_statements")

    def target(self, schema: str) -> dict[str, object]:
        where = {"dbname": "postgres", "schema": schema}
        return {"type": "postgres", **self._address, "password": "", **where}

    def execute(self, sql: str) -> list[tuple[Any, ...]]:
        with self._connection.cursor() as cursor:
            cursor.execute(sql)
            return list(cursor) if cursor.description else []

    def copy(self, rows: duckdb.DuckDBPyConnection, query: str, table: str, **types: str) -> int:
        """Appends a DuckDB query's rows to a table, which it creates. `types` overrides some."""
        columns = ", ".join(
            f'"{name}" {types.get(name) or _TYPES.get(type_, type_)}'
            for name, type_, *_ in rows.execute(f"describe {query}").fetchall()
        )
        self.execute(f"create schema if not exists {table.partition('.')[0]}")
        self.execute(f"create table if not exists {table} ({columns})")
        [(count,)] = rows.execute(f"copy ({query}) to {literal(self._rows_file)}").fetchall()
        with self._rows_file.open("rb") as file, self._connection.cursor() as cursor:
            cursor.copy_expert(f"copy {table} from stdin (format csv, header)", file, 1 << 20)
        self._rows_file.unlink()
        return int(count)

    def settle(self) -> None:
        """Does now what autovacuum and the checkpointer would do in the middle of a timed run."""
        self.execute("vacuum analyze")
        self.execute("checkpoint")

    def time(self, project: Project) -> Timing:
        self.execute("select pg_stat_statements_reset()")
        timing = project.run()
        [(executing, planning, statements, pages)] = self.execute(_ACCOUNTS)
        [(whole_period,)] = self.execute(_WHOLE_PERIOD)
        return replace(
            timing,
            server_seconds=executing / 1000,
            planning_seconds=planning / 1000,
            statements=int(statements),
            pages=int(pages),
            whole_period_seconds=whole_period / 1000,
        )

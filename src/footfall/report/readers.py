"""The two ways to query built tables. In a query, `[name]` stands for the model footfall_name."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Protocol

import duckdb

from footfall.dbt_runner import run_dbt_quietly
from footfall.embedded import identifier
from footfall.errors import FootfallError

Rows = list[tuple[Any, ...]]
_MODEL = re.compile(r"\[(\w+)\]")


class Reader(Protocol):
    def has(self, name: str) -> bool: ...

    def query(self, sql: str) -> Rows: ...


@dataclass
class DuckDbReader:
    connection: duckdb.DuckDBPyConnection
    schema: str

    def has(self, name: str) -> bool:
        found = "from information_schema.tables where table_schema = ? and table_name = ?"
        return bool(self.connection.execute(found, [self.schema, f"footfall_{name}"]).fetchall())

    def query(self, sql: str) -> Rows:
        schema = identifier(self.schema)
        return self.connection.execute(
            _MODEL.sub(lambda model: f"{schema}.footfall_{model[1]}", sql)
        ).fetchall()


@contextmanager
def open_duckdb(database: Path, schema: str | None) -> Iterator[DuckDbReader]:
    """Without a schema, it takes the only one that has footfall's tables."""
    try:
        connection = duckdb.connect(database, read_only=True)
    except duckdb.Error as error:
        raise FootfallError(f"Cannot open {database} as a DuckDB database: {error}") from error
    with connection:
        built = connection.execute(
            "select distinct table_schema from information_schema.tables"
            " where table_name in ('footfall_sessions', 'footfall_customer_features') order by 1"
        ).fetchall()
        schemas = [name for (name,) in built if schema in (None, name)]
        if not schemas:
            where = f"the schema {schema} of {database}" if schema else database
            raise FootfallError(f"There are no footfall tables in {where}. Build them first.")
        if len(schemas) > 1:
            raise FootfallError(f"Choose one of {', '.join(schemas)} with --schema.")
        yield DuckDbReader(connection, schemas[0])


class DbtReader:
    """Any warehouse, through the user's own dbt project and profile."""

    def __init__(self, project: Path, target: str | None) -> None:
        self._run = partial(run_dbt_quietly, project, ["--target", target] if target else [])
        listing = ["ls", "--select", "package:footfall", "--resource-type", "model"]
        self._models = self._run([*listing, "--output", "name"]).split()

    def has(self, name: str) -> bool:
        return f"footfall_{name}" in self._models

    def query(self, sql: str) -> Rows:
        inline = _MODEL.sub(r"{{ ref('footfall', 'footfall_\1') }}", sql)
        show = ["show", "--inline", inline, "--limit", "-1", "--output", "json"]
        shown = self._run(show)
        return [tuple(row.values()) for row in json.loads(shown[shown.index("{") :])["show"]]

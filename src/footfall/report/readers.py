"""The two ways to query built tables. In a query, `[name]` stands for the model footfall_name."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Protocol

import duckdb

from footfall.dbt_runner import run_dbt_quietly
from footfall.embedded import identifier
from footfall.errors import FootfallError

# Values come as text, which is all that dbt can print of a date or a decimal.
Row = Mapping[str, str | None]
Rows = list[Row]

_MODEL = re.compile(r"\[(\w+)\]")
_MARK = "footfall_results="
# dbt takes seconds to start, so one call runs all the queries.
_RUN_ALL = """
{% set results = {} %}
{% for name, query in queries.items() if execute %}
    {% set table = run_query(query) %}
    {% do results.update({name: []}) %}
    {% for row in table.rows %}
        {% set texts = {} %}
        {% for column, value in zip(table.column_names, row) %}
            {% do texts.update({column | lower: none if value is none else value | string}) %}
        {% endfor %}
        {% do results[name].append(texts) %}
    {% endfor %}
{% endfor %}
{% if execute %} {% do print('footfall_results=' ~ tojson(results)) %} {% endif %}
select 1
"""


def models_in(sql: str) -> list[str]:
    return _MODEL.findall(sql)


class Reader(Protocol):
    def has(self, name: str) -> bool: ...

    def query(self, queries: Mapping[str, str]) -> dict[str, Rows]: ...


@dataclass
class DuckDbReader:
    connection: duckdb.DuckDBPyConnection
    schema: str

    def has(self, name: str) -> bool:
        found = "from information_schema.tables where table_schema = ? and table_name = ?"
        return bool(self.connection.execute(found, [self.schema, f"footfall_{name}"]).fetchall())

    def query(self, queries: Mapping[str, str]) -> dict[str, Rows]:
        return {name: self._rows(sql) for name, sql in queries.items()}

    def _rows(self, sql: str) -> Rows:
        schema = identifier(self.schema)
        try:
            result = self.connection.execute(
                _MODEL.sub(lambda model: f"{schema}.footfall_{model[1]}", sql)
            )
        except duckdb.BinderException as error:
            raise FootfallError(
                f"The tables in {self.schema} lack a column. If an earlier release built them,"
                f" run footfall on them once, which upgrades them.\n{error}"
            ) from error
        names = [name for name, *_ in result.description or ()]
        return [
            {
                name: None if value is None else str(value)
                for name, value in zip(names, row, strict=True)
            }
            for row in result.fetchall()
        ]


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

    def query(self, queries: Mapping[str, str]) -> dict[str, Rows]:
        inline = "{% set queries = {} %}"
        for name, sql in queries.items():
            with_refs = _MODEL.sub(r"{{ ref('footfall', 'footfall_\1') }}", sql)
            inline += f"{{% set query %}}{with_refs}{{% endset %}}"
            inline += f"{{% do queries.update({name}=query) %}}"
        printed = self._run(["compile", "--inline", inline + _RUN_ALL, "--print"])
        return dict(json.loads(printed.partition(_MARK)[2].splitlines()[0]))

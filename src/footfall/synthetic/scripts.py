"""Runs the SQL files that make synthetic data."""

from datetime import date
from importlib.resources import files

import duckdb

from footfall.embedded import literal


def run_script(
    connection: duckdb.DuckDBPyConnection, name: str, start: date, **numbers: int
) -> None:
    """The script finds its arguments in variables, and may use the two files of macros."""
    connection.execute(f"set variable start = timestamp {literal(start)}")
    for variable, number in numbers.items():
        connection.execute(f"set variable {variable} = {number:d}")
    for script in ("chance.sql", "prices.sql", name):
        connection.execute(files("footfall.synthetic").joinpath(script).read_text(encoding="utf-8"))

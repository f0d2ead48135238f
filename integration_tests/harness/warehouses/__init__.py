"""One class for each engine. To add an engine, subclass Warehouse and list it here."""

from .base import Warehouse
from .duckdb import DuckDB
from .postgres import Postgres

WAREHOUSES = {"duckdb": DuckDB, "postgres": Postgres}

__all__ = ["WAREHOUSES", "Warehouse"]

"""The embedded DuckDB: its resource limits, its scratch space and its quoting."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from footfall.errors import FootfallError

# DuckDB does not count all that it allocates, and Python needs room too: this keeps both in 4 GB.
MEMORY_LIMIT = "2500MB"
# For each join or sort. Without it they take all the memory between them, and a big build fails.
OPERATOR_MEMORY = "500MB"
# Each thread holds a whole row group of the wide events table while it writes.
MAX_THREADS = 4

_IS_IN_MEMORY = "from duckdb_databases() where database_name = current_database() and path is null"


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def limits(scratch: Path) -> dict[str, str]:
    """DuckDB settings under which large work spills into `scratch` instead of filling memory."""
    return {
        "memory_limit": MEMORY_LIMIT,
        "write_buffer_row_group_count": "1",
        "threads": str(min(os.cpu_count() or 1, MAX_THREADS)),
        "temp_directory": str(scratch / "spill"),
        "preserve_insertion_order": "false",
        "enable_external_file_cache": "false",
        "autoinstall_known_extensions": "false",
    }


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """A temporary folder on the same disk as `path`. The system's own may be held in memory."""
    folder = path.absolute().parent
    try:
        scratch = TemporaryDirectory(prefix=".footfall-", dir=folder)
    except OSError as error:
        raise FootfallError(f"Cannot write in {folder}: {error.strerror}.") from error
    with scratch as name:
        yield Path(name)


def connect(database: Path | None, scratch: Path) -> duckdb.DuckDBPyConnection:
    """Open a database file, or with None a database in memory, within the limits and in UTC."""
    target = database.absolute() if database else ":memory:"
    try:
        connection = duckdb.connect(target, config={**limits(scratch)})
    except duckdb.Error as error:
        raise FootfallError(f"Cannot open {database} as a DuckDB database: {error}") from error
    if database and connection.execute(_IS_IN_MEMORY).fetchall():
        # DuckDB opens a CSV, JSON or Parquet file as a view in memory, where events would be lost.
        connection.close()
        raise FootfallError(f"Cannot open {database} as a DuckDB database: it names a data file.")
    connection.execute(f"set timezone = 'UTC'; set operator_memory_limit = '{OPERATOR_MEMORY}'")
    # Progress is tracked here and drawn by the caller.
    connection.execute("set enable_progress_bar_print = false; set enable_progress_bar = true")
    return connection

"""Prints what was loaded and built."""

from collections.abc import Iterable
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Column, Table

from footfall.dbt_runner import MODEL_SCHEMA
from footfall.embedded import connect, scratch_beside
from footfall.loading import LoadedFile

PUBLIC_TABLES = (
    "footfall_page_views",
    "footfall_sessions",
    "footfall_users",
    "footfall_user_mapping",
)
AUDIT_TABLE = "footfall_event_audit"


def say(text: str) -> None:
    """Print text as it is: a path may hold what rich would take for markup."""
    console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
    console.print(text.encode(console.encoding, "backslashreplace").decode(console.encoding))


def print_loaded(files: Iterable[LoadedFile]) -> None:
    for file in files:
        if file.events is None:
            say(f"Skipped {file.path}: its content is already loaded.")
            continue
        say(f"Loaded {file.events:,} {'event' if file.events == 1 else 'events'} from {file.path}.")
        if file.events and not file.has_web_page:
            say(f"Warning: {file.path} has no web_page entity, so it makes no page views.")


def print_built(database: Path, notes: Iterable[str]) -> None:
    for note in notes:
        say(f"The run {note}")
    with scratch_beside(database) as scratch, connect(database, scratch) as connection:
        built = {name for (name,) in connection.execute("show tables").fetchall()}
        if not built >= {*PUBLIC_TABLES, AUDIT_TABLE}:
            say("The web tables are switched off, so none were built.")
            return
        sizes = [
            connection.execute(f"select '{name}', count(*) from {MODEL_SCHEMA}.{name}").fetchall()[
                0
            ]
            for name in PUBLIC_TABLES
        ]
        outcomes = connection.execute(
            f"select outcome, sum(events) from {MODEL_SCHEMA}.{AUDIT_TABLE} "
            "group by 1 order by 2 desc, 1"
        ).fetchall()
    _print_counts("Table", "Rows", sizes)
    _print_counts("Outcome", "Events", outcomes)


def _print_counts(label: str, unit: str, rows: Iterable[tuple[str, int]]) -> None:
    table = Table(Column(label, min_width=21), Column(unit, justify="right"), box=box.ROUNDED)
    for name, count in rows:
        table.add_row(name, f"{count:,}")
    Console().print(table)

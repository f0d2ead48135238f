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
# Each is built only when a setting turns it on.
OPTIONAL_TABLES = (
    "footfall_screen_views",
    "footfall_consent_events",
    "footfall_user_consent",
    "footfall_web_vitals",
    "footfall_conversions",
)
AUDIT_TABLE = "footfall_event_audit"
CUSTOMERS_TABLE = "footfall_customer_features"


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


def print_built(database: Path, notes: Iterable[str]) -> None:
    for note in notes:
        say(f"The run {note}" if note.startswith("took ") else note[:1].upper() + note[1:])
    with scratch_beside(database) as scratch, connect(database, scratch) as connection:
        built = {name for (name,) in connection.execute("show tables").fetchall()}
        if not built >= {*PUBLIC_TABLES, AUDIT_TABLE}:
            say("The web tables are switched off, so none were built.")
            return
        sizes = [
            connection.execute(f"select '{name}', count(*) from {MODEL_SCHEMA}.{name}").fetchall()[
                0
            ]
            for name in (*PUBLIC_TABLES, *OPTIONAL_TABLES)
            if name in built
        ]
        outcomes = connection.execute(
            f"select outcome, sum(events) from {MODEL_SCHEMA}.{AUDIT_TABLE} "
            "group by 1 order by 2 desc, 1"
        ).fetchall()
    _print_counts("Table", "Rows", sizes)
    _print_counts("Outcome", "Events", outcomes)


def print_customers(database: Path) -> None:
    """The best of the customers who have both orders and visits to the site."""
    with scratch_beside(database) as scratch, connect(database, scratch) as connection:
        customers = f"{MODEL_SCHEMA}.{CUSTOMERS_TABLE}"
        [(count,)] = connection.execute(f"select count(*) from {customers}").fetchall()
        best = connection.execute(f"""
            select user_id, total_transactions, net_amt_spent_in_past, web_sessions, web_page_views
            from {customers}
            where total_transactions > 0 and web_sessions > 0
            order by net_amt_spent_in_past desc, customer_id
            limit 3
        """).fetchall()
    say(f"{CUSTOMERS_TABLE} has {count:,} people. The top spenders who logged in on the site:")
    numbers = [Column(name, justify="right") for name in ("Orders", "Spent", "Sessions", "Views")]
    table = Table("Customer", *numbers, box=box.ROUNDED)
    for user_id, orders, spent, sessions, views in best:
        table.add_row(user_id, f"{orders:,}", f"{spent:,.2f}", f"{sessions:,}", f"{views:,}")
    Console(markup=False).print(table)


def print_attribution(database: Path) -> None:
    """The purchases' revenue by channel, under models that disagree about it."""
    models = ("first_touch", "last_touch", "linear", "markov")
    sums = ", ".join(f"sum(if(model = '{name}', conversion_value, 0))" for name in models)
    with scratch_beside(database) as scratch, connect(database, scratch) as connection:
        channels = connection.execute(f"""
            select channel, {sums} from {MODEL_SCHEMA}.footfall_channel_attribution
            where conversion_name = 'purchase'
            group by channel order by sum(conversion_value) desc, channel
        """).fetchall()
    say("Revenue by channel, under four of the attribution models:")
    table = Table("Channel", *(Column(name, justify="right") for name in models), box=box.ROUNDED)
    for channel, *values in channels:
        table.add_row(channel, *(f"{value:,.0f}" for value in values))
    Console(markup=False).print(table)


def _print_counts(label: str, unit: str, rows: Iterable[tuple[str, int]]) -> None:
    table = Table(Column(label, min_width=21), Column(unit, justify="right"), box=box.ROUNDED)
    for name, count in rows:
        table.add_row(name, f"{count:,}")
    Console().print(table)

"""Builds a synthetic site, app and store, then one more hour of them."""

import time
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from footfall.dbt_runner import MODEL_SCHEMA, check_database_name, dbt_project
from footfall.errors import FootfallError
from footfall.loading import EventsTable, load
from footfall.report.readers import open_duckdb
from footfall.summary import print_attribution, print_built, print_customers, say
from footfall.synthetic import TRAFFIC_VARS, Traffic
from footfall.synthetic.store import STORE_VARS, Store

TRAFFIC = Traffic(sessions_per_day=700, days=7, extras=True)
STORE = Store(customers=1640, days=TRAFFIC.days, site=TRAFFIC)
# Noon on the last day, when the site is busy.
CUT_OFF = datetime.combine(TRAFFIC.start, datetime.min.time()) + timedelta(days=TRAFFIC.days - 0.5)
END = CUT_OFF + timedelta(hours=1)
# The last three whole days, which leaves three before them to compare with.
REPORTED = (TRAFFIC.start + timedelta(days=3), TRAFFIC.start + timedelta(days=5))
CONVERSIONS = [
    "purchase",
    "shopify_order",
    {"name": "sign_up", "condition": "event_name = 'sign_up'"},
]
VARS = {
    **TRAFFIC_VARS,
    **STORE_VARS,
    "snowplow__conversion_events": CONVERSIONS,
    "footfall__as_of": str(END),
}
STEPS = (
    ("A week of traffic", datetime.min, CUT_OFF),
    ("One more hour", CUT_OFF, END),
)


def run_demo(keep: Path | None, report: Path | None) -> None:
    """Work in a temporary database, or in `keep`, which must be new."""
    if keep and keep.exists():
        raise FootfallError(f"{keep} exists, and the demo would mix its events in. Use a new file.")
    table = EventsTable()
    with TemporaryDirectory(prefix="footfall-demo-") as folder:
        database = keep or Path(folder, "demo.duckdb")
        check_database_name(database, table.schema)
        with dbt_project(database) as project:
            for number, (title, since, until) in enumerate(STEPS, start=1):
                started = time.monotonic()
                file = Path(folder, f"step-{number}.parquet")
                events, rows = TRAFFIC.write(file, since, until), STORE.load(database, since, until)
                say(f"{number}. {title}: {events:,} synthetic events and {rows:,} store rows")
                load([file], database, table)
                print_built(database, project.run(VARS))
                print_customers(database)
                say(f"Done in {time.monotonic() - started:.1f} s.\n")
        print_attribution(database)
        if report:
            # The charting library is slow to import.
            from footfall.report.page import write_report

            with open_duckdb(database, MODEL_SCHEMA) as reader:
                write_report(reader, report, *REPORTED, conversion="purchase")
    say("The second run rebuilt only the sessions that the new hour touched.")
    if keep:
        say(f"The tables are in {keep}.")
    else:
        say("To keep the tables and query them: footfall demo --database demo.duckdb")
    if report:
        say(f"Open {report} to see a report of them.")

"""Seeded, realistic web traffic, made in DuckDB from hashes so that any amount is quick."""

from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

import duckdb

from footfall.atomic import ATOMIC_COLUMNS
from footfall.embedded import connect, identifier, literal, scratch_beside
from footfall.errors import FootfallError
from footfall.progress import working
from footfall.synthetic.scripts import run_script

_CLIENT_SESSION = "com_snowplowanalytics_snowplow_client_session_1"
# The dbt vars that model all of the traffic. A cookieless round counts as a session.
TRAFFIC_VARS = {
    "snowplow__session_identifiers": [
        {"schema": "atomic", "field": "domain_sessionid"},
        {"schema": "com_example_round_1", "field": "id"},
        {"schema": _CLIENT_SESSION, "field": "sessionId"},
    ],
    "snowplow__user_identifiers": [
        {"schema": "atomic", "field": "domain_userid"},
        {"schema": _CLIENT_SESSION, "field": "userId"},
    ],
    "snowplow__enable_mobile": True,
    "snowplow__enable_consent": True,
    "snowplow__enable_cwv": True,
}


@dataclass(frozen=True)
class Traffic:
    """About 20 events and 4 page views a session. More days leave the earlier ones unchanged."""

    sessions_per_day: int = 5000
    days: int = 10
    start: date = date(2025, 3, 3)
    seed: int = 1
    # Adds an app, consent, web vitals and sign-ups. The benchmarks leave them out.
    extras: bool = False

    def define(self, connection: duckdb.DuckDBPyConnection) -> None:
        """Create the temporary view `traffic`: the atomic columns, then one for each schema."""
        run_script(
            connection,
            "traffic.sql",
            self.start,
            sessions_per_day=self.sessions_per_day,
            days=self.days,
            seed=self.seed,
        )
        if self.extras:
            run_script(connection, "extras.sql", self.start)
        events = "all_events" if self.extras else "made_events"
        made = [name for name in connection.table(events).columns if not name.startswith("_")]
        columns = [
            f"cast({name if name in made else 'null'} as {type_}) as {name}"
            for name, type_ in ATOMIC_COLUMNS.items()
        ] + [identifier(name) for name in made if name not in ATOMIC_COLUMNS]
        connection.execute(
            f"create or replace temp view traffic as select {', '.join(columns)} from {events}"
        )

    def write(
        self, path: Path, since: datetime = datetime.min, until: datetime = datetime.max
    ) -> int:
        """Write as Parquet the events that arrive (`etl_tstamp`) in [since, until); count them."""
        if path.exists():
            raise FootfallError(f"{path} exists. Choose a new file.")
        with scratch_beside(path) as scratch, connect(None, scratch) as connection:
            self.define(connection)
            unfinished = scratch / "traffic.parquet"
            with working("Making traffic", connection.query_progress):
                [(events,)] = connection.execute(f"""
                    copy (
                        from traffic
                        where etl_tstamp >= {literal(since)} and etl_tstamp < {literal(until)}
                    ) to {literal(unfinished)} (format parquet)
                """).fetchall()
            unfinished.rename(path)
        return int(events)

"""The identity graph and the features: a full build and one more hour."""

import os
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from benchmarks.measuring import Project, footfall_project, print_heading, print_timing
from benchmarks.server import Server
from benchmarks.traffic import HOUR
from footfall.embedded import connect
from footfall.synthetic.store import STORE_TABLES, Store


def benchmark(scratch: Path, customers: int, engine: str, awkward: bool) -> None:
    store = Store(customers=customers, days=30)
    now = datetime.combine(store.start, datetime.min.time()) + timedelta(store.days - 0.5)
    dbt_vars = {
        "snowplow__enabled": False,
        "shopify__enabled": True,
        "footfall__as_of": "{{ env_var('BENCHMARK_NOW') }}",
    }
    os.environ["BENCHMARK_NOW"] = str(now)

    if engine == "duckdb":
        database = scratch / "store.duckdb"
        load, time = partial(store.load, database), Project.run
        execute = partial(_execute, database)
        target: dict[str, object] = {"type": "duckdb", "path": str(database)}
    else:
        server = Server(scratch)
        load, time = partial(_load_postgres, store, server, scratch), server.time
        execute = partial(server.execute)
        target = server.target("footfall")

    rows = load(datetime.min, now)
    project = footfall_project(scratch, target, dbt_vars)
    print_heading(f"{rows:,} rows of {customers:,} customers, on {engine}")
    print_timing("Full build", project.name, time(project))
    load(now, now + HOUR)
    os.environ["BENCHMARK_NOW"] = str(now + HOUR)
    print_timing("One more hour", project.name, time(project))
    if awkward:
        execute(f"""
            insert into shopify.tracks (id, user_id, anonymous_id, timestamp, uuid_ts)
            select 'hub-' || n, 'hub', 'browser-' || n, timestamp '{now}', timestamp '{now}'
            from generate_series(1, 1000000) as numbers(n)
        """)
        print_timing("One user id on 1M rows, each from a new browser", project.name, time(project))


def _execute(database: Path, sql: str) -> object:
    with connect(database, database.parent) as connection:
        return connection.execute(sql).fetchall()


def _load_postgres(
    store: Store, server: Server, scratch: Path, since: datetime, until: datetime
) -> int:
    with connect(None, scratch) as rows:
        store.define(rows)
        loaded = sum(
            server.copy(
                rows,
                f"from store_{name} where uuid_ts >= '{since}' and uuid_ts < '{until}'",
                f"shopify.{name}",
                context_shopify_details="jsonb",
            )
            for name in STORE_TABLES
        )
    server.settle()
    return loaded

"""What people do to the source and to the public tables between runs."""

from collections import Counter, defaultdict

from integration_tests.harness import CLIENT_SESSION, ROUND

from .strategies import TABLES


def delete_day(project, events, rank):
    """Returns the day, the rows in the middle of their sessions that day, and the others."""
    days = Counter(event["collector_tstamp"].date() for event in events)
    day, _ = days.most_common(rank + 1)[-1]
    project.source.delete(f"cast(collector_tstamp as date) = date '{day}'")

    sessions = defaultdict(list)
    for event in sorted(events, key=lambda event: event["collector_tstamp"]):
        if event["collector_tstamp"].date() == day:
            other_ids = str([event["entities"].get(name) for name in (ROUND, CLIENT_SESSION)])
            sessions[event["domain_sessionid"], other_ids].append(event)
    middles, ends = [], []
    for first, *rest in sessions.values():
        middles += rest[:-1]
        ends += [first, *rest[-1:]]
    return day, middles, ends


def deduplicate(project, events, keep):
    """Leaves one of each set of rows that differ in load time at most. Returns all that stay."""
    alike = defaultdict(list)
    for event in events:
        alike[repr(event | {"load_tstamp": None})].append(event)
    kept = [copies[keep] for copies in alike.values()]
    if ids := {copies[0]["event_id"] for copies in alike.values() if len(copies) > 1}:
        # SQL cannot tell exact copies apart, so all go, and one comes back with its load time.
        project.source.delete(f"event_id in ({', '.join(map(repr, sorted(ids)))})")
        project.load([event for event in kept if event["event_id"] in ids])
    return kept


def back_up(project, number):
    warehouse = project.warehouse
    warehouse.create_schema("backups")
    for table in warehouse.relations() & set(TABLES):
        warehouse.execute(
            f"create table backups.{table}_{number} as select * from {warehouse.schema}.{table}"
        )


def restore(project, tables, number):
    """Puts tables back as they were after a load. One with no such backup is left empty."""
    warehouse = project.warehouse
    for table in warehouse.relations() & set(tables):
        warehouse.execute(f"truncate {warehouse.schema}.{table}")
        if f"{table}_{number}" in warehouse.relations("backups"):
            warehouse.execute(
                f"insert into {warehouse.schema}.{table} select * from backups.{table}_{number}"
            )


def drop_all_but_erasures(project):
    warehouse, table = project.warehouse, f"{project.warehouse.schema}.footfall_erasures"
    warehouse.execute(f"create table backups.erasures as select * from {table}")
    warehouse.execute(f"drop schema {warehouse.schema} cascade")
    warehouse.create_schema(warehouse.schema)
    warehouse.execute(f"create table {table} as select * from backups.erasures")

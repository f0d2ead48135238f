"""The customer tables, from all the rows at once, and the same tables read from a project."""

import json
from collections import Counter, defaultdict
from datetime import UTC, datetime
from decimal import Decimal
from operator import itemgetter

from .. import tables as web_tables
from ..events import as_id, judge
from ..settings import Settings
from . import features
from .carts import carts
from .graph import Sighting, solve
from .orders import CARD, name_orders, orders, webhooks_by_order
from .rows import identifying, latest, read
from .sessions import sessions

STRENGTH = ("user_id", "email", "anonymous_id", "cart_token")
LISTS = ("campaign_sources", "items_purchased_ever", "total_products_added", "products_added_in")
KEYS = {
    "footfall_id_graph": ("id_type", "id_value"),
    "footfall_shared_ids": ("id_type", "id_value"),
    "footfall_session_customers": ("session_id",),
    "footfall_customer_features": ("customer_id",),
}
# The compared columns of the tables whose keys footfall may make up, each with its attribute here.
UNKEYED = {
    "footfall_shop_sessions": {
        "customer_id": "customer",
        "anonymous_id": "anonymous_id",
        "user_id": "user_id",
        "session_start_time": "start",
        "session_end_time": "end",
        "session_length": "length",
    },
    "footfall_shop_orders": {
        "customer_id": "customer",
        "placed_tstamp": "placed",
        "cancelled_tstamp": "cancelled",
        "order_value": "value",
        "currency": "currency",
        "financial_status": "financial_status",
        "fulfillment_status": "fulfillment_status",
        "refund_value": "refund",
        "refunded_tstamp": "refunded",
        "net_value": "net",
        "cart_token": "cart_token",
    },
    "footfall_shop_carts": {
        "customer_id": "customer",
        "first_seen_tstamp": "first_seen",
        "updated_tstamp": "updated",
        "cart_value": "value",
        "status": "status",
    },
}


def build(tables, variables, events=()):
    """{table: {key: row}} for a shop's stored rows, dbt vars and web events."""
    as_of = _as_of(variables)
    clock = features.Clock(as_of, variables.get("footfall__timezone", "UTC"))
    excluded = variables.get("footfall__excluded_ids", {})
    stored = _read(tables, variables)
    rows = [row for row in stored if row.time <= as_of]
    modelled, _, _ = judge(events, Settings.from_vars(variables))
    visits = web_tables.build(events, variables)["footfall_sessions"].values()

    def web_ids(event):
        login = variables.get("footfall__web_user_id_type") or "web_user_id"
        ids = [(login, as_id(event.row.get("user_id"))), ("domain_userid", event.user)]
        return identifying(ids, excluded) if event.time <= as_of else []

    on_the_web = [Sighting(e.time, web_ids(e)) for session in modelled.values() for e in session]
    graph, shared = solve(_shop_sightings(rows) + on_the_web, variables)
    _give_customers(rows, graph)

    def session_customer(visit):
        in_order = sorted(modelled[visit["session_id"]], key=lambda e: (e.collected, e.order))
        logins = [id_ for e in in_order for id_ in web_ids(e) if id_[0] != "domain_userid"]
        ids = [*reversed(logins), ("domain_userid", visit["user_snowplow_domain_id"])]
        customer = next((graph[id_]["customer_id"] for id_ in ids if id_ in graph), None)
        return {"session_id": visit["session_id"], "customer_id": customer}

    all_orders = orders(rows)
    things = {
        "footfall_shop_sessions": sessions(rows),
        "footfall_shop_orders": all_orders,
        "footfall_shop_carts": carts(rows, all_orders),
    }
    cards_are_known = any(row.get(CARD) for row in stored)
    built = {
        "footfall_id_graph": graph.values(),
        "footfall_shared_ids": shared.values(),
        "footfall_session_customers": map(session_customer, visits),
        "footfall_customer_features": _features(
            graph, [rows, *things.values()], visits, clock, cards_are_known
        ),
    }
    for table, columns in UNKEYED.items():
        built[table] = [{c: getattr(t, name) for c, name in columns.items()} for t in things[table]]
    return {table: _keyed(table, built[table]) for table in _tables(variables)}


def snapshot(project):
    """What `build` gives, as dbt built it."""
    return {table: _keyed(table, project.rows(table)) for table in _tables(project.vars)}


def owned_orders(tables, variables, graph):
    """The shop's orders, with their keys and their customers in a graph that `build` gave."""
    rows = [row for row in _read(tables, variables) if row.time <= _as_of(variables)]
    _give_customers(rows, graph)
    return orders(rows)


def _as_of(variables):
    now = datetime.now(UTC).replace(tzinfo=None)
    return datetime.fromisoformat(variables.get("footfall__as_of") or str(now))


def _read(tables, variables):
    excluded = variables.get("footfall__excluded_ids", {})
    stored = [read(table, row, excluded) for table, rows in tables.items() for row in rows]
    name_orders(stored)
    return stored


def _give_customers(rows, graph):
    for row in rows:
        if usable := next((id_ for id_ in row.ids if id_ in graph), None):
            row.customer, row.weakness = graph[usable]["customer_id"], STRENGTH.index(usable[0])


def _tables(variables):
    names = ["footfall_id_graph", "footfall_shared_ids"]
    if variables.get("snowplow__enabled", True):
        names.append("footfall_session_customers")
    if variables.get("shopify__enabled"):
        names += [*UNKEYED, "footfall_customer_features"]
    return names


def _shop_sightings(rows):
    """Each row's ids, and those of all an order's rows."""
    return [Sighting(row.time, row.ids, row.is_server) for row in rows] + [
        Sighting(max(row.time for row in each), {id_ for row in each for id_ in row.ids}, True)
        for each in webhooks_by_order(rows).values()
    ]


def _features(graph, sources, visits, clock, cards_are_known):
    rows_of, sessions_of, orders_of, carts_of = map(_by_customer, sources)
    seen, visits_of = defaultdict(list), defaultdict(list)
    dated_ids = [(row.time, id_) for row in sources[0] for id_ in row.ids if id_ in graph]
    for time, id_ in dated_ids + [(row["first_seen_at"], id_) for id_, row in graph.items()]:
        seen[graph[id_]["customer_id"], id_[0]].append((time, id_[1]))
    for visit in visits:
        cookie = graph.get(("domain_userid", visit["user_snowplow_domain_id"]))
        if cookie and visit["start_tstamp"] <= clock.as_of:
            visits_of[cookie["customer_id"]].append(visit)
    return [
        {
            "customer_id": customer,
            **{id_type: latest(seen[customer, id_type]) for id_type in ("user_id", "email")},
            **features.profile(rows_of[customer], orders_of[customer], clock),
            **features.of_sessions(sessions_of[customer], clock),
            **features.of_orders(orders_of[customer], clock, cards_are_known),
            **features.of_carts(carts_of[customer], clock),
            **features.of_web(visits_of[customer]),
        }
        for customer in {row["customer_id"] for row in graph.values()}
    ]


def _keyed(table, rows):
    rows = [{name: _comparable(name, value) for name, value in row.items()} for row in rows]
    if table in UNKEYED:
        counts = Counter(tuple((name, row[name]) for name in UNKEYED[table]) for row in rows)
        return {row: {"copies": copies} for row, copies in counts.items()}
    keyed = {itemgetter(*KEYS[table])(row): row for row in rows}
    assert len(keyed) == len(rows), f"{table} has two rows for one key"
    return keyed


def _comparable(name, value):
    if isinstance(value, Decimal | float):
        return round(float(value), 6)
    # Snowflake's and Redshift's drivers give an array as JSON.
    return json.loads(value) if name.startswith(LISTS) and isinstance(value, str) else value


def _by_customer(things):
    groups = defaultdict(list)
    for thing in things:
        groups[thing.customer].append(thing)
    return groups

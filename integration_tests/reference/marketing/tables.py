"""The three tables, from all the rows at once, and the same tables read from a project."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from math import isclose

from .. import customers
from .. import tables as web_tables
from ..clocks import on_clock
from ..customers.rows import identifying
from ..customers.tables import owned_orders
from ..events import is_erased, judge, without_session
from ..settings import Settings
from . import conversions, markov

KEYS = {
    "footfall_conversions": ("conversion_name", "conversion_id"),
    "footfall_attribution": ("conversion_name", "conversion_id", "touch_index"),
    "footfall_channel_attribution": ("conversion_name", "currency", "model", "channel"),
}
MODELS = ("first_touch", "last_touch", "last_non_direct", "linear", "position_based", "time_decay")
OF_A_CONVERSION = (*KEYS["footfall_conversions"], "conversion_tstamp", "conversion_value")
OF_A_TOUCH = ("session_id", "channel", "traffic_source", "traffic_medium", "marketing_campaign")
NO_TOUCH = dict.fromkeys(OF_A_TOUCH) | {"channel": "Unattributed"}


class Near(float):
    """Equal to what differs by no more than a float's error, or an amount's sixth place."""

    def __eq__(self, other):
        return other is not None and isclose(self, other, rel_tol=1e-11, abs_tol=1e-6)

    def __ne__(self, other):
        return not self == other

    __hash__ = None


def build(events, variables, shop_tables=None, erased=None):
    """{table: {key: row}} for event dicts, dbt vars, a shop's stored rows and what `erase` gave."""
    settings = Settings.from_vars(variables)
    events = [row for row in events if not is_erased(row, settings, erased)]
    sessions = web_tables.build(events, variables)["footfall_sessions"]
    people = _People(events, variables, shop_tables or {})
    visits = sorted(
        (row for row in sessions.values() if row["page_views"] + row["screen_views"]),
        key=lambda row: (row["start_tstamp"], row["session_id"]),
    )
    owned_events = [(event, event.user) for event in without_session(events, settings)] + [
        (event, sessions[id_]["user_snowplow_domain_id"])
        for id_, modelled in judge(events, settings)[0].items()
        for event in modelled
    ]

    owned = []
    for entry in variables["snowplow__conversion_events"]:
        if entry == "shopify_order":
            orders = owned_orders(shop_tables, variables, people.graph)
            owned += [(conversions.of_order(o), o.customer) for o in orders if not o.cancelled]
        else:
            rows = conversions.of_events(entry, owned_events, settings)
            owned += [(row, people.of_conversion(row)) for row in rows]

    for row, _ in owned:
        row["conversion_value"] = Near(row["conversion_value"])
        zone = variables.get("footfall__timezone", "UTC")
        row["conversion_date"] = on_clock(row["conversion_tstamp"], zone).date()

    window = timedelta(days=variables.get("footfall__attribution_window_days", 30))
    half_life = timedelta(days=variables.get("footfall__attribution_half_life_days", 7))
    visit_of, visits_of = {row["session_id"]: row for row in visits}, defaultdict(list)
    for visit in visits:
        visits_of[people.of_session.get(visit["session_id"])].append(visit)
    journeys = [
        _credit(
            row,
            customer,
            _touches(row, visit_of, customer and visits_of[customer], window),
            half_life,
        )
        for row, customer in owned
    ]

    times = [row["start_tstamp"] for row in sessions.values()]
    times += [row["conversion_tstamp"] for row, _ in owned]
    now = datetime.now(UTC).replace(tzinfo=None)
    end = max((time for time in times if time <= now), default=max(times, default=now))
    period = timedelta(days=variables.get("footfall__markov_days", 90))
    by_channel = _by_channel(
        [rows for rows in journeys if timedelta(0) <= end - rows[0]["conversion_tstamp"] < period],
        [row for row in visits if timedelta(0) <= end - row["start_tstamp"] < period],
        people,
    )
    built = [row for row, _ in owned], [row for rows in journeys for row in rows], by_channel
    return {
        table: {tuple(row[name] for name in key): row for row in rows}
        for (table, key), rows in zip(KEYS.items(), built, strict=True)
    }


def snapshot(project):
    """What `build` gives, as dbt built it."""
    return {table: project.keyed(table, *key) for table, key in KEYS.items()}


class _People:
    """Whose each session and conversion is. Without identity, nobody's."""

    def __init__(self, events, variables, shop_tables):
        self.graph, self.of_session = {}, {}
        self._login = variables.get("footfall__web_user_id_type") or "web_user_id"
        if variables.get("footfall__enable_identity", True):
            built = customers.build(shop_tables, variables, events)
            self.graph = built["footfall_id_graph"]
            owners = built["footfall_session_customers"]
            self.of_session = {id_: row["customer_id"] for id_, row in owners.items()}

    def of_conversion(self, row):
        return (
            self._of_id(self._login, row["user_custom_id"])
            or self.of_session.get(row["session_id"])
            or self._of_id("domain_userid", row["user_snowplow_domain_id"])
        )

    def _of_id(self, id_type, value):
        ids = [id_ for id_ in identifying([(id_type, value)], {}) if id_ in self.graph]
        return self.graph[ids[0]]["customer_id"] if ids else None


def _touches(conversion, visit_of, customers_visits, window):
    touches = {
        visit["session_id"]: visit
        for visit in customers_visits or []
        if timedelta(0) <= conversion["conversion_tstamp"] - visit["start_tstamp"] <= window
    }
    if own := visit_of.get(conversion["session_id"]):
        touches[own["session_id"]] = own
    return sorted(touches.values(), key=lambda row: (row["start_tstamp"], row["session_id"]))


def _credit(conversion, customer, touches, half_life):
    """A conversion's rows of footfall_attribution."""
    shared = {name: conversion[name] for name in (*OF_A_CONVERSION, "conversion_date", "currency")}
    shared |= {"customer_id": customer, "touches": len(touches)}
    weights = _weights(touches, half_life) if touches else dict.fromkeys(MODELS, (1,))
    totals = {model: sum(each) for model, each in weights.items()}
    return [
        shared
        | {name: touch[name] for name in OF_A_TOUCH}
        | {f"{model}_credit": Near(each[index] / totals[model]) for model, each in weights.items()}
        | {"touch_index": index + 1}
        for index, touch in enumerate(touches or [NO_TOUCH])
    ]


def _weights(touches, half_life):
    count, last = len(touches), len(touches) - 1

    def all_to(chosen):
        return [int(index == chosen) for index in range(count)]

    not_direct = [index for index, touch in enumerate(touches) if touch["channel"] != "Direct"]
    middles = [0.2 / (count - 2) for _ in touches[1:-1]]
    # Counting from the conversion would multiply every weight by the same number.
    ages = [touches[-1]["start_tstamp"] - touch["start_tstamp"] for touch in touches]
    return {
        "first_touch": all_to(0),
        "last_touch": all_to(last),
        "last_non_direct": all_to(max(not_direct, default=last)),
        "linear": [1] * count,
        "position_based": [0.4, *middles, 0.4][:count],
        "time_decay": [2 ** -(age / half_life) for age in ages],
    }


def _by_channel(journeys, visits, people):
    """footfall_channel_attribution, from the journeys and visits of its period."""
    by_name, credits = defaultdict(list), defaultdict(list)
    for rows in journeys:
        by_name[rows[0]["conversion_name"]].append(rows)
    for name, own in by_name.items():
        chain = markov.shares(_paths(own, visits, people))
        for rows in own:
            shares = [(m, row["channel"], row[f"{m}_credit"]) for row in rows for m in MODELS]
            by_chain = chain if rows[0]["touches"] else {"Unattributed": 1}
            shares += [("markov", channel, share) for channel, share in by_chain.items()]
            for model, channel, share in shares:
                value = float(rows[0]["conversion_value"])
                credits[name, rows[0]["currency"], model, channel].append((float(share), value))
    return [
        dict(zip(KEYS["footfall_channel_attribution"], key, strict=True))
        | {
            "conversions": Near(sum(share for share, _ in credited)),
            "conversion_value": Near(sum(share * value for share, value in credited)),
        }
        for key, credited in credits.items()
    ]


def _paths(journeys, visits, people):
    converters = {rows[0]["customer_id"] for rows in journeys}
    touched = {row["session_id"] for rows in journeys for row in rows}
    failing = defaultdict(list)
    for visit in visits:
        customer = people.of_session.get(visit["session_id"])
        if customer not in converters if customer else visit["session_id"] not in touched:
            failing[customer or visit["session_id"]].append(visit["channel"])
    converting = [[row["channel"] for row in rows] for rows in journeys if rows[0]["touches"]]
    return [(path, True) for path in converting] + [(path, False) for path in failing.values()]

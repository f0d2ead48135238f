"""Finds the conversions among events and orders."""

import re
import sqlite3
from contextlib import closing
from decimal import Decimal

from ..customers.rows import rounded, text
from ..events import as_id, body, entity, field_of

ACTION = "com_snowplowanalytics_snowplow_ecommerce_snowplow_ecommerce_action_1"
TRANSACTION = "com_snowplowanalytics_snowplow_ecommerce_transaction_1"
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
TOO_LARGE = 10**18


def of_events(entry, owned_events, settings):
    """Rows for one entry, from (event, its user) pairs. The earliest event with an id wins.

    With no session, an event also counts only once for its `event_id`.
    """
    own = entry if isinstance(entry, dict) else {"name": entry}
    found, sessionless = {}, set()
    with closing(sqlite3.connect(":memory:")) as engine:
        for event, user in sorted(owned_events, key=lambda pair: _order(pair[0])):
            read = _evaluate(engine, own, event, settings) if own is entry else _purchase(event)
            if read and (event.session_id or event.event_id not in sessionless):
                if event.event_id and not event.session_id:
                    sessionless.add(event.event_id)
                id_, value, currency = as_id(text(read[0])) or event.own_id, *read[1:]
                row = _row(own["name"], id_, event.time, _amount(value, own), currency) | {
                    "session_id": event.session_id,
                    "user_snowplow_domain_id": user,
                    "user_custom_id": as_id(event.row.get("user_id")),
                }
                found.setdefault(id_, row)
    return list(found.values())


def of_order(order):
    nobody = dict.fromkeys(["session_id", "user_snowplow_domain_id", "user_custom_id"])
    return _row("shopify_order", order.key, order.placed, order.net or 0, order.currency) | nobody


def _order(event):
    return event.time, event.own_id, not event.session_id, event.session_id or "", event.collected


def _row(name, id_, time, value, currency):
    return {
        "conversion_name": name,
        "conversion_id": id_,
        "conversion_tstamp": time,
        "conversion_value": value,
        "currency": text(currency) and text(currency).upper(),
    }


def _amount(value, entry):
    if NUMBER.fullmatch(number := text(value) or "") and abs(Decimal(number)) < TOO_LARGE:
        return rounded(Decimal(number))
    return Decimal(str(entry.get("default_value", 0)))


def _purchase(event):
    """Its id, value and currency, if it is a purchase."""
    row = event.row
    if body(row, ACTION).get("type") == "transaction":
        return [entity(row, TRANSACTION).get(f) for f in ("transaction_id", "revenue", "currency")]
    if event.name != "transaction":
        return None
    if row.get("tr_total_base") is not None and row.get("base_currency"):
        return row.get("tr_orderid"), row["tr_total_base"], row["base_currency"]
    return row.get("tr_orderid"), row.get("tr_total"), row.get("tr_currency")


def _evaluate(engine, entry, event, settings):
    """The same for an entry of the user's. SQLite runs its SQL, whose names all have a `_`."""
    parts = [str(entry.get(key, "null")) for key in ("id", "value", "currency", "condition")]
    values = event.row | {"session_id": event.session_id}
    values |= {f["alias"]: field_of(event.row, f["schema"], f["field"]) for f in settings.fields}
    names = sorted({"event_id", *re.findall(r"[a-z]+_\w+", " ".join(parts))})
    columns = ", ".join(f"? as {name}" for name in names)
    query = f"select {', '.join(parts[:3])} from (select {columns}) where {parts[3]}"
    return engine.execute(query, [values.get(name) for name in names]).fetchone()

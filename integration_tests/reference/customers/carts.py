"""Carts, from their webhooks or else from what browsers did."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from .rows import amount, owner, text

WEBHOOKS = ("cart_create", "cart_update")
# Of events with equal times, the later in this list happened later.
BROWSER_EVENTS = ("product_added", "product_removed", "cart_viewed")
CART_LIFE = timedelta(days=30)


@dataclass
class Cart:
    customer: str | None
    # None for a browser's cart.
    token: str | None
    first_seen: datetime
    updated: datetime
    lines: list
    status: str | None

    @property
    def value(self):
        return sum(map(_line_price, self.lines))


def carts(rows, orders):
    orders = sorted(orders, key=lambda order: (order.placed, order.key))
    reported = _of_webhooks(rows, orders)
    return reported + _of_browsers(rows, orders, reported)


def _of_webhooks(rows, orders):
    by_token = defaultdict(list)
    for row in rows:
        if row.table in WEBHOOKS and row.id_of("cart_token"):
            by_token[row.id_of("cart_token")].append(row)
    live_order = {order.cart_token: order for order in orders if not order.cancelled}
    found = []
    for token, webhooks in by_token.items():
        last = max(webhooks, key=lambda row: row.recency)
        first_seen = min(row.time for row in webhooks)
        status = _status(live_order.get(token))
        found.append(Cart(owner(webhooks), token, first_seen, last.recency[0], last.lines, status))
    return found


def _of_browsers(rows, orders, reported):
    once = {(row.table, row.get("id")): row for row in rows if row.table in BROWSER_EVENTS}
    by_cart, ended_by = defaultdict(list), {order.key: order for order in orders}
    for row in sorted(once.values(), key=lambda row: (row.time, BROWSER_EVENTS.index(row.table))):
        if browser := row.id_of("anonymous_id") or row.customer:
            later = (o.key for o in _of(row.customer, orders) if o.placed >= row.time)
            by_cart[browser, row.customer, next(later, None)].append(row)
    found = []
    for (_, customer, key), events in by_cart.items():
        order, first, last = ended_by.get(key), events[0].time, events[-1].time
        is_reported = any(
            cart.updated >= last - CART_LIFE and (order is None or cart.first_seen <= order.placed)
            for cart in _of(customer, reported)
        )
        if not is_reported and any(row.table != "cart_viewed" or row.lines for row in events):
            found.append(Cart(customer, None, first, last, _replay(events), _status(order)))
    return found


def _of(customer, things):
    return [thing for thing in things if customer and thing.customer == customer]


def _replay(events):
    """The lines that these events leave."""
    held = {}

    def change(item, sign):
        key = text(item.get("product_id")), text(item.get("sku"))
        line = held.setdefault(key, {"product_id": key[0], "quantity": 0, "price": None})
        line["quantity"] = max(0, line["quantity"] + sign * (amount(item.get("quantity")) or 0))
        if amount(item.get("price")) is not None:
            line["price"] = item["price"]

    for row in events:
        if row.table == "cart_viewed":
            held.clear()
            for item in row.lines:
                change(item, 1)
        else:
            change(row.columns, 1 if row.table == "product_added" else -1)
    return [line for key, line in held.items() if any(key) and line["quantity"] > 0]


def _status(order):
    if order is None or order.cancelled:
        return "abandoned"
    return "fulfilled" if order.fulfillment_status == "fulfilled" else order.financial_status


def _line_price(item):
    if (whole := amount(item.get("line_price"))) is not None:
        return whole
    return (amount(item.get("price")) or 0) * (amount(item.get("quantity")) or 0)

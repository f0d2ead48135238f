"""Sessions, orders and carts, from rows that know their customers."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal

from .rows import amount, latest, text

IDLE = timedelta(minutes=30)
CARD = "payment_details_credit_card_company"


@dataclass
class Session:
    customer: str | None
    anonymous_id: str | None
    user_id: str | None
    start: datetime
    end: datetime

    @property
    def length(self):
        return (self.end - self.start) // timedelta(seconds=1)


@dataclass
class Order:
    customer: str | None
    key: str
    placed: datetime
    cancelled: datetime | None
    value: Decimal | None
    current_price: Decimal | None
    financial_status: str | None
    fulfillment_status: str | None
    cart_token: str | None
    has_card: bool
    lines: list

    @property
    def is_refund(self):
        repaid = self.financial_status in ("paid", "refunded", "partially_refunded")
        return bool(self.cancelled) and repaid


@dataclass
class Cart:
    customer: str | None
    token: str
    first_seen: datetime
    updated: datetime
    lines: list
    status: str | None


def sessions(rows):
    visits = defaultdict(list)
    for row in sorted((row for row in rows if row.table == "pages"), key=lambda row: row.time):
        visitor = row.id_of("anonymous_id") or row.customer
        if visitor is None:
            continue
        given = row.get("context_session_id")
        runs = visits[visitor, given]
        if not runs or (given is None and row.time - runs[-1][-1].time > IDLE):
            runs.append([])
        runs[-1].append(row)
    return [
        Session(
            _owner(pages),
            latest((row.time, row.id_of("anonymous_id")) for row in pages),
            latest((row.time, row.id_of("user_id")) for row in pages),
            pages[0].time,
            pages[-1].time,
        )
        for runs in visits.values()
        for pages in runs
    ]


def orders(rows, truncated):
    """`truncated` names the tables whose `value` is an integer column."""
    webhooks = [row for row in rows if row.table.startswith("order_")]
    known = {name: _order_id(row) for row in webhooks if _order_id(row) for name in _aliases(row)}
    by_order = defaultdict(list)
    for row in webhooks:
        aliases = _aliases(row)
        matched = [known[name] for name in aliases if name in known]
        keys = [_order_id(row), *matched, *reversed(aliases), f"message {row.get('id')}"]
        by_order[next(filter(None, keys))].append(row)
    return [_order(key, webhooks, truncated) for key, webhooks in by_order.items()]


def carts(rows, all_orders):
    by_token, live_order = defaultdict(list), {}
    for row in rows:
        if row.table.startswith("cart_") and row.id_of("cart_token"):
            by_token[row.id_of("cart_token")].append(row)
    for order in sorted(all_orders, key=lambda order: (order.placed, order.key)):
        if not order.cancelled:
            live_order[order.cart_token] = order
    found = []
    for token, webhooks in by_token.items():
        last = max(webhooks, key=lambda row: row.recency)
        first_seen = min(row.time for row in webhooks)
        status = _cart_status(live_order.get(token))
        found.append(Cart(_owner(webhooks), token, first_seen, last.recency[0], last.lines, status))
    return found


def _cart_status(order):
    if order is None:
        return "abandoned"
    return "fulfilled" if order.fulfillment_status == "fulfilled" else order.financial_status


def _owner(rows):
    return latest(((-row.weakness, row.time), row.customer) for row in rows)


def _order_id(row):
    in_url = (text(row.field("admin_graphql_api_id")) or "").rpartition("/")[2]
    return row.get("order_id") or text(row.body.get("id")) or in_url


def _aliases(row):
    return [f"{name} {row.field(name)}" for name in ("token", "order_number") if row.field(name)]


def _order(key, webhooks, truncated):
    def known(read):
        return latest((row.recency, read(row)) for row in webhooks)

    def earliest(name):
        return min(filter(None, (row.field(name) for row in webhooks)), default=None)

    def price(name):
        return known(lambda row: amount(row.field(name)))

    def value(row):
        exact = amount(row.body.get("total_price")) if row.table in truncated else None
        return amount(row.columns.get("value")) if exact is None else exact

    current_price = price("current_total_price")
    prices = [known(value), price("total_price"), current_price, price("total_price_usd")]
    cancellations = [row.time for row in webhooks if row.table == "order_cancelled"]
    with_lines = [row for row in webhooks if row.lines]
    return Order(
        _owner(webhooks),
        key,
        earliest("created_at") or min(row.time for row in webhooks),
        earliest("cancelled_at") or min(cancellations, default=None),
        next((price for price in prices if price is not None), None),
        current_price,
        known(lambda row: text(row.field("financial_status"))),
        known(lambda row: text(row.field("fulfillment_status"))),
        known(lambda row: row.id_of("cart_token")),
        any(row.get(CARD) for row in webhooks),
        max(with_lines, key=lambda row: row.recency).lines if with_lines else [],
    )

"""Orders, from the webhooks that carried them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from .rows import amount, latest, objects, owner, text

CARD = "payment_details_credit_card_company"
REPAID = ("refunded", "partially_refunded")


@dataclass
class Order:
    customer: str | None
    key: str
    placed: datetime
    cancelled: datetime | None
    value: Decimal | None
    currency: str | None
    current_price: Decimal | None
    financial_status: str | None
    fulfillment_status: str | None
    cart_token: str | None
    has_card: bool
    lines: list
    refund: Decimal | None = None
    refunded: datetime | None = None

    @property
    def net(self):
        if self.cancelled:
            return 0
        return None if self.value is None else self.value - (self.refund or 0)


def name_orders(rows):
    """Gives each order's webhook the key of its order."""
    webhooks = [row for row in rows if row.table.startswith("order_")]
    known = {name: _order_id(row) for row in webhooks if _order_id(row) for name in _aliases(row)}
    for row in webhooks:
        aliases = _aliases(row)
        matched = [known[name] for name in aliases if name in known]
        keys = [_order_id(row), *matched, *reversed(aliases), f"message {row.get('id')}"]
        row.order = next(filter(None, keys))


def webhooks_by_order(rows):
    by_order = defaultdict(list)
    for row in rows:
        if row.order:
            by_order[row.order].append(row)
    return by_order


def orders(rows):
    return [
        _order(key, webhooks)
        for key, webhooks in webhooks_by_order(rows).items()
        if not any(row.field("test") is True for row in webhooks)
    ]


def _order_id(row):
    in_url = (text(row.field("admin_graphql_api_id")) or "").rpartition("/")[2]
    return row.get("order_id") or text(row.body.get("id")) or in_url


def _aliases(row):
    return [f"{name} {row.field(name)}" for name in ("token", "order_number") if row.field(name)]


def _order(key, webhooks):
    def known(read):
        return latest((row.recency, read(row)) for row in webhooks)

    def earliest(name):
        return min(filter(None, (row.field(name) for row in webhooks)), default=None)

    def price(name):
        return known(lambda row: amount(row.field(name)))

    cancellations = [row.time for row in webhooks if row.table == "order_cancelled"]
    with_lines = [row for row in webhooks if row.lines]
    order = Order(
        owner(webhooks),
        key,
        earliest("created_at") or min(row.time for row in webhooks),
        earliest("cancelled_at") or min(cancellations, default=None),
        _first(known(_stated_total), price("current_total_price"), price("total_price_usd")),
        known(lambda row: text(row.field("currency"))),
        price("current_total_price"),
        known(_status),
        known(lambda row: text(row.field("fulfillment_status"))),
        known(lambda row: row.id_of("cart_token")),
        any(row.get(CARD) for row in webhooks),
        max(with_lines, key=lambda row: row.recency).lines if with_lines else [],
    )
    refund, refunded = _refund(order, webhooks)
    if refund and refund > 0:
        order.refund, order.refunded = refund, refunded
    return order


def _first(*values):
    return next((value for value in values if value is not None), None)


def _status(row):
    return text(row.field("financial_status"))


def _stated_total(row):
    """Once money has gone back, the current price is no longer the order's."""
    is_reduced = (
        row.table == "order_cancelled" or row.field("cancelled_at") or _status(row) in REPAID
    )
    others = () if is_reduced else ("current_total_price", "total_price_usd")
    return _first(*(amount(row.field(name)) for name in ("total_price", "value", *others)))


def _refund(order, webhooks):
    """How much was given back, and when."""
    if order.value is None:
        return None, None
    if order.cancelled:
        was_paid = order.financial_status in ("paid", *REPAID)
        return (order.value, order.cancelled) if was_paid else (None, None)
    if order.financial_status not in REPAID:
        return None, None
    shown = [(row, _refund_shown(row, order.value)) for row in webhooks]
    refund = latest((row.recency, given) for row, given in shown)
    return refund, min(row.time for row, given in shown if given == refund)


def _refund_shown(row, value):
    if _status(row) != "partially_refunded":
        return value if _status(row) == "refunded" else None
    listed = [
        transaction
        for refund in objects(row.field("refunds"))
        for transaction in objects(refund.get("transactions"))
        if transaction.get("kind") == "refund"
    ]
    if listed:
        successful = [each for each in listed if each.get("status") == "success"]
        return min(value, sum(amount(each.get("amount")) or 0 for each in successful))
    left = amount(row.field("current_total_price"))
    return None if left is None else min(value, value - left)

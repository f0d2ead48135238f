"""One customer's features."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from statistics import mean, median

from ..clocks import on_clock
from .rows import amount, latest, rounded, text

ACCOUNT_STATUSES = ("disabled", "enabled", "invited", "declined")
FIRST_TOUCH = (
    *(f"referer_{part}" for part in ("url", "medium", "source")),
    *(f"marketing_{part}" for part in ("medium", "source", "campaign", "term", "content")),
)


@dataclass(frozen=True)
class Clock:
    as_of: datetime
    zone: str

    def date(self, time):
        return time and on_clock(time, self.zone).date()

    def days_since(self, time):
        return time and (self.date(self.as_of) - self.date(time)).days

    def within(self, days, time):
        return days is None or self.as_of - timedelta(days=days) < time <= self.as_of


def profile(rows, orders, clock):
    identifies = [row for row in rows if row.table == "identifies"]
    pages = [row for row in rows if row.table == "pages"]

    def trait(*names):
        columns = [prefix + name for name in names for prefix in ("", "context_traits_")]
        return latest((row.time, row.get(*columns)) for row in identifies)

    def device(part):
        return latest((row.time, row.get(f"context_device_{part}")) for row in identifies)

    kinds = {(row.get("context_device_type") or "").lower() for row in identifies}
    on_website = bool(pages) or any(kind.endswith("pc") for kind in kinds)
    seen = [row.time for row in rows if row.table in ("pages", "tracks") and not row.is_server]
    seen += [order.placed for order in orders]
    unseen_days = clock.days_since(max(seen, default=None))
    filled = [
        row.time
        for row in rows
        if row.table == "product_added" or (row.table.startswith("cart_") and row.lines)
    ]
    stated = (
        r.columns.get("context_traits_created_at") or r.field("created_at") for r in identifies
    )
    created = list(filter(None, stated)) or [row.time for row in identifies]
    return {
        "first_name": trait("first_name"),
        "last_name": trait("last_name"),
        "country": trait("address_country", "country"),
        "state": latest((row.time, _region(row)) for row in identifies),
        "currency": trait("currency"),
        **{f"device_{part}": device(part) for part in ("type", "name", "manufacturer")},
        "days_since_account_creation": clock.days_since(min(created, default=None)),
        "campaign_sources": _list(row.get("context_campaign_source") for row in identifies + pages),
        "has_mobile_app": bool(kinds & {"ios", "android"}) if identifies else None,
        "is_active_on_website": on_website if identifies or pages else None,
        "days_since_last_seen": unseen_days,
        "is_churned_7_days": None if unseen_days is None else unseen_days > 7,
        "days_since_last_cart_add": clock.days_since(max(filled, default=None)),
    }


def of_sessions(sessions, clock):
    def lengths(days):
        return [session.length for session in sessions if clock.within(days, session.start)]

    ages = {clock.days_since(session.start) for session in sessions}
    counted = {"till_date": None, "last_week": 7, "90_days": 90, "365_days": 365}
    averaged = {"overall": None, "last_week": 7, "365_days": 365}
    return {
        **{f"total_sessions_{name}": len(lengths(days)) for name, days in counted.items()},
        **{
            f"avg_session_length_in_sec_{name}": mean(lengths(days)) if lengths(days) else None
            for name, days in averaged.items()
        },
        **{f"active_days_in_past_{n}_days": sum(age < n for age in ages) for n in (7, 365)},
        "first_seen_date": clock.date(min((s.start for s in sessions), default=None)),
        "last_seen_date": clock.date(max((s.end for s in sessions), default=None)),
    }


def of_orders(orders, clock, cards_are_known):
    orders = sorted(orders, key=lambda order: (order.placed, order.key))
    refunds = [order for order in orders if order.refund]
    values = [order.value for order in orders if order.value is not None]

    def placed(days):
        return [order for order in orders if clock.within(days, order.placed)]

    def net(days):
        return sum(order.net or 0 for order in placed(days))

    def refunded(days):
        return sum(order.refund for order in refunds if clock.within(days, order.refunded))

    units = [
        sum(quantities)
        for order in orders
        if ((order.value if order.current_price is None else order.current_price) or 0) > 0
        and (quantities := [q for i in order.lines if (q := amount(i.get("quantity"))) is not None])
    ]
    has_card = any(order.has_card for order in orders)
    return {
        "total_transactions": len(orders),
        **{f"transactions_in_past_{n}_days": len(placed(n)) for n in (1, 90, 365)},
        "gross_amt_spent_in_past": sum(values),
        "net_amt_spent_in_past": net(None),
        **{f"net_amt_spent_in_past_{n}_days": net(n) for n in (1, 90, 365)},
        "avg_transaction_value": rounded(mean(values)) if values else None,
        "median_transaction_value": rounded(median(values)) if values else None,
        "highest_transaction_value": max(values, default=None),
        "last_transaction_value": orders[-1].value if orders else None,
        "avg_units_per_transaction": mean(units) if units else None,
        "days_since_first_purchase": clock.days_since(orders[0].placed) if orders else None,
        "days_since_last_purchase": clock.days_since(orders[-1].placed) if orders else None,
        "items_purchased_ever": _list(
            text(item.get("sku")) or text(item.get("product_id"))
            for order in orders
            for item in order.lines
        ),
        "has_credit_card": has_card if orders and cards_are_known else None,
        "refund_count": len(refunds),
        "total_refund": refunded(None),
        **{f"total_refund_in_past_{n}_days": refunded(n) for n in (1, 7)},
    }


def of_carts(carts, clock):
    def begun(days):
        return [cart for cart in carts if clock.within(days, cart.first_seen)]

    def products(days):
        return _list(text(item.get("product_id")) for cart in begun(days) for item in cart.lines)

    last = max(carts, key=lambda cart: (cart.updated, cart.token or ""), default=None)
    return {
        "total_carts": len(carts),
        **{f"carts_in_past_{n}_days": len(begun(n)) for n in (1, 7, 365)},
        "total_products_added": products(None),
        **{f"products_added_in_past_{n}_days": products(n) for n in (1, 7, 365)},
        "last_cart_value_in_dollars": last and last.value,
        "last_cart_status": last and last.status,
    }


def of_web(sessions):
    # Of equals, min returns the first: here the greatest session id.
    sessions = sorted(sessions, key=lambda session: session["session_id"], reverse=True)
    first = min(sessions, key=lambda session: session["start_tstamp"], default={})
    return {
        "web_sessions": len(sessions),
        "web_page_views": sum(session["page_views"] for session in sessions),
        "web_time_engaged_in_s": sum(session["time_engaged_in_s"] for session in sessions),
        **{f"web_first_{name}": first.get(name) for name in FIRST_TOUCH},
    }


def _region(row):
    names = ("address_province", "address_state", "state")
    regions = (row.get(prefix + name) for name in names for prefix in ("", "context_traits_"))
    return next((r for r in regions if r and r.lower() not in ACCOUNT_STATUSES), None)


def _list(values):
    return sorted(set(values) - {None})

"""Builders of the messages that RudderStack's two Shopify apps send.

A message is a dict of columns, and `table`. Times take what `moment` does. Prices are text, as
Shopify gives them, and each builder turns them into what its app would.
"""

import itertools
from decimal import Decimal

from .events import moment

LEGACY, PIXEL = "1.0.0", "2.0.0"
DETAILS = "context_shopify_details"
# An order's id and token follow from its number.
FIRST_ORDER_ID = 5_000_000_000_000

_message_numbers = itertools.count(1)


def message(table, at=0, **columns):
    return {
        "table": table,
        "id": f"message-{next(_message_numbers)}",
        "timestamp": moment(at),
        "received_at": moment(at),
        **columns,
    }


def identify(at=0, **columns):
    return message("identifies", at, **columns)


def page(anonymous_id, at=0, session=None, **columns):
    return message("pages", at, anonymous_id=anonymous_id, context_session_id=session, **columns)


def track(at=0, **columns):
    return message("tracks", at, event="product_viewed", **columns)


def line(product_id, quantity=1, price="10.00", sku="", **keys):
    """A line item, as the legacy app has it."""
    return {"product_id": product_id, "sku": sku, "price": price, "quantity": quantity, **keys}


def order(number, at, total, *, app=LEGACY, topic="created", lines=(), body=None, **columns):
    """A webhook about an order. `body` holds Shopify's own fields, and `columns` RudderStack's.

    `lines` may be text, which stands as `products` whatever it is.
    """
    body = {
        "id": FIRST_ORDER_ID + number,
        "admin_graphql_api_id": f"gid://shopify/Order/{FIRST_ORDER_ID + number}",
        "order_number": number,
        "token": f"order-token-{number}",
        "total_price": total,
        "current_total_price": total,
        "currency": "EUR",
        "financial_status": "paid",
        "created_at": at,
        "updated_at": at,
        "cancelled_at": at if topic == "cancelled" else None,
    } | (body or {})
    body = _with_times(body)
    if app == PIXEL:
        properties = {DETAILS: body}
        if lines:
            properties |= {"order_id": str(body["id"]), "products": _pixel_lines(lines)}
        if lines and topic != "updated":
            properties["value"] = _number(body["total_price"])
    else:
        properties = body | {"products": lines}
        order_id = properties.pop("id")
        if topic != "cancelled":
            properties |= {"order_id": order_id, "value": properties.pop("total_price")}
    context = _from_server(app, f"orders_{topic}") | {"context_cart_token": body.get("cart_token")}
    return message(f"order_{topic}", at, **context | properties | columns)


def cart(token, at, lines=(), *, app=LEGACY, topic="update", updated_at=None, **columns):
    """A webhook with a whole cart. `at` is its arrival, and `updated_at` Shopify's own time."""
    body = _with_times({"token": token, "updated_at": at if updated_at is None else updated_at})
    if app == PIXEL:
        properties = {DETAILS: body | {"id": token}, "products": _pixel_lines(lines)}
    else:
        properties = body | {"products": lines}
    return message(
        f"cart_{topic}", at, **_from_server(app, f"carts_{topic}") | properties | columns
    )


def refunds(*transactions):
    """An order's `refunds`, with one for each (amount, kind, status) or successful amount."""
    spelt = [(t, "refund", "success") if isinstance(t, str) else t for t in transactions]
    return [
        {"transactions": [dict(zip(("amount", "kind", "status"), each, strict=True))]}
        for each in spelt
    ]


def fulfillment(at, *, app=LEGACY, **columns):
    """A webhook about something that the merchant did."""
    context = _from_server(app, "fulfillments_create")
    return message("tracks", at, event="fulfillments_create", **context | columns)


def added(anonymous_id, at, item, **columns):
    """The Pixel app's browser event for one `line`."""
    (properties,) = _pixel_lines([item])
    context = _from_browser(anonymous_id, "product_added_to_cart")
    return message("product_added", at, **context | properties | columns)


def removed(anonymous_id, at, item, **columns):
    changes = {"table": "product_removed", "context_topic": "product_removed_from_cart"}
    return added(anonymous_id, at, item, **columns) | changes


def cart_view(anonymous_id, at, lines=(), **columns):
    context = _from_browser(anonymous_id, "cart_viewed")
    return message("cart_viewed", at, products=_pixel_lines(lines), **context | columns)


def redelivered(webhook):
    """The same webhook again, which RudderStack takes for a new message."""
    return webhook | {"id": f"message-{next(_message_numbers)}"}


def _from_server(app, topic):
    return {
        "context_library_version": app,
        "context_library_event_origin": "server" if app == PIXEL else None,
        "context_topic": topic,
    }


def _from_browser(anonymous_id, topic):
    context = _from_server(PIXEL, topic) | {"context_library_event_origin": "client"}
    return context | {"anonymous_id": anonymous_id}


def _with_times(body):
    return {
        name: moment(value) if name.endswith("_at") and value is not None else value
        for name, value in body.items()
    }


def _pixel_lines(lines):
    if isinstance(lines, str):
        return lines
    return [
        {
            "product_id": None if item["product_id"] is None else str(item["product_id"]),
            "sku": item["sku"],
            "price": _number(item["price"]),
            "quantity": item["quantity"],
        }
        for item in lines
    ]


def _number(price):
    """JSON has no 600.00, only 600."""
    if price is None:
        return None
    amount = Decimal(price)
    return int(amount) if amount == int(amount) else float(amount)

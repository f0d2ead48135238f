"""Reads a stored row of either app into one shape."""

import json
import re
from dataclasses import dataclass
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal

PLACEHOLDERS = {"", "null", "undefined", "unknown", "nan", "shopify-admin", "test@company.com"}
# Of webhooks with equal times, the later in this list is the later state.
TOPICS = ("cart_create", "cart_update", "order_created", "order_updated", "order_cancelled")


@dataclass
class Row:
    table: str
    columns: dict
    time: datetime
    # (type, value) of each id that is not excluded, the strongest first.
    ids: list
    customer: str | None = None
    # 0 for a user id, and more for each weaker type.
    weakness: int = 4
    # The key of the order that this is a webhook of.
    order: str | None = None

    def get(self, *names):
        """The first of these columns that is not blank."""
        return next((v for name in names if (v := text(self.columns.get(name)))), None)

    def field(self, name):
        """One of Shopify's fields: a column, or else in the webhook's body."""
        value = self.columns.get(name)
        return self.body.get(name) if value is None else value

    def id_of(self, id_type):
        return dict(self.ids).get(id_type)

    @property
    def body(self):
        return self.columns.get("context_shopify_details", {})

    @property
    def is_server(self):
        origin = self.get("context_library_event_origin")
        by_context = origin == "server" if origin else bool(self.get("context_topic"))
        return self.table in TOPICS or by_context

    @property
    def recency(self):
        return self.field("updated_at") or self.time, self.time, TOPICS.index(self.table)

    @property
    def lines(self):
        return objects(self.columns.get("products"))


def read(table, columns, excluded):
    row = Row(table, columns, columns.get("timestamp") or columns["received_at"], [])
    cart_token = row.field("token" if table in ("cart_create", "cart_update") else "cart_token")
    row.ids = identifying(
        [
            ("user_id", row.get("user_id")),
            ("email", row.get("email", "context_traits_email")),
            ("anonymous_id", row.get("anonymous_id")),
            ("cart_token", cart_token or row.get("context_cart_token")),
        ],
        excluded,
    )
    return row


def identifying(ids, excluded):
    kept = []
    for id_type, raw in ids:
        value = _normal(id_type, raw)
        if (
            value.lower() not in PLACEHOLDERS
            and value.strip("0-")
            and (id_type != "email" or "@" in value)
            and value not in [_normal(id_type, other) for other in excluded.get(id_type, [])]
        ):
            kept.append((id_type, value))
    return kept


def objects(array):
    """The objects in a list, or in its JSON. Anything else has none."""
    try:
        items = json.loads(array) if isinstance(array, str) else array
    except ValueError:
        return []
    return [item for item in items if isinstance(item, dict)] if type(items) is list else []


def owner(rows):
    """The customer of the row with the strongest id, and of those the latest."""
    return latest(((-row.weakness, row.time), row.customer) for row in rows)


def text(value):
    return None if value is None else str(value).strip(" ") or None


def amount(value):
    """A plain number of up to 12 digits, to six places."""
    plain = re.fullmatch(r"-?\d{1,12}(\.\d+)?", text(value) or "")
    return rounded(Decimal(plain[0])) if plain else None


def rounded(number):
    return number.quantize(Decimal("0.000001"), ROUND_HALF_UP)


def latest(pairs):
    """Of (time, value), the latest value that is not null. A tie goes to the greatest."""
    return max((pair for pair in pairs if pair[1] is not None), default=(None, None))[1]


def _normal(id_type, value):
    value = text(value) or ""
    return value.lower() if id_type == "email" else value

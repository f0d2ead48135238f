"""A stand-in for RudderStack's warehouse loader."""

import json
from collections import defaultdict
from datetime import UTC, datetime, timedelta, timezone

from .shop_rows import DETAILS
from .source import FIRST_LOAD

_KIND_OF_VALUE = {
    bool: "boolean",
    int: "bigint",
    float: "double",
    str: "text",
    datetime: "timestamp",
    dict: "json",
}
_ALWAYS_THERE = {"id": "text", "uuid_ts": "timestamp"}
# Shopify writes times on the shop's clock.
_SHOP_CLOCK = timezone(timedelta(hours=-5))


class Shop:
    """Stores the messages of `shop_rows`, and keeps what it stored in `tables`.

    A table or column appears with its first value that is not blank, which fixes its type.
    `details` is the kind of column that holds the webhook's body, or None to flatten it.
    `products` is the kind of that column in order_created. In the other tables it is text.
    """

    def __init__(
        self,
        warehouse,
        *,
        schema="shopify",
        details="jsonb",
        products="text",
        timestamps="timestamptz",
        tracks=True,
    ):
        self.warehouse = warehouse
        self.schema = schema
        self.tables = defaultdict(list)
        self._spelling = {"json": details, "timestamp": timestamps}
        self._products = products
        self._has_tracks = tracks
        self._kinds = defaultdict(dict)
        self._created = defaultdict(dict)
        self._next_load = FIRST_LOAD
        warehouse.create_schema(schema)

    def load(self, messages, at=None):
        """`uuid_ts` is the message's own, else `at`, else a day after the last such load."""
        if at is None:
            at = self._next_load
            self._next_load += timedelta(days=1)
        arrived = defaultdict(list)
        for message in messages:
            row = {"uuid_ts": at, **message}
            table = row.pop("table")
            arrived[table].append(row)
            if self._has_tracks and table.startswith(("order_", "cart_", "product_")):
                arrived["tracks"].append(_without_properties(row) | {"event": table})
        for table, rows in arrived.items():
            typed = [self._typed(table, row) for row in rows]
            self.tables[table] += typed
            self._store(table, typed)

    def correct(self, message, **texts):
        """Rewrite text columns of a stored message, as a user would in the source."""
        changes = ", ".join(f"{name} = '{text}'" for name, text in texts.items())
        for table, rows in self.tables.items():
            for row in rows:
                if row["id"] == message["id"] and texts.keys() <= self._kinds[table].keys():
                    row.update(texts)
                    self.warehouse.execute(
                        f"update {self.schema}.{table} set {changes} where id = '{row['id']}'"
                    )

    def _typed(self, table, row):
        kinds, typed = self._kinds[table], {}
        for name, value in row.items():
            if _is_blank(value):
                continue
            if isinstance(value, list | tuple):
                value = json.dumps(value)
            kind = kinds.setdefault(name, _KIND_OF_VALUE[type(value)])
            if (value := _as_kind(value, kind)) is not None:
                typed[name] = value
        return typed

    def _store(self, table, rows):
        rows = [self._physical(row) for row in rows]
        kinds = _ALWAYS_THERE | self._kinds[table]
        if self._spelling["json"] is None:
            kinds.pop(DETAILS, None)
        for row in rows:
            kinds |= {n: _KIND_OF_VALUE[type(v)] for n, v in row.items() if n not in kinds}
        if table == "order_created" and "products" in kinds and self._products != "text":
            kinds["products"] = self._products
            rows = [row | {"products": _as_json(row.get("products"))} for row in rows]
        created, name = self._created[table], f"{self.schema}.{table}"
        added = {n: self._spelling.get(k, k) for n, k in kinds.items() if n not in created}
        if created:
            for column, kind in added.items():
                self.warehouse.add_column(name, column, kind)
        else:
            self.warehouse.create_table(name, added)
        created |= added
        self.warehouse.insert(name, created, rows)

    def _physical(self, row):
        if DETAILS not in row:
            return row
        others = {name: value for name, value in row.items() if name != DETAILS}
        if self._spelling["json"]:
            return others | {DETAILS: json.dumps(row[DETAILS], default=_shopify_time)}
        return others | {
            f"{DETAILS}_{name}": json.dumps(value) if isinstance(value, list) else value
            for name, value in row[DETAILS].items()
            if not _is_blank(value)
        }


def _as_json(text):
    """Text that is not JSON is stored as a JSON string."""
    try:
        json.loads(text or "null")
    except ValueError:
        return json.dumps(text)
    return text


def _is_blank(value):
    return value in (None, "", [], ())


def _as_kind(value, kind):
    """A number is truncated or written as text to fit. Anything else that does not is discarded."""
    if _KIND_OF_VALUE[type(value)] == kind:
        return value
    if type(value) in (int, float) and kind in ("bigint", "double", "text"):
        return {"bigint": int, "double": float, "text": str}[kind](value)
    return None


def _without_properties(row):
    standard = ("id", "anonymous_id", "user_id", "timestamp", "received_at", "uuid_ts")
    return {n: v for n, v in row.items() if n in standard or n.startswith("context_")}


def _shopify_time(time):
    return time.replace(tzinfo=UTC).astimezone(_SHOP_CLOCK).isoformat()

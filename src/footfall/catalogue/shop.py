"""The columns of the identity graph, and of the tables that features are computed from."""

from dataclasses import replace

from footfall.catalogue.customers import CUSTOMER_FEATURES, FIRST_TOUCH
from footfall.catalogue.schema import Column, Table, Type
from footfall.catalogue.sessions import SESSIONS
from footfall.catalogue.shop_events import SHOP_EVENTS

_CUSTOMER = Column("customer_id", Type.ID, "The customer. Null if no id is usable.")
_ID = (
    Column(
        "id_type",
        Type.ID,
        "`user_id`, `email`, `anonymous_id`, `cart_token`, `domain_userid` or `web_user_id`.",
    ),
    Column("id_value", Type.ID, "The id."),
)
_LINK = (
    *_ID,
    Column("linked_type", Type.ID, "The other id's type. Null where the id was seen alone."),
    Column("linked_value", Type.ID, "The other id."),
    Column("source_table", Type.ID, "Where they were first seen together: a table, or `web`."),
    Column("first_seen_at", Type.TIMESTAMP, "When they were first seen together."),
)
_LINE = (
    Column("product_id", Type.TEXT, "The line's product."),
    Column("sku", Type.TEXT, "The line's SKU."),
    Column("quantity", Type.DECIMAL, "The number of units."),
    Column("price", Type.DECIMAL, "The price of one."),
    Column("line_price", Type.DECIMAL, "The price of all, where the webhook gives it."),
)

ID_GRAPH = Table(
    "footfall_id_graph",
    "One row for each usable id, with its customer: all the ids that any chain of links joins.",
    key=("id_type", "id_value"),
    columns=(
        *_ID,
        Column("customer_id", Type.ID, "A hash of the customer's earliest id.", required=True),
        Column("first_seen_at", Type.TIMESTAMP, "When the id was first seen."),
    ),
)

ID_LINKS = Table(
    "footfall_id_links",
    "Each pair of ids that stood on one row, which is why two ids are one person. Excluded ids are"
    " left out. A link to a shared id is here, but joins nothing.",
    key=(),
    columns=_LINK,
)

SHARED_IDS = Table(
    "footfall_shared_ids",
    "The ids that are linked to too many people to identify any of them.",
    key=(),
    columns=(
        *_ID,
        Column("user_ids", Type.BIGINT, "The number of user ids linked directly to it."),
        Column("emails", Type.BIGINT, "The number of emails linked directly to it."),
    ),
)

SHOP_LINKS = Table(
    "footfall_shop_links",
    "Every link in the shop's rows, before exclusions and the as-of time apply.",
    key=(),
    columns=(
        Column("link_key", Type.ID, "A hash of both ids."),
        *_LINK,
        Column("batch", Type.BIGINT, "The batch of shop events that it came from."),
    ),
)

SHOP_SESSIONS = Table(
    "footfall_shop_sessions",
    "One row for each `anonymous_id` and `context_session_id` in `pages`. Without the latter, a"
    " session ends after more than 30 idle minutes.",
    key=("session_id",),
    columns=(
        Column("session_id", Type.ID, "A hash of the visitor and the session."),
        _CUSTOMER,
        Column("anonymous_id", Type.ID, "RudderStack's id for the browser."),
        Column("user_id", Type.ID, "The last user id seen in the session."),
        Column("session_start_time", Type.TIMESTAMP, "The first page's time."),
        Column("session_end_time", Type.TIMESTAMP, "The last page's time."),
        Column("session_length", Type.BIGINT, "Whole seconds between the two."),
    ),
)

SHOP_ORDERS = Table(
    "footfall_shop_orders",
    "One row for each order, however many webhooks carried it, in its latest known state.",
    key=("order_key",),
    columns=(
        Column("order_key", Type.ID, "Shopify's id for the order, else its number or token."),
        _CUSTOMER,
        SHOP_EVENTS["order_number"],
        Column("placed_tstamp", Type.TIMESTAMP, "Its `created_at`, else its first `timestamp`."),
        Column("cancelled_tstamp", Type.TIMESTAMP, "When it was cancelled, if it was."),
        Column(
            "order_value",
            Type.DECIMAL,
            "In the shop's currency: `value`, else `total_price`, else `current_total_price`, else"
            " `total_price_usd`.",
        ),
        *(
            SHOP_EVENTS[name]
            for name in ("current_total_price", "financial_status", "fulfillment_status")
        ),
        Column("is_refund", Type.BOOLEAN, "It is cancelled, and paid or at least partly refunded."),
        Column("has_card", Type.BOOLEAN, "It names a card company. Null if no order can."),
        SHOP_EVENTS["cart_token"],
        SHOP_EVENTS["products"],
        Column("units", Type.DECIMAL, "The sum of its lines' quantities."),
        Column("recency", Type.BIGINT, "1 for the customer's latest order, 2 for the one before."),
    ),
)

SHOP_CARTS = Table(
    "footfall_shop_carts",
    "One row for each cart token, in its last state.",
    key=("cart_token",),
    columns=(
        SHOP_EVENTS["cart_token"],
        _CUSTOMER,
        Column("first_seen_tstamp", Type.TIMESTAMP, "Its first webhook's time."),
        Column("updated_tstamp", Type.TIMESTAMP, "When it took its last state."),
        replace(SHOP_EVENTS["products"], description="The lines, as a JSON array."),
        Column("cart_value", Type.DECIMAL, "Its lines' `line_price`, else price times quantity."),
        Column("status", Type.TEXT, "`abandoned`, `fulfilled` or its order's financial status."),
        Column("recency", Type.BIGINT, "1 for the customer's latest cart, 2 for the one before."),
    ),
)

ORDER_LINES = Table(
    "footfall_shop_order_lines",
    "Ephemeral: one row for each line of an order.",
    key=(),
    columns=(
        _CUSTOMER,
        *(SHOP_ORDERS[name] for name in ("order_key", "placed_tstamp", "cancelled_tstamp")),
        *_LINE,
    ),
)

CART_LINES = Table(
    "footfall_shop_cart_lines",
    "Ephemeral: one row for each line of a cart's last state.",
    key=(),
    columns=(_CUSTOMER, SHOP_CARTS["cart_token"], SHOP_CARTS["first_seen_tstamp"], *_LINE),
)

ACTIVITY = Table(
    "footfall_shop_activity",
    "Ephemeral: each shop row up to the as-of time, with the customer of its first usable id.",
    key=(),
    columns=(
        *SHOP_EVENTS.columns,
        _CUSTOMER,
        Column("id_strength", Type.INTEGER, "From 4, if that id is a user id, to 1 for a cart."),
        Column("usable_user_id", Type.ID, "The user id, unless it is excluded."),
    ),
)

CUSTOMER_IDS = Table(
    "footfall_customer_ids",
    "Ephemeral: when each customer's user ids and emails were first and last seen.",
    key=(),
    columns=(_CUSTOMER, *_ID, Column("seen_tstamp", Type.TIMESTAMP, "One of those times.")),
)

WEB_SESSION_COLUMNS = tuple(
    replace(SESSIONS[name], required=False)
    for name in ("session_id", "start_tstamp", "page_views", "time_engaged_in_s", *FIRST_TOUCH)
)

WEB_SESSIONS = Table(
    "footfall_customer_web_sessions",
    "Ephemeral: the Snowplow sessions of each customer's cookies, begun by the as-of time.",
    key=(),
    columns=(
        _CUSTOMER,
        *WEB_SESSION_COLUMNS,
        Column("visit_number", Type.BIGINT, "1 for the customer's first session."),
    ),
)

IDENTITY_TABLES = (ID_GRAPH, ID_LINKS, SHARED_IDS)
SHOP_TABLES = (
    CUSTOMER_FEATURES.table,
    SHOP_SESSIONS,
    SHOP_ORDERS,
    ORDER_LINES,
    SHOP_CARTS,
    CART_LINES,
    ACTIVITY,
    WEB_SESSIONS,
)

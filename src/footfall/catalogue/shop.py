"""The shop's tables, from which features are computed."""

from dataclasses import replace

from footfall.catalogue.customers import CUSTOMER_FEATURES, FIRST_TOUCH
from footfall.catalogue.identity import CUSTOMER, ID_GRAPH
from footfall.catalogue.schema import (
    MODEL_TSTAMP,
    SHOP,
    Column,
    Derivation,
    Grain,
    Holds,
    Kind,
    Storage,
    Table,
    Type,
)
from footfall.catalogue.sessions import SESSIONS
from footfall.catalogue.shop_events import SHOP_EVENTS

_LINE = (
    Column("product_id", Type.TEXT, "The line's product."),
    Column("sku", Type.TEXT, "The line's SKU."),
    Column("quantity", Type.DECIMAL, "The number of units."),
    Column("price", Type.DECIMAL, "The price of one."),
    Column("line_price", Type.DECIMAL, "The price of all, where the webhook gives it."),
)

_OWNER = Column(
    "_owner",
    Type.ID,
    "The customer or, with none, what else groups its rows.",
    holds=(Holds.OTHER,),
)


def _by_owner(
    touched_by: str,
    *indexed: str,
    parents: tuple[str, ...] = (),
    notes: tuple[str, ...] = (),
    settings: tuple[str, ...] = (),
) -> Storage:
    return Storage(
        {Grain.OWNER: "_owner", Grain.CUSTOMER: "customer_id"},
        kind=Kind.DERIVED,
        indexed=indexed,
        enabled_by=SHOP,
        notes=("customer_id", *notes),
        derivation=Derivation(
            touched_by,
            (SHOP_EVENTS.name, ID_GRAPH.name, *parents),
            ("footfall__excluded_ids", *settings),
            is_clocked=True,
        ),
    )


ORDER_KEYS = Table(
    "footfall_shop_order_keys",
    "The order of each group of webhooks. One that lacks its id is matched by its token or number.",
    key=("row_group",),
    storage=Storage(
        {Grain.KEY: "row_group"},
        kind=Kind.DERIVED,
        indexed=("order_key",),
        enabled_by=SHOP,
        notes=("order_key",),
        derivation=Derivation("regrouped_orders", (SHOP_EVENTS.name,)),
    ),
    columns=(
        SHOP_EVENTS["row_group"],
        SHOP_EVENTS["order_number"],
        Column(
            "order_key",
            Type.ID,
            "Shopify's id for the order, else its number or token.",
            holds=(Holds.ORDER,),
        ),
        MODEL_TSTAMP,
    ),
)

SHOP_SESSIONS = Table(
    "footfall_shop_sessions",
    "One row for each `anonymous_id` and `context_session_id` in `pages`. Without the latter, a"
    " session ends after more than 30 idle minutes.",
    key=("session_id",),
    storage=_by_owner("session_owners", "anonymous_id", "session_start_time"),
    columns=(
        Column(
            "session_id", Type.ID, "A hash of the visitor and the session.", holds=(Holds.OTHER,)
        ),
        CUSTOMER,
        Column(
            "anonymous_id",
            Type.ID,
            "RudderStack's id for the browser.",
            holds=(Holds.ANONYMOUS_ID,),
        ),
        Column("user_id", Type.ID, "The last user id seen in the session.", holds=(Holds.USER_ID,)),
        Column("session_start_time", Type.TIMESTAMP, "The first page's time."),
        Column("session_end_time", Type.TIMESTAMP, "The last page's time."),
        Column("session_length", Type.BIGINT, "Whole seconds between the two."),
        _OWNER,
        MODEL_TSTAMP,
    ),
)

SHOP_ORDERS = Table(
    "footfall_shop_orders",
    "One row for each order, however many webhooks carried it, in its latest known state."
    " Test orders are left out.",
    key=("order_key",),
    storage=_by_owner(
        "order_owners",
        *("order_key", "cart_token", "placed_tstamp", "refunded_tstamp"),
        parents=(ORDER_KEYS.name,),
        notes=("order_key", "cart_token"),
        settings=("shop_names_cards",),
    ),
    columns=(
        ORDER_KEYS["order_key"],
        CUSTOMER,
        SHOP_EVENTS["order_number"],
        Column("placed_tstamp", Type.TIMESTAMP, "Its `created_at`, else its first `timestamp`."),
        Column("cancelled_tstamp", Type.TIMESTAMP, "When it was cancelled, if it was."),
        Column(
            "order_value",
            Type.DECIMAL,
            "In the shop's currency, from the latest webhook that states it: `total_price`, else"
            " `value`, else `current_total_price`, else `total_price_usd`.",
        ),
        Column("currency", Type.TEXT, "The shop's currency."),
        *(
            SHOP_EVENTS[name]
            for name in ("current_total_price", "financial_status", "fulfillment_status")
        ),
        Column("is_refund", Type.BOOLEAN, "Whether it has a refund."),
        Column("refund_value", Type.DECIMAL, "The money given back. Null with none."),
        Column(
            "refunded_tstamp",
            Type.TIMESTAMP,
            "Its cancellation, else the first webhook that shows that amount.",
        ),
        Column("net_value", Type.DECIMAL, "Its value less its refund, or 0 if it is cancelled."),
        Column("has_card", Type.BOOLEAN, "It names a card company. Null if no order can."),
        SHOP_EVENTS["cart_token"],
        SHOP_EVENTS["products"],
        Column("units", Type.DECIMAL, "The sum of its lines' quantities."),
        Column("recency", Type.BIGINT, "1 for the customer's latest order, 2 for the one before."),
        _OWNER,
        MODEL_TSTAMP,
    ),
)

SHOP_CARTS = Table(
    "footfall_shop_carts",
    "One row for each cart, in its last state: a cart token or, where no webhook shows it, what a"
    " browser's events leave until its customer's next order.",
    key=("cart_token",),
    storage=_by_owner("cart_owners", "_source", "first_seen_tstamp", parents=(SHOP_ORDERS.name,)),
    columns=(
        Column(
            "cart_token",
            Type.ID,
            "The cart's token, or a hash for a browser's cart.",
            holds=(Holds.CART_TOKEN,),
        ),
        CUSTOMER,
        Column("first_seen_tstamp", Type.TIMESTAMP, "Its first row's time."),
        Column("updated_tstamp", Type.TIMESTAMP, "When it took its last state."),
        replace(SHOP_EVENTS["products"], description="The lines, as a JSON array."),
        Column("cart_value", Type.DECIMAL, "Its lines' `line_price`, else price times quantity."),
        Column("status", Type.TEXT, "`abandoned`, `fulfilled` or its order's financial status."),
        Column("recency", Type.BIGINT, "1 for the customer's latest cart, 2 for the one before."),
        Column(
            "_source",
            Type.ID,
            "The cart's token or browser.",
            holds=(Holds.CART_TOKEN, Holds.ANONYMOUS_ID),
        ),
        _OWNER,
        MODEL_TSTAMP,
    ),
)

ORDER_LINES = Table(
    "footfall_shop_order_lines",
    "Ephemeral: one row for each line of an order.",
    key=(),
    columns=(
        CUSTOMER,
        *(SHOP_ORDERS[name] for name in ("order_key", "placed_tstamp", "cancelled_tstamp")),
        *_LINE,
    ),
)

CART_LINES = Table(
    "footfall_shop_cart_lines",
    "Ephemeral: one row for each line of a cart's last state.",
    key=(),
    columns=(CUSTOMER, SHOP_CARTS["cart_token"], SHOP_CARTS["first_seen_tstamp"], *_LINE),
)

ACTIVITY = Table(
    "footfall_shop_activity",
    "Ephemeral: each shop row up to the as-of time, with the customer of its first usable id.",
    key=(),
    columns=(
        *SHOP_EVENTS.columns,
        CUSTOMER,
        Column("id_strength", Type.INTEGER, "From 4, if that id is a user id, to 1 for a cart."),
        Column("usable_user_id", Type.ID, "The user id, unless it is excluded."),
    ),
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
        CUSTOMER,
        *WEB_SESSION_COLUMNS,
        Column("visit_number", Type.BIGINT, "1 for the customer's first session."),
    ),
)

_FEATURE_IDS = {"customer_id": (Holds.HASH,), "user_id": (Holds.USER_ID,), "email": (Holds.EMAIL,)}

FEATURES = replace(
    CUSTOMER_FEATURES.table,
    columns=(
        *(
            column.holding(*_FEATURE_IDS.get(column.name, ()))
            for column in CUSTOMER_FEATURES.table.columns
        ),
        MODEL_TSTAMP,
    ),
    storage=Storage(
        {Grain.CUSTOMER: "customer_id"},
        kind=Kind.DERIVED,
        enabled_by=SHOP,
        derivation=Derivation(
            "customers_to_describe",
            tuple(
                table.name
                for table in (
                    SHOP_EVENTS,
                    ID_GRAPH,
                    SHOP_SESSIONS,
                    SHOP_ORDERS,
                    SHOP_CARTS,
                    SESSIONS,
                )
            ),
            ("footfall__timezone", "as_of_date"),
            is_clocked=True,
        ),
    ),
)

SHOP_TABLES = (
    FEATURES,
    SHOP_SESSIONS,
    SHOP_ORDERS,
    ORDER_LINES,
    SHOP_CARTS,
    CART_LINES,
    ACTIVITY,
    WEB_SESSIONS,
)

"""The columns of footfall_customer_features."""

from footfall.catalogue.schema import Column, Type, macro
from footfall.features import (
    ACTIVITY,
    CART_LINES,
    CARTS,
    ORDER_LINES,
    ORDERS,
    SESSIONS,
    WEB_SESSIONS,
    ActiveDays,
    Average,
    Count,
    DaysSince,
    Ever,
    Feature,
    FeatureTable,
    Latest,
    ListOf,
    Max,
    Median,
    Min,
    Source,
    Sum,
)

_IDS = Source("footfall_customer_ids", "seen_tstamp")
_IS_IDENTIFY = "source_table = 'identifies'"
_IS_LATEST = "recency = 1"

_TRAITS = {
    "first_name": "first name",
    "last_name": "last name",
    "country": "country",
    "state": "region, such as a state or province,",
    "currency": "currency",
    "device_type": "kind of device",
    "device_name": "device name",
    "device_manufacturer": "device maker",
}
FIRST_TOUCH = (
    "referer_url",
    "referer_medium",
    "referer_source",
    "marketing_medium",
    "marketing_source",
    "marketing_campaign",
    "marketing_term",
    "marketing_content",
)

_PROFILE = (
    *(
        Feature(kind, _IDS, Latest("id_value"), f"The latest {kind}.", where=f"id_type = '{kind}'")
        for kind in ("user_id", "email")
    ),
    *(
        Feature(name, ACTIVITY, Latest(name), f"The latest {what} in `identifies`.")
        for name, what in _TRAITS.items()
    ),
    Feature(
        "campaign_sources",
        ACTIVITY,
        ListOf("campaign_source"),
        "Every campaign source in `identifies` and `pages`.",
    ),
    Feature(
        "has_mobile_app",
        ACTIVITY,
        Ever("coalesce(lower(device_type), '') in ('ios', 'android')"),
        "Whether an identify came from an iOS or Android device. Null with no identify.",
        where=_IS_IDENTIFY,
    ),
    Feature(
        "is_active_on_website",
        ACTIVITY,
        Ever("source_table = 'pages' or coalesce(lower(device_type), '') like '%pc'"),
        "Whether there is a page, or an identify from a desktop. Null with no page or identify.",
        where="source_table in ('pages', 'identifies')",
    ),
)

_VISITS = (
    Feature(
        "total_sessions_{}",
        SESSIONS,
        Count(),
        "Shop sessions, by their start.",
        windows={"till_date": None, "last_week": 7, "90_days": 90, "365_days": 365},
    ),
    Feature(
        "avg_session_length_in_sec_{}",
        SESSIONS,
        Average("session_length", Type.FLOAT),
        "The mean length of shop sessions, in seconds.",
        windows={"overall": None, "last_week": 7, "365_days": 365},
    ),
    Feature(
        "active_days_in_past_{}_days",
        SESSIONS,
        ActiveDays(),
        "Dates on which a shop session started, up to the as-of date.",
        windows=(7, 365),
    ),
    Feature(
        "first_seen_date",
        SESSIONS,
        Min(macro("reporting_date", "session_start_time"), Type.DATE),
        "The date on which the first shop session started.",
    ),
    Feature(
        "last_seen_date",
        SESSIONS,
        Max(macro("reporting_date", "session_end_time"), Type.DATE),
        "The date on which the last shop session ended.",
    ),
)

_PURCHASES = (
    Feature(
        "{}",
        ORDERS,
        Count(),
        "Orders, cancelled ones included.",
        windows={"total_transactions": None}
        | {f"transactions_in_past_{days}_days": days for days in (1, 90, 365)},
    ),
    Feature("gross_amt_spent_in_past", ORDERS, Sum("order_value"), "The value of all orders."),
    Feature(
        "net_amt_spent_in_past{}",
        ORDERS,
        Sum("net_value"),
        "The value of the orders that were not cancelled, less refunds, by when they were placed.",
        windows={"": None, "_1_days": 1, "_90_days": 90, "_365_days": 365},
    ),
    Feature("avg_transaction_value", ORDERS, Average("order_value"), "The mean order value."),
    Feature("median_transaction_value", ORDERS, Median("order_value"), "The median order value."),
    Feature("highest_transaction_value", ORDERS, Max("order_value"), "The greatest order value."),
    Feature(
        "last_transaction_value",
        ORDERS,
        Max("order_value"),
        "The latest order's value.",
        where=_IS_LATEST,
    ),
    Feature(
        "avg_units_per_transaction",
        ORDERS,
        Average("units", Type.FLOAT),
        "The mean number of units, over orders with readable lines and a current price above 0.",
        where="coalesce(current_total_price, order_value) > 0",
    ),
    Feature(
        "days_since_first_purchase", ORDERS, DaysSince(first=True), "Days since the first order."
    ),
    Feature("days_since_last_purchase", ORDERS, DaysSince(), "Days since the latest order."),
    Feature(
        "items_purchased_ever",
        ORDER_LINES,
        ListOf("coalesce(sku, product_id)"),
        "The SKUs of every order's lines, or the product id where a SKU is empty.",
    ),
    Feature(
        "has_credit_card",
        ORDERS,
        Ever("has_card"),
        "Whether an order names a card company. Null with no order, or no such source column.",
    ),
    Feature(
        "refund_count",
        ORDERS,
        Count(),
        "Orders with a refund.",
        where="is_refund",
    ),
    Feature(
        "total_refund{}",
        ORDERS,
        Sum("refund_value"),
        "The money given back, by when it was.",
        windows={"": None, "_in_past_1_days": 1, "_in_past_7_days": 7},
        dated_by="refunded_tstamp",
    ),
)

_CARTS = (
    Feature(
        "{}",
        CARTS,
        Count(),
        "Carts, by when each was first seen.",
        windows={"total_carts": None}
        | {f"carts_in_past_{days}_days": days for days in (1, 7, 365)},
    ),
    Feature(
        "{}",
        CART_LINES,
        ListOf("product_id"),
        "The product ids in the last states of carts, by when each cart was first seen.",
        windows={"total_products_added": None}
        | {f"products_added_in_past_{days}_days": days for days in (1, 7, 365)},
    ),
    Feature(
        "days_since_last_cart_add",
        ACTIVITY,
        DaysSince(),
        "Days since a product was last added to a cart, or a cart's webhook or view held one.",
        where="source_table = 'product_added'"
        " or source_table like 'cart%' and products is not null",
    ),
    Feature(
        "last_cart_value_in_dollars",
        CARTS,
        Max("cart_value"),
        "The latest cart's value. It is in the shop's currency, despite the name.",
        where=_IS_LATEST,
    ),
    Feature(
        "last_cart_status",
        CARTS,
        Max("status", Type.TEXT),
        "Of the latest cart: `abandoned` with no live order, `fulfilled` if its order is, else the"
        " order's financial status.",
        where=_IS_LATEST,
    ),
)

_WEB = (
    Feature("web_sessions", WEB_SESSIONS, Count(), "Snowplow sessions, over all cookies."),
    Feature("web_page_views", WEB_SESSIONS, Sum("page_views", Type.BIGINT), "Their page views."),
    Feature(
        "web_time_engaged_in_s",
        WEB_SESSIONS,
        Sum("time_engaged_in_s", Type.BIGINT),
        "Their engaged seconds.",
    ),
    *(
        Feature(
            f"web_first_{name}",
            WEB_SESSIONS,
            Max(name, Type.TEXT),
            f"The first Snowplow session's `{name}`.",
            where="visit_number = 1",
        )
        for name in FIRST_TOUCH
    ),
)

_PARTS = (
    Feature("account_created", ACTIVITY, Min("account_created_at", Type.TIMESTAMP), ""),
    Feature(
        "first_identified", ACTIVITY, Min("event_tstamp", Type.TIMESTAMP), "", where=_IS_IDENTIFY
    ),
    Feature(
        "last_browsed",
        ACTIVITY,
        Max("event_tstamp", Type.TIMESTAMP),
        "",
        where="source_table in ('pages', 'tracks') and not is_server",
    ),
    Feature("last_ordered", ORDERS, Max("placed_tstamp", Type.TIMESTAMP), ""),
)
_DAYS_UNSEEN = macro(
    "days_since",
    "case when last_ordered > last_browsed then last_ordered"
    " else coalesce(last_browsed, last_ordered) end",
)
_COMBINED = (
    Column(
        "days_since_account_creation",
        Type.INTEGER,
        "Days since the account was created, where an identify says so, or else"
        " since the first identify.",
        macro("days_since", "coalesce(account_created, first_identified)"),
    ),
    Column(
        "days_since_last_seen",
        Type.INTEGER,
        "Days since the latest browser row in `pages` or `tracks`, or the latest order.",
        _DAYS_UNSEEN,
    ),
    Column(
        "is_churned_7_days", Type.BOOLEAN, "Whether that is more than 7.", f"{_DAYS_UNSEEN} > 7"
    ),
)

CUSTOMER_FEATURES = FeatureTable(
    "footfall_customer_features",
    "One row for each customer, as of `footfall__as_of`. Days are calendar days on the reporting"
    " clock, and a window is that many times 24 hours.",
    _PROFILE + _VISITS + _PURCHASES + _CARTS + _WEB,
    parts=_PARTS,
    combined=_COMBINED,
)

"""The columns of footfall_shop_events, and where RudderStack's two Shopify apps put each."""

from dataclasses import dataclass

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


@dataclass(frozen=True)
class ShopField:
    """`places` lists, for each kind of table or for `any`, the columns to try in order.

    `details.key` is a key of the Pixel app's raw webhook body.
    """

    column: Column
    places: dict[str, list[str]]


_HOLDS = {
    "user_id": (Holds.USER_ID,),
    "email": (Holds.EMAIL,),
    "anonymous_id": (Holds.ANONYMOUS_ID,),
    "cart_token": (Holds.CART_TOKEN,),
    "context_session_id": (Holds.OTHER,),
    "order_id": (Holds.ORDER,),
    "order_token": (Holds.ORDER_TOKEN,),
    "order_number": (Holds.ORDER_NUMBER,),
}


def _field(name: str, type_: Type, description: str, **places: str) -> ShopField:
    return ShopField(
        Column(name, type_, description, holds=_HOLDS.get(name, ())),
        {kind: names.split() for kind, names in places.items()},
    )


def _of_order(name: str, type_: Type, description: str) -> ShopField:
    return _field(name, type_, description, order=f"{name} details.{name}")


def _trait(name: str, *others: str) -> ShopField:
    places = [f"{prefix}{key}" for key in (*others, name) for prefix in ("", "context_traits_")]
    return _field(name, Type.TEXT, f"An identify's {name}.", identify=" ".join(places))


_UPDATED = "updated_at details.updated_at"

SHOP_FIELDS = (
    _field("message_id", Type.ID, "RudderStack's id for the message.", any="id"),
    _field(
        "event_tstamp",
        Type.TIMESTAMP,
        "The row's `timestamp`, in UTC.",
        any="timestamp original_timestamp received_at uuid_ts",
    ),
    _field("loaded_tstamp", Type.TIMESTAMP, "About when it was loaded: `uuid_ts`.", any="uuid_ts"),
    _field("is_server", Type.BOOLEAN, "Whether it is a webhook, and not from a browser."),
    _field("user_id", Type.ID, "Shopify's id for the customer.", any="user_id"),
    _field(
        "email", Type.ID, "The email, trimmed, in lower case.", any="email context_traits_email"
    ),
    _field("anonymous_id", Type.ID, "RudderStack's id for the browser.", any="anonymous_id"),
    _field(
        "cart_token",
        Type.ID,
        "The cart's token.",
        cart="token details.token cart_token context_cart_token",
        order="cart_token context_cart_token details.cart_token",
        any="cart_token context_cart_token",
    ),
    _field("context_session_id", Type.ID, "A page's session.", page="context_session_id"),
    _field(
        "campaign_source",
        Type.TEXT,
        "A page's or an identify's `utm_source`.",
        page="context_campaign_source",
        identify="context_campaign_source",
    ),
    _field(
        "account_created_at",
        Type.TIMESTAMP,
        "When Shopify created the customer's account, on an identify.",
        identify="context_traits_created_at created_at",
    ),
    _trait("first_name"),
    _trait("last_name"),
    _trait("country", "address_country"),
    _trait("state", "address_state", "address_province"),
    _trait("currency"),
    *(
        _field(name, Type.TEXT, f"An identify's {name}.", identify=f"context_{name}")
        for name in ("device_type", "device_name", "device_manufacturer")
    ),
    _field(
        "order_id",
        Type.ID,
        "Shopify's id for the order.",
        order="order_id details.id admin_graphql_api_id details.admin_graphql_api_id",
    ),
    _of_order("order_number", Type.ID, "The order's number in the store."),
    _field("order_token", Type.ID, "The order's own token.", order="token details.token"),
    _field("order_value", Type.DECIMAL, "The order's `value`.", order="value"),
    _of_order("total_price", Type.DECIMAL, "The order's price."),
    _field("order_currency", Type.TEXT, "The order's currency.", order="currency details.currency"),
    _field("is_test", Type.BOOLEAN, "Whether it is a test order.", order="test details.test"),
    _of_order("refunds", Type.LONG_TEXT, "The order's refunds, as a JSON array."),
    _of_order("current_total_price", Type.DECIMAL, "The price after edits and refunds."),
    _of_order("total_price_usd", Type.DECIMAL, "The price in dollars, on old rows."),
    _of_order("financial_status", Type.TEXT, "How far the order is paid."),
    _of_order("fulfillment_status", Type.TEXT, "How far the order is fulfilled."),
    _of_order("created_at", Type.TIMESTAMP, "When the order was placed."),
    _of_order("cancelled_at", Type.TIMESTAMP, "When the order was cancelled."),
    _field(
        "updated_at",
        Type.TIMESTAMP,
        "When the order or cart took this state.",
        order=_UPDATED,
        cart=_UPDATED,
    ),
    _field(
        "card_company",
        Type.TEXT,
        "The card company, on old orders.",
        order="payment_details_credit_card_company",
    ),
    _field(
        "products",
        Type.LONG_TEXT,
        "The lines, as a JSON array. Null if there are none, or they are malformed.",
        order="products",
        cart="products",
        view="products",
    ),
    *(
        _field(name, type_, f"The `{name}` of a line that is added or removed.", line=name)
        for name, type_ in {
            "product_id": Type.TEXT,
            "sku": Type.TEXT,
            "quantity": Type.DECIMAL,
            "price": Type.DECIMAL,
        }.items()
    ),
)

_NOTED = (
    "row_group",
    "user_id",
    "email",
    "anonymous_id",
    "cart_token",
    "order_token",
    "order_number",
)

SHOP_EVENTS = Table(
    "footfall_shop_events",
    "What the customer models need of each of RudderStack's rows, in one shape for both apps.",
    key=(),
    storage=Storage(
        {Grain.KEY: "message_key"},
        "loaded_tstamp",
        Kind.COPY,
        (*_NOTED, "event_tstamp", "loaded_tstamp"),
        enabled_by=SHOP,
        notes=_NOTED,
        derivation=Derivation("uncopied_messages"),
    ),
    columns=(
        Column("row_key", Type.ID, "A hash of the row's ids and times."),
        Column("source_table", Type.ID, "The table that the row is from."),
        *(field.column for field in SHOP_FIELDS),
        Column("message_key", Type.ID, "A hash of the table, the message's id and its load hour."),
        Column(
            "row_group", Type.ID, "A hash of what names its order or, on other rows, of its ids."
        ),
        MODEL_TSTAMP,
    ),
)

"""Customers whose features are worked out from the definitions.

The as-of time is T0, which is 07:00 on 5 March 2024 on the reporting clock.
"""

from dataclasses import dataclass, field
from datetime import date

from integration_tests.harness import moment, ping, view
from integration_tests.harness.shop_rows import (
    LEGACY,
    PIXEL,
    added,
    cart,
    cart_view,
    fulfillment,
    identify,
    line,
    order,
    page,
    redelivered,
    refunds,
    removed,
    track,
)
from integration_tests.operations import DAY, HOUR

VARS = {
    "shopify__enabled": True,
    "footfall__as_of": "2024-03-05 12:00:00",
    "footfall__timezone": "America/New_York",
    "footfall__web_user_id_type": "user_id",
    "footfall__excluded_ids": {"email": ["Desk@Example.com"], "user_id": ["it's staff", 77001]},
}


@dataclass
class Customer:
    """`features` are expected of the customer whose user id is `name`."""

    name: str
    messages: list
    features: dict
    events: list = field(default_factory=list)

    def check(self, snapshot):
        customer = snapshot["footfall_id_graph"]["user_id", self.name]["customer_id"]
        row = snapshot["footfall_customer_features"][customer]
        assert {name: row[name] for name in self.features} == self.features


def _case(name, messages, events=(), **features):
    """A message that names neither a user nor a browser is this customer's."""
    owned = [
        m if m.keys() & {"user_id", "anonymous_id"} else m | {"user_id": name} for m in messages
    ]
    return Customer(name, [identify(-400 * DAY, user_id=name), *owned], features, list(events))


def _visit(browser, start, seconds, session):
    return [page(browser, start, session), page(browser, start + seconds, session)]


def _life(number, total, *updates, app=LEGACY):
    """An order of ten days ago, and an update for each (time, Shopify's changed fields)."""
    same = {"app": app, "lines": [line(1)]}
    return [order(number, -10 * DAY, total, **same)] + [
        order(number, at, total, topic="updated", body={"created_at": -10 * DAY} | body, **same)
        for at, body in updates
    ]


def _partly(left, *transactions):
    return {
        "financial_status": "partially_refunded",
        "current_total_price": left,
        "refunds": refunds(*transactions),
    }


def _browser(name):
    """The identify that gives a customer a browser of their own name."""
    return identify(-399 * DAY, user_id=name, anonymous_id=name)


_FIRST_TOUCH = {
    "page_referrer": "https://search.example/find",
    "refr_urlhost": "search.example",
    "refr_urlpath": "/find",
    "refr_medium": "search",
    "refr_source": "Finder",
    "mkt_medium": "cpc",
    "mkt_source": "ads",
    "mkt_campaign": "spring",
    "mkt_term": "boots",
    "mkt_content": "banner",
}
_CARD = "payment_details_credit_card_company"
_AWKWARD_SKUS = ['a"\\', "a|!", "a|~", "a|~|b", "|", "~"]
_TWICE = order(31, -DAY, "25.50", lines=[line(1, 2)])
_ADDED_TWICE = added("browser carts", -50, line(3, 2, "1.25"))
_REFUNDED = {"financial_status": "refunded", "current_total_price": "0.00"}

# The first order is from the legacy app, so loading these first makes `value` a text column.
CUSTOMERS = [
    _case(
        "orders",
        [
            order(1, -400 * DAY, "100.10", lines=[line(1, 2, sku="b"), line(2, 1, sku="B")]),
            order(2, -365 * DAY + 1, "0.20", lines=[line(3, 4)], body={_CARD: "Visa"}),
            order(3, -90 * DAY, "40.00", lines=[line(1, 9, sku="b")]),
            order(3, -89 * DAY, "40.00", topic="updated", body={"current_total_price": "0.00"}),
            order(4, -DAY, "7.00", lines=[line(4, 1, sku="a,b")]),
            order(5, -HOUR, "10.00"),
            order(5, -60, "10.00", topic="cancelled", body={"created_at": -HOUR}),
            order(6, 0, "0.10"),
            order(7, 1, "999.00", lines=[line(5, sku="future")]),
        ],
        total_transactions=6,
        transactions_in_past_1_days=2,
        transactions_in_past_90_days=3,
        transactions_in_past_365_days=5,
        gross_amt_spent_in_past=157.4,
        net_amt_spent_in_past=147.4,
        net_amt_spent_in_past_1_days=0.1,
        net_amt_spent_in_past_90_days=7.1,
        net_amt_spent_in_past_365_days=47.3,
        avg_transaction_value=26.233333,
        median_transaction_value=8.5,
        highest_transaction_value=100.1,
        last_transaction_value=0.1,
        avg_units_per_transaction=2.666667,
        days_since_first_purchase=400,
        days_since_last_purchase=0,
        items_purchased_ever=["3", "B", "a,b", "b"],
        has_credit_card=True,
    ),
    _case(
        "refunds",
        [
            order(
                number,
                at,
                total,
                topic="cancelled",
                body={"created_at": -30 * DAY, "financial_status": status},
            )
            for number, at, total, status in [
                (11, -HOUR, "1.00", "paid"),
                (12, -DAY, "20.00", "refunded"),
                (13, -7 * DAY, "300.00", "partially_refunded"),
                (14, -HOUR, "4000.00", "voided"),
            ]
        ]
        + [order(15, -HOUR, "5.00", body={"financial_status": "refunded"})],
        refund_count=4,
        total_refund=326,
        total_refund_in_past_1_days=6,
        total_refund_in_past_7_days=26,
        net_amt_spent_in_past=0,
        median_transaction_value=20,
        has_credit_card=False,
    ),
    _case(
        "sessions",
        [
            identify(-400 * DAY, user_id="sessions", anonymous_id="tablet"),
            *_visit("tablet", -365 * DAY, 1000, 1),
            *_visit("tablet", -90 * DAY, 7200, 2),
            *_visit("tablet", -7 * DAY, 40, 3),
            # Within the week's hours, but not within its seven dates.
            *_visit("tablet", -7 * DAY + HOUR, 30, 4),
            # From 23:50 on 2 March to 00:20, and then a new session after a longer pause.
            *_visit("tablet", -2 * DAY - 7 * HOUR - 600, 1800, None),
            page("tablet", -2 * DAY - 7 * HOUR + 3001, user_id="sessions"),
            track(-DAY - 8 * HOUR),
        ],
        total_sessions_till_date=6,
        total_sessions_last_week=3,
        total_sessions_90_days=4,
        total_sessions_365_days=5,
        avg_session_length_in_sec_overall=1678.333333,
        avg_session_length_in_sec_last_week=610,
        avg_session_length_in_sec_365_days=1814,
        active_days_in_past_7_days=2,
        active_days_in_past_365_days=4,
        first_seen_date=date(2023, 3, 6),
        last_seen_date=date(2024, 3, 3),
        days_since_last_seen=2,
        is_churned_7_days=False,
        is_active_on_website=True,
    ),
    _case("seen a week ago", [track(-7 * DAY - 7 * HOUR)], is_churned_7_days=False),
    _case("churned", [track(-7 * DAY - 7 * HOUR - 1)], is_churned_7_days=True),
    _case(
        "carts",
        [
            cart("old", -365 * DAY, [line(1)], topic="create"),
            cart("dropped", -7 * DAY, [line(2), line(3)]),
            cart("dropped", -6 * DAY, [line(3)]),
            cart("of-the-week", -DAY, [line(10)], app=PIXEL),
            cart("today", -HOUR, [line(9, 2, "5.00", line_price="8.50"), line(10, 3, "0.10")]),
            order(21, -60, "8.80", body={"cart_token": "today", "financial_status": "pending"}),
        ],
        total_carts=4,
        carts_in_past_1_days=1,
        carts_in_past_7_days=2,
        carts_in_past_365_days=3,
        total_products_added=["1", "10", "3", "9"],
        products_added_in_past_1_days=["10", "9"],
        products_added_in_past_7_days=["10", "9"],
        products_added_in_past_365_days=["10", "3", "9"],
        days_since_last_cart_add=0,
        last_cart_value_in_dollars=8.8,
        last_cart_status="pending",
    ),
    _case(
        "traits",
        [
            identify(
                -9,
                email=" Old@Example.com ",
                first_name="Ann",
                last_name="O'Neil",
                address_country="Peru",
                address_province="Lima",
                currency="PEN",
                context_device_type="iOS",
                context_device_name="Phone",
                context_device_manufacturer="Acme",
                context_campaign_source="mail",
            ),
            identify(-8, context_traits_email="New@Example.com", context_traits_first_name="Zoë"),
            identify(-8, first_name="Bea", context_traits_address_country="Chile"),
            identify(-7, first_name="", state="disabled", context_device_type="Windows PC"),
            identify(1, first_name="Future"),
        ],
        user_id="traits",
        email="new@example.com",
        first_name="Zoë",
        last_name="O'Neil",
        country="Chile",
        state="Lima",
        currency="PEN",
        device_type="Windows PC",
        device_name="Phone",
        device_manufacturer="Acme",
        days_since_account_creation=400,
        campaign_sources=["mail"],
        has_mobile_app=True,
        is_active_on_website=True,
    ),
    _case(
        "nothing to count",
        [],
        **dict.fromkeys(["total_transactions", "total_refund", "total_carts", "web_page_views"], 0),
        **dict.fromkeys(["has_mobile_app", "is_active_on_website"], False),
        **dict.fromkeys(["median_transaction_value", "has_credit_card", "last_cart_status"]),
        **dict.fromkeys(["is_churned_7_days", "first_seen_date", "email", "web_first_referer_url"]),
        items_purchased_ever=[],
        campaign_sources=[],
    ),
    _case(
        "web",
        [order(25, -60, "12.00")],
        [
            view("web-1", "a", -3 * DAY, domain_userid="at-home", **_FIRST_TOUCH),
            ping("web-1", "a", -3 * DAY + 10, domain_userid="at-home"),
            ping("web-1", "a", -3 * DAY + 20, domain_userid="at-home"),
            view("web-2", "b", -DAY, domain_userid="at-home", user_id="web", mkt_source="later"),
            view("web-3", "c", -HOUR, domain_userid="at-work"),
            view("web-3", "d", -HOUR + 5, domain_userid="at-work", user_id="web"),
            view("web-4", "e", HOUR, domain_userid="at-work"),
        ],
        gross_amt_spent_in_past=12,
        web_sessions=3,
        web_page_views=4,
        web_time_engaged_in_s=15,
        web_first_referer_url="search.example/find",
        web_first_referer_medium="search",
        web_first_referer_source="Finder",
        web_first_marketing_medium="cpc",
        web_first_marketing_source="ads",
        web_first_marketing_campaign="spring",
        web_first_marketing_term="boots",
        web_first_marketing_content="banner",
    ),
    _case(
        "webhooks delivered twice",
        [_TWICE, _TWICE, redelivered(_TWICE)],
        total_transactions=1,
        gross_amt_spent_in_past=25.5,
        avg_units_per_transaction=2,
    ),
    _case(
        "a stream of updates",
        [
            order(
                32, -at, f"{at}.00", topic="updated", lines=[line(1, at)], body={"created_at": -99}
            )
            for at in range(5, 25)
        ],
        total_transactions=1,
        gross_amt_spent_in_past=5,
        avg_units_per_transaction=5,
    ),
    _case(
        "one order from both apps",
        [
            order(33, -DAY, "19.99", lines=[line(1)]),
            order(33, -DAY, "19.99", app=PIXEL, lines=[line(1)]),
            order(33, -HOUR, "19.99", app=PIXEL, topic="updated"),
            order(33, -60, "19.99", topic="cancelled", body={"admin_graphql_api_id": None}),
        ],
        total_transactions=1,
        total_refund=19.99,
    ),
    _case(
        "a cancellation with only a number",
        [
            order(34, -DAY, "5.00"),
            order(34, -9, "5.00", topic="cancelled", admin_graphql_api_id=None, token=None),
        ],
        total_transactions=1,
        refund_count=1,
    ),
    _case(
        "all in the details",
        [
            cart("pixel-cart", -3 * DAY, [line(7, 2, "1.25")], app=PIXEL),
            order(
                35,
                -HOUR,
                "2.50",
                app=PIXEL,
                topic="updated",
                context_cart_token=None,
                body={
                    "created_at": -DAY + 1,
                    "cart_token": "pixel-cart",
                    "fulfillment_status": "fulfilled",
                },
            ),
        ],
        net_amt_spent_in_past_1_days=2.5,
        days_since_last_purchase=1,
        last_cart_value_in_dollars=2.5,
        last_cart_status="fulfilled",
    ),
    _case(
        "out of order",
        [
            cart("shuffled", -50, [line(2)], updated_at=-50),
            cart("shuffled", -10, [line(1)], updated_at=-90),
            order(36, -20, "1.00", topic="cancelled", body={"cart_token": "shuffled"}),
            order(36, -20, "1.00", topic="updated", body={"financial_status": "pending"}),
            order(36, -20, "1.00", body={"financial_status": "voided"}),
        ],
        total_products_added=["2"],
        refund_count=1,
        last_cart_status="abandoned",
    ),
    _case(
        "an emptied cart",
        [cart("emptied", -3 * DAY, [line(1)]), cart("emptied", -HOUR)],
        total_carts=1,
        total_products_added=[],
        last_cart_value_in_dollars=0,
        days_since_last_cart_add=3,
    ),
    _case(
        "malformed products",
        [
            order(37, -9, "3.00", lines='[{"sku": "cut'),
            order(38, -8, "4.00", lines='{"sku": "no array"}'),
            order(39, -7, "5.00", lines=[line(1, "many", "free", sku="odd"), line(2, "2")]),
            cart("garbled", -6, "[1, null]"),
        ],
        gross_amt_spent_in_past=12,
        items_purchased_ever=["2", "odd"],
        avg_units_per_transaction=2,
        days_since_last_cart_add=None,
    ),
    _case(
        "prices that fall back",
        [
            order(41, -9, "1,00", body={"current_total_price": "0.25", "total_price_usd": "9"}),
            order(42, -8, None, body={"total_price_usd": "10.5"}),
            order(43, -7, "1e400"),
        ],
        total_transactions=3,
        gross_amt_spent_in_past=10.75,
        avg_transaction_value=5.375,
        last_transaction_value=None,
    ),
    _case(
        "placeholders join nobody",
        [
            identify(-9, email="desk@example.com"),
            identify(-8, user_id="placeholders join nobody", anonymous_id="NaN", email="no-at"),
            order(44, -7, "1.00", user_id="shopify-admin", anonymous_id="NaN"),
            order(45, -6, "2.00", user_id="it's staff", context_traits_email="desk@example.com"),
            order(46, -5, "4.00", user_id="77001", context_traits_email="no-at"),
        ],
        email=None,
        total_transactions=0,
    ),
    *(
        _case(
            name,
            [identify(-9, email=email)]
            + [
                order(first + n, -8, "1.00", user_id=f"guest {first + n}", email=email)
                for n in range(guests)
            ],
            email=email if kept else None,
            total_transactions=kept,
        )
        for name, email, first, guests, kept in [
            ("an email of four user ids", "four@example.com", 100, 3, 3),
            ("an email of ten user ids", "ten@example.com", 110, 9, 9),
            ("an email of eleven user ids", "eleven@example.com", 120, 10, 0),
        ]
    ),
    _case(
        "a user id of five emails",
        [order(130 + n, n - 9, "1.00", email=f"{n}@five.example") for n in range(5)],
        email="4@five.example",
        total_transactions=5,
    ),
    _case(
        "a cashier joins nobody",
        [identify(-9, email="0@till.example")]
        + [
            order(140 + n, -8, f"{n + 1}.00", user_id="cashier", email=f"{n}@till.example")
            for n in range(6)
        ],
        user_id="a cashier joins nobody",
        gross_amt_spent_in_past=1,
    ),
    _case(
        "an order joins the ids of its webhooks",
        [
            order(150, -9, "1.00", anonymous_id="random 150", email="guest@order.example"),
            order(150, -8, "1.00", topic="updated"),
            order(151, -7, "2.00", anonymous_id="random 151", email="guest@order.example"),
        ],
        email="guest@order.example",
        gross_amt_spent_in_past=3,
    ),
    *(
        case
        for app, name, n in [(LEGACY, "legacy", 200), (PIXEL, "Pixel", 300)]
        for case in [
            _case(
                f"{name}: refunded, and never cancelled",
                _life(n, "100.50", (-2 * DAY, _REFUNDED), (-HOUR, _REFUNDED), app=app),
                gross_amt_spent_in_past=100.5,
                net_amt_spent_in_past=0,
                refund_count=1,
                total_refund_in_past_1_days=0,
                total_refund_in_past_7_days=100.5,
            ),
            _case(
                f"{name}: partly refunded",
                _life(n + 1, "100.50", (-HOUR, _partly("70.50")), app=app),
                gross_amt_spent_in_past=100.5,
                net_amt_spent_in_past=70.5,
                net_amt_spent_in_past_90_days=70.5,
                refund_count=1,
                total_refund_in_past_1_days=30,
            ),
            _case(
                f"{name}: refunded twice, by transactions",
                _life(
                    n + 2,
                    "100.50",
                    (-8 * DAY, _partly("100.50", "10.25")),
                    (-2 * DAY, _partly("100.50", "10.25", "5.00")),
                    (
                        -9,
                        _partly(
                            "1",
                            "10.25",
                            "5.00",
                            ("7", "refund", "failure"),
                            ("9", "void", "success"),
                        ),
                    ),
                    app=app,
                ),
                net_amt_spent_in_past=85.25,
                refund_count=1,
                total_refund_in_past_1_days=0,
                total_refund_in_past_7_days=15.25,
            ),
            _case(
                f"{name}: an edit",
                _life(n + 3, "100.50", (-9, {"total_price": "150.50"}), app=app),
                gross_amt_spent_in_past=150.5,
                net_amt_spent_in_past=150.5,
                refund_count=0,
            ),
            _case(
                f"{name}: a test order",
                [
                    order(n + 4, -DAY, "5.00", app=app, body={"test": False}),
                    order(n + 5, -9, "70.00", app=app, body={"test": True}, email=f"{n}@t.example"),
                ],
                email=f"{n}@t.example",
                total_transactions=1,
                last_transaction_value=5,
                days_since_last_seen=1,
            ),
            _case(
                f"{name}: webhooks are no visits",
                [
                    track(-20 * DAY),
                    *_life(n + 6, "1.00", (-HOUR, {"fulfillment_status": "fulfilled"}), app=app),
                    cart(f"cart {n}", -HOUR, app=app),
                    fulfillment(-9, app=app),
                ],
                days_since_last_seen=10,
                is_churned_7_days=True,
            ),
        ]
    ),
    _case(
        "a refund is within the value, and above nothing",
        [
            *_life(160, "10.00", (-9, _partly("10.00", "12.00"))),
            *_life(159, "0.00", (-9, _REFUNDED)),
            *_life(161, "200.00", (-9, _partly("200.00"))),
            *_life(162, "3000.00", (-9, _partly("1.00", ("5.00", "refund", "pending")))),
        ],
        refund_count=1,
        total_refund=10,
        net_amt_spent_in_past=3200,
    ),
    _case(
        "a refund's current price is not the value",
        _life(163, "100.50", (-9, _partly("70.50") | {"total_price": None})),
        gross_amt_spent_in_past=100.5,
        total_refund=30,
    ),
    _case(
        "a whole value beside a total with cents",
        [
            order(164, -9, "20.99", value="20", total_price="20.99"),
            order(165, -8, "20.99", app=PIXEL, lines=[line(1)], value=20),
        ],
        gross_amt_spent_in_past=41.98,
    ),
    _case(
        "an account older than its identifies",
        [identify(-DAY, context_traits_created_at=moment(-900 * DAY))],
        days_since_account_creation=900,
    ),
    _case(
        "browser carts",
        [
            _browser("browser carts"),
            added("browser carts", -9 * DAY, line(1, 1, "7.50")),
            order(170, -8 * DAY, "7.50", app=PIXEL),
            added("browser carts", -90, line(2)),
            cart_view("browser carts", -80, [line(3, 1, "1.00"), line(4, 2, "10.00")]),
            removed("browser carts", -70, line(4, 5, "9.50")),
            added("browser carts", -60, line(4, 1, "10.00")),
            _ADDED_TWICE,
            _ADDED_TWICE,
        ],
        total_carts=2,
        carts_in_past_7_days=1,
        total_products_added=["1", "3", "4"],
        products_added_in_past_1_days=["3", "4"],
        days_since_last_cart_add=0,
        days_since_last_seen=0,
        last_cart_value_in_dollars=13.75,
        last_cart_status="abandoned",
    ),
    _case(
        "a browser cart that is bought",
        [
            _browser("a browser cart that is bought"),
            added("a browser cart that is bought", -3 * DAY, line(1, 2, "7.50")),
            removed("a browser cart that is bought", -DAY, line(1, 1, "7.50")),
            order(171, -DAY, "7.50", app=PIXEL),
            cart_view("a browser cart that is bought", -9),
        ],
        total_carts=1,
        days_since_last_cart_add=3,
        last_cart_value_in_dollars=7.5,
        last_cart_status="paid",
    ),
    _case(
        "a cart that both report counts once",
        [
            _browser("a cart that both report counts once"),
            added("a cart that both report counts once", -HOUR, line(1, 1, "7.50")),
            cart("reported", -HOUR + 1, [line(1, 1, "7.50")], app=PIXEL),
        ],
        total_carts=1,
    ),
    _case(
        "cart webhooks that stopped",
        [
            _browser("cart webhooks that stopped"),
            cart("before the move", -31 * DAY, [line(1)]),
            added("cart webhooks that stopped", -HOUR, line(2, 1, "7.50")),
        ],
        total_products_added=["1", "2"],
    ),
    _case(
        "a browser of three emails",
        [
            identify(-9, user_id="a browser of three emails", anonymous_id="three"),
            *(identify(n - 8, anonymous_id="three", email=f"{n}@three.example") for n in range(3)),
        ],
        email="2@three.example",
    ),
    _case(
        "a browser of four emails",
        [
            identify(-9, user_id="a browser of four emails", anonymous_id="four"),
            *(identify(n - 8, anonymous_id="four", email=f"{n}@four.example") for n in range(4)),
        ],
        email=None,
    ),
    _case(
        "a long order",
        [order(901, -DAY, "1.00", lines=[{"quantity": 1}] * 1000 + [{"sku": "z", "quantity": 5}])],
        avg_units_per_transaction=1005,
        items_purchased_ever=["z"],
    ),
    _case(
        "separators in items",
        [order(902, -DAY, "1.00", lines=[line(1, sku=sku) for sku in _AWKWARD_SKUS])],
        items_purchased_ever=_AWKWARD_SKUS,
    ),
]

# Their only ids are random ones, which begin with "nobody".
OF_NOBODY = [
    order(180, -9, "1.00", anonymous_id="nobody 1"),
    order(180, -8, "1.00", topic="updated", anonymous_id="nobody 2"),
    order(180, -7, "1.00", topic="updated", app=PIXEL, anonymous_id="nobody 3"),
    fulfillment(-6, anonymous_id="nobody 4"),
    fulfillment(-6, app=PIXEL, anonymous_id="nobody 5"),
    fulfillment(-6, anonymous_id="nobody 6", user_id="cashier"),
]

MESSAGES = [message for customer in CUSTOMERS for message in customer.messages] + OF_NOBODY
EVENTS = [event for customer in CUSTOMERS for event in customer.events]
# The last two sessions of the customer `sessions`: user id, start, end and length.
LAST_SESSIONS = [
    (None, moment("2024-03-03 04:50"), moment("2024-03-03 05:20"), 1800),
    ("sessions", moment("2024-03-03 05:50:01"), moment("2024-03-03 05:50:01"), 0),
]

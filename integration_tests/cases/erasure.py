"""Ann, who asks to be erased, among the people who must stay."""

from integration_tests.harness import (
    OPTIONAL_TABLES_ON,
    ROUND,
    ROUND_IDENTIFIERS,
    consent,
    event,
    ping,
    view,
    vitals,
)
from integration_tests.harness.shop_rows import PIXEL, cart, identify, line, order, page

HOUR, DAY = 3600, 24 * 3600
VARS = {
    **OPTIONAL_TABLES_ON,
    "snowplow__session_identifiers": ROUND_IDENTIFIERS,
    "snowplow__app_id": ["site"],
}
SHOP_VARS = {"shopify__enabled": True, "footfall__web_user_id_type": "user_id"}
ROBOT = "Mozilla/5.0 (compatible; Googlebot/2.1)"
# Everything of hers has this in it, and nothing else does.
MARK = "anns"
ANN, ANN_EMAIL = "anns-login", "anns@example.com"
AWKWARD = ["anns o'x\\", "anns'); drop table t; --", 'anns {{ 1 }} ${x} %s é\n"', "007"]

_IP = {"user_ipaddress": "anns-address"}
_PHONE = {"domain_userid": "anns-phone", **_IP}
_LAPTOP = {"domain_userid": "laptop"}
_COPIED = view("anns-phone-1", "p1", 0, **_PHONE)

HER_EVENTS = [
    _COPIED,
    _COPIED,
    ping("anns-phone-1", "p1", 10, **_PHONE),
    vitals("anns-phone-1", "p1", 11, {"lcp": 1200.0}, **_PHONE),
    consent("anns-phone-1", 12, **_PHONE),
    view("anns-phone-2", "p2", DAY, user_id=ANN, **_PHONE),
    event("link_click", "anns-phone-2", DAY + HOUR, **_PHONE),
    view("anns-robot", "p3", 2 * DAY, useragent=ROBOT, **_PHONE),
    view("anns-late", "p4", 2 * DAY, dvce_created_tstamp=-9 * DAY, **_PHONE),
    view(None, "p5", 3 * DAY, user_id=ANN, entities={ROUND: {"id": "anns-round"}}, **_IP),
    # She has the laptop's first session and its latest login.
    view("anns-laptop-1", "p6", 60, **_LAPTOP, **_IP),
    view("anns-laptop-1", "p7", 70, user_id=ANN, **_LAPTOP, **_IP),
    view("anns-laptop-2", "p8", 6 * DAY, user_id=ANN, **_LAPTOP, **_IP),
    # Rows in no session, and one of another app, each the first of its hour.
    view(None, "p9", 4 * DAY, user_id=ANN, **_IP),
    consent(None, 4 * DAY + HOUR, user_id=ANN, **_IP),
    view("anns-other-app", "p10", 4 * DAY + 2 * HOUR, app_id="other", **_PHONE),
]
OTHERS_EVENTS = [
    view("laptop-bob", "q1", 5 * DAY, user_id="bob", **_LAPTOP),
    view("laptop-guest", "q2", 5 * DAY + HOUR, **_LAPTOP),
    view("cy", "q3", 30, user_id="cy"),
    event("link_click", "cy", 40),
    view(None, "q4", 4 * DAY + 60),
    view("other-app", "q5", 4 * DAY + 2 * HOUR + 60, app_id="other"),
]
HER_LATE_EVENTS = [
    view("anns-phone-3", "p11", 50, **_PHONE),
    view("anns-tablet-1", "p12", 55, user_id=ANN, domain_userid="anns-tablet", **_IP),
    # Only its session says that it is hers.
    ping("anns-laptop-1", "p7", 80, **_LAPTOP, **_IP),
]

_BASKET = [line(1, 2, "10.00")]
HER_MESSAGES = [
    identify(0, user_id=ANN, email=ANN_EMAIL, anonymous_id="anns-browser", first_name="anns-name"),
    page("anns-browser", 10, "1"),
    page("till", 20, "2", user_id=ANN),
    cart("anns-cart", 30, _BASKET, anonymous_id="anns-browser"),
    order(1, 40, "20.00", lines=_BASKET, email=ANN_EMAIL, body={"token": "anns-order"}),
    # Only its order says that it is hers.
    order(1, 50, "20.00", app=PIXEL, topic="cancelled", body={"token": "anns-order"}),
]
OTHERS_MESSAGES = [
    page("till", 4000, "3", user_id="bob"),
    page("till", 8000, "4"),
    order(2, 60, "5.00", lines=_BASKET, user_id="bob", email="bob@example.com"),
]
HER_LATE_MESSAGES = [
    page("anns-browser", 15, "1"),
    order(1, 55, "20.00", topic="updated", body={"token": "anns-order"}),
]


def traces(warehouse, schema=None, mark=MARK):
    """Each column of a schema in which some value has the mark."""
    schema = schema or warehouse.schema
    return {
        f"{table}.{column}".lower()
        for table in warehouse.relations(schema)
        for row in warehouse.rows(f"select * from {schema}.{table}")
        for column, value in row.items()
        if mark in str(value)
    }

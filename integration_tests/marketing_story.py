"""Two loads of visits, purchases and orders. Each person shows one thing about attribution."""

from datetime import timedelta

from integration_tests.harness import ROUND, event, moment, uid, view
from integration_tests.harness.purchases import old_purchase, purchase
from integration_tests.harness.shop_rows import order, refunds
from integration_tests.operations import DAY, HOUR

TAGS = {
    "Direct": {},
    "Email": {"mkt_source": "news", "mkt_medium": "email", "mkt_campaign": "spring"},
    "Paid Search": {"mkt_source": "google", "mkt_medium": "cpc"},
    "Affiliates": {"mkt_source": "friend", "mkt_medium": "affiliate"},
}
SIGN_UP = {
    "name": "sign_up",
    "condition": "event_name = 'sign_up'",
    "value": "se_label",
    "default_value": 2.5,
}
BOOKING = {
    "name": "it's a booking",
    "condition": "seat_count > 0",
    "value": "seat_count * 10",
    "id": "se_property",
    "currency": "se_category",
}
SEATS = {"schema": ROUND, "field": "seats", "alias": "seat_count", "type": "integer"}
# Each value of a sign-up, with what it is worth.
VALUES = {
    "12.5": "12.5",
    " -3 ": "-3",
    "1e3": "1000",
    "0.1234567": "0.123457",
    **dict.fromkeys(["free", "", None, "1,000", "NaN", "Infinity", "1e999", "9" * 40], "2.5"),
}
ROBOT = "Mozilla/5.0 (compatible; Googlebot/2.1)"
SERVER = {"platform": "srv", "useragent": None}


def visit(session, at, channel="Direct", **columns):
    """Its cookie is the session's name, up to the slash."""
    cookie = {"domain_userid": session.partition("/")[0]}
    return view(session, "a", at, **cookie | TAGS[channel] | columns)


def buy(session, at, id, revenue=10.0, *args, **columns):
    cookie = {"domain_userid": session.partition("/")[0]}
    return purchase(session, at, id, revenue, *args, **cookie | columns)


def _booking(at, seats, **columns):
    return event("book", "forms", at, entities={ROUND: {"seats": seats}}, **columns)


_SENT = purchase(None, -2 * DAY, "server", 30.0, user_id="sam", **SERVER)
_EDGE = moment(-31 * DAY)

FIRST_EVENTS = [
    visit("ann/1", -22 * DAY, "Paid Search"),
    visit("ann/2", -15 * DAY, "Email"),
    visit("ann/3", -8 * DAY, "Affiliates"),
    visit("ann/4", -DAY),
    buy("ann/4", -DAY + 10, "ann", 99.0, action="checkout_step"),
    buy("ann/4", -DAY + 20, "declined", action="trns_error"),
    buy("ann/4", -DAY + 30, "ann", 100.1, "eur"),
    visit("edge/out", _EDGE - timedelta(microseconds=1), "Affiliates"),
    visit("edge/in", _EDGE, "Email"),
    buy("edge/no view", -DAY, "edge"),
    visit("edge/same time", -DAY, "Paid Search"),
    visit("edge/after", moment(-DAY) + timedelta(microseconds=1)),
    buy("early/1", -3 * DAY, "before its view"),
    visit("early/1", -3 * DAY + 5, "Email"),
    old_purchase("old", -4 * DAY, "old", 20.25, "USD"),
    old_purchase("old", -4 * DAY, "based", 20.0, "USD", tr_total_base=16.5, base_currency="GBP"),
    old_purchase("old", -4 * DAY, None, None, None, event_id=uid(1)),
    visit("sam/1", -5 * DAY, "Email", user_id="sam"),
    _SENT,
    _SENT,
    _SENT | {"collector_tstamp": moment(-2 * DAY + 2 * HOUR), "user_id": "another"},
    _SENT | {"collector_tstamp": moment(-2 * DAY + 1), "user_id": "another"},
    purchase(None, -2 * DAY, "a robot's", 1.0, useragent=ROBOT),
    purchase(None, -2 * DAY, "another app's", 1.0, **SERVER, app_id="staging"),
    purchase(None, -2 * DAY, "nobody's", 5.0, **SERVER),
    purchase(None, -2 * DAY + 1, "first copy", 8.0, event_id=uid(3), **SERVER),
    purchase(None, -2 * DAY + 2, "copy in that hour", 9.0, event_id=uid(3), **SERVER),
    purchase(None, -2 * DAY + 3 * HOUR, "copy hours later", 9.0, event_id=uid(3), **SERVER),
    old_purchase(None, -2 * DAY, "no event id", 1.0, event_id=None, **SERVER),
    old_purchase(None, -2 * DAY, "no event id either", 2.0, event_id=None, **SERVER),
    old_purchase("old", -4 * DAY, "one moment", 3.0, event_id=None),
    old_purchase("old", -4 * DAY, "the same moment", 4.0, event_id=None),
    old_purchase("old", -4 * DAY + 1, "a copy", 9.0, event_id=uid(1)),
    visit("phone/1", -9 * DAY, "Paid Search"),
    visit("laptop/1", -6 * DAY, user_id="pat"),
    buy("laptop/1", -6 * DAY + 9, "pat"),
    visit("tablet/1", -9 * DAY, "Affiliates"),
    visit("tablet/2", -7 * DAY, "Email", user_id="tom"),
    buy("tablet/2", -7 * DAY + 9, "tom", user_id="tom"),
    visit("late/2", -2 * DAY),
    buy("late/2", -2 * DAY + 9, "late"),
    visit("reopened/1", -9 * DAY, "Email"),
    buy("reopened/1", -9 * DAY + 9, "reopened", 40.0),
    visit("overtaken/2", -2 * DAY),
    buy("overtaken/2", -2 * DAY + 9, "overtaken", 1.0),
    visit("zelda-cookie/1", -3 * DAY, "Email", user_id="zelda"),
    buy("zelda-cookie/1", -3 * DAY + 9, "zelda-web"),
    purchase(None, -2 * DAY, "zelda-server", 7.0, user_id="zelda", event_id=uid(4), **SERVER),
    visit("kim/1", -20 * DAY, user_id="kim"),
    visit("kiosk/1", -6 * DAY, "Email", user_id="zelda"),
    event("login", "kiosk/1", -6 * DAY + 9, domain_userid="kiosk", user_id="kim"),
    buy("kim/2", -4 * DAY, "kim"),
    visit("olga/1", -12 * DAY, "Affiliates", user_id="olga"),
    visit("window shopper/1", -12 * DAY, "Paid Search"),
    *(
        event("sign_up", "forms", -DAY + number, event_id=uid(100 + number), se_label=value)
        for number, value in enumerate(VALUES)
    ),
    _booking(-DAY, 3, se_property="b-1", se_category="chf"),
    _booking(-DAY + 1, 4, se_property="b-1", se_category="chf"),
    _booking(-DAY + 2, 1, event_id=uid(2)),
    _booking(-DAY + 3, 0, se_property="no seats"),
]
LATER_EVENTS = [
    visit("ann/5", -HOUR, "Email"),
    purchase(None, -3 * DAY, "earlier copy", 6.0, event_id=uid(3), **SERVER),
    visit("phone/2", -HOUR, user_id="pat"),
    visit("tablet/3", -HOUR, user_id="tia"),
    visit("late/1", -20 * DAY, "Paid Search"),
    visit("reopened/2", -HOUR),
    buy("reopened/2", -HOUR + 9, "reopened", 41.0),
    visit("overtaken/1", -3 * DAY, "Email"),
    buy("overtaken/1", -3 * DAY + 9, "overtaken", 2.0),
]

_PLACED = {"created_at": -10 * DAY}
_REFUND = {"financial_status": "partially_refunded", "refunds": refunds("15.00")}
FIRST_ORDERS = [
    order(901, -10 * DAY, "60.00", user_id="olga"),
    order(902, -10 * DAY, "70.00", user_id="olga"),
    order(903, -10 * DAY, "80.00", user_id="olga", body={"test": True}),
    order(904, -10 * DAY, "90.00", user_id="never visited"),
    order(905, -2 * DAY, "50.00", user_id="zelda"),
    order(906, -5 * DAY, "25.00", email="pat@example.com"),
]
LATER_ORDERS = [
    order(901, -HOUR, "60.00", topic="updated", user_id="olga", body=_PLACED | _REFUND),
    order(902, -HOUR, "70.00", topic="cancelled", user_id="olga", body=_PLACED),
    order(907, -HOUR, "5.00", user_id="pat", email="pat@example.com"),
]

"""One site, app and store, with everything switched on, for the tools that show its answers."""

from integration_tests.harness import (
    OPTIONAL_TABLES_ON,
    ROUND,
    ROUND_AND_APP_IDENTIFIERS,
    Shop,
    consent,
    event,
    ping,
    screen_view,
    view,
    vitals,
)
from integration_tests.harness.shop_rows import identify, order
from integration_tests.operations import DAY, HOUR

MARKUP = '<script>alert("x")</script>'
SECRETS = ["ada@example.com", "cookie-of-ada", "customer-7", "203.0.113.9", "token=hunter2"]
SETTINGS = {
    **OPTIONAL_TABLES_ON,
    "snowplow__session_identifiers": ROUND_AND_APP_IDENTIFIERS,
    "snowplow__session_passthroughs": ["name_tracker"],
    "snowplow__conversion_events": ["purchase", "shopify_order"],
    "shopify__enabled": True,
    "footfall__web_user_id_type": "user_id",
    "footfall__enable_metrics": True,
    "footfall__timezone": "America/New_York",
}
_ADA = {
    "domain_userid": "cookie-of-ada",
    "user_id": "customer-7",
    "user_ipaddress": "203.0.113.9",
    "dvce_type": "Computer",
    "geo_country": "GB",
}
_PAGE = {
    "page_title": MARKUP,
    "page_urlhost": "example.com",
    "page_urlpath": "/<b>sale",
    "page_urlquery": "token=hunter2",
    "page_url": "https://example.com/<b>sale?token=hunter2",
}
_SEARCH = {"refr_medium": "search", "refr_source": "<i>Finder", "refr_urlhost": "finder.example"}
_MAIL = {"mkt_source": "news", "mkt_medium": "email", "mkt_campaign": "<b>spring"}
# Late on 7 March in New York, when it is the 8th in UTC.
_EVENING = 2 * DAY + 14 * HOUR


def _purchase(session, at, total, currency, **columns):
    order = {"tr_orderid": session, "tr_total": total, "tr_currency": currency}
    return event("transaction", session, at, **order, **columns)


EVENTS = [
    # 5 March: Ada searches, someone has no cookie, and an event has no session.
    view("first", "a", 0, **_ADA, **_PAGE, **_SEARCH),
    ping("first", "a", 10, **_ADA),
    consent("first", 11, **_ADA),
    view("first", "b", 20, **_ADA, **_PAGE),
    view(None, "e", 30, domain_userid=None, entities={ROUND: {"id": "round"}}),
    view(None, "f", 40),
    # 7 March: she buys after a mail, Bo pays in euros, and one session has no view.
    view("second", "c", _EVENING, **_ADA, **_PAGE, **_MAIL),
    vitals("second", "c", _EVENING + 5, {"lcp": 1200.0, "cls": 0.3}, **_ADA),
    _purchase("second", _EVENING + 60, 80.0, "USD", **_ADA),
    view("bo", "g", 2 * DAY, geo_country="FR", dvce_type="Mobile"),
    vitals("bo", "g", 2 * DAY + 5, {"lcp": 3000.0}),
    _purchase("bo", 2 * DAY + 60, 30.0, "EUR"),
    screen_view("in-app", "home", 2 * DAY),
    event("link_click", "no-view", 2 * DAY),
    view("wild", "d", "2619-08-18 12:00:00"),
]


def build(project):
    project.load(EVENTS)
    Shop(project.warehouse).load(
        [
            identify(0, user_id="customer-7", email="ada@example.com"),
            order(1, 60, "19.99", user_id="customer-7"),
        ]
    )
    project.dbt("run", "--write-json")
    return project

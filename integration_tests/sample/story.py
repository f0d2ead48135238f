"""A fortnight of a small site, app and store, with one of each thing that warehouses differ on."""

from datetime import datetime, timedelta

from integration_tests.harness import (
    OPTIONAL_TABLES_ON,
    ROUND,
    ROUND_AND_APP_IDENTIFIERS,
    YAUAA,
    app_event,
    consent,
    event,
    ping,
    screen_end,
    screen_view,
    uid,
    view,
    vitals,
)
from integration_tests.harness.purchases import old_purchase
from integration_tests.harness.shop_rows import (
    PIXEL,
    cart,
    identify,
    line,
    order,
    page,
    redelivered,
    track,
)

# As in the macro sample_settings().
SETTINGS = {
    "snowplow__session_identifiers": ROUND_AND_APP_IDENTIFIERS,
    **OPTIONAL_TABLES_ON,
    "footfall__web_user_id_type": "user_id",
    "snowplow__conversion_events": [
        "purchase",
        "shopify_order",
        {"name": "click", "condition": "event_name = 'link_click'", "default_value": 0.5},
    ],
    "shopify__enabled": True,
    "footfall__as_of": "2024-03-20 03:00:00",
    "footfall__timezone": "America/New_York",
}
PHONE = {"deviceClass": "Phone", "agentName": "Safari", "agentVersion": "17.3.1"}
DESKTOP = {"deviceClass": "Desktop", "agentName": "Firefox", "agentVersion": "123.0"}


def _visit(session, start, pages, *, device=DESKTOP, round_id=None, **columns):
    """`pages` maps each path to its number of pings. Each ping scrolls 250 pixels further."""
    entities = {YAUAA: device} | ({ROUND: {"id": round_id}} if round_id else {})
    events = []
    for index, (path, pings) in enumerate(pages.items()):
        at = datetime.fromisoformat(start) + timedelta(minutes=2 * index)
        view_id = f"{session or round_id}-{index + 1}"
        shared = {
            "entities": entities,
            "page_urlpath": path,
            "doc_height": 2000,
            "br_viewheight": 810,
            **columns,
        }
        events.append(view(session, view_id, at, **shared))
        for beat in range(1, pings + 1):
            time = at + timedelta(seconds=10 * beat - 5)
            events.append(ping(session, view_id, time, pp_yoffset_max=250 * beat, **shared))
    return events


def web_events():
    ada = {"domain_userid": "ada-laptop", "os_timezone": "Europe%2FLondon"}
    search = {"refr_medium": "search", "refr_urlhost": "www.example.org", "mkt_source": "spring"}
    events = [
        *_visit(
            "first", "2024-03-05 12:00:00.250", {"/": 1, "/tents": 4, "/bag": 3}, **ada, **search
        ),
        # The reporting clock goes forward during this one, which is on a Sunday.
        *_visit(
            "clocks",
            "2024-03-10 06:59:00",
            {"/": 2, "/pay": 0},
            **ada,
            user_id="ada",
            page_urlquery="gclid=abc",
        ),
        # It crosses midnight in UTC.
        *_visit(
            "phone",
            "2024-03-12 23:59:50",
            {"/boots": 3},
            device=PHONE,
            domain_userid="ada-phone",
            user_id="ada",
            os_timezone="Asia/Calcutta",
            page_urlquery="utm_source=Spring+News&utm_medium=email",
        ),
        *_visit("bounce", "2024-03-11 02:00:00", {"/café": 0}, os_timezone="Mars/Olympus"),
        *_visit(
            "bo",
            "2024-03-15 09:30:00",
            {"/": 0, "/tents": 2},
            user_id="bo",
            refr_urlhost="www.google.co.uk",
        ),
        *_visit(None, "2024-03-14 15:00:00", {"/survey": 2, "/thanks": 0}, round_id="round"),
        *_visit(None, "2024-03-14 16:00:00", {"/": 0}),
        *_visit("crawler", "2024-03-07 01:00:00", {"/": 1}, useragent="ExampleBot/2.1"),
        *_visit(
            "robot", "2024-03-07 02:00:00", {"/": 0}, device=DESKTOP | {"deviceClass": "Robot"}
        ),
        event("link_click", "first", "2024-03-05 12:00:07", page_view_id="first-1", **ada),
        view("first", "too-long", "2024-03-09 12:00:00", **ada),
        view(
            "offline", "too-late", "2024-03-13 08:00:00", dvce_created_tstamp="2024-03-06 08:00:00"
        ),
        consent("first", "2024-03-05 12:00:03", "allow_selected", ["stats", "necessary"], **ada),
        consent("clocks", "2024-03-10 06:59:02", "withdrawn", ["necessary"], **ada),
        consent("bo", "2024-03-15 09:30:04", "allow_all", ["necessary", "stats", "ads"]),
        consent(None, "2024-03-14 16:00:02", "deny_all", fields={"gdprApplies": False}),
        vitals("first", "first-1", "2024-03-05 12:00:08", {"lcp": 2500.0, "cls": 0.3}, **ada),
        vitals("first", "first-1", "2024-03-05 12:01:59", {"lcp": 2612.5}, **ada),
        vitals("bo", "bo-2", "2024-03-15 09:32:20", {"lcp": 900.0, "cls": 0.1}),
        screen_view("app", "app-1", "2024-03-16 08:00:00", name="Home", user_id="bo"),
        screen_end("app", "app-1", "2024-03-16 08:00:12", 12.5),
        screen_view("app", "app-2", "2024-03-16 08:00:13", name="Orders"),
        app_event("application_error", "app", "2024-03-16 08:00:40"),
        # A tab that was left open starts a session with no view.
        event("purchase", "left-open", "2024-03-17 10:00:00", page_view_id="clocks-2", **ada),
        view("no-entity", None, "2024-03-18 11:00:00", page_urlpath="/plain"),
        ping("no-entity", None, "2024-03-18 11:00:05"),
        old_purchase(
            "phone", "2024-03-13 00:00:20", "A-1", 120.5, "eur", domain_userid="ada-phone"
        ),
        # Her receipt is opened again. A server sends the other two, one for a stranger.
        old_purchase("left-open", "2024-03-17 10:00:05", "A-1", 120.5, **ada),
        old_purchase(None, "2024-03-19 20:00:00", "B-1", 60.25, "USD", user_id="bo"),
        old_purchase(None, "2024-03-19 21:00:00", "C-1", 10.0),
    ]
    for number, row in enumerate(events, 1):
        row["event_id"] = uid(number)
    resent = events[1] | {"collector_tstamp": events[1]["collector_tstamp"] + timedelta(minutes=1)}
    rows = [*events, events[0], resent]
    # Every seventh row is loaded two days late.
    return [
        row | {"load_tstamp": row["collector_tstamp"] + timedelta(hours=1 if number % 7 else 48)}
        for number, row in enumerate(rows, 1)
    ]


def shop_messages():
    """Ada shops through the legacy app, Bo through the Pixel app, and Cy on a shared tablet."""
    tent, boots = line(11, 1, "249.50", "TENT"), line(12, 2, "60.25")
    ada, bo = {"user_id": "ada"}, {"user_id": "bo", "app": PIXEL}
    first = {"cart_token": "cart-ada", "created_at": "2024-03-10 07:05:00"}
    second = {"created_at": "2024-03-13 00:10:00", "financial_status": "refunded"}
    third = {"cart_token": "cart-bo", "created_at": "2024-03-19 20:00:00"}
    placed = order(1, "2024-03-10 07:05:00", "370.00", lines=[tent, boots], body=first, **ada)
    messages = [
        identify("2024-03-05 12:05:00", **ada, email="Ada@example.com", first_name="Ada"),
        identify("2024-03-10 07:00:00", **ada, anonymous_id="ada-browser", state="disabled"),
        identify(
            "2024-03-19 20:00:00",
            user_id="bo",
            anonymous_id="bo-browser",
            context_traits_email="bo@example.com",
            context_traits_first_name="Bo",
            context_traits_address_state="Bavaria",
        ),
        identify("2024-03-06 10:00:00", user_id="cy", anonymous_id="tablet"),
        identify("2024-03-07 10:00:00", **ada, anonymous_id="tablet"),
        page("ada-browser", "2024-03-10 06:59:00", 1),
        page("ada-browser", "2024-03-10 07:04:30", 1),
        page("bo-browser", "2024-03-15 09:30:00"),
        page("bo-browser", "2024-03-15 09:32:00"),
        page("bo-browser", "2024-03-19 19:50:00"),
        page("stranger", "2024-03-18 03:59:00", 2),
        track("2024-03-11 03:30:00", anonymous_id="ada-browser"),
        cart("cart-ada", "2024-03-10 07:01:00", [tent], anonymous_id="ada-browser"),
        cart("cart-ada", "2024-03-10 07:03:00", [tent, boots], anonymous_id="ada-browser"),
        cart("cart-bo", "2024-03-19 19:55:00", [boots], app=PIXEL, anonymous_id="bo-browser"),
        cart("cart-left", "2024-03-18 04:01:00", [tent], anonymous_id="stranger"),
        placed,
        redelivered(placed),
        order(
            1,
            "2024-03-11 09:00:00",
            "370.00",
            topic="updated",
            lines=[tent, boots],
            body=first | {"fulfillment_status": "fulfilled"},
            **ada,
        ),
        order(2, "2024-03-13 00:10:00", "120.50", lines=[boots], **ada),
        order(2, "2024-03-16 11:00:00", "120.50", topic="cancelled", body=second, **ada),
        order(3, "2024-03-19 20:00:00", "120.50", lines=[boots], body=third, **bo),
        order(3, "2024-03-19 20:01:00", "120.50", topic="updated", lines=[boots], body=third, **bo),
        # After the as-of time.
        order(4, "2024-03-21 08:00:00", "249.50", lines=[tent], **bo),
    ]
    return [
        message | {"id": f"message-{number}", "uuid_ts": message["timestamp"] + timedelta(hours=3)}
        for number, message in enumerate(messages, 1)
    ]

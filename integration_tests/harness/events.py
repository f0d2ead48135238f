"""Builders of events: dicts of atomic columns, plus `entities: {base name: fields}`.

An entity's fields are camelCase, as a tracker sends them. A list of dicts repeats the entity.
"""

import itertools
from datetime import datetime, timedelta
from uuid import UUID

WEB_PAGE = "com_snowplowanalytics_snowplow_web_page_1"
UA_PARSER = "com_snowplowanalytics_snowplow_ua_parser_context_1"
YAUAA = "nl_basjes_yauaa_context_1"
IAB = "com_iab_snowplow_spiders_and_robots_1"
PERFORMANCE_TIMING = "org_w3_performance_timing_1"
NAVIGATION_TIMING = "org_w3_performance_navigation_timing_1"
ROUND = "com_example_round_1"

ROUND_IDENTIFIERS = [
    {"schema": "atomic", "field": "domain_sessionid"},
    {"schema": ROUND, "field": "id"},
]

# A Tuesday, and a whole multiple of every usual heartbeat.
T0 = datetime(2024, 3, 5, 12)
FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:123.0) Gecko/20100101 Firefox/123.0"

_event_numbers = itertools.count(1_000_000)


def uid(number):
    """A UUID that sorts as its number does."""
    return str(UUID(int=(0xE << 124) + number))


def moment(at):
    """A naive UTC time, from seconds after T0, a timedelta after T0, ISO text or a datetime."""
    if isinstance(at, datetime):
        return at
    if isinstance(at, str):
        return datetime.fromisoformat(at)
    return T0 + (at if isinstance(at, timedelta) else timedelta(seconds=at))


def event(name, session, at=0, *, page_view_id=None, entities=None, **columns):
    """An event created, sent and collected at `at`, by the user `user-<session>`.

    Any `*_tstamp` column takes what `moment` does. Default ids sort in order of creation.
    """
    time = moment(at)
    page = {} if page_view_id is None else {WEB_PAGE: {"id": page_view_id}}
    times = {
        column: moment(value)
        for column, value in columns.items()
        if column.endswith("_tstamp") and value is not None
    }
    return {
        "app_id": "site",
        "platform": "web",
        "event": name if name in ("page_view", "page_ping") else "unstruct",
        "event_name": name,
        "event_id": uid(next(_event_numbers)),
        "collector_tstamp": time,
        "derived_tstamp": time,
        "dvce_created_tstamp": time,
        "dvce_sent_tstamp": time,
        "domain_sessionid": session,
        "domain_sessionidx": None if session is None else 1,
        "domain_userid": None if session is None else f"user-{session}",
        "useragent": FIREFOX,
        **columns,
        **times,
        "entities": page | (entities or {}),
    }


def view(session, page_view_id, at=0, **columns):
    return event("page_view", session, at, page_view_id=page_view_id, **columns)


def ping(session, page_view_id, at, **columns):
    return event("page_ping", session, at, page_view_id=page_view_id, **columns)

"""The events of snowplow_web 0.15, snowplow_mobile 0.7 and snowplow_ecommerce 0.6, in one build,
against the tables that their authors expect. docs/migrating.md explains each difference.
"""

import json
from collections import Counter, defaultdict
from statistics import quantiles

import pytest

from integration_tests.harness import CLIENT_SESSION, OPTIONAL_TABLES_ON, layouts, only_on
from integration_tests.reference import marketing
from integration_tests.snowplow_data import as_event, read, utc_time

WEB, MOBILE, ECOMMERCE = "snowplow_web_0.15", "snowplow_mobile_0.7", "snowplow_ecommerce_0.6"
# They keep a screen view id in one session only, and this one is in two.
pytestmark = only_on("postgres")

SHARED_SCREEN = ("0920d602-10ed-4e72-ae19-b76d01d075d7", "691e7790-808a-4bfe-b7dd-5c888adaf020")


def events_of(folder, name="events"):
    return [as_event(line) for line in read(folder, name) if line["collector_tstamp"]]


def session_of(event):
    return event.get("domain_sessionid") or event["entities"][CLIENT_SESSION][0]["sessionId"]


@pytest.fixture(scope="module")
def tables(new_project):
    # They build these apart, and one session id is also in their other file.
    vitals = [
        event | {"domain_sessionid": f"vitals/{event['domain_sessionid']}"}
        for event in events_of(WEB, "vitals_events")
    ]
    variables = OPTIONAL_TABLES_ON | {"snowplow__conversion_events": ["purchase"]}
    project = new_project(layout=layouts.VERSIONED_TEXT_COLUMNS, vars=variables)
    project.load(events_of(WEB) + vitals + events_of(MOBILE) + events_of(ECOMMERCE))
    project.dbt()
    return project.snapshot() | marketing.snapshot(project)


def test_the_apps_sessions(tables):
    ours = {id: row for id, row in tables["footfall_sessions"].items() if row["app_id"] != "DemoID"}
    expected = {line["session_id"]: line for line in read(MOBILE, "expected_sessions")}
    assert len(expected) == 7
    assert {id for id, row in ours.items() if row["platform"] == "mob"} == expected.keys()
    for id, line in expected.items():
        row = ours[id]
        assert row["user_snowplow_domain_id"] == line["device_user_id"]
        assert row["stitched_user_id"] == line["stitched_user_id"]
        assert row["session_index"] == int(line["session_index"])
        assert row["screen_views"] == int(line["screen_views"] or 0) + (id == SHARED_SCREEN[0])
        span = utc_time(line["end_tstamp"]) - utc_time(line["start_tstamp"])
        assert row["absolute_time_in_s"] == int(span.total_seconds())


def test_the_apps_users(tables):
    expected = {line["device_user_id"]: line for line in read(MOBILE, "expected_users")}
    installed = {event["entities"][CLIENT_SESSION][0]["user_id"] for event in events_of(MOBILE)}
    assert len(expected) == 4
    assert installed & tables["footfall_users"].keys() == expected.keys()
    sharer = tables["footfall_sessions"][SHARED_SCREEN[0]]["user_snowplow_domain_id"]
    for id, line in expected.items():
        row = tables["footfall_users"][id]
        assert row["sessions"] == int(line["sessions"])
        assert row["screen_views"] == int(line["screen_views"] or 0) + (id == sharer)


def test_the_apps_screen_views(tables):
    ours = {(s, id.lower()): row for (s, id), row in tables["footfall_screen_views"].items()}
    shared = ours.pop(SHARED_SCREEN)
    expected = read(MOBILE, "expected_screen_views")
    assert len(ours) == len(expected) == 77
    for line in expected:
        row = ours[line["session_id"], line["screen_view_id"].lower()]
        start = utc_time(line["derived_tstamp"])
        follows = line["session_id"] == shared["session_id"] and start > shared["start_tstamp"]
        theirs = {
            "event_id": line["event_id"],
            "start_tstamp": start,
            "screen_view_in_session_index": int(line["screen_view_in_session_index"]) + follows,
            "screen_name": line["screen_view_name"] or None,
            "screen_type": line["screen_view_type"] or None,
            "previous_screen_name": line["screen_view_previous_name"] or None,
            "user_snowplow_domain_id": line["device_user_id"],
        }
        assert {name: row[name] for name in theirs} == theirs


def test_each_sessions_events(tables):
    counts = defaultdict(dict)
    for (id, name), row in tables["footfall_session_events"].items():
        counts[id][name] = row["events"]
    expected = read(WEB, "expected_sessions")
    assert len(expected) == 18
    for line in expected:
        id = line["domain_sessionid"]
        row = tables["footfall_sessions"][id]
        assert row["total_events"] == int(line["total_events"])
        assert counts[id] == json.loads(line["event_counts"])
        # They count a view for a ping alone.
        assert row["page_views"] == (int(line["page_views"]) if "page_view" in counts[id] else 0)


def test_consent_events(tables):
    expected = read(WEB, "expected_consent_log")
    assert len(tables["footfall_consent_events"]) == len(expected) == 65
    for line in expected:
        row = tables["footfall_consent_events"][line["domain_sessionid"], line["event_id"]]
        is_choice = line["event_name"] == "consent_preferences"
        texts = ("event_name", "event_type", "consent_version", "basis_for_processing")
        theirs = {name: line[name] or None for name in texts} | {
            "event_tstamp": utc_time(line["derived_tstamp"]),
            "user_snowplow_domain_id": line["domain_userid"],
            "consent_scopes": line["consent_scopes"].split(", ") if is_choice else [],
            # They give false for a banner, which has no such field.
            "gdpr_applies": line["gdpr_applies"] == "true" if is_choice else None,
            "cmp_load_time": None if is_choice else float(line["cmp_load_time"]),
        }
        assert {name: row[name] for name in theirs} == theirs


def test_each_users_consent(tables):
    # They also give a row to a user who saw the banner and chose nothing.
    expected = {
        line["domain_userid"]: (line["last_consent_event_type"], line["last_consent_scopes"])
        for line in read(WEB, "expected_consent_users")
        if line["last_consent_event_type"]
    }
    assert len(expected) == 25
    assert expected == {
        id: (row["event_type"], ", ".join(row["consent_scopes"]))
        for id, row in tables["footfall_user_consent"].items()
    }


def test_the_75th_percentiles_of_the_vitals(tables):
    rows = tables["footfall_web_vitals"].values()
    lines = read(WEB, "expected_vital_measurements")
    (line,) = (line for line in lines if line["measurement_type"] == "overall")
    assert len(rows) == int(line["page_view_count"]) == 1000
    for name in ("lcp", "fid", "cls", "ttfb", "inp"):
        values = [row[name if name == "cls" else f"{name}_in_ms"] for row in rows]
        ours = quantiles(values, n=4, method="inclusive")[2]
        # Their LCP is in seconds, and they round up to three places.
        rounded_by = float(line[f"{name}_75p"]) - (ours / 1000 if name == "lcp" else ours)
        assert -1e-9 < rounded_by < 0.001, name


def test_ecommerce_events_have_sessions_without_a_view(tables):
    expected = Counter(map(session_of, events_of(ECOMMERCE)))
    assert expected.total() == 833
    for id, events in expected.items():
        row = tables["footfall_sessions"][id]
        assert (row["total_events"], row["page_views"]) == (events, 0)


def test_the_ecommerce_transactions(tables):
    expected = read(ECOMMERCE, "expected_transactions")
    assert len(tables["footfall_conversions"]) == len(expected) == 14
    for line in expected:
        row = tables["footfall_conversions"]["purchase", line["transaction_id"]]
        assert float(row["conversion_value"]) == float(line["transaction_revenue"])
        assert row["currency"] == line["transaction_currency"].upper()
        assert row["conversion_tstamp"] == utc_time(line["derived_tstamp"])
        assert row["session_id"] == line["domain_sessionid"]

"""Real tracker events, against the tables that the authors of snowplow_web 0.8 expect."""

from dataclasses import replace
from datetime import datetime
from functools import partial

import pytest

from integration_tests import snowplow_data
from integration_tests.harness import layouts, only_on, ping
from integration_tests.old_tables import RENAMED
from integration_tests.snowplow_data import as_event, utc_time

pytestmark = only_on("duckdb")

# Each event's user_id names its edge case. The expected tables were made without these three.
LEFT_OUT = {"stray page ping", "NULL domain_userid", "NULL page_view_id"}
BATCHES = 3
LEGACY_VIEWS = [
    f"snowplow_web_{name}" for name in ("page_views", "sessions", "users", "user_mapping")
]

read = partial(snowplow_data.read, "snowplow_web_0.8")


@pytest.fixture(scope="module")
def tables(new_project):
    """The tables without the events that they leave out, then with all, then with a lone ping."""
    events = [as_event(line) for line in read("events")]
    # Some of these event ids are hashes, which a uuid column cannot hold.
    project = new_project(
        layout=replace(layouts.POSTGRES_LOADER, kinds={}), vars={"snowplow__legacy_views": True}
    )
    theirs = [event for event in events if event["user_id"] not in LEFT_OUT]
    # Dealt like cards, so that every batch reaches into sessions that are already modelled.
    for batch in range(BATCHES):
        project.load(theirs[batch::BATCHES])
        project.dbt()
    without = project.snapshot() | {name: project.rows(name) for name in LEGACY_VIEWS}
    project.load([event for event in events if event["user_id"] in LEFT_OUT])
    project.dbt()
    with_all = project.snapshot()
    project.load([ping("no-view", "a", 0)])
    project.dbt()
    with_no_view = project.snapshot() | {name: project.rows(name) for name in LEGACY_VIEWS}
    return without, with_all, with_no_view


def as_read(text, like):
    """A CSV field as a value of the type of ours."""
    if text == "":
        return None
    if isinstance(like, datetime):
        return utc_time(text)
    return float(text) if isinstance(like, int | float) else text


def assert_matches(expected, ours, key, not_compared=()):
    assert len(ours) == len(expected)
    for line in expected:
        row = ours[key(line)]
        names = [name for name in line if name not in not_compared]
        actual = {name: row[RENAMED.get(name, name)] for name in names}
        assert actual == {name: as_read(line[name], actual[name]) for name in names}


def with_absolute_time(row):
    """They count the second boundaries between start and end."""
    start, end = (row[name].replace(microsecond=0) for name in ("start_tstamp", "end_tstamp"))
    return row | {"absolute_time_in_s": (end - start).total_seconds()}


def first_views(built):
    return {
        row["session_id"]: row
        for row in built["footfall_page_views"].values()
        if row["page_view_in_session_index"] == 1
    }


def test_page_views(tables):
    built, _ = tables[:2]
    ours = {
        key: with_absolute_time(row)
        | {"page_views_in_session": built["footfall_sessions"][row["session_id"]]["page_views"]}
        for key, row in built["footfall_page_views"].items()
    }
    assert len(ours) == 40
    assert_matches(
        read("expected_page_views"),
        ours,
        key=lambda line: (line["domain_sessionid"], line["page_view_id"]),
    )


def test_sessions(tables):
    built, _ = tables[:2]
    # Their sessions repeat raw columns that we keep on the first view only.
    first = first_views(built)
    ours = {
        key: first[key] | with_absolute_time(row) | {"referrer": first[key]["page_referrer"]}
        for key, row in built["footfall_sessions"].items()
    }
    assert len(ours) == 13
    assert_matches(read("expected_sessions"), ours, key=lambda line: line["domain_sessionid"])


def test_users(tables):
    built, _ = tables[:2]
    assert len(built["footfall_users"]) == 10
    assert_matches(
        read("expected_users"),
        built["footfall_users"],
        key=lambda line: line["domain_userid"],
        # We hold these two in other forms: referer_medium is never null, referer_url has no scheme.
        not_compared={"refr_medium", "referrer"},
    )


def test_all_the_events_give_43_page_views(tables):
    _, built = tables[:2]
    assert len(built["footfall_page_views"]) == 43
    assert sum(row["events"] for row in built["footfall_event_audit"].values()) == 92


@pytest.mark.parametrize(
    ("name", "key"),
    [("page_views", "page_view_id"), ("sessions", "domain_sessionid"), ("users", "domain_userid")],
)
def test_a_legacy_view_matches_in_every_column(tables, name, key):
    expected, rows = read(f"expected_{name}"), tables[0][f"snowplow_web_{name}"]
    ours = {row[key]: row for row in rows}
    assert len(rows) == len(expected)
    assert list(rows[0]) == list(expected[0])
    for line in expected:
        row = ours[line[key]]
        assert row == {column: as_read(text, row[column]) for column, text in line.items()}


def test_the_legacy_mapping_is_ours(tables):
    built, _ = tables[:2]
    rows = built["snowplow_web_user_mapping"]
    assert list(rows[0]) == ["domain_userid", "user_id", "end_tstamp"]
    assert {row["domain_userid"]: row for row in rows} == built["footfall_user_mapping"]


@pytest.mark.parametrize(
    ("name", "key", "id"),
    [("sessions", "domain_sessionid", "no-view"), ("users", "domain_userid", "user-no-view")],
)
def test_a_legacy_view_shows_only_what_has_a_page_view(tables, name, key, id):
    ours = tables[2][f"footfall_{name}"]
    assert ours[id]["page_views"] == 0
    shown = {row[key] for row in tables[2][f"snowplow_web_{name}"]}
    assert shown == {id for id, row in ours.items() if row["page_views"]}

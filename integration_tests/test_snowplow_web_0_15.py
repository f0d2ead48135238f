"""The legacy views against the tables that the authors of snowplow_web expect: built from their
events, and imported from those very tables. docs/migrating.md lists each difference.
"""

import json
from datetime import datetime

import pytest

from integration_tests import old_tables
from integration_tests.harness import layouts, only_on
from integration_tests.snowplow_data import as_event, read, utc_time

pytestmark = only_on("duckdb")

NEWER, OLDER = "snowplow_web_0.15", "snowplow_web_0.8"
KEYS = {"page_views": "page_view_id", "sessions": "domain_sessionid", "users": "domain_userid"}
VARS = {
    "snowplow__legacy_views": "0.15",
    "snowplow__conversion_events": [
        {
            "name": "view_page",
            "condition": "event_name = 'page_view'",
            "value": "tr_total_base",
            "default_value": 0.5,
            "list_events": True,
        }
    ],
}
PASSTHROUGHS = {
    "snowplow__page_view_passthroughs": ["v_collector", "os_manufacturer", "event_id"],
    "snowplow__session_passthroughs": [{"sql": "upper(event_name)", "alias": "opened_by"}],
}
LOOKED_UP = ("geo_country_name", "geo_continent", "br_lang_name")
OUR_OWN = (*LOOKED_UP, "default_channel_group")
# They count a view for a ping alone, and describe the session by it.
PING_ONLY = ("1bf9140d", "1bf9140e", "9b30fce8")
DIFFERENCES = {
    # Their test forces this value.
    "page_views": {"6b7d87d0": {"content_group"}},
    "sessions": {},
    "users": {
        "bd4be237": {"page_views", "engaged_time_in_s"},
        "43d10875": {"page_views", "engaged_time_in_s", "last_page_title"},
    },
}


def as_read(text, like):
    """A CSV field as a value of the type of ours."""
    if text == "":
        return None
    if isinstance(like, bool):
        return text.lower() == "true"
    if isinstance(like, datetime):
        return utc_time(text)
    if isinstance(like, list | dict):
        return json.loads(text)
    return float(text) if isinstance(like, int | float) else text


def legacy_views(project):
    views = {name: project.rows(f"snowplow_web_{name}") for name in KEYS}
    for row in views["sessions"]:
        row["event_counts"] = json.loads(row["event_counts"] or "null")
    return views


def differences(folder, name, rows):
    """{the end of a row's key: the columns in which it differs}, but for those that always may."""
    ours, found = {row[KEYS[name]]: row for row in rows}, {}
    for line in read(folder, f"expected_{name}"):
        row = ours[line[KEYS[name]]]
        for column, text in line.items():
            if row[column] != as_read(text, row[column]) and not column.endswith(OUR_OWN):
                found.setdefault(line[KEYS[name]][-8:], set()).add(column)
    return found


def import_expected(project, folder, leave_out=()):
    """Their CSV files as tables of text, with no mapping."""
    for name in ("page_views", "sessions"):
        rows = [
            {column: text or None for column, text in line.items() if column not in leave_out}
            for line in read(folder, f"expected_{name}")
        ]
        old_tables.store(project.warehouse, name, rows)
    project.dbt()
    call = old_tables.run_import(project)
    assert call.success, call.log
    project.dbt()
    return call.log


@pytest.fixture(scope="module")
def built(new_project):
    project = new_project(layout=layouts.VERSIONED_TEXT_COLUMNS, vars=VARS | PASSTHROUGHS)
    project.load([as_event(line) for line in read(NEWER, "events")])
    project.dbt()
    return legacy_views(project)


@pytest.fixture(scope="module")
def imported(new_project):
    project = new_project(vars=VARS)
    import_expected(project, NEWER)
    return legacy_views(project)


@pytest.mark.parametrize("name", KEYS)
def test_the_columns_are_theirs_and_then_the_passthroughs(built, name):
    passed = {"page_views": ["v_collector", "os_manufacturer"], "sessions": ["opened_by"]}
    assert list(built[name][0]) == [*read(NEWER, f"expected_{name}")[0], *passed.get(name, [])]


@pytest.mark.parametrize("name", KEYS)
def test_built_from_their_events_the_views_differ_only_on_purpose(built, name):
    found = differences(NEWER, name, built[name])
    for session in PING_ONLY * (name == "sessions"):
        assert "page_views" in found.pop(session)
    assert found == DIFFERENCES[name]
    theirs = {line[KEYS[name]] for line in read(NEWER, f"expected_{name}")}
    assert [row["user_id"] for row in built[name] if row[KEYS[name]] not in theirs] == [
        "NULL page_view_id"
    ]
    assert not [row for row in built[name] for c in row if c.endswith(LOOKED_UP) and row[c]]


def test_channels_differ_only_where_they_have_none(built):
    ours = {row["domain_sessionid"]: row for row in built["sessions"]}
    changed = {
        (line["default_channel_group"], ours[line["domain_sessionid"]]["default_channel_group"])
        for line in read(NEWER, "expected_sessions")
    }
    assert changed == {
        *((channel, channel) for channel in ("Display", "Paid Other")),
        *(("Unassigned", channel) for channel in ("Direct", "Referral", "Organic Search")),
    }
    assert {row["opened_by"] for row in ours.values()} == {"PAGE_VIEW", "PAGE_PING"}


@pytest.mark.parametrize("name", KEYS)
def test_imported_their_tables_come_back_through_the_views(imported, name):
    found = differences(NEWER, name, imported[name])
    if name == "sessions":
        for session in PING_ONLY:
            assert not found.pop(session) & {"start_tstamp", "total_events", "event_counts"}
        assert [found.pop(id) for id in list(found)] == [
            {"cv_view_page_events", "cv_view_page_values"}
        ] * 15
    assert found == DIFFERENCES[name]
    assert len(imported[name]) == len(read(NEWER, f"expected_{name}"))


def test_the_tables_of_0_8_with_no_mapping_and_a_column_missing(new_project):
    variables = {"snowplow__legacy_views": True, "snowplow__omit_columns": ["user_ipaddress"]}
    project = new_project(vars=variables)
    log = import_expected(project, OLDER, leave_out=["geo_city"])
    assert "imported 13 sessions, 40 page views and 0 rows of the user mapping." in log
    assert "there is no derived.snowplow_web_user_mapping" in log
    assert "geo_city" in log
    for name in KEYS:
        found = differences(OLDER, name, project.rows(f"snowplow_web_{name}"))
        lost = set() if name == "users" else {"geo_city", "user_ipaddress"}
        assert set().union(*found.values()) == lost
    assert {row["total_events"] for row in project.rows("footfall_sessions")} == {None}
    assert "own legacy view" in old_tables.run_import(project, schema="analytics").log
    project.dbt("test", "--select", "test_type:singular")

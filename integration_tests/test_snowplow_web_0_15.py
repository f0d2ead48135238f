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
    """{column: the edge cases in which it differs}. Each row's user_id names its case."""
    ours, found = {row[KEYS[name]]: row for row in rows}, {}
    for line in read(folder, f"expected_{name}"):
        row = ours[line[KEYS[name]]]
        for column, text in line.items():
            if row[column] != as_read(text, row[column]) and not column.endswith(LOOKED_UP):
                found.setdefault(column, set()).add(
                    (line[KEYS[name]][-8:], text[:40], str(row[column])[:40])
                )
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
def test_explore(built, imported, name):
    from pprint import pprint

    print(len(built[name]), len(imported[name]), len(read(NEWER, f"expected_{name}")))
    pprint(differences(NEWER, name, built[name]), width=200)
    pprint(differences(NEWER, name, imported[name]), width=200)
    assert 0

"""snowplow__omit_columns keeps values out of every table, and clears those that are stored."""

from types import SimpleNamespace

import pytest

from integration_tests.harness import OPTIONAL_TABLES_ON, event, only_on, ping, view
from integration_tests.operations import all_rows
from integration_tests.proof import upsets
from integration_tests.test_bad_setup import assert_stops

pytestmark = only_on("postgres")

SECRETS = {
    "user_ipaddress": "203.0.113.77",
    "geo_latitude": 51.503399,
    "page_url": "https://example.com/secret-page",
    "refr_urlhost": "secret-referer.example",
    "useragent": "Secret Browser",
    "os_timezone": "Pacific/Chatham",
    "user_id": "secret-login",
}
VARS = OPTIONAL_TABLES_ON | {
    "footfall__enable_identity": True,
    "snowplow__page_view_passthroughs": [{"sql": "lower(user_ipaddress)", "alias": "address"}],
    "snowplow__session_passthroughs": [{"sql": "user_ipaddress", "alias": "ip", "pick": "last"}],
}


def visits(prefix):
    return [
        ping(f"{prefix}-viewed", "a", 10),
        view(f"{prefix}-viewed", "a", **SECRETS),
        view(f"{prefix}-viewed", "a", 20, **SECRETS | {"page_url": SECRETS["page_url"] + "/2"}),
        event("link_click", f"{prefix}-viewless", **SECRETS),
        event("consent_preferences", f"{prefix}-viewless", **SECRETS),
        view(f"{prefix}-robot", "a", **SECRETS | {"useragent": "Googlebot/2.1"}),
    ]


def places_with_secrets(project):
    return {
        (table, column)
        for table, rows in all_rows(project.warehouse).items()
        for column, value in SECRETS.items()
        if str(value) in "".join(rows)
    }


@pytest.fixture(scope="module")
def story(new_project):
    project, story = new_project(vars=VARS), SimpleNamespace()
    project.configure(
        footfall={"base": {"footfall_base_events_this_run": {"+materialized": "table"}}}
    )
    project.load(visits("old"))
    project.dbt()
    story.before = places_with_secrets(project)
    upsets.back_up(project, 0)

    project.source.delete("true")
    project.set_vars(snowplow__omit_columns=[name.upper() for name in SECRETS])
    project.load(visits("new"))
    project.dbt()
    story.after, story.tables = places_with_secrets(project), project.snapshot()
    story.next_run = project.run()

    upsets.restore(project, upsets.TABLES, 0)
    project.dbt("run", "--vars", "{snowplow__allow_refresh: true}")
    story.restored = places_with_secrets(project), project.snapshot()
    return story


def test_no_table_holds_the_values(story):
    assert {column for _, column in story.before} == set(SECRETS)
    assert story.after == set()
    assert story.next_run.success, story.next_run.log


def test_restored_tables_are_cleared_again(story):
    assert story.restored == (set(), story.tables)


@pytest.mark.parametrize("session", ["viewed", "viewless"])
def test_a_cleared_session_equals_a_new_one(story, session):
    old, new = (story.tables["footfall_sessions"][f"{age}-{session}"] for age in ("old", "new"))
    assert {name: str(value).replace("old-", "new-") for name, value in old.items()} == {
        name: str(value) for name, value in new.items()
    }


def test_omitted_columns_still_tell_views_apart_and_robots_from_people(story):
    sessions = story.tables["footfall_sessions"]
    assert sessions["new-viewed"]["page_views"] == 2
    assert "new-robot" not in sessions


@pytest.mark.parametrize(
    ("column", "hint"), [("domain_userid", "needs"), ("user_ipadress", "mean user_ipaddress")]
)
def test_a_column_that_cannot_be_omitted(new_project, column, hint):
    assert_stops(new_project(vars={"snowplow__omit_columns": [column]}), column, hint)

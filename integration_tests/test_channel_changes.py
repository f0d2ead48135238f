"""Stored sessions follow the channel settings, and daily traffic follows the sessions."""

from datetime import date
from types import SimpleNamespace

import pytest

from integration_tests import reference
from integration_tests.harness import event, only_on, view
from integration_tests.operations import DAY, assert_reference_rows
from integration_tests.proof import upsets

pytestmark = only_on("postgres")

SETTINGS = {
    "snowplow__channel_rules": [{"channel": "Ann's", "where": "traffic_source = 'news'"}],
    "snowplow__ignored_referers": ["pay.example"],
}
HISTORY = [
    view("paid", "a", domain_userid="ann", refr_urlhost="eu.pay.example"),
    view("mailed", "a", DAY, domain_userid="bob", page_urlquery="utm_source=news&utm_medium=email"),
    event("link_click", "viewless", 2 * DAY, page_urlquery="utm_source=news"),
    view("own", "a", 3 * DAY, page_urlhost="site.example", refr_urlhost="site.example"),
]
LATE = [view("earlier", "a", -DAY, domain_userid="bob", page_urlquery="gclid=1")]


def written(project):
    rows = project.warehouse.rows("select * from analytics.footfall_daily_traffic")
    return {row["start_date"]: row["model_tstamp"] for row in rows}


@pytest.fixture(scope="module")
def story(new_project):
    project, story = new_project(), SimpleNamespace()
    project.load(HISTORY)
    project.dbt()
    story.built, before = project.snapshot(), written(project)

    project.load(LATE)
    project.dbt()
    story.late = project.snapshot()
    story.rewritten = {day for day, _ in written(project).items() - before.items()}

    upsets.back_up(project, 0)
    project.source.delete("true")
    project.set_vars(**SETTINGS)
    project.dbt()
    story.changed = project.snapshot()

    upsets.restore(project, upsets.TABLES, 0)
    project.dbt()
    story.restored = project.snapshot()

    project.set_vars(snowplow__channel_rules=[{"channel": "Mine"}])
    story.refusal, story.refused = project.run(), project.snapshot()
    return story


def column(tables, table, name):
    return {key: row[name] for key, row in tables[f"footfall_{table}"].items()}


def test_a_late_first_session_moves_the_new_user(story):
    def new_users(tables):
        return {key[0].day: n for key, n in column(tables, "daily_traffic", "new_users").items()}

    assert new_users(story.built) == {5: 1, 6: 1, 7: 1, 8: 1}
    assert new_users(story.late) == {4: 1, 5: 1, 6: 0, 7: 1, 8: 1}


def test_a_run_rewrites_only_the_dates_that_changed(story):
    assert story.rewritten == {date(2024, 3, 4), date(2024, 3, 6)}


def test_changed_settings_need_no_raw_events(story):
    assert column(story.late, "users", "channel")["ann"] == "Referral"
    assert column(story.changed, "users", "channel")["ann"] == "Direct"
    assert column(story.changed, "sessions", "channel") == {
        "earlier": "Paid Search",
        "paid": "Direct",
        "mailed": "Ann's",
        "viewless": "Ann's",
        "own": "Direct",
    }
    assert_reference_rows(story.changed, reference.build(HISTORY + LATE, SETTINGS))


def test_tables_from_before_the_change_get_the_new_channels(story):
    assert story.restored == story.changed


def test_a_bad_rule_is_refused_by_name(story):
    assert not story.refusal.success
    assert "snowplow__channel_rules" in story.refusal.log
    assert story.refused == story.changed

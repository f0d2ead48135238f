"""The manual's example of a user's incremental model."""

import re
from types import SimpleNamespace

import pytest

from integration_tests.harness import event, only_on, view
from integration_tests.operations import DAY, clicks, documented_model, summary

pytestmark = only_on("postgres")

HOOK = r'delete from \S*"link_clicks"\s+where\s+session_id in'


def click(session, at):
    return event("link_click", session, at)


def written_at(project):
    return project.warehouse.rows(
        "select model_tstamp from analytics.footfall_page_views where session_id = 'old'"
    )


@pytest.fixture(scope="module")
def story(new_project):
    project = new_project()
    story = SimpleNamespace(project=project)
    project.load(
        [
            view("old", "a", -9 * DAY),
            click("old", -9 * DAY + 5),
            click("grows", 0),
            click("moves", 0),
            click("emptied", 0),
        ]
    )
    project.dbt()
    story.written_before = written_at(project)

    project.add_model("link_clicks", documented_model())
    project.dbt()
    story.backfilled, story.written_after = clicks(project), written_at(project)

    project.add_model("link_clicks", documented_model().replace("count(*)", "sum(no_such_column)"))
    # The earlier view makes its session's click too late to count.
    project.load([click("grows", 5), view("moves", "a", -4 * DAY)])
    # A robot's view does the same, and leaves its session with no modelled event.
    project.load([view("emptied", "a", -4 * DAY, useragent="Googlebot/2.1")])
    story.failure = project.run()
    story.failed = clicks(project)

    project.add_model("link_clicks", documented_model())
    project.load([click("new", DAY)])
    story.recovery = project.dbt()
    story.recovered = clicks(project)

    project.load([click("new", DAY + 5)])
    story.ordinary, story.kept_up = project.dbt(), clicks(project)
    return story


def test_added_later_it_backfills_itself(story):
    assert story.backfilled == {"old": 1, "grows": 1, "moves": 1, "emptied": 1}


def test_its_backfill_rewrites_none_of_our_rows(story):
    assert len(story.written_before) == 1
    assert story.written_after == story.written_before


def test_its_failure_loses_nothing_and_holds_no_other_model_back(story):
    assert story.failed == story.backfilled
    assert summary(story.failure).endswith("not caught up: link_clicks must run again.")


def test_it_catches_up_with_whole_sessions(story):
    assert story.recovered == {"old": 1, "grows": 2, "new": 1}
    assert summary(story.recovery).endswith("; caught up.")


def test_its_pre_hook_does_not_read_base_events_in_an_ordinary_run(story):
    (hook,) = (sql for sql in story.ordinary.sql if re.search(HOOK, sql))
    assert "footfall_base_events_this_run" not in hook
    assert story.kept_up == {"old": 1, "grows": 2, "new": 2}


def test_it_needs_a_unique_key(story):
    story.project.add_model(
        "link_clicks", documented_model().replace("unique_key='session_id',", "")
    )
    run = story.project.run()
    assert not run.success
    assert "link_clicks has the tag footfall_incremental, so it needs a unique_key" in run.log

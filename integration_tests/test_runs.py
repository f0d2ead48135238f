"""footfall_runs and `dbt source freshness` say whether the tables are up to date."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from integration_tests.harness import moment, only_on, ping, view

pytestmark = only_on("postgres")


def now():
    return datetime.now(UTC).replace(tzinfo=None)


def freshness(project, *options):
    run = project.run("source", "freshness", *options)
    return [str(result.status) for result in run.result.results if result.node.name == "events"]


@pytest.fixture(scope="module")
def story(new_project):
    project, story = new_project(), SimpleNamespace(began=now())
    project.load([view("s", "p"), ping("s", "p", 10), view("t", "p", 20)])
    story.freshness = [freshness(project)]
    project.dbt()

    project.load([view("u", "p", 30), view("wild", "p", "2619-08-18")], now() - timedelta(hours=7))
    project.dbt("run", "--exclude", "footfall_sessions+")
    story.freshness.append(freshness(project))

    project.load([view("v", "p", 40)], now() - timedelta(hours=2))
    with project.spawn("run") as process:
        next(line for line in process.stdout if "START" in line and "sql" in line)
        process.kill()
    project.configure(footfall={"web": {"footfall_users": {"+pre-hook": "select 1 / 0"}}})
    project.set_vars(footfall__freshness_warn_hours="3")
    assert not project.run().success
    story.freshness.append(freshness(project))

    story.runs = sorted(project.rows("footfall_runs"), key=lambda row: row["start_tstamp"])
    story.ended = now()
    story.freshness.append(freshness(project, "--vars", "{footfall__freshness_error_hours: 1}"))
    story.freshness.append(freshness(project, "--vars", "{snowplow__enabled: false}"))
    return story


def test_each_run_has_a_row_with_what_it_took_and_left(story):
    columns = ("status", "events", "sessions", "newest_collector_tstamp", "models_behind")
    assert [tuple(row[name] for name in columns) for row in story.runs] == [
        ("caught_up", 3, 2, moment(20), None),
        ("behind", 2, 2, moment(20), "footfall_sessions, footfall_user_totals, footfall_users"),
        ("running", None, None, None, None),
        ("failed", 1, 1, moment(40), "footfall_users"),
    ]


def test_only_a_killed_run_has_no_end(story):
    times = [row[name] for row in story.runs for name in ("start_tstamp", "end_tstamp")]
    assert times.pop(5) is None
    assert [story.began, *times, story.ended] == sorted([story.began, *times, story.ended])


def test_the_source_is_as_fresh_as_its_newest_load(story):
    assert story.freshness == [["error"], ["warn"], ["pass"], ["error"], []]

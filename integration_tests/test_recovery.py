"""After a kill, a failure or a partial selection, the next complete run heals everything."""

import signal
from types import SimpleNamespace

import pytest

from integration_tests.harness import only_on, ping, view
from integration_tests.operations import DAY, built_at_once, summary

# Each process gets further than the last, and dies when it logs this.
KILLED_AT = [
    ("START", "footfall_session_hours"),
    ("OK created", "footfall_page_views"),
    ("START", "footfall_users"),
]
IN_ORDER = [
    "run_log",
    "progress",
    "arrival_ledger",
    "session_hours",
    "sessions_lifecycle_manifest",
    "events_this_run",
    "session_outcomes",
    "session_users",
    "base_events_this_run",
    "page_views",
    "user_mapping",
    "session_events",
    "session_openers",
    "sessions",
    "user_totals",
    "users",
    "daily_traffic",
    "event_audit",
]


def wave(number):
    """A ping for the last wave's session, a new owner for it, and an earlier visit with a login."""
    at, last = -number * DAY, f"visit-{number - 1}"
    return [
        ping(last, "a", at + DAY + 10),
        view(last, "first", at + DAY - 10, domain_userid="bob"),
        view(f"visit-{number}", "a", at, domain_userid="ann", user_id=f"login-{number}"),
    ]


def kill_at(project, words, model):
    with project.spawn("run") as process:
        log = []
        for line in process.stdout:
            log.append(line)
            if words in line and f".{model} " in line:
                process.kill()
                break
    assert process.returncode == -signal.SIGKILL, "".join(log)


@pytest.fixture(scope="module")
def story(new_project):
    project = new_project()
    story = SimpleNamespace(events=[])

    def load():
        events = wave(len(story.events) // 3)
        story.events += events
        project.load(events)

    load()
    project.dbt()
    for words, model in KILLED_AT:
        load()
        kill_at(project, words, model)
    story.after_kills = project.dbt()
    story.killed = project.snapshot()

    load()
    project.warehouse.execute("alter table analytics.footfall_page_views add blocker integer")
    project.warehouse.execute("update analytics.footfall_page_views set blocker = 1")
    project.warehouse.execute(
        "alter table analytics.footfall_page_views alter blocker set not null"
    )
    story.failure = project.run()
    story.failed = project.snapshot()
    project.warehouse.execute("alter table analytics.footfall_page_views drop blocker")

    load()
    story.selection = project.dbt("run", "--select", "+footfall_user_mapping", "footfall_users")
    load()
    project.dbt("run", "--exclude", "footfall_events_this_run")
    story.healing = project.dbt()
    story.healed = project.snapshot()
    return story


@only_on("postgres")
def test_a_run_after_kills_has_every_event(story):
    assert summary(story.after_kills).endswith("; caught up.")
    sessions = story.killed["footfall_sessions"]
    assert {
        session: (row["user_snowplow_domain_id"], row["page_views"], row["time_engaged_in_s"])
        for session, row in sessions.items()
    } == {
        "visit--1": ("bob", 1, 0),
        "visit-0": ("bob", 2, 5),
        "visit-1": ("bob", 2, 5),
        "visit-2": ("bob", 2, 5),
        "visit-3": ("ann", 1, 0),
    }
    assert story.killed["footfall_users"]["bob"]["page_views"] == 7


@only_on("postgres")
def test_a_failed_model_keeps_its_rows_and_is_named(story):
    assert story.failure.statuses["footfall_page_views"] == "error"
    assert set(story.failed["footfall_page_views"]) == set(story.killed["footfall_page_views"])
    assert summary(story.failure).endswith(
        "not caught up: footfall_page_views, footfall_sessions, footfall_user_totals,"
        " footfall_users must run again."
    )


@only_on("postgres")
def test_a_selected_model_does_not_pass_its_parents(story):
    assert "footfall_users must run again" in summary(story.selection)


@only_on("postgres")
def test_the_next_complete_run_equals_one_build(story, new_project):
    assert summary(story.healing).endswith("; caught up.")
    assert story.healed == built_at_once(new_project, story.events)


@only_on("duckdb")
def test_a_call_for_each_model_finishes_a_refresh_whole(new_project):
    """As some schedulers run dbt. The backfill limit must not cut the rebuild short."""
    project = new_project(vars={"snowplow__backfill_limit_days": 1})
    project.load([view("old", "a", domain_userid="ann")])
    project.dbt()
    project.load([view("new", "a", DAY, domain_userid="ann"), ping("old", "a", 10)])
    project.warehouse.execute("drop table analytics.footfall_page_views")

    runs = [project.dbt("run", "--select", f"footfall_{name}") for name in IN_ORDER]

    assert summary(runs[-1]).endswith("; caught up.")
    ann = project.keyed("footfall_users")["ann"]
    assert (ann["sessions"], ann["time_engaged_in_s"]) == (2, 5)

"""A table that was emptied, dropped or restored heals, or the run says why it cannot."""

from types import SimpleNamespace

import pytest

from integration_tests import reference
from integration_tests.harness import PUBLIC_TABLES, only_on, ping, view
from integration_tests.operations import DAY, assert_reference_rows

pytestmark = only_on("postgres")

RECONCILES = "footfall_sessions_reconcile_with_audit"
STATE = ["arrival_ledger", "session_hours", "sessions_lifecycle_manifest", "session_users"]


@pytest.fixture(scope="module")
def story(new_project):
    project = new_project()
    execute, events, steps = project.warehouse.execute, [], {}

    def step(name, *args, load=()):
        events.extend(load)
        project.load(load)
        run = project.run(*args)
        steps[name] = SimpleNamespace(
            run=run, tables=project.snapshot(), expected=reference.build(events)
        )

    def back_up(*tables):
        for table in tables:
            execute(f"drop table if exists atomic.{table}")
            execute(f"create table atomic.{table} as select * from analytics.{table}")

    def restore(*tables):
        for table in tables:
            execute(f"truncate analytics.{table}")
            execute(f"insert into analytics.{table} select * from atomic.{table}")

    def anns(session, at, **columns):
        return view(session, "a", at, domain_userid="ann", **columns)

    step("built", load=[view("old", "a", -30 * DAY), anns("second", 0)])
    execute("truncate analytics.footfall_sessions")
    step("sessions emptied")
    for table in [*STATE, "session_outcomes", "events_this_run"]:
        execute(f"truncate analytics.footfall_{table}")
    step("state emptied", load=[ping("second", "a", 10)])

    project.source.delete("collector_tstamp < '2024-03-01'")
    back_up(*PUBLIC_TABLES)
    step("today", load=[anns("first", -DAY, user_id="login"), ping("second", "a", 20)])
    restore(*PUBLIC_TABLES)
    step("restored", load=[anns("third", DAY)])

    step("logged in", load=[view("late", "a", 0, domain_userid="bob", user_id="login")])
    step("another login", load=[view("other", "a", 0, domain_userid="cy", user_id="other")])
    back_up("footfall_user_mapping")
    # The earlier event makes the login too late to count, and brings no row in its place.
    step("login undone", load=[view("late", "b", -4 * DAY + 60, domain_userid="bob")])
    restore("footfall_user_mapping")
    step("deletion undone")

    back_up("footfall_page_views")
    execute("truncate analytics.footfall_page_views")
    step("emptied after expiry")
    restore("footfall_page_views")
    step("put back")

    for table in ("page_views", "sessions", "users"):
        execute(f"delete from analytics.footfall_{table} where start_tstamp < '2024-03-01'")
    step("old rows deleted", load=[anns("fourth", 2 * DAY)])
    step("tested", "test", "--select", RECONCILES)
    execute("truncate analytics.footfall_page_views")
    step("allowed", "run", "--vars", "{snowplow__allow_refresh: true}")
    return steps


@pytest.mark.parametrize(
    "name", ["sessions emptied", "state emptied", "restored", "deletion undone", "put back"]
)
def test_the_next_run_heals_it(story, name):
    assert story[name].run.success, story[name].run.log
    assert_reference_rows(story[name].tables, story[name].expected)


def test_the_undone_write_had_only_deleted(story):
    assert set(story["another login"].tables["footfall_user_mapping"]) == {"ann", "bob", "cy"}
    assert set(story["login undone"].tables["footfall_user_mapping"]) == {"ann", "cy"}


def test_it_stops_if_the_rows_cannot_be_built_again(story):
    run = story["emptied after expiry"].run
    assert not run.success
    assert "footfall: raw events collected on 2024-02-04 have been deleted" in run.log
    assert "missing from footfall_page_views" in run.log
    assert "Restore a newer backup of the table, or set snowplow__allow_refresh" in run.log


@pytest.mark.parametrize("name", ["old rows deleted", "allowed"])
def test_old_rows_may_be_given_up(story, name):
    assert story[name].run.success, story[name].run.log
    tables = story[name].tables
    assert set(tables["footfall_sessions"]) == {
        "first",
        "second",
        "third",
        "fourth",
        "late",
        "other",
    }
    assert [row["page_view_index"] for row in tables["footfall_page_views"].values()].count(4) == 1


def test_sessions_that_were_deleted_on_purpose_do_not_fail_the_reconciliation(story):
    assert story["tested"].run.statuses[RECONCILES] == "pass"

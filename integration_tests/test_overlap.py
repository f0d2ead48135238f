"""Runs that overlap, and `dbt retry`. Each is a process of its own."""

import time
from contextlib import closing, contextmanager

import pytest

from integration_tests import reference
from integration_tests.harness import event, only_on, ping, view
from integration_tests.operations import (
    DAY,
    assert_reference_rows,
    clicks,
    documented_model,
    finished,
    summary,
)

# A run with this var waits in that model's hook, for as long as the test holds the gate.
GATE = "{{ 'select pg_advisory_xact_lock_shared(1)' if env_var('WAIT_AT', '') == this.name }}"


def wave(number):
    at = number * 60
    return [
        view(f"visit-{number}", "a", -at, domain_userid="ann", user_id=f"login-{number}"),
        ping("long", "a", at),
        event("link_click", "long", at + 1),
    ]


def wait_until_blocked(project, process, lock):
    """Returns once a session waits for a lock of which a condition holds, or the process ends."""
    waiting = f"select count(*) from pg_locks where {lock} and not granted"
    while not project.warehouse.value(waiting) and process.poll() is None:
        time.sleep(0.1)


@contextmanager
def held_at(model, project):
    """A run that waits at a model's gate until the block ends."""
    with closing(project.warehouse.connect()) as gate:
        gate.cursor().execute("select pg_advisory_lock(1)")
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("WAIT_AT", model)
            process = project.spawn("run")
        wait_until_blocked(project, process, "locktype = 'advisory'")
        yield process


@only_on("postgres")
def test_a_run_that_is_overtaken_spoils_nothing(new_project):
    project = new_project()
    project.add_model("link_clicks", documented_model())
    project.configure(footfall={"+pre-hook": GATE}, site={"+pre-hook": GATE})
    events = [view("long", "a")]
    project.load(events)
    project.dbt()

    models = ["footfall_events_this_run", "footfall_page_views", "link_clicks"]
    for number, model in enumerate(models, start=1):
        slow, fast = wave(2 * number), wave(2 * number + 1)
        events += slow + fast
        project.load(slow)
        with held_at(model, project) as overtaken:
            project.load(fast)
            ahead = project.spawn("run")
            # It ends, or comes to wait for a table that the first run is reading.
            wait_until_blocked(project, ahead, "locktype <> 'advisory'")
        for process in (overtaken, ahead):
            log = finished(process)
            assert process.returncode == 0, log

        assert summary(project.dbt()).endswith("; caught up.")
        assert_reference_rows(project.snapshot(), reference.build(events))
        assert clicks(project) == {"long": 2 * number}


@only_on("postgres")
def test_a_first_build_whose_events_another_run_has_replaced_says_so(new_project):
    project = new_project()
    project.configure(footfall={"+post-hook": {"sql": GATE, "transaction": False}})
    part = ("run", "--select", "+footfall_session_events", "+footfall_session_users")
    project.load(early := wave(1))
    project.dbt(*part)
    with held_at("footfall_session_users", project) as first_build:
        project.load(late := wave(2))
        finished(project.spawn(*part))
    assert "footfall: another run has just changed footfall_events_this_run" in finished(
        first_build
    )

    project.dbt()
    assert_reference_rows(project.snapshot(), reference.build(early + late))


def test_a_retry_finishes_a_run_or_a_refresh(engine, new_project):
    options = ["--full-refresh"] if engine == "duckdb" else []
    project = new_project()
    project.add_model("link_clicks", documented_model())
    tripwire = "select cast(model as integer) from atomic.broken where model = '{{ this.name }}'"
    project.warehouse.create_table("atomic.broken", {"model": "text"})
    project.configure(footfall={"+pre-hook": tripwire}, site={"+pre-hook": tripwire})
    events = [view("long", "a"), view("old", "a", -DAY)]
    project.load(events)
    project.dbt()

    events += (new := wave(1))
    project.load(new)
    project.warehouse.execute(
        "insert into atomic.broken values ('footfall_page_views'), ('link_clicks')"
    )
    assert not project.run("run", "--write-json", *options).success
    project.warehouse.execute("delete from atomic.broken")

    assert "; caught up." in finished(project.spawn("retry"))
    assert_reference_rows(project.snapshot(), reference.build(events))
    assert clicks(project) == {"long": 1}

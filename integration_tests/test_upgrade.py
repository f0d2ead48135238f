"""A plain run opens the tables of format 1, which the release that wrote it builds here."""

import pytest

from integration_tests import showcase, upgrade
from integration_tests.harness import REPO, ROUND_IDENTIFIERS, only_on, ping, view
from integration_tests.operations import DAY, audit_totals


def fail_halfway(project):
    """The state tables have their new columns, and then the run dies."""
    hook = {"sql": "select 1 / cast(model_id as integer) from {{ this }}"}
    project.configure(footfall={"base": {"footfall_progress": {"+post-hook": hook}}})
    run = project.run()
    assert run.statuses.get("footfall_progress") == "error", run.log
    project.configure()
    return project.dbt("run", "--select", "+footfall_session_hours").log


def indexes(project):
    rows = project.warehouse.rows("select * from pg_indexes where schemaname = 'analytics'")
    return {(row["tablename"], row["indexdef"].partition(" USING ")[2]) for row in rows}


@pytest.fixture(scope="module")
def story(new_project, tmp_path_factory):
    project = upgrade.released_project(new_project, tmp_path_factory.mktemp("released"))
    return upgrade.upgrade_story(project, fail_halfway)


def test_every_value_stays(story):
    upgrade.assert_every_value_stays(story)


def test_later_runs_build_on_it(story):
    upgrade.assert_later_runs_build_on_it(story)


@only_on("duckdb")
def test_it_carries_over_accepted_settings_and_unfinished_work(new_project, tmp_path):
    project = upgrade.released_project(new_project, tmp_path)
    project.load([view("old", "a"), ping("old", "a", 10), ping("old", "a", 20)])
    project.dbt()
    project.set_vars(snowplow__heartbeat=5)
    project.dbt("run-operation", "footfall.accept_settings")
    copied = view("frozen", "a", DAY)
    project.load([copied, copied, view("same-hour", "a", 60)])
    project.dbt()
    project.source.delete("domain_sessionid = 'frozen'")
    project.load([copied, ping("frozen", "a", DAY + 10), view("behind", "a", 2 * DAY)])
    project.dbt("run", "--exclude", "footfall_sessions+")
    assert project.keyed("footfall_page_views")["frozen", "a"]["time_engaged_in_s"] == 0

    project.install({"local": str(REPO)})
    project.load([view("same-hour", "b", 70)])
    project.dbt()

    tables = project.snapshot()
    engaged = {id: row["time_engaged_in_s"] for id, row in tables["footfall_sessions"].items()}
    assert engaged == {"old": 15, "same-hour": 0, "frozen": 5, "behind": 0}
    assert audit_totals(tables) == {"modelled": 8}

    project.install({"local": str(tmp_path)})
    assert "has format 2, from a newer release" in project.run().log


@only_on("postgres")
def test_it_fills_in_steps_and_keeps_passthroughs(new_project, tmp_path):
    clash = {"sql": "v_tracker", "alias": "app_version"}
    channel = {"sql": "name_tracker", "alias": "channel"}
    passthroughs = {
        "snowplow__page_view_passthroughs": ["name_tracker"],
        "snowplow__session_passthroughs": ["platform", clash, channel],
    }
    project = upgrade.released_project(new_project, tmp_path, vars=passthroughs)
    project.warehouse.retype_column("atomic.events", "platform", "varchar(255)")
    sent = {"v_tracker": "js-4", "name_tracker": "main"}
    project.load([view(f"day-{day}", "a", day * DAY, **sent) for day in range(3)])
    project.dbt()
    project.warehouse.execute("create view atomic.mine as table analytics.footfall_sessions")
    project.source.delete("domain_sessionid = 'day-0'")

    project.install({"local": str(REPO)})
    assert "adds the column app_version, but that name is taken" in project.run().log
    project.set_vars(
        snowplow__page_view_passthroughs=[],
        snowplow__session_passthroughs=["platform", clash | {"alias": "tracker"}],
        snowplow__backfill_limit_days=1,
    )
    assert "not caught up" in project.dbt().log
    assert {row["session_id"] for row in project.rows("footfall_session_events")} == {"day-1"}
    assert "; caught up." in project.dbt().log

    columns = ("platform", "tracker", "app_version", "total_events")
    sessions = project.rows("footfall_sessions")
    assert [tuple(map(row.get, columns)) for row in sessions] == [("web", "js-4", None, 1)] * 3
    assert {(row["channel"], row["channel_passthrough"]) for row in sessions} == {
        ("Direct", "main")
    }
    views = project.rows("footfall_page_views")
    assert [(row["platform"], row["name_tracker"]) for row in views] == [("web", "main")] * 3


@only_on("postgres")
def test_it_holds_with_everything_switched_on(new_project, tmp_path):
    kept = ["snowplow__session_passthroughs", "footfall__timezone", "footfall__web_user_id_type"]
    before = {name: showcase.SETTINGS[name] for name in [*kept, "shopify__enabled"]} | {
        "snowplow__session_identifiers": ROUND_IDENTIFIERS,
        "snowplow__user_identifiers": [{"schema": "atomic", "field": "domain_userid"}],
        "snowplow__legacy_views": True,
    }
    project = showcase.build(upgrade.released_project(new_project, tmp_path, vars=before))
    stored = project.keyed("footfall_sessions")["first"]
    project.source.delete("domain_sessionid = 'first'")

    project.install({"local": str(REPO)})
    project.set_vars(**showcase.SETTINGS | before | {"snowplow__legacy_views": "0.15"})
    assert "; caught up." in project.dbt("build").log

    assert project.keyed("footfall_sessions")["first"].items() >= stored.items()
    touches = project.keyed("footfall_attribution", "conversion_name", "session_id")
    assert touches["purchase", "first"]["channel"] == "Organic Search"
    assert touches["shopify_order", "first"]["conversion_value"] == 19.99
    legacy = project.keyed("snowplow_web_sessions", "domain_sessionid")
    assert [legacy[id]["cv_purchase_total"] for id in ("first", "second")] == [None, 80]
    assert len(project.rows("footfall_web_vitals")) == 2

    upgraded = indexes(project)
    project.dbt("run", "--full-refresh", "--vars", "{snowplow__allow_refresh: true}")
    assert ("footfall_sessions", "btree (start_date)") in upgraded
    assert indexes(project) - upgraded == set()

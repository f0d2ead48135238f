"""footfall.erase: a person leaves every table, stays out, and takes nobody else along."""

import re
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from integration_tests import reference
from integration_tests.cases import erasure as cases
from integration_tests.cases.erasure import ANN, ANN_EMAIL, traces
from integration_tests.harness import Shop, moment, only_on, uid, view
from integration_tests.operations import (
    DAY,
    all_rows,
    assert_reference_rows,
    audit_totals,
    clicks,
    documented_model,
)

EVENTS = cases.HER_EVENTS + cases.OTHERS_EVENTS
DERIVED = [
    "footfall_id_sightings",
    "footfall_id_links",
    "footfall_shared_ids",
    "footfall_id_graph",
    "footfall_session_customers",
    "footfall_shop_events",
    "footfall_shop_order_keys",
    "footfall_shop_orders",
    "footfall_shop_carts",
    "footfall_shop_sessions",
    "footfall_customer_features",
]
ERASE_ANN = ("run-operation", "footfall.erase", "--args", f"{{ids: {{user_id: [{ANN}]}}}}")


def now():
    return datetime.now(UTC).replace(tzinfo=None)


def said(run):
    return re.findall(r"(?m)^footfall: (.*)$", run.log)


def derived_rows(project):
    return {name: sorted(repr(sorted(r.items())) for r in project.rows(name)) for name in DERIVED}


@pytest.fixture(scope="module")
def web(new_project):
    """The web model alone, with a user's model, through all that could bring her back."""
    project = new_project(vars=cases.VARS)
    warehouse, story = project.warehouse, SimpleNamespace(traces={}, tables={}, expected={})
    project.add_model("link_clicks", documented_model())
    project.configure(
        footfall={"base": {"footfall_base_events_this_run": {"+materialized": "table"}}}
    )
    events = EVENTS + [view(f"anns-{n}", "p", user_id=id_) for n, id_ in enumerate(cases.AWKWARD)]
    project.load(events)
    story.first_run = project.dbt()
    warehouse.execute("create table atomic.backup as select * from analytics.footfall_sessions")
    unprocessed = [view("anns-new", "p", 90, user_id=ANN, domain_userid="anns-new-cookie")]
    project.load(unprocessed)
    events += unprocessed

    named = [ANN, *cases.AWKWARD, "anns-nobody"]
    story.before = all_rows(warehouse)
    story.dry_run = project.erase(dry_run=True, user_id=named)
    story.after_dry_run = all_rows(warehouse)
    story.many = project.erase(dry_run=True, user_id=named + [f"u{n}" for n in range(1000)])
    story.call = project.erase(user_id=named)
    erased = reference.erase(events, cases.VARS, now(), named)
    story.traces["the call"], story.clicks = traces(warehouse), clicks(project)

    def run(moment, *command):
        project.dbt(*command)
        story.traces[moment], story.tables[moment] = traces(warehouse), project.snapshot()
        story.expected[moment] = reference.build(events, cases.VARS, erased)

    run("the next run")
    late = [*cases.HER_LATE_EVENTS, view("anns-nobodys", "p", 95, user_id="anns-nobody")]
    project.load(late)
    events += late
    project.dbt(
        "run-operation",
        "footfall.reprocess",
        "--args",
        "{start_date: 2024-01-01, end_date: 2025-01-01}",
    )
    warehouse.execute("delete from analytics.footfall_sessions")
    warehouse.execute("insert into analytics.footfall_sessions select * from atomic.backup")
    run("late loads, a reprocess and a restore")

    again = view("anns-phone-2", "p", now() + timedelta(seconds=1), domain_userid="anns-phone")
    run("a refresh", "run", "--full-refresh")
    project.load([again])
    events += [again]
    run("a later visit")
    return story


MOMENTS = ["the next run", "late loads, a reprocess and a restore", "a refresh"]


@only_on("postgres")
class TestWeb:
    @pytest.mark.parametrize("moment", ["the call", *MOMENTS])
    def test_no_column_has_a_trace_of_her_after(self, web, moment):
        assert cases.MARK in str(web.before["footfall_base_events_this_run"])
        assert web.traces[moment] == set()

    @pytest.mark.parametrize("moment", [*MOMENTS, "a later visit"])
    def test_the_tables_are_the_references_after(self, web, moment):
        assert_reference_rows(web.tables[moment], web.expected[moment])

    def test_the_audit_counts_her_rows_that_are_in_scope(self, web):
        hers = len(cases.HER_EVENTS) - 1 + len(cases.AWKWARD) + 1
        assert audit_totals(web.tables["the next run"])["erased"] == hers

    def test_the_shared_laptop_keeps_its_other_sessions(self, web):
        tables = web.tables["the next run"]
        assert tables["footfall_sessions"]["laptop-guest"]["stitched_user_id"] == "bob"
        assert tables["footfall_page_views"]["laptop-bob", "q1"]["page_view_index"] == 1
        assert tables["footfall_users"]["laptop"]["sessions"] == 2

    def test_a_later_visit_is_a_new_visitors(self, web):
        user = web.tables["a later visit"]["footfall_users"]["anns-phone"]
        assert (user["sessions"], user["stitched_user_id"]) == (1, "anns-phone")

    def test_a_users_model_loses_her_sessions_only(self, web):
        assert web.clicks == {"cy": 1}

    def test_a_dry_run_says_the_same_and_changes_nothing(self, web):
        assert web.after_dry_run == web.before
        lines = [line.replace("would remove", "removed") for line in said(web.dry_run)]
        assert lines[:-1] == said(web.call)[:-1]

    def test_it_says_what_it_found_and_removed(self, web):
        lines = said(web.call)
        assert "removed 1 row from link_clicks." in lines
        assert "removed 9 rows from footfall_sessions." in lines
        (cookies,) = (line for line in lines if line.startswith("found domain_userid"))
        assert '"anns-new-cookie", "anns-phone"' in cookies and "laptop" not in cookies
        (unmatched,) = (line for line in lines if "matches nothing" in line)
        assert unmatched.startswith('user_id "anns-nobody"')

    def test_a_thousand_ids_take_no_more_statements(self, web):
        assert len(web.many.sql) == len(web.dry_run.sql)

    def test_a_project_that_has_erased_nobody_never_reads_the_list(self, web):
        assert not [
            sql for sql in web.first_run.sql if re.search(r"from \S*footfall_erasures", sql)
        ]


@pytest.fixture(scope="module")
def store(new_project):
    """With the shop: a call by email, her raw events deleted at once, and a second target."""
    project = new_project(vars=cases.VARS | cases.SHOP_VARS)
    warehouse, shop, story = project.warehouse, Shop(project.warehouse), SimpleNamespace()
    project.load(EVENTS)
    shop.load(cases.HER_MESSAGES + cases.OTHERS_MESSAGES)
    project.dbt()
    project.set_vars(footfall__erasures_schema="analytics")
    project.set_target(schema="earlier")
    project.dbt()

    project.set_target()
    project.erase(email=[ANN_EMAIL.upper()])
    story.traces = {"the call": traces(warehouse)}
    shop.load(cases.HER_LATE_MESSAGES)
    for schema in ("earlier", "fresh"):
        project.set_target(schema=schema)
        project.dbt()
        story.traces[f"a run in the {schema} schema"] = traces(warehouse, schema)

    project.source.delete("user_ipaddress = 'anns-address'")
    project.set_target()
    story.run = project.run("build", "--exclude", "test_type:generic")
    story.traces["late loads"] = traces(warehouse)
    story.tables, story.derived = {}, {}
    for warehouse.schema in ("earlier", "fresh", "analytics"):
        story.tables[warehouse.schema] = project.snapshot()
        story.derived[warehouse.schema] = derived_rows(project)
    story.orders = [row["order_number"] for row in project.rows("footfall_shop_orders")]
    story.till = project.keyed("footfall_id_graph", "id_value")
    return story


@only_on("duckdb")
class TestShop:
    def test_no_column_of_any_target_has_a_trace_of_her(self, store):
        assert store.traces == {moment: set() for moment in store.traces}

    def test_the_next_run_passes_the_data_tests(self, store):
        assert store.run.success, store.run.log

    @pytest.mark.parametrize("schema", ["earlier", "fresh"])
    def test_another_schemas_list_gives_the_reference_rows(self, store, schema):
        erased = reference.erase(EVENTS, cases.VARS, now(), [ANN])
        assert_reference_rows(store.tables[schema], reference.build(EVENTS, cases.VARS, erased))

    def test_deleting_her_raw_events_changes_no_table_but_the_audit(self, store):
        tables = store.tables["fresh"] | {"footfall_event_audit": {}}
        assert_reference_rows(store.tables["analytics"] | {"footfall_event_audit": {}}, tables)
        assert sum(audit_totals(store.tables["analytics"]).values()) == len(EVENTS)

    @pytest.mark.parametrize("schema", ["analytics", "earlier"])
    def test_the_customer_tables_equal_a_build_that_never_had_her(self, store, schema):
        assert store.derived[schema] == store.derived["fresh"]

    def test_the_others_stay_and_the_shared_devices_are_now_theirs(self, store):
        assert store.orders == ["2"]
        assert len({store.till[id_]["customer_id"] for id_ in ("till", "laptop", "bob")}) == 1


@only_on("postgres")
def test_the_next_run_finishes_a_call_that_died_and_a_refresh_needs_none_of_her_events(new_project):
    project = new_project(vars=cases.VARS | {"footfall__enable_identity": True})
    warehouse = project.warehouse
    project.load(EVENTS)
    project.dbt()
    warehouse.execute(
        "create function atomic.die() returns trigger language plpgsql"
        " as 'begin raise division_by_zero; end';"
        "create trigger die before delete on analytics.footfall_sessions"
        " execute function atomic.die()"
    )
    assert "division_by_zero" in project.run(*ERASE_ANN).log
    assert "footfall_sessions.session_id" in traces(warehouse)
    warehouse.execute("drop function atomic.die cascade")
    project.source.delete("user_ipaddress = 'anns-address'")

    run = project.dbt("run", "--full-refresh", "--select", "+footfall_session_events")
    assert "applied the erasures that were pending" in run.log
    assert traces(warehouse) == set()
    project.dbt()
    expected = reference.build(cases.OTHERS_EVENTS, cases.VARS) | {"footfall_event_audit": {}}
    assert_reference_rows(project.snapshot() | {"footfall_event_audit": {}}, expected)
    project.dbt("run", "--full-refresh")

    warehouse.execute("drop table analytics.footfall_erasures")
    assert "footfall_erasures is gone" in project.run().log


@only_on("postgres")
def test_a_shop_alone_and_the_calls_that_are_refused(new_project):
    project = new_project(
        layout=None,
        vars={
            "shopify__enabled": True,
            "snowplow__enabled": False,
            "footfall__as_of": "2024-03-05 12:00:25",
        },
    )
    Shop(project.warehouse).load(cases.HER_MESSAGES + cases.OTHERS_MESSAGES)
    assert "Use `dbt run` first" in project.run(*ERASE_ANN).log
    project.dbt()
    for ids, message in {
        "{login: [ann]}": "ids must be a list of ids for any of user_id, ",
        "{user_id: []}": "ids names nobody",
        f"{{user_id: [{ANN}]}}": "have been linked to more ids since",
    }.items():
        assert message in project.run(*ERASE_ANN[:-1], f"{{ids: {ids}}}").log
    project.unset_vars("footfall__as_of")
    project.dbt()
    project.erase(user_id=[ANN])
    assert traces(project.warehouse) == set()
    assert project.warehouse.value("select count(*) from analytics.footfall_shop_events") == 4


@only_on("duckdb")
def test_copies_that_are_deleted_along_with_an_erasure_leave_its_count(new_project):
    project = new_project(vars={"snowplow__days_late_allowed": 1})
    hers = [
        view("first", "a", 0, event_id=uid(1), user_id=ANN),
        view("first", "a", 1, event_id=uid(1), user_id=ANN, dvce_created_tstamp=-2 * DAY),
        view("second", "a", 2, event_id=uid(1), user_id=ANN),
    ]
    project.load([*hers, view("second", "a", 3, event_id=uid(1), user_id=ANN), view("bob", "a")])
    project.dbt()
    project.erase(user_id=[ANN])
    project.source.delete(f"collector_tstamp = '{moment(3)}'")
    project.dbt()
    assert audit_totals(project.snapshot()) == {"erased": 3, "modelled": 1}

    project.source.delete(f"user_id = '{ANN}'")
    project.dbt()
    assert audit_totals(project.snapshot()) == {"erased": 3, "modelled": 1}

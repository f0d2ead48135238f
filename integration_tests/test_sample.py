"""The sample, built in a project that has real tables, settings and models of its own."""

import pytest

from integration_tests.harness import only_on, view
from integration_tests.sample.check import BUILD, COMPARISONS, assert_sample_passed
from integration_tests.sample.seeds import SEEDS, seed_files

SAMPLE = ("--vars", "{footfall__sample: true}")
MINE = """
{{ config(materialized='incremental', unique_key='session_id', tags=['footfall_incremental']) }}
select distinct session_id from {{ ref('between') }}
"""
# The worst case: the sample shares a schema with the real tables.
ONE_SCHEMA = "{% macro generate_schema_name(custom, node) %}{{ target.schema }}{% endmacro %}"


def test_the_seeds_are_current():
    stored = {path.name: path.read_text(encoding="utf-8") for path in SEEDS.iterdir()}
    assert stored == seed_files(), "Run `python -m integration_tests.sample`."


def real_tables(warehouse):
    return {
        name: sorted(map(repr, warehouse.rows(f"select * from analytics.{name}")))
        for name in warehouse.relations()
        if not name.startswith("footfall_sample_")
    }


@pytest.fixture(scope="module")
def built(new_project):
    project = new_project(vars={"snowplow__heartbeat": 30, "snowplow__app_id": ["site", "app"]})
    project.write("macros/generate_schema_name.sql", ONE_SCHEMA)
    project.add_model("between", "select * from {{ ref('footfall_base_events_this_run') }}")
    project.add_model("mine", MINE)
    project.load([view("real", "real")])
    project.dbt("run", "--select", "+mine")
    before = real_tables(project.warehouse)
    return project, before, project.dbt(*BUILD, *SAMPLE)


def test_the_sample_passes_and_leaves_real_tables_and_state_alone(built):
    project, before, run = built
    assert_sample_passed(run.statuses, run.log)
    assert "WARNING" not in run.log
    assert before["mine"] and before["footfall_run_log"]
    assert real_tables(project.warehouse) == before


def test_a_users_model_is_never_built_from_the_sample(built):
    project, before, _ = built
    run = project.run("build", *SAMPLE)
    assert not run.success
    assert "would put sample rows into between, mine" in run.log
    assert real_tables(project.warehouse) == before


def test_each_comparison_finds_damage(built):
    project, _, _ = built
    table = "analytics.footfall_sample_"
    for statement in [
        f"update {table}page_views set page_view_start = start_tstamp where session_id = 'bo'",
        f"delete from {table}sessions where session_id = 'round'",
        f"insert into {table}users select * from {table}users limit 1",
        f"update {table}session_events set events = events + 1 where session_id = 'app'",
        f"update {table}screen_views set time_engaged_in_s = 0 where time_engaged_in_s is null",
        f"delete from {table}consent_events where session_id is null",
        f"update {table}user_consent set consent_scopes = consent_scopes[1:2]",
        f"update {table}web_vitals set cls = cls + 0.01",
        f"update {table}event_audit set events = events + 1 where outcome = 'bot'",
        f"update {table}daily_traffic set new_users = 0 where channel = 'Email'",
        f"update {table}conversions set currency = null",
        f"update {table}attribution set time_decay_credit = linear_credit",
        f"delete from {table}channel_attribution where model = 'markov'",
        f"update {table}customer_features set total_refund = total_refund + 0.01",
    ]:
        project.warehouse.execute(statement)
    run = project.run("test", "--select", *COMPARISONS, *SAMPLE)
    assert {run.statuses[name] for name in COMPARISONS} == {"fail"}


@only_on("duckdb")
def test_a_project_whose_names_would_collide_is_refused(new_project):
    project = new_project(layout=None, vars={"footfall__sample": True})
    same_alias = "{% macro generate_alias_name(custom, node) %}{{ node.name }}{% endmacro %}"
    project.write("macros/names.sql", ONE_SCHEMA + same_alias)
    run = project.run("build")
    assert not run.success
    assert "the sample would overwrite it" in run.log
    assert not project.warehouse.relations()

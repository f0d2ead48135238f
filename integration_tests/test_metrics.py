"""MetricFlow's own queries of the semantic models, on the showcase's tables.

Its command line checks for updates online, so these use its library.
"""

import json
from datetime import date, datetime
from types import SimpleNamespace

import pytest
from metricflow.engine.metricflow_engine import MetricFlowEngine, MetricFlowQueryRequest
from metricflow.protocols.sql_client import SqlEngine
from metricflow.sql.render.duckdb_renderer import DuckDbSqlPlanRenderer
from metricflow_semantics.model.dbt_manifest_parser import (
    parse_manifest_from_dbt_generated_manifest,
)
from metricflow_semantics.model.semantic_manifest_lookup import SemanticManifestLookup

from integration_tests.harness import only_on
from integration_tests.reference.marketing.tables import MODELS

pytestmark = pytest.mark.xdist_group("showcase")

IN_2024 = {
    "time_constraint_start": datetime(2024, 1, 1),
    "time_constraint_end": datetime(2024, 12, 31),
}
ARE_PURCHASES = "{{ Dimension('footfall_conversion__name') }} = 'purchase'"


@pytest.fixture(scope="module")
def manifest(shown):
    return (shown.directory / "target/semantic_manifest.json").read_text()


@pytest.fixture(scope="module")
def ask(shown, manifest):
    lookup = SemanticManifestLookup(parse_manifest_from_dbt_generated_manifest(manifest))
    client = SimpleNamespace(
        sql_engine_type=SqlEngine.DUCKDB, sql_plan_renderer=DuckDbSqlPlanRenderer()
    )
    engine = MetricFlowEngine(lookup, client)

    def query(metrics, *by, **options):
        """{the values of the dimensions: those of the metrics}"""
        names = [f"footfall_{name}" for name in metrics.split()]
        request = MetricFlowQueryRequest.create(
            metric_names=names, group_by_names=by, **IN_2024, **options
        )
        rows = shown.warehouse.rows(engine.explain(request).sql_statement.sql)
        return {
            tuple(row[name] for name in by): tuple(
                None if row[name] is None else round(row[name], 3) for name in names
            )
            for row in rows
        }

    return query


def test_traffic(ask):
    metrics = "sessions users views page_views bounce_rate engagement_rate conversions"
    assert ask(metrics) == {(): (6, 4, 6, 5, 0.8, 0, 3)}


def test_a_conversion_has_the_date_of_the_reporting_clock(ask):
    days = ask("sessions conversions conversion_rate", "metric_time__day")
    assert {day.day: values for (day,), values in days.items()} == {5: (2, 1, 0), 7: (4, 2, 0.5)}


@pytest.mark.parametrize(
    ("dimension", "value", "expected"),
    [
        ("channel", "Email", (1, 1, 1, 80)),
        ("campaign", "<b>spring", (1, 1, 1, 80)),
        ("device", "Mobile", (1, 1, 1, 30)),
        ("country", "FR", (1, 1, 1, 30)),
    ],
)
def test_all_the_tables_share_the_sessions_dimensions(ask, dimension, value, expected):
    metrics = "sessions conversions conversion_rate last_touch_revenue"
    assert ask(metrics, f"footfall_session__{dimension}")[value,] == expected


def test_revenue_under_each_model(ask):
    metrics = " ".join(f"{model}_revenue" for model in MODELS)
    revenue = ask(metrics, "footfall_session__channel", where_constraints=[ARE_PURCHASES])
    # Her search was 62 hours before her mail, and the half-life is a week.
    decayed = 80 / (1 + 2 ** (62 / 168))
    assert revenue["Organic Search",] == (80, 0, 0, 40, 40, round(decayed, 3))
    assert revenue["Email",] == (0, 80, 80, 40, 40, round(80 - decayed, 3))


def test_revenue_never_adds_up_different_kinds_of_money(ask):
    assert ask("linear_revenue linear_conversions") == {(): (None, 3)}
    by_kind = ask("linear_revenue", "footfall_conversion__name", "footfall_conversion__currency")
    assert sorted(by_kind.values()) == [(19.99,), (30,), (80,)]


def test_every_metric_can_be_asked_for(ask, manifest):
    names = [each["name"].removeprefix("footfall_") for each in json.loads(manifest)["metrics"]]
    assert len(names) > 25
    assert ask(" ".join(names), "metric_time__month", "footfall_session__channel")


def test_the_time_spine_has_every_day(shown):
    days = sorted(row["date_day"] for row in shown.rows("footfall_time_spine"))
    assert (days[0], days[-1]) == (date(2010, 1, 1), date(2049, 12, 31))
    assert len(set(days)) == len(days) == (days[-1] - days[0]).days + 1


@only_on("duckdb")
def test_a_project_gets_only_what_it_asks_for(project):
    def parsed():
        found = project.dbt("parse", "--warn-error").result
        spines = [node.name for node in found.nodes.values() if getattr(node, "time_spine", None)]
        return len(found.semantic_models), bool(found.metrics), spines

    assert parsed() == (0, False, [])

    project.add_model("days", "select date '2024-01-01' as date_day")
    columns = [{"name": "date_day", "granularity": "day"}]
    spine = {"standard_granularity_column": "date_day"}
    own = {"models": [{"name": "days", "time_spine": spine, "columns": columns}]}
    project.write("models/days.yml", json.dumps(own))
    project.set_vars(footfall__enable_metrics="True", footfall__enable_time_spine=False)
    assert parsed() == (1, True, ["days"])

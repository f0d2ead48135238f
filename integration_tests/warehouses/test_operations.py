"""The import, erasure, the legacy views, runs, freshness and the report, on each warehouse."""

import json
import re
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from footfall.report.page import write_report
from integration_tests import old_tables, reference
from integration_tests.cases import erasure as cases
from integration_tests.harness import Shop, event, ping, view
from integration_tests.warehouses import executed_sql, ruled_out
from integration_tests.warehouses.test_customers import SHAPES

VARS = cases.VARS | {
    "snowplow__legacy_views": "0.15",
    "snowplow__session_passthroughs": ["name_tracker"],
    "snowplow__conversion_events": [
        {"name": "click", "condition": "event = 'struct'", "value": "se_value", "list_events": True}
    ],
    "footfall__enable_metrics": True,
}
OLD = -100 * cases.DAY
EXPIRED = [
    view("cys-old", "a", OLD, domain_userid="user-cy", mkt_medium="email", name_tracker="js"),
    ping("cys-old", "a", OLD + 10, domain_userid="user-cy", user_id="cy"),
    ping("only-ping", "a", OLD),
    view("anns-old", "a", OLD, user_id=cases.ANN, user_ipaddress="anns-address"),
]
CLICKS = [
    event("link_click", "cy", at, event="struct", se_value=value)
    for at, value in ((60, 1.5), (50, 4.0))
]


class OwnConnection:
    """Sends the report's queries without dbt, whose process could not reach the stand-ins."""

    def __init__(self, warehouse):
        self.warehouse = warehouse

    def has(self, name):
        return True

    def query(self, queries):
        return {name: self._rows(sql) for name, sql in queries.items()}

    def _rows(self, sql):
        rows = self.warehouse.rows(re.sub(r"\[(\w+)\]", r"analytics.footfall_\1", sql))
        return [{k: None if v is None else str(v) for k, v in row.items()} for row in rows]


@pytest.fixture(scope="module")
def story(engine, new_project):
    """A build, the two calls, and a run that takes her late rows."""
    project = new_project(vars=VARS | cases.SHOP_VARS)
    shop, story = Shop(project.warehouse, **SHAPES[engine]), SimpleNamespace()
    events = cases.HER_EVENTS + cases.OTHERS_EVENTS + CLICKS
    events += [view(f"anns-{n}", "p", user_id=id_) for n, id_ in enumerate(cases.AWKWARD)]
    project.load(events)
    shop.load(cases.HER_MESSAGES + cases.OTHERS_MESSAGES)
    for name, rows in old_tables.build(EXPIRED, VARS, ["name_tracker"]).items():
        old_tables.store(project.warehouse, name, rows)
    project.dbt("run", "--exclude", "legacy")

    story.runs = [old_tables.run_import(project)]
    assert story.runs[0].success, story.runs[0].log
    named = [cases.ANN, *cases.AWKWARD]
    story.runs.append(project.erase(user_id=named))
    story.traces = [cases.traces(project.warehouse)]
    now = datetime.now(UTC).replace(tzinfo=None)
    erased = reference.erase(EXPIRED + events, VARS, now, named)

    project.load(cases.HER_LATE_EVENTS)
    shop.load(cases.HER_LATE_MESSAGES)
    story.runs.append(project.dbt())
    story.traces.append(cases.traces(project.warehouse))
    story.tables = project.snapshot()
    raw = events + cases.HER_LATE_EVENTS
    story.expected = old_tables.expected_after_import(EXPIRED, raw, VARS, erased)
    story.orders = [row["order_number"] for row in project.rows("footfall_shop_orders")]
    story.legacy = project.keyed("snowplow_web_sessions", "domain_sessionid")
    story.as_list = project.warehouse.as_list
    story.statuses = [row["status"] for row in project.rows("footfall_runs")]
    story.days = len(project.rows("footfall_time_spine"))
    story.freshness = project.run("source", "freshness")
    write_report(OwnConnection(project.warehouse), project.directory / "report.html")
    story.report = (project.directory / "report.html").read_text()
    return story


def test_no_column_has_a_trace_of_her(story):
    assert story.traces == [set(), set()]


def test_the_others_rows_are_the_references(story):
    found = reference.differences(story.expected, story.tables)
    assert not found, reference.describe(found)
    assert story.orders == ["2"]


def test_the_legacy_view_has_counts_and_lists(story):
    def counts(session):
        value = story.legacy[session]["event_counts"]
        return json.loads(value) if isinstance(value, str) else value

    assert counts("cy") == {"page_view": 1, "link_click": 3}
    assert counts("cys-old") == {"page_view": 1, "page_ping": 1}
    clicked, other = story.legacy["cy"], story.legacy["laptop-bob"]
    assert list(map(float, story.as_list(clicked["cv_click_values"]))) == [4, 1.5]
    assert list(story.as_list(clicked["cv_click_events"])) == [c["event_id"] for c in CLICKS[::-1]]
    assert (clicked["cv__all_total"], clicked["is_engaged"]) == (5.5, True)
    assert (list(story.as_list(other["cv_click_values"])), other["is_engaged"]) == ([], False)


def test_the_runs_the_time_spine_and_the_sources_age(story):
    assert story.statuses == ["caught_up"] * 2
    assert story.days == 14610
    (result,) = (each for each in story.freshness.result.results if each.node.name == "events")
    assert str(result.status) == "error", story.freshness.log
    assert result.max_loaded_at == datetime(2025, 1, 1, 1, tzinfo=UTC)


def test_the_reports_queries_run(story):
    assert "<strong>3</strong> sessions" in story.report
    assert "<strong>5.50</strong> revenue (click)" in story.report


@pytest.mark.only(*ruled_out.RULES)
def test_no_statement_is_ruled_out_by_the_vendor(engine, story, target):
    statements = [sql for run in story.runs for sql in run.sql]
    trees = executed_sql.parse(statements, target.dialect)
    assert not ruled_out.broken_rules(engine, statements, trees)

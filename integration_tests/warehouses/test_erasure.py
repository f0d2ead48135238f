"""Erasure on each warehouse."""

from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from integration_tests import reference
from integration_tests.cases import erasure as cases
from integration_tests.harness import Shop, view
from integration_tests.warehouses import executed_sql, ruled_out
from integration_tests.warehouses.test_customers import SHAPES


@pytest.fixture(scope="module")
def story(engine, new_project):
    """A build, the call, and a run that takes her late rows."""
    project = new_project(vars=cases.VARS | cases.SHOP_VARS)
    shop, story = Shop(project.warehouse, **SHAPES[engine]), SimpleNamespace()
    events = cases.HER_EVENTS + cases.OTHERS_EVENTS
    events += [view(f"anns-{n}", "p", user_id=id_) for n, id_ in enumerate(cases.AWKWARD)]
    project.load(events)
    shop.load(cases.HER_MESSAGES + cases.OTHERS_MESSAGES)
    project.dbt()

    named = [cases.ANN, *cases.AWKWARD]
    story.runs = [project.erase(user_id=named)]
    story.traces = [cases.traces(project.warehouse)]
    erased = reference.erase(events, cases.VARS, datetime.now(UTC).replace(tzinfo=None), named)

    project.load(cases.HER_LATE_EVENTS)
    shop.load(cases.HER_LATE_MESSAGES)
    story.runs.append(project.dbt())
    story.traces.append(cases.traces(project.warehouse))
    story.tables = project.snapshot()
    story.expected = reference.build(events + cases.HER_LATE_EVENTS, cases.VARS, erased)
    story.orders = [row["order_number"] for row in project.rows("footfall_shop_orders")]
    return story


def test_no_column_has_a_trace_of_her(story):
    assert story.traces == [set(), set()]


def test_the_others_rows_are_the_references(story):
    found = reference.differences(story.expected, story.tables)
    assert not found, reference.describe(found)
    assert story.orders == ["2"]


@pytest.mark.only(*ruled_out.RULES)
def test_no_statement_is_ruled_out_by_the_vendor(engine, story, target):
    statements = [sql for run in story.runs for sql in run.sql]
    trees = executed_sql.parse(statements, target.dialect)
    assert not ruled_out.broken_rules(engine, statements, trees)

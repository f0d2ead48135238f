"""The customer and marketing models on each warehouse: the same rows as everywhere else."""

import re
from types import SimpleNamespace

import pytest

from integration_tests import marketing_story as told
from integration_tests.cases import shop as cases
from integration_tests.harness import Shop
from integration_tests.proof.stores import Store, chain
from integration_tests.reference import customers, describe, differences, marketing
from integration_tests.warehouses import executed_sql, ruled_out

VARS = cases.VARS | {"snowplow__conversion_events": ["purchase", "shopify_order", told.SIGN_UP]}
# How RudderStack stores times, lines and the Pixel app's webhook body, which Databricks flattens.
SHAPES = {
    "bigquery": {"timestamps": "timestamp", "details": "text"},
    "redshift": {"timestamps": "timestamp", "details": "super", "products": "super"},
    "snowflake": {"timestamps": "timestamptz", "details": "variant", "products": "variant"},
    "spark": {"timestamps": "timestamp", "details": None},
}
# Each of the columns by which RudderStack may partition on BigQuery, and each unit.
PARTITIONS = {
    "pages": ("_partitiontime", "_partitiondate"),
    "identifies": ("_partitiontime", "timestamp_trunc(_partitiontime, month)"),
    "tracks": ("received_at", "timestamp_trunc(received_at, hour)"),
    "order_created": ("received_at", "date(received_at)"),
    "order_updated": ("timestamp", "timestamp_trunc(`timestamp`, month)"),
    "cart_update": ("received_at", "timestamp_trunc(received_at, year)"),
}


@pytest.fixture(scope="module")
def story(engine, new_project):
    """Two loads, each followed by a run. The second has older rows than the first."""
    project = new_project(vars=VARS)
    if engine == "spark":
        # This catalog allows a table no path but the one that it would choose itself.
        root = project.directory / "lake" / project.warehouse.schema
        graph = {"footfall_id_graph": {"+location_root": str(root)}}
        project.configure(footfall={"identity": graph})
    shop = Shop(project.warehouse, **SHAPES[engine])
    if engine == "bigquery":
        project.warehouse.partitions |= {f"shopify.{n}": by for n, (_, by) in PARTITIONS.items()}
    first, second = Store("warehouses", people=25).batches(2, 1)
    loads = [
        (cases.MESSAGES + first[0], cases.EVENTS + told.FIRST_EVENTS + first[1]),
        (second[0] + chain(12), told.LATER_EVENTS + second[1]),
    ]
    story, seen = SimpleNamespace(runs=[], snapshots=[], expected=[]), []
    for messages, events in loads:
        shop.load(messages)
        project.load(events)
        seen += events
        story.runs.append(project.dbt())
        story.snapshots.append(customers.snapshot(project) | marketing.snapshot(project))
        story.expected.append(
            customers.build(shop.tables, VARS, seen) | marketing.build(seen, VARS, shop.tables)
        )
        if engine == "bigquery":
            project.warehouse.age_partitions("shopify")
    story.relations = {name.lower() for name in project.warehouse.relations()}
    story.tests = project.run("test", "--select", "footfall_shop_events+")
    project.warehouse.execute("drop table shopify.order_cancelled")
    story.unseen = project.run("run", "--select", "footfall_shop_events")
    return story


@pytest.mark.parametrize("load", [0, 1])
def test_a_run_gives_the_reference_rows(story, load):
    assert all(story.expected[load].values())
    found = differences(story.expected[load], story.snapshots[load])
    assert not found, describe(found)


@pytest.mark.parametrize("customer", cases.CUSTOMERS, ids=lambda customer: customer.name)
def test_definition(story, customer):
    customer.check(story.snapshots[-1])


def test_the_first_run_lists_the_tables_and_losing_one_stops_a_run(story):
    assert "footfall: found identifies, pages, tracks, order_created, " in story.runs[0].log
    assert "footfall: found" not in story.runs[1].log
    assert not story.unseen.success
    assert "footfall: earlier runs read order_cancelled in " in story.unseen.log


@pytest.mark.only("redshift")
def test_a_super_array_is_serialized_since_its_cast_to_text_is_null(story):
    assert any('json_serialize(ev."products")' in sql for sql in story.runs[0].sql)


@pytest.mark.only("spark")
def test_only_the_model_has_its_path_under_location_root(story):
    located = [sql for sql in story.runs[0].sql if re.search(r"\blocation '", sql)]
    assert [re.search(r"table \w+\.(\w+)", sql)[1] for sql in located] == ["footfall_id_graph"]


def test_a_later_run_has_literal_bounds_on_the_shops_tables(engine, story, target):
    scans = [
        scan
        for tree in executed_sql.parse(story.runs[1].sql, target.dialect)
        for scan in executed_sql.scans(tree, "shopify")
    ]
    assert set(PARTITIONS) <= {table for table, _ in scans}
    for table, condition in scans:
        if not table.endswith("partitions"):
            assert executed_sql.is_bounded(condition, "uuid_ts"), table
        if engine == "bigquery" and table in PARTITIONS:
            assert not executed_sql.may_read(condition, PARTITIONS[table][0], "2001-01-01"), table


def test_no_work_table_is_left(story):
    assert "footfall_id_graph" in story.relations
    assert [name for name in story.relations if name.startswith("footfall_id_graph__")] == []


def test_the_data_tests_pass(story):
    assert story.tests.success, story.tests.log
    assert story.tests.statuses["footfall_spend_reconciles_with_orders"] == "pass"
    assert story.tests.statuses["footfall_credited_value_equals_conversions"] == "pass"


@pytest.mark.only(*ruled_out.RULES)
def test_no_statement_is_ruled_out_by_the_vendor(engine, story, target):
    statements = [sql for run in [*story.runs, story.tests] for sql in run.sql]
    trees = executed_sql.parse(statements, target.dialect)
    assert not ruled_out.broken_rules(engine, statements, trees)

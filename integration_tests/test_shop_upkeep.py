"""Keeping the customer models right: late and corrected rows, lost tables, and an upgrade."""

from datetime import datetime, timedelta

import pytest

from integration_tests import upgrade
from integration_tests.harness import REPO, Shop, only_on, view
from integration_tests.harness.shop_rows import (
    PIXEL,
    added,
    fulfillment,
    identify,
    line,
    order,
    page,
)
from integration_tests.operations import DAY
from integration_tests.proof.stores import AS_OF, Store
from integration_tests.reference.customers.graph import customer_id
from integration_tests.shop_story import ShopStory

pytestmark = only_on("postgres")

VARS = {"shopify__enabled": True, "footfall__as_of": AS_OF}
LOADED = datetime(2025, 1, 10)
LONG_AGO = LOADED - timedelta(days=30)
# Two rounds, so that most tables are lost while their parents and children are not.
LOSSES = {
    "some tables are emptied": ["shop_order_keys", "id_links", "id_graph", "shop_carts"],
    "the others are": ["id_sightings", "shared_ids", "shop_sessions", "shop_orders"],
    "the features and notes are": ["customer_features", "changes"],
    "the copy is": ["shop_events"],
}


@pytest.fixture(scope="module")
def story(new_project):
    """A store with no web model, whose history lies in two schemas."""
    schemas = {"snowplow__enabled": False, "shopify__schema": ["earlier", "shopify"]}
    project = new_project(layout=None, vars=VARS | schemas)
    warehouse = project.warehouse
    earlier, shop = Shop(warehouse, schema="earlier"), Shop(warehouse)
    story = ShopStory(project, earlier, shop)

    wrong_price = order(1, -50 * DAY, "1.00", user_id="ann")
    wrong_id = identify(-50 * DAY, user_id="anne", anonymous_id="laptop")
    moved = order(2, -9 * DAY, "20.00", user_id="moved")
    old, new = Store("upkeep", people=20).batches(1, 1)
    earlier.load([wrong_price, moved, *old[0]], LONG_AGO)
    shop.load([wrong_id, page("laptop", -DAY), identify(-DAY, user_id="cy")], LONG_AGO)
    refund = order(
        2, -9, "20.00", app=PIXEL, topic="updated", body={"financial_status": "refunded"}
    )
    shop.load([*new[0], refund, identify(-DAY, user_id="ann", anonymous_id="laptop")], LOADED)
    story.step("two schemas")

    shop.load([order(3, -9, "3.00", user_id="cy"), page("cy's", -9, user_id="cy")], LOADED)
    shop.load([identify(-9, user_id="backdated")], LOADED - timedelta(days=2))
    story.step("an hour later")
    story.step("a recount", "--vars", "{footfall__recount_hours: 0}")

    earlier.correct(wrong_price, value="100.00")
    shop.correct(wrong_id, user_id="ann")
    project.dbt("run-operation", "footfall.reprocess", "--args", "{start_date: 2024-01-15}")
    story.step("corrections")

    for name, tables in LOSSES.items():
        for table in tables:
            warehouse.execute(f"truncate table analytics.footfall_{table}")
        story.step(name)

    warehouse.execute("delete from earlier.order_created")
    warehouse.execute("truncate table analytics.footfall_shop_events")
    story.beyond_healing = project.run()
    story.orders_left = project.rows("footfall_shop_orders")
    return story


@pytest.mark.parametrize("step", ["two schemas", "a recount", "corrections", *LOSSES])
def test_a_run_gives_the_reference_rows(story, step):
    story.check(step)


def test_an_order_in_two_schemas_is_one_order(story):
    row = story.features("two schemas", "moved")
    assert (row["total_transactions"], row["total_refund"]) == (1, 20)


def test_a_run_rewrites_only_the_customers_that_changed(story):
    rewritten = story.rewritten("two schemas", "an hour later")
    assert rewritten.pop("footfall_shop_carts") == set()
    assert rewritten == {table: {customer_id("user_id", "cy")} for table in rewritten}


def test_the_recount_finds_an_old_load_time_and_rewrites_nobody_else(story):
    assert ("user_id", "backdated") not in story.built["an hour later"]["footfall_id_graph"]
    rewritten = story.rewritten("an hour later", "a recount")
    assert set().union(*rewritten.values()) == {customer_id("user_id", "backdated")}


def test_reprocessing_takes_a_corrected_price_and_id(story):
    before, after = (story.features(step, "ann") for step in ("a recount", "corrections"))
    assert (before["gross_amt_spent_in_past"], after["gross_amt_spent_in_past"]) == (1, 100)
    # The laptop was shared, and is hers now.
    assert (before["total_sessions_till_date"], after["total_sessions_till_date"]) == (0, 1)
    assert ("user_id", "anne") not in story.built["corrections"]["footfall_id_graph"]


def test_an_emptied_copy_stops_the_run_if_the_source_has_lost_rows_too(story):
    assert not story.beyond_healing.success
    assert "shopify__allow_refresh" in story.beyond_healing.log
    assert any(row["order_number"] == "1" for row in story.orders_left)


def test_format_1_is_read_again_where_the_source_has_it_and_kept_elsewhere(new_project, tmp_path):
    variables = VARS | {"footfall__web_user_id_type": "user_id"}
    project = upgrade.released_project(new_project, tmp_path, vars=variables)
    shop = Shop(project.warehouse)
    story = ShopStory(project, shop)
    expiring = [
        identify(-90 * DAY, user_id="ann", anonymous_id="laptop", email="ann@example.com"),
        page("laptop", -90 * DAY, 1),
        order(1, -80 * DAY, "100.50", user_id="ann", lines=[line(1, 2)]),
        order(1, -9, "100.50", user_id="ann", topic="updated"),
        order(2, -70 * DAY, "5.00", anonymous_id="random"),
    ]
    # Format 1 stored nothing of what sets these apart.
    still_there = [
        order(3, -60 * DAY, "7.00", user_id="ann", body={"test": True}),
        fulfillment(-9, user_id="ann"),
        identify(-DAY, user_id="ann", context_traits_created_at=datetime(2024, 1, 5, 12)),
        added("laptop", -50 * DAY, line(1, 2, "1.25")),
    ]
    store = Store("upgrade", people=20)
    (messages, events), later = store.batches(3, 1)
    shop.load(expiring, LONG_AGO)
    shop.load(still_there + messages, LOADED - timedelta(days=2))
    shop.load([page("newest", -9)], LOADED)
    story.visit([*events, view("no-cookie", "a", -9, domain_userid=None, user_id="ann")])
    project.dbt()
    for table, rows in shop.tables.items():
        project.warehouse.execute(f"delete from shopify.{table} where uuid_ts = '{LONG_AGO}'")
        for row in rows:
            if row["uuid_ts"] == LONG_AGO:
                # Format 1 did not copy it.
                row.pop("currency", None)

    project.install({"local": str(REPO)})
    story.step("upgrade")
    story.check("upgrade")
    expected = {
        "gross_amt_spent_in_past": 100.5,
        "days_since_last_seen": 50,
        "days_since_account_creation": 60,
        "last_cart_value_in_dollars": 2.5,
    }
    assert story.features("upgrade", "ann").items() >= expected.items()
    assert "footfall_shop_links" not in project.warehouse.relations()

    refund = order(1, -5, "100.50", topic="updated", body={"financial_status": "refunded"})
    shop.load([refund, *later[0]], LOADED)
    story.visit(later[1])
    story.step("the next run")
    story.check("the next run")
    assert "upgrading" not in story.runs["the next run"].log

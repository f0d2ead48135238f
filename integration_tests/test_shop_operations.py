"""A young store with the Pixel app and no web model, and what can go wrong in running it."""

import re
from datetime import datetime, timedelta

import pytest

from integration_tests.harness import Shop, only_on
from integration_tests.harness.shop_rows import PIXEL, identify, line, order, page
from integration_tests.proof.stores import AS_OF, Store, chain
from integration_tests.reference.customers.graph import customer_id
from integration_tests.shop_story import ShopStory

pytestmark = only_on("postgres")

VARS = {"shopify__enabled": True, "snowplow__enabled": False, "footfall__as_of": AS_OF}
LOADED = datetime(2025, 1, 10)
RECONCILIATIONS = [
    "footfall_linked_ids_have_one_customer",
    "footfall_shop_events_reconcile_with_source",
    "footfall_spend_reconciles_with_orders",
]


def pixel_order(number, total, **options):
    return order(number, -number, total, app=PIXEL, lines=[line(1)], user_id="cents", **options)


@pytest.fixture(scope="module")
def story(new_project):
    project = new_project(layout=None, vars=VARS)
    warehouse = project.warehouse
    shop = Shop(warehouse, products="jsonb", tracks=False)
    story = ShopStory(project, shop)
    step = story.step

    story.no_tables = project.run()
    story.left_by_no_tables = warehouse.relations()

    shop.load(chain(4), LOADED - timedelta(days=9))
    step("only identifies")

    # The first order is a round sum, which makes `value` an integer column.
    orders = [pixel_order(1, "600.00"), pixel_order(2, "19.99")]
    absurd = [
        order(3, -3, "1", topic="updated", user_id="cents", current_total_price=1e30, value=None)
    ]
    undated = [page("no load time", -5, uuid_ts=None), page("no timestamp", -5, timestamp=None)]
    store = Store("pixel", people=40, apps=[PIXEL])
    shop.load(orders + absurd + undated + store.messages, LOADED - timedelta(days=2))
    shop.load([page("newest", -5), identify(-5, user_id="newest")], LOADED)
    step("tables and columns appear")
    story.stored_values = warehouse.rows("select value from shopify.order_created")

    # A row that is read again would come back under its new id.
    warehouse.execute(
        "update shopify.identifies set user_id = 'reread' where uuid_ts < '2025-01-09'"
    )
    shop.load([page("also no load time", -5, uuid_ts=None), page("just in time", -5)], LOADED)
    story.copied = warehouse.value("select count(*) from analytics.footfall_shop_events")
    step("old rows change")
    story.copied = (
        warehouse.value("select count(*) from analytics.footfall_shop_events") - story.copied
    )

    warehouse.execute("delete from shopify.identifies")
    warehouse.execute("delete from shopify.order_created")
    step("--empty", "--empty")
    step("--full-refresh", "--full-refresh")
    story.passing = project.run("test", "--select", *RECONCILIATIONS)

    shop.load([page("too late", -5)], LOADED - timedelta(days=1))
    warehouse.execute(
        "update analytics.footfall_id_graph set customer_id = id_value where id_type = 'email'"
    )
    warehouse.execute("update analytics.footfall_shop_orders set order_value = order_value + 0.01")
    story.failing = project.run("test", "--select", *RECONCILIATIONS)
    # The refresh mends the damage, and leaves the copy alone.
    step("a longer look-back", "--full-refresh", "--vars", "{shopify__lookback_window_hours: 30}")

    shop.tables["identifies"].clear()
    shop.tables["order_created"].clear()
    shop.load(chain(10_000), LOADED)
    step("an allowed refresh", "--full-refresh", "--vars", "{shopify__allow_refresh: true}")
    story.relations = warehouse.relations()

    warehouse.execute("drop table shopify.pages")
    story.unseen = project.run("run", "--select", "footfall_shop_events")
    warehouse.execute("create table shopify.pages (id text)")
    story.stubbed = project.run("run", "--select", "footfall_shop_events")
    return story


def test_a_schema_with_none_of_the_tables_stops_the_run(story):
    assert not story.no_tables.success
    assert "shopify__schema" in story.no_tables.log
    assert story.left_by_no_tables == set()


def test_the_first_run_says_which_tables_it_found(story):
    log = story.runs["only identifies"].log
    assert re.search(r"footfall: found identifies in .* It sees no pages, tracks, ", log)


def test_a_table_that_was_read_must_stay_visible_if_only_as_a_stub(story):
    assert not story.unseen.success
    assert "footfall: earlier runs read pages in " in story.unseen.log
    assert story.stubbed.success, story.stubbed.log


@pytest.mark.parametrize(
    "step",
    [
        "only identifies",
        "tables and columns appear",
        "old rows change",
        "--empty",
        "--full-refresh",
        "a longer look-back",
        "an allowed refresh",
    ],
)
def test_a_run_gives_the_reference_rows(story, step):
    story.check(step)


def test_a_chain_of_10_000_links_converges_in_under_40_rounds(story):
    graph = story.built["an allowed refresh"]["footfall_id_graph"]
    chained = [row["customer_id"] for id_, row in graph.items() if id_[1].startswith("chain-")]
    assert chained == [customer_id("anonymous_id", "chain-2500")] * 10_001
    (rounds,) = re.findall(r"converged in (\d+) rounds", story.runs["an allowed refresh"].log)
    assert int(rounds) < 40


def test_cents_survive_an_integer_column_and_cards_are_unknown(story):
    assert {"value": 19} in story.stored_values
    features = story.built["tables and columns appear"]["footfall_customer_features"]
    row = features[customer_id("user_id", "cents")]
    assert (row["gross_amt_spent_in_past"], row["has_credit_card"]) == (619.99, None)


def test_a_run_reads_only_new_rows_and_copies_each_once(story):
    assert ("user_id", "reread") not in story.built["old rows change"]["footfall_id_graph"]
    assert story.copied == 2


def test_the_data_tests_fail_only_on_broken_tables(story):
    for name in RECONCILIATIONS:
        assert (story.passing.statuses[name], story.failing.statuses[name]) == ("pass", "fail")


def test_it_builds_nothing_of_the_web_model_and_leaves_no_work_table(story):
    kinds = {name.split("_")[1] for name in story.relations}
    assert kinds == {
        "shop",
        "id",
        "shared",
        "customer",
        "changes",
        "erasures",
        "progress",
        "run",
        "runs",
    }
    assert not [name for name in story.relations if "__" in name]

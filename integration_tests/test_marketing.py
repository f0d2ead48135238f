"""Conversions and their attribution, through what happens to a site and its shop."""

from types import SimpleNamespace

import pytest

from integration_tests import marketing_story as told
from integration_tests.harness import Shop, event, layouts, moment, only_on, uid
from integration_tests.harness.purchases import TRANSACTION, purchase
from integration_tests.harness.shop_rows import FIRST_ORDER_ID
from integration_tests.operations import DAY, all_rows, assert_reference_rows
from integration_tests.reference import marketing

VARS = {
    "snowplow__app_id": ["site"],
    "snowplow__fields": [told.SEATS],
    "snowplow__conversion_events": ["purchase", told.SIGN_UP],
}
WITH_A_SHOP = VARS | {
    "shopify__enabled": True,
    "footfall__web_user_id_type": "user_id",
    "snowplow__conversion_events": ["purchase", "shopify_order", told.SIGN_UP],
}
ENTRIES = [*WITH_A_SHOP["snowplow__conversion_events"], told.BOOKING]
DATA_TEST = "footfall_credited_value_equals_conversions"


def order_key(number):
    return "shopify_order", str(FIRST_ORDER_ID + number)


def touches(tables, *key):
    rows = tables["footfall_attribution"]
    key = key if len(key) == 2 else ("purchase", *key)
    return [rows[found] for found in sorted(rows) if found[:2] == key]


def sessions(tables, *key):
    return [row["session_id"] for row in touches(tables, *key)]


def worth(tables, name):
    return {
        id: (f"{float(row['conversion_value']):.12g}", row["currency"])
        for (own, id), row in tables["footfall_conversions"].items()
        if own == name
    }


@pytest.fixture(scope="module")
def story(new_project):
    project = new_project(vars=WITH_A_SHOP)
    shop, warehouse = Shop(project.warehouse), project.warehouse
    story = SimpleNamespace(project=project, built={}, expected={}, stamps={})
    events = []

    def step(name, more_events=(), orders=()):
        events.extend(more_events)
        if more_events:
            project.load(more_events)
            shop.load(orders)
        project.dbt()
        story.built[name] = marketing.snapshot(project)
        story.expected[name] = marketing.build(events, project.vars, shop.tables)
        story.stamps[name] = {
            table: {
                (row["conversion_id"], row["model_tstamp"])
                for row in warehouse.rows(f"select * from analytics.{table}")
            }
            for table in ("footfall_conversions", "footfall_attribution")
        }

    step("first", told.FIRST_EVENTS, told.FIRST_ORDERS)
    step("later", told.LATER_EVENTS, told.LATER_ORDERS)

    story.before_erasure = all_rows(warehouse)
    project.erase(user_id=["zelda"])
    story.after_erasure = all_rows(warehouse)
    for rows in (events, *shop.tables.values()):
        rows[:] = [row for row in rows if "zelda" not in str(row) and "kiosk" not in str(row)]
    step("erased")
    story.after_next_run = all_rows(warehouse)
    project.set_vars(snowplow__conversion_events=ENTRIES)
    step("with a new entry")

    project.source.delete(f"collector_tstamp < '{moment(-DAY // 2)}'")
    project.set_vars(
        footfall__recount_hours=0,
        footfall__attribution_window_days=10,
        footfall__attribution_half_life_days=1,
        footfall__markov_days=5,
        snowplow__conversion_events=[entry for entry in ENTRIES if entry != told.SIGN_UP],
    )
    step("expired, with other settings")
    return story


@pytest.fixture(scope="module")
def plain(new_project):
    """One build from JSON columns, with no shop and no identity."""
    entries = ["purchase", told.SIGN_UP, told.BOOKING]
    variables = VARS | {"footfall__enable_identity": False, "snowplow__conversion_events": entries}
    project = new_project(layout=layouts.JSON_COLUMNS, vars=variables)
    project.load(told.FIRST_EVENTS)
    project.dbt()
    return SimpleNamespace(project=project, built=marketing.snapshot(project))


def assert_purchases(tables):
    assert worth(tables, "purchase") == {
        "ann": ("100.1", "EUR"),
        "old": ("20.25", "USD"),
        "based": ("16.5", "GBP"),
        uid(1): ("0", None),
        "server": ("30", "EUR"),
        "nobody's": ("5", "EUR"),
        "first copy": ("8", "EUR"),
        "no event id": ("1", "EUR"),
        "no event id either": ("2", "EUR"),
        "one moment": ("3", "EUR"),
        "the same moment": ("4", "EUR"),
        "reopened": ("40", "EUR"),
        "overtaken": ("1", "EUR"),
        "zelda-server": ("7", "EUR"),
        **dict.fromkeys(
            ["edge", "before its view", "pat", "tom", "late", "kim", "zelda-web"], ("10", "EUR")
        ),
    }


def assert_sign_ups(tables):
    assert worth(tables, "sign_up") == {
        uid(100 + number): (value, None) for number, value in enumerate(told.VALUES.values())
    }


def assert_bookings(tables):
    assert worth(tables, told.BOOKING["name"]) == {"b-1": ("30", "CHF"), uid(2): ("10", None)}


@only_on("postgres")
class TestASiteWithAShop:
    @pytest.mark.parametrize(
        "step", ["first", "later", "erased", "with a new entry", "expired, with other settings"]
    )
    def test_a_run_gives_the_reference_rows(self, story, step):
        assert_reference_rows(story.built[step], story.expected[step])

    def test_purchases_old_and_new_count_once(self, story):
        assert_purchases(story.built["first"])

    def test_a_value_that_is_no_number_is_the_default(self, story):
        assert_sign_ups(story.built["first"])

    def test_a_new_entry_is_filled_from_raw_events(self, story):
        assert_bookings(story.built["with a new entry"])

    def test_the_earliest_event_with_an_id_wins_whenever_it_arrives(self, story):
        purchases = worth(story.built["later"], "purchase")
        assert (purchases["reopened"], purchases["overtaken"]) == (("40", "EUR"), ("2", "EUR"))

    def test_a_servers_earliest_copy_wins_whenever_it_arrives(self, story):
        assert [id for id in worth(story.built["later"], "purchase") if "copy" in id] == [
            "earlier copy"
        ]

    def test_orders_are_net_of_refunds_and_neither_cancelled_nor_tests(self, story):
        always = {904: "90", 905: "50", 906: "25"}
        for step, own in [("first", {901: "60", 902: "70"}), ("later", {901: "45", 907: "5"})]:
            assert worth(story.built[step], "shopify_order") == {
                order_key(number)[1]: (value, "EUR") for number, value in (always | own).items()
            }

    @pytest.mark.parametrize(
        ("model", "of_four", "of_two"),
        [
            ("first_touch", [1, 0, 0, 0], [1, 0]),
            ("last_touch", [0, 0, 0, 1], [0, 1]),
            ("last_non_direct", [0, 0, 1, 0], [0, 1]),
            ("linear", [0.25] * 4, [0.5, 0.5]),
            ("position_based", [0.4, 0.1, 0.1, 0.4], [0.5, 0.5]),
            ("time_decay", [1 / 15, 2 / 15, 4 / 15, 8 / 15], [0.048770, 0.951230]),
        ],
    )
    def test_a_models_shares(self, story, model, of_four, of_two):
        for id, shares in {"ann": of_four, "edge": of_two, "late": [1], "nobody's": [1]}.items():
            credits = [row[f"{model}_credit"] for row in touches(story.built["first"], id)]
            assert credits == pytest.approx(shares, abs=1e-5), id

    @pytest.mark.parametrize(
        ("key", "first", "later"),
        [
            (["edge"], ["edge/in", "edge/same time"], None),
            (["before its view"], ["early/1"], None),
            (["server"], ["sam/1"], None),
            (["pat"], ["laptop/1"], ["phone/1", "laptop/1"]),
            (["tom"], ["tablet/1", "tablet/2"], ["tablet/2"]),
            (["late"], ["late/2"], ["late/1", "late/2"]),
            (["overtaken"], ["overtaken/2"], ["overtaken/1"]),
            (order_key(901), ["olga/1"], None),
            (order_key(906), [None], ["phone/1", "laptop/1"]),
        ],
    )
    def test_a_conversions_touches(self, story, key, first, later):
        assert sessions(story.built["first"], *key) == first
        assert sessions(story.built["later"], *key) == (later or first)

    @pytest.mark.parametrize("key", [["nobody's"], ["old"], order_key(904)])
    def test_a_conversion_with_no_touch_is_unattributed(self, story, key):
        (row,) = touches(story.built["first"], *key)
        assert (row["channel"], row["touch_index"], row["touches"]) == ("Unattributed", 1, 0)

    def test_only_the_affected_conversions_are_rewritten(self, story):
        def rewritten(table):
            return {id for id, _ in story.stamps["later"][table] - story.stamps["first"][table]}

        orders = {order_key(number)[1] for number in (901, 906, 907)}
        assert rewritten("footfall_conversions") <= {
            "reopened",
            "overtaken",
            "earlier copy",
            *orders,
        }
        assert rewritten("footfall_attribution") <= {
            *("reopened", "overtaken", "earlier copy", "pat", "tom", "late", *orders)
        }

    def test_no_table_keeps_the_ids_of_someone_erased(self, story):
        def holding(tables):
            ids = "zelda", order_key(905)[1], uid(4)
            return {name for name, rows in tables.items() if any(id in str(rows) for id in ids)}

        assert holding(story.before_erasure) >= {"footfall_conversions", "footfall_attribution"}
        assert holding(story.after_erasure) == holding(story.after_next_run) == set()

    def test_an_erasure_keeps_what_a_server_sent_for_others_in_the_same_hour(self, story):
        assert any("nobody's" in row for row in story.after_erasure["footfall_conversion_events"])

    def test_a_conversion_that_loses_a_touch_to_an_erasure_is_credited_anew(self, story):
        assert sessions(story.built["later"], "kim") == ["kim/1", "kiosk/1"]
        (row,) = touches(story.built["erased"], "kim")
        assert (row["session_id"], row["linear_credit"]) == ("kim/1", 1)

    def test_settings_change_without_raw_events(self, story):
        tables = story.built["expired, with other settings"]
        assert sessions(tables, "ann") == ["ann/3", "ann/4"]
        credits = [row["time_decay_credit"] for row in touches(tables, "ann")]
        assert credits == pytest.approx([1 / 129, 128 / 129])
        assert tables["footfall_conversions"]["purchase", "server"]["conversion_value"] == 30
        assert not worth(tables, "sign_up")
        row = tables["footfall_channel_attribution"]["purchase", "GBP", "markov", "Unattributed"]
        assert (row["conversions"], row["conversion_value"]) == (1, 16.5)

    def test_the_data_test_notices_a_wrong_share(self, story):
        story.project.dbt("test", "--select", DATA_TEST)
        story.project.warehouse.execute(
            "update analytics.footfall_attribution set linear_credit = 0.49"
            " where session_id = 'ann/3'"
        )
        assert story.project.run("test", "--select", DATA_TEST).statuses[DATA_TEST] == "fail"


@only_on("duckdb")
class TestASiteWithoutIdentity:
    def test_a_run_gives_the_reference_rows(self, plain):
        assert_reference_rows(plain.built, marketing.build(told.FIRST_EVENTS, plain.project.vars))

    @pytest.mark.parametrize("check", [assert_purchases, assert_sign_ups, assert_bookings])
    def test_json_columns_give_the_same_conversions(self, plain, check):
        check(plain.built)

    def test_only_its_own_session_earns_credit(self, plain):
        assert sessions(plain.built, "ann") == ["ann/4"]
        assert sessions(plain.built, "server") == [None]

    @pytest.mark.parametrize(
        ("entry", "words"),
        [
            ("purchases", "the entry purchases of snowplow__conversion_events is neither"),
            ({"name": "lead"}, "the entry lead of snowplow__conversion_events needs a condition"),
            ({"name": "lead", "condition": "no_such_column"}, "the SQL of the conversion lead"),
            ("shopify_order", "the conversion shopify_order needs shopify__enabled"),
            (told.SIGN_UP | {"value": "1"}, "snowplow__conversion_events: sign_up"),
        ],
    )
    def test_a_bad_entry_is_refused_by_name_before_any_table_changes(self, plain, entry, words):
        project, before = plain.project, all_rows(plain.project.warehouse)
        entries = project.vars["snowplow__conversion_events"]
        project.set_vars(snowplow__conversion_events=["purchase", entry])
        run = project.run()
        project.set_vars(snowplow__conversion_events=entries)
        assert not run.success
        assert words in run.log
        assert all_rows(project.warehouse) == before


@only_on("duckdb")
def test_the_first_copy_from_a_server_wins_even_with_a_clock_before_1970(new_project):
    project = new_project(vars={"snowplow__conversion_events": ["purchase"]})
    long_ago = -60 * 365 * DAY
    first = event("transaction", None, long_ago, tr_orderid="1", user_id="first")
    project.load([first, first | {"collector_tstamp": moment(long_ago + DAY), "user_id": "second"}])
    project.dbt("run", "--select", "+footfall_conversions")
    assert [row["user_custom_id"] for row in project.rows("footfall_conversions")] == ["first"]


@only_on("duckdb")
def test_a_servers_purchase_counts_once_if_its_order_id_comes_after_its_hour_lost_rows(new_project):
    project = new_project(vars={"snowplow__conversion_events": ["purchase"]})
    execute, entities = project.warehouse.execute, f"atomic.{TRANSACTION}"
    project.load([purchase(None, 0, "expires", 1.0), purchase(None, 9, "late", 2.0)])
    execute(f"create table atomic.held as select * from {entities} where transaction_id = 'late'")
    execute(f"delete from {entities} where transaction_id = 'late'")
    project.dbt("run", "--select", "+footfall_conversions")

    project.source.delete(f"collector_tstamp = '{moment(0)}'")
    execute(f"insert into {entities} select * from atomic.held")
    project.dbt("run", "--select", "+footfall_conversions")
    rows = project.rows("footfall_conversions")
    assert sorted((row["conversion_id"], row["conversion_value"]) for row in rows) == [
        ("expires", 1),
        ("late", 2),
    ]

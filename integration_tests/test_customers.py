"""A store with both apps and a web site, loaded in batches and checked after each run."""

import re
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from types import SimpleNamespace
from unittest.mock import ANY

import pytest

from footfall.catalogue.customers import CUSTOMER_FEATURES
from footfall.user_features import project_files
from integration_tests.cases import shop as cases
from integration_tests.harness import REPO, Shop, moment, view
from integration_tests.harness.shop_rows import identify, line, order, page
from integration_tests.operations import DAY
from integration_tests.proof.stores import Store
from integration_tests.reference import customers, describe, differences
from integration_tests.reference.customers.graph import customer_id

FIRST_LOAD = datetime(2025, 1, 1)
PAST = "2024-03-01 03:00:00"

# One aggregate of each kind that footfall's own features leave out.
MORE_FEATURES = """
from footfall.features import ORDER_LINES, Every, Latest, ListOf, Min, Source, Sum, Type

GIFTS = Source("gifts", "given_at")
others = FeatureTable("customer_others", "It's 100% {not} \\"plain\\".", [
    Feature("last_order_at", ORDERS, Latest("placed_tstamp", Type.TIMESTAMP), "When."),
    Feature("last_was_refund", ORDERS, Latest("is_refund", Type.BOOLEAN), "Whether."),
    Feature("last_units", ORDERS, Latest("units", Type.INTEGER), "How many."),
    Feature("least", ORDERS, Min("order_value"), "Least.", where="units = 2 or units = 3",
            windows={"": 7}),
    Feature("all_paid", ORDERS, Every("financial_status = 'paid'"), "Paid."),
    Feature("skus", ORDER_LINES, ListOf("sku"), "SKUs.", where="sku like '%b'"),
    Feature("gifts_{}", GIFTS, Sum("order_value"), "Gifts.", windows=(1,)),
])
"""
GIFTS = """select customer_id, order_value, cancelled_tstamp as given_at
from {{ ref('footfall_shop_orders') }}"""

# What each of the three loads adds to the generated store.
LAPTOP = [
    [
        page("laptop", -9 * DAY, 1),
        identify(-8 * DAY, user_id="ann", anonymous_id="laptop"),
        identify(-7 * DAY, email="bob@example.com", anonymous_id="laptop"),
        order(51, -7 * DAY, "30.00", context_traits_email="bob@example.com"),
        identify(-6 * DAY, user_id="older"),
        identify(-5 * DAY, user_id="newer", email="merged@example.com"),
    ],
    [
        identify(-DAY, user_id="bob", anonymous_id="laptop", email="bob@example.com"),
        identify(-DAY, user_id="older", email="merged@example.com"),
    ],
    [
        order(number, at, total, user_id="big", lines=[line(1, units)])
        for number, at, total, units in [
            (61, -DAY, "100.00", 1),
            (62, -2 * DAY, "99.99", 2),
            (63, -30 * DAY, "250.00", 5),
            (64, -365 * DAY, "250.00", 9),
        ]
    ],
]


def documented_features():
    (code,) = re.findall(r"(?s)```python\n(.*?)```", (REPO / "docs/extending.md").read_text())
    return code


@pytest.fixture(scope="module")
def story(new_project):
    """`built` and `expected` hold the tables after each step, by its name."""
    project = new_project(vars=cases.VARS)
    project.write("footfall_features.py", documented_features() + MORE_FEATURES)
    project.add_model("gifts", GIFTS)
    project_files(project.directory).write()
    shop, events = Shop(project.warehouse), []
    story = SimpleNamespace(built={}, expected={}, runs={})

    def step(name, *args):
        story.runs[name] = project.dbt("run", *args)
        story.built[name] = customers.snapshot(project)
        as_of = project.vars.get("footfall__as_of") or str(datetime.now(UTC).replace(tzinfo=None))
        variables = project.vars | {"footfall__as_of": as_of}
        story.expected[name] = customers.build(shop.tables, variables, events)

    shop.load(cases.MESSAGES, FIRST_LOAD)
    login_without_cookie = view("no-cookie", "p", -5, domain_userid=None, user_id="no cookie")
    store = Store("integration", people=150)
    # The second load becomes visible with a load time before the first's.
    for name, hours, (messages, _), more, visits in zip(
        ["first", "late", "last"],
        [0, -5, 48],
        store.batches(3),
        LAPTOP,
        [cases.EVENTS + store.events[::2], [login_without_cookie, *store.events[1::2]], []],
        strict=True,
    ):
        shop.load(messages + more, FIRST_LOAD + timedelta(hours=hours))
        project.load(visits)
        events += visits
        step(name, *([] if visits else ["--select", "footfall_shop_events+"]))
    story.links = project.rows("footfall_id_links")
    story.orders = project.rows("footfall_shop_orders")
    story.sessions = project.rows("footfall_shop_sessions")
    story.big_orders = project.keyed("customer_big_orders", "customer_id")
    story.others = project.keyed("customer_others", "customer_id")
    story.gross = project.warehouse.query(
        "select gross_amt_spent_in_past from analytics.footfall_customer_features"
        f" where customer_id = '{customer_id('user_id', 'orders')}'"
    )[1][0][0]
    story.tests = project.run("test", "--select", "footfall_shop_events+")

    project.set_vars(
        footfall__as_of=PAST,
        footfall__web_user_id_type=None,
        footfall__max_user_ids_per_device=2,
        footfall__max_emails_per_device=1,
        footfall__max_user_ids_per_email=1,
    )
    step("past, with other limits", "--select", "footfall_id_links+")
    earlier = {
        table: [row for row in rows if row["timestamp"] <= moment(PAST)]
        for table, rows in shop.tables.items()
    }
    story.of_earlier_rows = customers.build(earlier, project.vars, events)

    project.unset_vars(*[name for name in project.vars if name not in cases.VARS])
    project.set_vars(**cases.VARS | {"footfall__as_of": None})
    step("now", "--select", "footfall_id_links+")

    login = view("by-email", "p", -5, domain_userid="by-email", user_id=" Bob@Example.com")
    project.load([login])
    events.append(login)
    project.set_vars(footfall__web_user_id_type="email")
    step("logins are emails")
    return story


def customer_of(tables, id_type, value):
    return tables["footfall_id_graph"][id_type, value]["customer_id"]


def features_of(tables, user_id):
    return tables["footfall_customer_features"][customer_of(tables, "user_id", user_id)]


def test_a_web_login_can_be_an_email(story):
    tables = story.built["logins are emails"]
    assert customer_of(tables, "domain_userid", "by-email") == customer_of(tables, "user_id", "bob")


@pytest.mark.parametrize("step", ["first", "late", "last", "past, with other limits", "now"])
def test_a_run_gives_the_reference_rows(story, step):
    assert all(story.expected[step].values())
    found = differences(story.expected[step], story.built[step])
    assert not found, describe(found)


@pytest.mark.parametrize("customer", cases.CUSTOMERS, ids=lambda customer: customer.name)
def test_definition(story, customer):
    customer.check(story.built["last"])


def test_every_feature_has_a_case():
    valued = {name for customer in cases.CUSTOMERS for name in customer.features}
    assert {column.name for column in CUSTOMER_FEATURES.table.columns} - valued == {"customer_id"}


def test_a_session_without_an_id_ends_after_more_than_30_idle_minutes(story):
    columns = ("user_id", "session_start_time", "session_end_time", "session_length")
    rows = [tuple(map(s.get, columns)) for s in story.sessions if s["anonymous_id"] == "tablet"]
    assert sorted(rows, key=lambda row: row[1])[4:] == cases.LAST_SESSIONS


def test_money_is_an_exact_decimal(story):
    assert story.gross == Decimal("157.4")


def test_an_id_that_becomes_shared_splits_its_customer(story):
    before, after = story.built["first"], story.built["late"]
    assert customer_of(before, "email", "bob@example.com") == customer_id("anonymous_id", "laptop")
    assert features_of(before, "ann")["gross_amt_spent_in_past"] == 30

    assert after["footfall_shared_ids"]["anonymous_id", "laptop"]["user_ids"] == 2
    assert ("anonymous_id", "laptop") not in after["footfall_id_graph"]
    assert [features_of(after, u)["gross_amt_spent_in_past"] for u in ("ann", "bob")] == [0, 30]


def test_when_two_customers_merge_the_older_id_stays(story):
    assert customer_of(story.built["first"], "user_id", "newer") != customer_id("user_id", "older")
    assert customer_of(story.built["late"], "user_id", "newer") == customer_id("user_id", "older")


def test_links_say_where_and_when_and_each_is_there_once(story):
    links = [tuple(link.values()) for link in story.links]
    assert ("user_id", "ann", "anonymous_id", "laptop", "identifies", moment(-8 * DAY)) in links
    assert ("domain_userid", "at-home", "user_id", "web", "web", moment(-DAY)) in links
    assert len({link[:4] for link in links}) == len(links)


def test_orders_with_no_usable_id_are_kept(story):
    unowned = {row["order_number"] for row in story.orders if row["customer_id"] is None}
    assert unowned >= {"44", "45", "46"}


def test_a_past_time_gives_a_build_over_the_rows_up_to_then(story):
    past = story.built["past, with other limits"]
    found = differences(story.of_earlier_rows, past)
    assert not found, describe(found)
    assert features_of(past, "orders")["total_transactions"] == 3
    assert ("user_id", "bob") not in past["footfall_id_graph"]


def test_back_at_now_the_windows_have_moved_with_no_new_rows(story):
    row = features_of(story.built["now"], "orders")
    assert (row["total_transactions"], row["transactions_in_past_365_days"]) == (7, 0)
    assert row["days_since_last_purchase"] > 365


def test_the_documented_features(story):
    assert story.big_orders.keys() == story.built["last"]["footfall_customer_features"].keys()
    assert story.big_orders[customer_id("user_id", "big")] == {
        "customer_id": ANY,
        "big_orders_in_past_30_days": 1,
        "big_orders_in_past_365_days": 2,
        "median_units": 3.5,
    }


def test_a_users_other_aggregates_and_own_source(story):
    assert story.others[customer_id("user_id", "orders")] == {
        "customer_id": ANY,
        "last_order_at": moment(0),
        "last_was_refund": False,
        "last_units": 1,
        "least": None,
        "all_paid": True,
        "skus": ["a,b", "b"],
        "gifts_1": 10,
    }


def test_the_data_tests_pass(story):
    assert story.tests.success, story.tests.log
    assert story.tests.statuses["footfall_spend_reconciles_with_orders"] == "pass"
    assert any("customer_big_orders" in name for name in story.tests.statuses)

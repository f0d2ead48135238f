"""A store with both apps and a web site, loaded in batches and checked after each run."""

import re
from datetime import datetime, timedelta
from decimal import Decimal
from unittest.mock import ANY

import pytest

from footfall.catalogue.customers import CUSTOMER_FEATURES
from footfall.user_features import project_files
from integration_tests.cases import shop as cases
from integration_tests.harness import REPO, Shop, moment, view
from integration_tests.harness.shop_rows import identify, line, order, page
from integration_tests.operations import DAY
from integration_tests.proof.stores import AS_OF, Store
from integration_tests.reference.customers.graph import customer_id
from integration_tests.shop_story import ShopStory

FIRST_LOAD = datetime(2025, 1, 1)
PAST = "2024-03-04 06:00:00"
STEPS = [
    *("first", "late", "last", "past, with other limits"),
    *("hours later", "a date later", "now", "logins are emails"),
]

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
LOADS = [
    [
        page("laptop", -9 * DAY, 1),
        identify(-8 * DAY, user_id="ann", anonymous_id="laptop"),
        identify(-7 * DAY, email="bob@example.com", anonymous_id="laptop"),
        order(51, -7 * DAY, "30.00", context_traits_email="bob@example.com"),
        identify(-6 * DAY, user_id="older"),
        identify(-5 * DAY, user_id="newer", email="merged@example.com"),
        order(52, -DAY, "9.00", topic="cancelled", admin_graphql_api_id=None, user_id="cancels"),
        order(53, -DAY, "1.00", anonymous_id="real"),
        order(54, "2024-03-03 12:00:00", "1.00", user_id="hourly"),
        order(55, "2024-03-04 12:00:00", "20.00", user_id="hourly"),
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
    ]
    + [order(52, -2 * DAY, "9.00", anonymous_id="random 52"), page("real", -DAY)],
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
    shop = Shop(project.warehouse)
    story = ShopStory(project, shop)
    step = story.step

    shop.load(cases.MESSAGES, FIRST_LOAD)
    login_without_cookie = view("no-cookie", "p", -5, domain_userid=None, user_id="no cookie")
    # A small load touches few customers, so one that a run misses is not redone by chance.
    store = Store("integration", people=100)
    # The second load becomes visible with a load time before the first's.
    for name, hours, (messages, _), more, visits in zip(
        ["first", "late", "last"],
        [0, -5, 48],
        store.batches(16, 3, 1),
        LOADS,
        [cases.EVENTS + store.events[::2], [login_without_cookie, *store.events[1::2]], []],
        strict=True,
    ):
        shop.load(messages + more, FIRST_LOAD + timedelta(hours=hours))
        story.visit(visits)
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
        footfall__max_user_ids_per_device=2,
        footfall__max_emails_per_device=1,
        footfall__max_user_ids_per_email=1,
        footfall__max_emails_per_user_id=7,
    )
    step("past, with other limits", "--select", "footfall_id_links+")

    # The same date on the reporting clock, and then another.
    for name, as_of in [("hours later", "2024-03-04 23:00:00"), ("a date later", AS_OF)]:
        project.set_vars(footfall__as_of=as_of)
        step(name, "--select", "footfall_id_links+")

    project.unset_vars(
        *[name for name in project.vars if name not in cases.VARS], "footfall__as_of"
    )
    step("now", "--select", "footfall_id_links+")

    story.visit([view("by-email", "p", -5, domain_userid="by-email", user_id=" Bob@Example.com")])
    project.set_vars(footfall__web_user_id_type="email", footfall__excluded_ids={"user_id": ["1"]})
    step("logins are emails")
    return story


def test_a_web_login_can_be_an_email(story):
    login = story.customer("logins are emails", "domain_userid", "by-email")
    assert login == story.customer("logins are emails", "user_id", "bob")


@pytest.mark.parametrize("step", STEPS)
def test_a_run_gives_the_reference_rows(story, step):
    assert all(story.expected[step].values())
    story.check(step)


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
    laptop = "anonymous_id", "laptop"
    assert story.customer("first", "email", "bob@example.com") == customer_id(*laptop)
    assert story.features("first", "ann")["gross_amt_spent_in_past"] == 30

    assert story.built["late"]["footfall_shared_ids"][laptop]["user_ids"] == 2
    assert laptop not in story.built["late"]["footfall_id_graph"]
    assert [story.features("late", u)["gross_amt_spent_in_past"] for u in ("ann", "bob")] == [0, 30]


def test_when_two_customers_merge_the_older_id_stays(story):
    assert story.customer("first", "user_id", "newer") != customer_id("user_id", "older")
    assert story.customer("late", "user_id", "newer") == customer_id("user_id", "older")


def test_a_cancellation_finds_an_order_that_arrives_after_it(story):
    row = story.features("last", "cancels")
    assert (row["total_transactions"], row["total_refund"]) == (1, 9)


def test_a_webhooks_browser_is_a_customer_once_it_is_seen_itself(story):
    known = [("anonymous_id", "real") in story.built[s]["footfall_id_graph"] for s in STEPS[:3]]
    assert known == [False, False, True]


def test_random_ids_make_no_customer(story):
    assert not [id_ for id_ in story.built["last"]["footfall_id_graph"] if "nobody " in id_[1]]
    assert [row["customer_id"] for row in story.orders if row["order_number"] == "180"] == [None]


def test_a_run_leaves_the_customers_that_did_not_change(story):
    unchanged = {story.customer("first", "user_id", case.name) for case in cases.CUSTOMERS}
    for table, rewritten in story.rewritten("first", "last").items():
        assert rewritten and not rewritten & unchanged, table


def test_hours_later_windows_have_moved_and_rows_have_come_due(story):
    steps = "past, with other limits", "hours later"
    before, after = (story.features(step, "hourly") for step in steps)
    assert [row["net_amt_spent_in_past_1_days"] for row in (before, after)] == [1, 20]
    rewritten = story.rewritten(*steps)["footfall_customer_features"]
    assert customer_id("user_id", "nothing to count") not in rewritten


def test_links_say_where_and_when_and_each_is_there_once(story):
    links = [tuple(link.values()) for link in story.links]
    assert ("user_id", "ann", "anonymous_id", "laptop", "identifies", moment(-8 * DAY)) in links
    assert ("domain_userid", "at-home", "user_id", "web", "web", moment(-DAY)) in links
    assert len({link[:4] for link in links}) == len(links)


def test_orders_with_no_usable_id_are_kept(story):
    unowned = {row["order_number"] for row in story.orders if row["customer_id"] is None}
    assert unowned >= {"44", "45", "46"}


def test_a_past_time_gives_a_build_over_the_rows_up_to_then(story):
    past = "past, with other limits"
    assert story.features(past, "orders")["total_transactions"] == 3
    assert ("user_id", "bob") not in story.built[past]["footfall_id_graph"]


def test_back_at_now_the_windows_have_moved_with_no_new_rows(story):
    row = story.features("now", "orders")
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

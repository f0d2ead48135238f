"""The identity graph of a site and an app that have no shop."""

import pytest

from integration_tests.harness import only_on, view
from integration_tests.operations import DAY
from integration_tests.proof.stores import Store
from integration_tests.reference.customers.graph import customer_id
from integration_tests.shop_story import ShopStory

pytestmark = only_on("duckdb")

FIRST = [
    view("anonymous", "a", -9 * DAY, domain_userid="laptop"),
    view("ann's", "a", -8 * DAY, domain_userid="laptop", user_id="ann"),
    view("phone", "a", -7 * DAY, domain_userid="phone"),
    view("cookieless", "a", -6 * DAY, domain_userid=None, user_id="cy"),
    view("nobody's", "a", -6 * DAY, domain_userid=None),
    view("untouched", "a", -5 * DAY, domain_userid="untouched"),
]
LATER = [
    view("bob's", "a", -DAY, domain_userid="laptop", user_id="ann"),
    view("bob's", "b", -DAY + 5, domain_userid="laptop", user_id="bob"),
    view("bob's", "c", -DAY + 9, domain_userid="laptop", user_id="test@company.com"),
    view("cy's", "a", -DAY, domain_userid="phone", user_id="cy"),
]


@pytest.fixture(scope="module")
def story(new_project):
    story = ShopStory(new_project(vars={"footfall__enable_identity": True}))
    batches = Store("identity", people=60).batches(5, 1)
    for name, events, (_, more) in zip(["first", "later"], [FIRST, LATER], batches, strict=True):
        story.visit(events + more)
        story.step(name)
    story.tests = story.project.run("test", "--select", "footfall_id_links+")
    return story


@pytest.mark.parametrize("step", ["first", "later"])
def test_a_run_gives_the_reference_rows(story, step):
    story.check(step)


@pytest.mark.parametrize(
    ("session", "first", "later"),
    [
        ("anonymous", ("domain_userid", "laptop"), None),
        ("ann's", ("domain_userid", "laptop"), ("web_user_id", "ann")),
        ("bob's", None, ("web_user_id", "bob")),
        ("cookieless", ("web_user_id", "cy"), ("domain_userid", "phone")),
        ("nobody's", None, None),
    ],
)
def test_a_session_goes_by_its_latest_usable_login_or_else_its_user(story, session, first, later):
    for step, earliest in [("first", first), ("later", later)]:
        row = story.built[step]["footfall_session_customers"].get(session, {})
        assert row.get("customer_id") == (earliest and customer_id(*earliest))


def test_a_customer_id_from_before_a_merge_leads_to_todays(story):
    issued = story.customer("first", "web_user_id", "cy")
    graph = story.built["later"]["footfall_id_graph"].values()
    today = [row["customer_id"] for row in graph if row["id_hash"] == issued]
    assert today == [customer_id("domain_userid", "phone")] != [issued]


def test_a_customer_who_did_not_change_is_not_rewritten(story):
    for table, rewritten in story.rewritten("first", "later").items():
        assert customer_id("domain_userid", "untouched") not in rewritten, table


def test_the_data_tests_pass(story):
    assert story.tests.success, story.tests.log
    assert story.tests.statuses["footfall_linked_ids_have_one_customer"] == "pass"


def test_nothing_of_the_shop_is_built(story):
    relations = story.project.warehouse.relations()
    assert not [name for name in relations if name.startswith(("footfall_shop", "footfall_cust"))]

"""The manual's three marketing questions, with its settings and its queries."""

import re

import pytest
import yaml

from integration_tests.harness import event, only_on, view
from integration_tests.harness.paths import REPO
from integration_tests.operations import DAY

pytestmark = only_on("duckdb")

MANUAL = (REPO / "docs/marketing.md").read_text()
REVENUE, CAMPAIGNS, FUNNEL = re.findall(r"(?s)```sql\n(.*?)```", MANUAL)
# The Wednesday of the week after day 0.
TODAY = "date '2024-03-13'"

SOCIAL = {"mkt_source": "instagram", "mkt_medium": "paid_social", "mkt_campaign": "stories"}
MAIL = {"mkt_source": "newsletter", "mkt_medium": "email", "mkt_campaign": "reminder"}
BRAND = {"mkt_source": "google", "mkt_medium": "cpc", "mkt_campaign": "brand"}
PAYMENT = {"refr_urlhost": "pay.example.com", "refr_medium": "unknown"}


def visit(session, day, came_from, *, login=None, spends=None, currency="USD", steps=()):
    at = day * DAY
    events = [view(session, session, at, user_id=login, **came_from)]
    events += [event(name, session, at + n) for n, name in enumerate(steps, start=1)]
    if spends:
        order = {"tr_orderid": session, "tr_total": spends, "tr_currency": currency}
        events.append(event("transaction", session, at + 60, user_id=login, **order))
    return events


@pytest.fixture(scope="module")
def answer(new_project):
    settings = {}
    for block in re.findall(r"(?s)```yaml\n(.*?)```", MANUAL):
        settings |= yaml.safe_load(block)["vars"]
    project = new_project(vars=settings)
    all_steps = ("sign_up_start", "sign_up_details", "sign_up")
    project.load(
        [
            # Each visit has a cookie of its own, so only the logins join them.
            *visit("ann-1", -5, SOCIAL, login="ann", steps=all_steps),
            *visit("ann-2", -1, BRAND, login="ann"),
            *visit("ann-3", 0, MAIL, login="ann", spends=90),
            *visit("bob-1", 1, SOCIAL, login="bob", steps=all_steps[:2]),
            *visit("bob-2", 2, BRAND, login="bob", spends=40),
            *visit("cy", 3, MAIL, spends=15, currency="EUR", steps=all_steps[::-1]),
            *visit("di", 4, PAYMENT, spends=5),
            *visit("leaves", 4, SOCIAL, steps=all_steps[:1]),
            *visit("week-before", -2, MAIL, spends=1000),
            *visit("this-week", 6, MAIL, spends=1000),
        ]
    )
    project.dbt()

    def ask(query):
        query = query.replace("footfall_", f"{project.warehouse.schema}.footfall_")
        rows = project.warehouse.rows(query.replace("current_date", TODAY))
        return [
            tuple(value if isinstance(value, str) else round(value, 4) for value in row.values())
            for row in rows
        ]

    return ask


def test_revenue_by_channel_last_week(answer):
    # Ann's 90 is shared by three visits, and Bob's 40 by two.
    assert sorted(answer(REVENUE)) == [
        ("Brand Search", "USD", 0.8333, 50),
        ("Direct", "USD", 1, 5),
        ("Email", "EUR", 1, 15),
        ("Email", "USD", 0.3333, 30),
        ("Paid Social", "USD", 0.8333, 50),
    ]


def test_campaigns_that_open_and_close(answer):
    assert sorted(answer(CAMPAIGNS)) == [("brand", 0, 1), ("reminder", 0, 1), ("stories", 2, 0)]


def test_the_funnel_counts_steps_taken_in_order(answer):
    assert answer(FUNNEL) == [("Paid Social", 3, 2, 1), ("Email", 1, 0, 0)]

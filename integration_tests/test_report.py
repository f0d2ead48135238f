"""The report, over the showcase's tables."""

from html.parser import HTMLParser

import pytest
from click.testing import CliRunner

from footfall.cli import main
from integration_tests.showcase import MARKUP, SECRETS

pytestmark = pytest.mark.xdist_group("showcase")

LATER_DAYS = ("--from", "2024-03-07", "--to", "2024-03-08")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.source = path.read_text()
        self.tags, self.links, self.texts = set(), [], []
        self.feed(self.source)
        self.text = " ".join(" ".join(self.texts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name.endswith(("src", "href"))]

    def handle_data(self, data):
        self.texts.append(data)


def call(project, path, *options):
    project.warehouse.release()
    if "--project-dir" not in options:
        options += ("--database", str(project.warehouse.path))
    arguments = ["report", *options, "--out", str(path)]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def report(project, path, *options):
    result = call(project, path, *options)
    assert result.exit_code == 0, result.output
    return Page(path)


def assert_shows(page, *figures):
    for figure in figures:
        assert figure in page.text


def test_it_shows_the_latest_days_as_text_offline_and_without_ids(shown, tmp_path):
    page = report(shown, tmp_path / "report.html")
    assert_shows(
        page,
        "Traffic, 2024-03-05 to 2024-03-07",
        "There are no sessions in the period before",
        "The data ends at 2024-03-07 21:00",
        "6 sessions 4 users 6 views 80.0% bounced",
        "16.7% of sessions are cookieless",
        f"{MARKUP} example.com/<b>sale 3",
        "search <i>Finder 1",
        "Sites and apps App Sessions Bounced Engaged site 5",
        "Computer 2 50.0%",
        "LCP Largest contentful paint 3,000 ms 50%",
        "CLS Cumulative layout shift 0.300 0%",
        "Net spend 19.99",
    )
    assert not page.tags & {"script", "b", "i", "img", "link", "iframe"}
    assert all(link.startswith("#") for link in page.links)
    assert not [secret for secret in SECRETS if secret in page.source]


def test_it_says_that_events_were_dropped_and_what_to_do(shown, tmp_path):
    assert_shows(
        report(shown, tmp_path / "report.html"),
        "1 of 11 events (9.1%) were dropped",
        "1 had no session id. If they come from visitors without cookies",
        "snowplow__session_identifiers",
    )


def test_it_compares_a_period_with_the_one_before(shown, tmp_path):
    page = report(shown, tmp_path / "report.html", *LATER_DAYS)
    assert_shows(
        page,
        "Changes are against 2024-03-05 to 2024-03-06.",
        "4 sessions +100% 4 users +300% 3 views same 100.0% bounced +50.0 points",
        "50.0% conversion rate (purchase) +50.0 points",
        "30.00 EUR revenue (purchase) 80.00 USD revenue (purchase)",
        "Direct 3 +200% 1 33.3% 30.00 EUR Email 1 1 100.0% 80.00 USD",
        "<b>spring 1 1 100.0% 80.00 USD",
        "revenue in USD Channel First touch Last touch Last non direct Linear Position based",
        "Organic Search 100% 0% 0% 50% 50% 44% 33%",
        "shopify_order 0 -100%",
    )
    for absent in ("cookieless", "dropped", "Top referers", "scroll depth", "out of date"):
        assert absent not in page.text


def test_another_conversion_can_be_chosen(shown, tmp_path):
    page = report(shown, tmp_path / "report.html", "--conversion", "shopify_order")
    assert_shows(page, "Organic Search 1 1 100.0% 19.99")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--from", "2024-03-07", "--to", "2024-03-06"], "--to 2024-03-06 is before --from"),
        (["--from", "0001-01-01"], "--from must be from 1970-01-01"),
        (["--to", "last week"], "does not match the format"),
        (["--conversion", "purchases"], "Choose one of purchase, shopify_order."),
    ],
)
def test_a_bad_option_writes_nothing(shown, tmp_path, options, message):
    assert message in call(shown, tmp_path / "report.html", *options).output
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("options", [("--from", "2025-01-01"), ("--to", "2020-01-01")])
def test_a_period_with_no_data_says_so(shown, tmp_path, options):
    page = report(shown, tmp_path / "report.html", *options)
    assert_shows(page, "There are no sessions in this period.", "The data ends at 2024-03-07")
    assert "Channels" not in page.text


def test_it_reads_any_warehouse_through_a_dbt_project(shown, tmp_path):
    project = ("--project-dir", str(shown.directory))
    through_dbt = report(shown, tmp_path / "dbt.html", *LATER_DAYS, *project)
    assert through_dbt.text == report(shown, tmp_path / "direct.html", *LATER_DAYS).text


def test_with_no_session_it_shows_why(shown, tmp_path):
    shown.warehouse.create_schema("unused")
    for name, rows in {
        "sessions": "limit 0",
        "event_audit": "where outcome = 'no_session_id'",
        "runs": "select * replace ('failed' as status, 'footfall_users' as models_behind)",
    }.items():
        shown.warehouse.execute(
            f"create table unused.footfall_{name} as from analytics.footfall_{name} {rows}"
        )
    ambiguous = call(shown, tmp_path / "a.html")
    page = report(shown, tmp_path / "report.html", "--schema", "unused")
    shown.warehouse.execute("drop schema unused cascade")
    assert "Choose one of analytics, unused with --schema" in ambiguous.output
    assert_shows(
        page,
        "There are no sessions yet.",
        "1 of 1 events (100.0%) were dropped",
        "UTC, failed. Behind: footfall_users.",
    )

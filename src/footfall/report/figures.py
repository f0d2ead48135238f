"""What the report shows. Every query aggregates, and none selects an id or a query string."""

from dataclasses import dataclass
from datetime import date, timedelta

from footfall.catalogue.page_views import PAGE_VIEWS
from footfall.catalogue.web import OUTCOMES
from footfall.report.readers import Reader, Rows

CHARTED_DAYS = 365
TOP = 10

_TOTALS = """
    select
        count(*) as all_sessions,
        count(distinct user_snowplow_domain_id) as all_users,
        sum(page_views) as all_views,
        sum(time_engaged_in_s) as seconds,
        count(*) - count(user_snowplow_domain_id) as cookieless
    from [sessions]
"""
_DAILY = """
    select
        session_date, count(*) as all_sessions, count(distinct user_snowplow_domain_id) as all_users
    from [sessions] group by session_date
"""
_TIERS = """
    select time_engaged_in_s_tier, vertical_percentage_scrolled_tier, count(*) as all_views
    from [page_views] group by 1, 2
"""
_PAGES = f"""
    select
        coalesce(page_url_host, '') || coalesce(page_url_path, '') as page_address,
        max(page_title) as title,
        count(*) as all_views,
        sum(time_engaged_in_s) as seconds
    from [page_views] group by 1 order by 3 desc, 1 limit {TOP}
"""
_REFERERS = f"""
    select
        referer_medium,
        coalesce(referer_source, referer_url_host, '') as referer,
        count(*) as all_sessions
    from [sessions] group by 1, 2 order by 3 desc, 1, 2 limit {TOP}
"""
_OUTCOMES = "select outcome, sum(events) as all_events from [event_audit] group by outcome"
_CUSTOMERS = """
    select
        case when total_transactions > 3 then 4 else total_transactions end as orders_each,
        count(*) as all_customers,
        sum(total_transactions) as all_orders,
        sum(net_amt_spent_in_past) as net_spend
    from [customer_features] group by 1
"""


@dataclass(frozen=True)
class WebFigures:
    sessions: int
    users: int
    page_views: int
    seconds: int
    cookieless_sessions: int
    # Each date's sessions and users.
    daily: dict[date, tuple[int, int]]
    engagement: dict[str, int]
    scrolling: dict[str, int]
    pages: Rows
    referers: Rows
    outcomes: dict[str, int]


@dataclass(frozen=True)
class CustomerFigures:
    by_orders: dict[str, int]
    orders: int
    net_spend: float


def web_figures(reader: Reader) -> WebFigures:
    sessions, users, views, seconds, cookieless = (int(n or 0) for n in reader.query(_TOTALS)[0])
    engagement = dict.fromkeys(PAGE_VIEWS["time_engaged_in_s_tier"].values, 0)
    scrolling = dict.fromkeys(PAGE_VIEWS["vertical_percentage_scrolled_tier"].values, 0)
    for engaged, scrolled, count in reader.query(_TIERS):
        engagement[engaged] += int(count)
        scrolling[scrolled or "unknown"] = scrolling.get(scrolled or "unknown", 0) + int(count)
    # The plain SQL export builds no audit.
    counted: dict[str, int] = dict(reader.query(_OUTCOMES)) if reader.has("event_audit") else {}
    return WebFigures(
        sessions,
        users,
        views,
        seconds,
        cookieless,
        _recent_days(reader.query(_DAILY)),
        engagement,
        scrolling,
        reader.query(_PAGES),
        reader.query(_REFERERS),
        {name: int(counted.get(name, 0)) for name in reversed(OUTCOMES)} if counted else {},
    )


def _recent_days(rows: Rows) -> dict[date, tuple[int, int]]:
    """Every date of the last year with data, so that one wild date cannot flatten the chart."""
    tomorrow = str(date.today() + timedelta(days=1))
    days = {
        date.fromisoformat(day[:10]): (int(sessions), int(users))
        for day, sessions, users in rows
        if "1970" <= day[:10] <= tomorrow
    }
    if not days:
        return {}
    last = max(days)
    span = max((last - day).days for day in days if (last - day).days < CHARTED_DAYS)
    charted = (last - timedelta(days=before) for before in range(span, -1, -1))
    return {day: days.get(day, (0, 0)) for day in charted}


def customer_figures(reader: Reader) -> CustomerFigures:
    labels = ("none", "1", "2", "3", "4 or more")
    rows = reader.query(_CUSTOMERS)
    return CustomerFigures(
        dict.fromkeys(labels, 0) | {labels[int(row[0])]: int(row[1]) for row in rows},
        sum(int(row[2]) for row in rows),
        sum(float(row[3]) for row in rows),
    )

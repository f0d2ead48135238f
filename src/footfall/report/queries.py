"""What the report asks. Every query aggregates, and none selects an id or a query string.

The SQL is what all the warehouses share.
"""

from datetime import datetime, timedelta

from footfall.catalogue.marketing import MODELS
from footfall.catalogue.vitals import WEB_VITALS
from footfall.report.period import EARLIEST, Period

TOP = 10
# The model by which channels and campaigns get their conversions, as in Google Analytics.
CREDITED_BY = "last_non_direct"
# Each vital's rating, and the column that it rates.
VITALS = {
    rating.name: measure
    for measure, rating in zip(WEB_VITALS.columns, WEB_VITALS.columns[1:], strict=False)
    if rating.values and not rating.name.startswith("fid")
}

CUSTOMERS = """
    select
        case when total_transactions > 3 then 4 else total_transactions end as orders_each,
        count(*) as all_customers,
        sum(total_transactions) as all_orders,
        sum(net_amt_spent_in_past) as net_spend
    from [customer_features] group by 1
"""
LAST_RUN = """
    select start_tstamp, status, models_behind from [runs] order by start_tstamp desc limit 1
"""
_VISITS = """
    count(*) as all_sessions,
    count(distinct user_snowplow_domain_id) as all_users,
    sum(page_views + screen_views) as all_views,
    count(case when page_views + screen_views > 0 then 1 end) as with_views,
    count(case when user_bounced then 1 end) as bounced,
    sum(time_engaged_in_s) as seconds,
    count(*) - count(user_snowplow_domain_id) as cookieless
"""


def extent(now: datetime) -> str:
    """Where the data begins and ends. A wild date, from a wrong clock, is neither."""
    tomorrow = now.date() + timedelta(days=1)
    return f"""
        select min(start_date) as first_date, max(start_date) as last_date,
            max(session_end) as last_time
        from [sessions]
        where {Period(EARLIEST, tomorrow).holds("start_date")}
            and {Period(EARLIEST, tomorrow).holds("cast(session_end as date)")}
    """


def of_period(period: Period) -> dict[str, str]:
    """Queries by name. Those that have `is_current` also cover the period before."""
    both = Period(period.before.first, period.last)

    def is_current(column: str) -> str:
        return f"case when {period.holds(column)} then 1 else 0 end as is_current"

    def visits_by(label: str) -> str:
        return f"""
            select {label} as label, {is_current("start_date")}, {_VISITS}
            from [sessions] where {both.holds("start_date")} group by 1, 2
        """

    credits = ", ".join(
        f"sum({model}_credit) as {model}, sum({model}_credit * conversion_value) as {model}_value"
        for model in MODELS
    )
    rated = " union all ".join(
        f"select '{rating}' as vital, {measure.name} as measure, {rating} as rating"
        " from [web_vitals] as vitals"
        " inner join [sessions] as visits on visits.session_id = vitals.session_id"
        f" where {period.holds('visits.start_date')} and {measure.name} is not null"
        for rating, measure in VITALS.items()
    )
    return {
        "totals": f"""
            select {is_current("start_date")}, {_VISITS}
            from [sessions] where {both.holds("start_date")} group by 1
        """,
        "daily": visits_by("start_date"),
        "channels": visits_by("channel"),
        "campaigns": visits_by("marketing_campaign"),
        "devices": visits_by("coalesce(device_type, case when screen_views > 0 then 'App' end)"),
        "apps": visits_by("app_id"),
        "tiers": f"""
            select time_engaged_in_s_tier, vertical_percentage_scrolled_tier, count(*) as all_views
            from [page_views] where {period.holds("start_date")} group by 1, 2
        """,
        "pages": f"""
            select
                coalesce(page_url_host, '') || coalesce(page_url_path, '') as page_address,
                max(page_title) as title,
                count(*) as all_views,
                sum(time_engaged_in_s) as seconds
            from [page_views] where {period.holds("start_date")}
            group by 1 order by 3 desc, 1 limit {TOP}
        """,
        "referers": f"""
            select
                referer_medium,
                coalesce(referer_source, referer_url_host) as referer,
                count(*) as all_sessions
            from [sessions]
            where {period.holds("start_date")}
                and coalesce(referer_source, referer_url_host) is not null
            group by 1, 2 order by 3 desc, 1, 2 limit {TOP}
        """,
        "outcomes": f"""
            select outcome, sum(events) as all_events
            from [event_audit] where {period.holds("collector_date")} group by 1
        """,
        "conversions": f"""
            select
                conversion_name, currency, {is_current("conversion_date")},
                count(*) as all_conversions, sum(conversion_value) as all_value
            from [conversions] where {both.holds("conversion_date")} group by 1, 2, 3
        """,
        "credits": f"""
            select conversion_name, currency, channel, marketing_campaign, {credits}
            from [attribution] where {period.holds("conversion_date")} group by 1, 2, 3, 4
        """,
        "markov": """
            select conversion_name, currency, channel,
                conversions as markov, conversion_value as markov_value
            from [channel_attribution] where model = 'markov'
        """,
        "vitals": f"""
            select
                vital,
                rating,
                count(*) as all_views,
                min(case when place >= 0.75 then measure end) as p75
            from (
                select rated.*, cume_dist() over (partition by vital order by measure) as place
                from ({rated}) as rated
            ) as placed
            group by 1, 2
        """,
    }

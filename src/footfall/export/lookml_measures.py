"""The measures of each Looker view."""

import re
from dataclasses import dataclass

from footfall.catalogue.marketing import DAILY_TRAFFIC, MODELS
from footfall.catalogue.metrics import KIND_OF_MONEY
from footfall.catalogue.schema import Type
from footfall.catalogue.vitals import WEB_VITALS


@dataclass(frozen=True)
class Measure:
    name: str
    type: str
    description: str
    sql: str = ""
    value_format_name: str = ""


def _count(things: str) -> Measure:
    return Measure("count", "count", f"The number of {things}.")


def _total(name: str, column: str, description: str) -> Measure:
    return Measure(name, "sum", description, f"${{{column}}}")


def _average(name: str, column: str, description: str) -> Measure:
    return Measure(name, "average", description, f"${{{column}}}", "decimal_1")


def _share(name: str, condition: str, description: str, among: str = "") -> Measure:
    otherwise = f"when {among} then 0.0" if among else "else 0.0"
    sql = f"case when {condition} then 1.0 {otherwise} end"
    return Measure(name, "average", description, sql, "percent_1")


def _rate(name: str, part: str, whole: str, description: str) -> Measure:
    sql = f"1.0 * ${{{part}}} / nullif(${{{whole}}}, 0)"
    return Measure(name, "number", description, sql, "percent_1")


def _revenue(prefix: str, sql: str, description: str, guard: str = "") -> tuple[Measure, ...]:
    """A sum of money, and the same as null wherever it would add up what does not belong."""
    guarded = f"case when ${{kinds_of_money}} <= 1{guard} then ${{{prefix}value}} end"
    return (
        Measure(f"{prefix}value", "sum", f"{description} In whatever currencies.", sql),
        Measure(
            f"{prefix}revenue",
            "number",
            f"{description} Null where it would add up different kinds of money.",
            guarded,
            "decimal_2",
        ),
    )


def _visits(has_view: str = "") -> tuple[Measure, ...]:
    return (
        _USERS,
        _share("bounce_rate", "${user_bounced}", "The share that bounced.", has_view),
        _share("engagement_rate", "${user_engaged}", "The share that engaged the user.", has_view),
        _share("cookieless_share", "${user_snowplow_domain_id} is null", "The share with no user."),
        *_ENGAGEMENT,
    )


_USERS = Measure("user_count", "count_distinct", "Distinct users.", "${user_snowplow_domain_id}")
_SESSIONS = Measure("session_count", "count_distinct", "Distinct sessions.", "${session_id}")
_KINDS_OF_MONEY = Measure(
    "kinds_of_money",
    "count_distinct",
    "How many currencies the values are in. The shop's orders count apart.",
    re.sub(r"\b(conversion_\w+|currency)\b", r"${\1}", KIND_OF_MONEY),
)
_ENGAGEMENT = (
    _total("total_time_engaged", "time_engaged_in_s", "Seconds engaged, in all."),
    _average("average_time_engaged", "time_engaged_in_s", "Seconds engaged, on average."),
)
_PAGE_VIEWS = (
    _total("total_page_views", "page_views", "Page views, in all."),
    _average("average_page_views", "page_views", "Page views, on average."),
)

MEASURES = {
    "footfall_page_views": (
        _count("page views"),
        _SESSIONS,
        *_visits(),
        _average("average_scroll_depth", "vertical_percentage_scrolled", "The mean depth, in %."),
        _average("average_load_time", "total_time_in_ms", "Mean milliseconds to load."),
    ),
    "footfall_sessions": (
        _count("sessions"),
        *_visits("${page_views} + ${screen_views} > 0"),
        *_PAGE_VIEWS,
    ),
    "footfall_session_events": (
        _SESSIONS,
        _total("total_events", "events", "Events, in all."),
    ),
    "footfall_users": (
        _count("users"),
        _total("total_sessions", "sessions", "Sessions, in all."),
        _average("average_sessions", "sessions", "Sessions, on average."),
        *_PAGE_VIEWS,
        *_ENGAGEMENT,
    ),
    "footfall_user_mapping": (
        _count("cookies that logged in"),
        Measure("login_count", "count_distinct", "Distinct logins.", "${user_id}"),
    ),
    "footfall_event_audit": (_total("total_events", "events", "Source rows, in all."),),
    "footfall_screen_views": (_count("screen views"), _SESSIONS, _USERS, *_ENGAGEMENT),
    "footfall_consent_events": (_count("consent events"), _USERS),
    "footfall_user_consent": (_count("users who have chosen"),),
    "footfall_web_vitals": (
        _count("page views with vitals"),
        *(
            _share(
                f"good_{rating.name.removesuffix('_rating')}_share",
                f"${{{rating.name}}} = 'good'",
                "The share that is good, of those that were measured.",
                f"${{{rating.name}}} is not null",
            )
            for rating in WEB_VITALS.columns
            if rating.values
        ),
    ),
    "footfall_daily_traffic": (
        *(
            _total(f"total_{column.name}", column.name, column.description)
            for column in DAILY_TRAFFIC.columns
            if column.type == Type.BIGINT
        ),
        *(
            _rate(
                f"{noun}_rate",
                f"total_{verb}_sessions",
                "total_sessions_with_views",
                f"The share of the sessions with a view that {verb}.",
            )
            for noun, verb in (("bounce", "bounced"), ("engagement", "engaged"))
        ),
    ),
    "footfall_conversions": (
        _count("conversions"),
        _SESSIONS,
        _KINDS_OF_MONEY,
        *_revenue("total_", "${conversion_value}", "Their value."),
    ),
    "footfall_attribution": (
        _count("touches"),
        _KINDS_OF_MONEY,
        *(
            measure
            for model, rule in MODELS.items()
            for measure in (
                _total(f"{model}_conversions", f"{model}_credit", f"Conversions credited. {rule}"),
                *_revenue(
                    f"{model}_",
                    f"${{{model}_credit}} * ${{conversion_value}}",
                    f"The value credited. {rule}",
                ),
            )
        ),
    ),
    "footfall_channel_attribution": (
        Measure("model_count", "count_distinct", "Each model credits the whole.", "${model}"),
        _total("total_conversions", "conversions", "The conversions credited. Group by model."),
        _KINDS_OF_MONEY,
        *_revenue(
            "total_",
            "${conversion_value}",
            "The value credited. Group by model.",
            " and ${model_count} = 1",
        ),
    ),
    "footfall_runs": (
        _count("runs"),
        _total("total_events", "events", "The events taken."),
        _share("caught_up_share", "${status} = 'caught_up'", "The share that left nothing to do."),
    ),
    "footfall_id_graph": (_count("ids"),),
    "footfall_session_customers": (
        Measure("customer_count", "count_distinct", "Distinct customers.", "${customer_id}"),
    ),
    "footfall_shop_orders": (
        _count("orders"),
        _total("total_order_value", "order_value", "Their value, in the shop's currency."),
        _total("total_net_value", "net_value", "That, less refunds and cancellations."),
        _average("average_order_value", "order_value", "An order's value, on average."),
    ),
    "footfall_customer_features": (
        _count("customers"),
        _total("total_orders", "total_transactions", "Orders, in all."),
        _total("total_gross_spend", "gross_amt_spent_in_past", "The value of all orders."),
        _total("total_net_spend", "net_amt_spent_in_past", "That, less refunds and cancellations."),
        _average("average_net_spend", "net_amt_spent_in_past", "Net spend, on average."),
    ),
}

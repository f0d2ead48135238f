"""The measures and metrics of dbt's semantic layer."""

from collections.abc import Mapping
from dataclasses import dataclass

from footfall.catalogue.marketing import ATTRIBUTION, CONVERSIONS_TABLE, MODELS
from footfall.catalogue.schema import Column, Table, Type
from footfall.catalogue.sessions import SESSIONS


@dataclass(frozen=True)
class Measure:
    """An aggregate of a table's rows, which is also a metric of the same name."""

    name: str
    description: str
    sql: str
    aggregate: str = "sum"


@dataclass(frozen=True)
class Formula:
    """A metric that is computed from the measures that its SQL names in braces."""

    name: str
    description: str
    sql: str


@dataclass(frozen=True)
class Subject:
    """A table as the semantic layer sees it. `dimensions` maps their names to its columns.

    Each row is one `entity`. `keys` has the SQL of that entity's key, if it needs one, and of
    those that the row belongs to.
    """

    table: Table
    entity: str
    keys: Mapping[str, str]
    dated_by: str
    dimensions: Mapping[str, str]
    measures: tuple[Measure, ...]
    formulas: tuple[Formula, ...]


def _count_if(condition: str) -> str:
    return f"case when {condition} then 1 else 0 end"


def _rate(name: str, description: str, part: str, whole: str) -> Formula:
    return Formula(name, description, f"1.0 * coalesce({{{part}}}, 0) / nullif({{{whole}}}, 0)")


_CONVERSION_KEY = "conversion_name || '/' || conversion_id"
# Values add up only within a currency, and a purchase and an order may be one sale.
KIND_OF_MONEY = (
    "case when conversion_value <> 0 then coalesce(currency, '')"
    " || case when conversion_name = 'shopify_order' then ' orders' else '' end end"
)

SUBJECTS = (
    Subject(
        SESSIONS,
        "session",
        {"session": "session_id"},
        "start_date",
        {
            "channel": "channel",
            "source": "traffic_source",
            "medium": "traffic_medium",
            "campaign": "marketing_campaign",
            "device": "device_type",
            "country": "geo_country",
            "app": "app_id",
        },
        (
            Measure("sessions", "The sessions that started.", "1"),
            Measure("users", "Their distinct users.", "user_snowplow_domain_id", "count_distinct"),
            Measure("views", "Their page views and screen views.", "page_views + screen_views"),
            Measure("page_views", "Their page views.", "page_views"),
            Measure("engaged_seconds", "Their engaged time.", "time_engaged_in_s"),
            Measure(
                "sessions_with_views",
                "The sessions with a view.",
                _count_if("page_views + screen_views > 0"),
            ),
            Measure("bounced_sessions", "The sessions that bounced.", _count_if("user_bounced")),
            Measure("engaged_sessions", "The engaged sessions.", _count_if("user_engaged")),
        ),
        tuple(
            _rate(
                f"{noun}_rate",
                f"The share of the sessions with a view that {verb}.",
                f"{verb}_sessions",
                "sessions_with_views",
            )
            for noun, verb in (("bounce", "bounced"), ("engagement", "engaged"))
        ),
    ),
    Subject(
        CONVERSIONS_TABLE,
        "conversion",
        {"conversion": _CONVERSION_KEY, "session": "session_id"},
        "conversion_date",
        {"name": "conversion_name", "currency": "currency"},
        (
            Measure("conversions", "The conversions, of every name.", "1"),
            Measure(
                "converting_sessions", "The sessions that have one.", "session_id", "count_distinct"
            ),
        ),
        (
            _rate(
                "conversion_rate",
                "The share of sessions that have a conversion.",
                "converting_sessions",
                "sessions",
            ),
        ),
    ),
    Subject(
        ATTRIBUTION,
        "touch",
        {"conversion": _CONVERSION_KEY, "session": "session_id"},
        "conversion_date",
        {},
        (
            Measure(
                "kinds_of_money",
                "How many currencies the values are in. The shop's orders count apart.",
                KIND_OF_MONEY,
                "count_distinct",
            ),
            *(
                Measure(f"{model}_{name}", f"{meaning} {rule}", f"{model}_credit{factor}")
                for model, rule in MODELS.items()
                for name, meaning, factor in (
                    ("conversions", "The conversions credited.", ""),
                    ("value", "The value credited, in whatever currencies.", " * conversion_value"),
                )
            ),
        ),
        tuple(
            Formula(
                f"{model}_revenue",
                f"The value credited. {rule} Null where it would add up different kinds of money.",
                f"case when {{kinds_of_money}} <= 1 then {{{model}_value}} end",
            )
            for model, rule in MODELS.items()
        ),
    ),
)

TIME_SPINE = Table(
    "footfall_time_spine",
    "One row for each day from 2010 to 2049, which dbt's semantic layer needs.",
    key=("date_day",),
    columns=(Column("date_day", Type.DATE, "The day."),),
)

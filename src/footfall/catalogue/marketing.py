"""The tables of conversions, attribution and daily traffic."""

from dataclasses import replace

from footfall.catalogue import visit
from footfall.catalogue.entities import CONVERSIONS
from footfall.catalogue.identity import CUSTOMER, ID_GRAPH, SESSION_CUSTOMERS
from footfall.catalogue.schema import (
    MODEL_TSTAMP,
    WEB,
    Column,
    Derivation,
    Grain,
    Holds,
    Kind,
    Storage,
    Table,
    Type,
)
from footfall.catalogue.sessions import SESSIONS
from footfall.catalogue.shop import SHOP_ORDERS
from footfall.catalogue.users import USER_TOTALS

MODELS = {
    "first_touch": "All to the first touch.",
    "last_touch": "All to the last touch.",
    "last_non_direct": "All to the last touch that is not `Direct`, or else to the last.",
    "linear": "The same to each touch.",
    "position_based": "0.4 to the first and to the last, and 0.2 to the rest; halves with two.",
    "time_decay": "Half as much for each `footfall__attribution_half_life_days` further back.",
}

_ENABLED_BY = (*WEB, CONVERSIONS)
_NAME = Column("conversion_name", Type.ID, f"Its name in `{CONVERSIONS}`.", required=True)
_CURRENCY = Column("currency", Type.ID, "In upper case. Never add amounts in different ones.")
_CONVERSION = (
    _NAME,
    Column(
        "conversion_id",
        Type.ID,
        "The transaction's or order's id, else the entry's `id`, else the `event_id`.",
        required=True,
        holds=(Holds.OTHER,),
    ),
    Column("conversion_tstamp", Type.TIMESTAMP, "When it happened, in UTC.", required=True),
    Column(
        "conversion_value", Type.DECIMAL, "Its value. An order's is net of refunds.", required=True
    ),
    _CURRENCY,
)
_DATE = Column("conversion_date", Type.DATE, "Its date on the reporting clock.", required=True)
_SESSION = replace(visit.SESSION_ID, description="Its session, if it has one.", required=False)
_USER_ID, _USER, _ = visit.VISITOR
_CONVERTER = (_SESSION, _USER, _USER_ID)

CONVERSION_EVENTS = Table(
    "footfall_conversion_events",
    "Each event that is a conversion, with those that repeat one.",
    key=("unit", "conversion_name", "event_key", "conversion_id"),
    storage=Storage(
        {Grain.SESSION: "unit", Grain.KEY: "conversion_id"},
        dated_by="conversion_tstamp",
        enabled_by=_ENABLED_BY,
        indexed=("event_key",),
        notes=("conversion_id", "event_key"),
        also_touched="sessionless_units",
    ),
    columns=(
        *_CONVERSION,
        *_CONVERTER,
        Column("unit", Type.ID, "The session or, with none, the hour.", holds=(Holds.SESSION,)),
        Column("event_key", Type.ID, "The event's id, or `~` and its time."),
        MODEL_TSTAMP,
    ),
)

CONVERSIONS_TABLE = Table(
    "footfall_conversions",
    f"One row for each conversion, from the earliest event with its id, or an order."
    f" It needs `{CONVERSIONS}`.",
    key=("conversion_name", "conversion_id"),
    storage=Storage(
        {Grain.KEY: "conversion_id"},
        "conversion_tstamp",
        Kind.DERIVED,
        ("session_id", "_login", "user_snowplow_domain_id"),
        enabled_by=_ENABLED_BY,
        notes=("conversion_id",),
        derivation=Derivation(
            "touched_conversions",
            (CONVERSION_EVENTS.name, SHOP_ORDERS.name),
            ("conversion_names", "footfall__web_user_id_type", "footfall__timezone"),
        ),
    ),
    columns=(
        *_CONVERSION,
        _DATE,
        *_CONVERTER,
        Column("_login", Type.ID, "The `user_id` as the graph spells it.", holds=(Holds.OTHER,)),
        replace(CUSTOMER, name="_customer_id", description="An order's customer."),
        MODEL_TSTAMP,
    ),
)

ATTRIBUTION = Table(
    "footfall_attribution",
    "One row for each conversion and touch: a session with a view that its customer started in the"
    " window before it, or its own. One with no touch has one row, which is `Unattributed`. Each"
    " model's shares add up to 1.",
    key=("conversion_name", "conversion_id", "touch_index"),
    storage=Storage(
        {Grain.KEY: "conversion_id"},
        "conversion_tstamp",
        Kind.DERIVED,
        ("session_id", "customer_id"),
        enabled_by=_ENABLED_BY,
        derivation=Derivation(
            "reattributed_conversions",
            tuple(
                table.name for table in (CONVERSIONS_TABLE, SESSIONS, SESSION_CUSTOMERS, ID_GRAPH)
            ),
            ("footfall__attribution_window_days", "footfall__attribution_half_life_days"),
        ),
    ),
    columns=(
        *_CONVERSION,
        _DATE,
        CUSTOMER,
        replace(_SESSION, description="The touch."),
        Column("touch_index", Type.BIGINT, "Its position from 1."),
        Column("touches", Type.BIGINT, "How many the conversion has."),
        replace(SESSIONS["channel"], description="The touch's channel, or `Unattributed`."),
        *(
            replace(SESSIONS[name], required=False)
            for name in ("traffic_source", "traffic_medium", "marketing_campaign")
        ),
        *(
            Column(f"{name}_credit", Type.FLOAT, share, required=True)
            for name, share in MODELS.items()
        ),
        replace(_SESSION, name="_converting_session_id", description="The conversion's session."),
        replace(_USER_ID, name="_user_id"),
        replace(_USER, name="_domain_userid"),
        MODEL_TSTAMP,
    ),
)

CHANNEL_ATTRIBUTION = Table(
    "footfall_channel_attribution",
    "What each model credits to each channel, over the `footfall__markov_days` that end with the"
    " newest session or conversion.",
    key=("conversion_name", "currency", "model", "channel"),
    storage=Storage(
        {Grain.KEY: "conversion_name"},
        kind=Kind.DERIVED,
        enabled_by=_ENABLED_BY,
        derivation=Derivation(
            "everything",
            (ATTRIBUTION.name, SESSIONS.name, SESSION_CUSTOMERS.name),
            ("footfall__markov_days",),
        ),
    ),
    columns=(
        _NAME,
        _CURRENCY,
        Column("model", Type.ID, "The attribution model.", values=(*MODELS, "markov")),
        ATTRIBUTION["channel"],
        Column("conversions", Type.FLOAT, "The conversions credited.", required=True),
        Column("conversion_value", Type.DECIMAL, "The value credited.", required=True),
        MODEL_TSTAMP,
    ),
)

_DIMENSIONS = (
    "start_date",
    "app_id",
    "channel",
    "traffic_source",
    "traffic_medium",
    "marketing_campaign",
    "device_type",
)
_MEASURES = {
    "sessions": "The sessions that started.",
    "sessions_with_views": "Those with a page view or a screen view.",
    "bounced_sessions": "Those that bounced.",
    "engaged_sessions": "Those that engaged the user.",
    "new_users": "Those that are their user's first.",
    "page_views": "Their page views.",
    "screen_views": "Their screen views.",
    "time_engaged_in_s": "Their engaged seconds.",
}

DAILY_TRAFFIC = Table(
    "footfall_daily_traffic",
    "Sessions by date, app, channel, source, medium, campaign and device."
    " Every measure can be summed.",
    key=_DIMENSIONS,
    storage=Storage(
        {Grain.DATE: "start_date"},
        "start_date",
        Kind.DERIVED,
        derivation=Derivation("touched_dates", (SESSIONS.name, USER_TOTALS.name)),
    ),
    columns=(
        *(SESSIONS[name] for name in _DIMENSIONS),
        *(Column(name, Type.BIGINT, meaning, required=True) for name, meaning in _MEASURES.items()),
        MODEL_TSTAMP,
    ),
)

MARKETING_TABLES = (DAILY_TRAFFIC, CONVERSIONS_TABLE, ATTRIBUTION, CHANNEL_ATTRIBUTION)

"""The web tables whose SQL is written by hand, and what they all read from an event."""

from dataclasses import replace

from footfall.atomic import ATOMIC_COLUMNS
from footfall.catalogue import technology, visit
from footfall.catalogue.apps import SCREEN_ACTIVITY, SCREEN_VIEWS
from footfall.catalogue.consent import CONSENT_EVENTS, USER_CONSENT
from footfall.catalogue.page_views import EVENT_TSTAMP, PAGE_VIEWS, PING_MEASURES
from footfall.catalogue.schema import (
    MODEL_TSTAMP,
    Column,
    Grain,
    Holds,
    Kind,
    Storage,
    Table,
    Type,
    from_event,
)
from footfall.catalogue.sessions import SESSIONS
from footfall.catalogue.users import USERS
from footfall.catalogue.vitals import WEB_VITALS

OUTCOMES = (
    "out_of_scope",
    "erased",
    "no_session_id",
    "sent_too_late",
    "session_too_long",
    "duplicate",
    "bot",
    "modelled",
)

SESSION_ID = replace(visit.SESSION_ID, required=False)
COLLECTOR_DATE = Column(
    "collector_date", Type.DATE, "The UTC date on which the rows were collected."
)

USER_MAPPING = Table(
    "footfall_user_mapping",
    "One row for each user identifier that a modelled event, of any type, had beside a `user_id`.",
    key=("domain_userid",),
    storage=Storage({Grain.USER: "domain_userid"}, dated_by="end_tstamp"),
    columns=(
        Column(
            "domain_userid",
            Type.ID,
            "The user identifier.",
            required=True,
            holds=(Holds.DOMAIN_USERID,),
        ),
        Column(
            "user_id",
            Type.ID,
            "Its latest `user_id`, by collector time.",
            required=True,
            holds=(Holds.WEB_USER_ID,),
        ),
        Column("end_tstamp", Type.TIMESTAMP, "When that event was collected, in UTC."),
        MODEL_TSTAMP,
    ),
)

SESSION_EVENTS = Table(
    "footfall_session_events",
    "One row for each event name of a session. A funnel is a query on it.",
    key=("session_id", "event_name"),
    storage=Storage({Grain.SESSION: "session_id"}, dated_by="first_tstamp"),
    columns=(
        visit.SESSION_ID,
        Column("event_name", Type.ID, "The events' `event_name`, or else their `event`."),
        Column("events", Type.BIGINT, "How many were modelled.", required=True),
        Column("first_tstamp", Type.TIMESTAMP, "The first one's time, in UTC."),
        Column("last_tstamp", Type.TIMESTAMP, "The last one's time, in UTC."),
        MODEL_TSTAMP,
    ),
)

EVENT_AUDIT = Table(
    "footfall_event_audit",
    "What became of every source row.",
    key=("collector_date", "outcome"),
    storage=Storage({Grain.DATE: "collector_date"}, dated_by="collector_date"),
    columns=(
        COLLECTOR_DATE,
        Column("outcome", Type.TEXT, "The first outcome that applies.", values=OUTCOMES),
        Column("events", Type.BIGINT, "The number of source rows.", required=True),
        MODEL_TSTAMP,
    ),
)

_ATOMIC_TYPES = {
    "timestamp": Type.TIMESTAMP,
    "integer": Type.INTEGER,
    "double": Type.FLOAT,
    "boolean": Type.BOOLEAN,
}

BASE_EVENTS = Table(
    "footfall_base_events_this_run",
    "Every modelled event, of any type, of the sessions that this run touches. It has all the"
    " columns of the events table, entity columns included, and `snowplow__fields`.",
    key=(),
    columns=(
        SESSION_ID,
        Column("page_view_id", Type.ID, "The event's page view or, with none, its web_page id."),
        PAGE_VIEWS["user_snowplow_domain_id"],
        EVENT_TSTAMP,
        *(
            Column(name, _ATOMIC_TYPES.get(type_, Type.TEXT), f"The event's `{name}`.")
            for name, type_ in {**ATOMIC_COLUMNS, "load_tstamp": "timestamp"}.items()
        ),
    ),
)

EVENTS_THIS_RUN = Table(
    "footfall_events_this_run",
    "Scratch: what footfall's own models need of the events of the sessions that this run touches."
    " Your models should read `footfall_base_events_this_run`.",
    key=(),
    storage=Storage(
        {Grain.SESSION: "session_id"},
        kind=Kind.SCRATCH,
        indexed=(
            "batch",
            "outcome",
            "event_name",
            "web_page_id",
            "user_identifier",
            "timing_source",
        ),
    ),
    columns=(
        SESSION_ID,
        Column("batch", Type.BIGINT, "The batch that last touched the session."),
        Column("event_key", Type.ID, "The event's id, or a number for an event that has none."),
        Column("collector_tstamp", Type.TIMESTAMP, "When the event was collected, in UTC."),
        EVENT_TSTAMP,
        Column("outcome", Type.TEXT, "The audit's, `sessionless` if kept so, or `moved` away."),
        Column("is_repeat", Type.BOOLEAN, "Whether it may be a copy of an earlier row."),
        Column("has_later_copy", Type.BOOLEAN, "Whether its `event_id` comes again later."),
        Column(
            "zone_name",
            Type.TEXT,
            "The `os_timezone` of a `page_view` event.",
            made_from=("os_timezone",),
        ),
        Column("timezone", Type.TEXT, "The zone that it stands for.", made_from=("os_timezone",)),
        Column("event_name", Type.ID, "The event's `event_name`, or else its `event`."),
        Column("web_page_id", Type.ID, "The web_page entity's id."),
        Column(
            "view_url",
            Type.TEXT,
            "The URL of a `page_view`, or of an event with no such id.",
            made_from=("page_url",),
        ),
        Column(
            "user_identifier",
            Type.ID,
            "The first user identifier that the event has.",
            holds=(Holds.DOMAIN_USERID,),
        ),
        Column(
            "user_id",
            Type.ID,
            "The event's `user_id`.",
            made_from=("user_id",),
            holds=(Holds.WEB_USER_ID,),
        ),
        *(from_event(name, name, f"The event's `{name}`.", Type.INTEGER) for name in PING_MEASURES),
        *SCREEN_ACTIVITY,
        Column(
            "timing_source",
            Type.INTEGER,
            "1 if the marks are from PerformanceTiming, 2 if from PerformanceNavigationTiming.",
        ),
        *(
            Column(name, Type.FLOAT, f"The timing mark `{key}`.")
            for name, (key, _) in technology.MARKS.items()
        ),
        MODEL_TSTAMP,
    ),
)

WEB_TABLES = (PAGE_VIEWS, SESSIONS, SESSION_EVENTS, USERS, USER_MAPPING, EVENT_AUDIT)
OPTIONAL_TABLES = (SCREEN_VIEWS, CONSENT_EVENTS, USER_CONSENT, WEB_VITALS)

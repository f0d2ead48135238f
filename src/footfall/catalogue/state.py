"""The columns of the tables in which the engine keeps its state."""

from footfall.catalogue.schema import MODEL_TSTAMP, Column, Table, Type
from footfall.catalogue.web import COLLECTOR_DATE, SESSION_ID

_COLLECTOR_HOUR = Column("collector_hour", Type.TIMESTAMP, "The UTC hour of collection.")
_SPAN = (
    Column("first_collector_tstamp", Type.TIMESTAMP, "When the first row was collected."),
    Column("last_collector_tstamp", Type.TIMESTAMP, "When the last row was collected."),
)
_CHECKSUM = Column("checksum", Type.BIGINT, "The sum of the rows' seconds within the hour.")

RUN_LOG = Table(
    "footfall_run_log",
    "The engine's progress and settings. The newest entry holds; a few hundred are kept.",
    key=("entry",),
    columns=(
        Column("entry", Type.BIGINT, "The entry's number."),
        MODEL_TSTAMP,
        Column("format_version", Type.INTEGER, "The format of the state and of its tables."),
        Column("note", Type.TEXT, "What happened."),
        Column("state", Type.TEXT, "Each model's progress, and the settings in force, as JSON."),
    ),
)

LEDGER = Table(
    "footfall_arrival_ledger",
    "The source's rows, counted by the hours in which they were collected and loaded.",
    key=(),
    columns=(
        _COLLECTOR_HOUR,
        Column("arrival_hour", Type.TIMESTAMP, "The UTC hour of loading, or else of collection."),
        Column("has_load_tstamp", Type.BOOLEAN, "Whether the rows have a load time."),
        COLLECTOR_DATE,
        Column("events", Type.BIGINT, "The number of rows at the last count."),
        *_SPAN,
        _CHECKSUM,
        Column("batch", Type.BIGINT, "The batch in which the rows last changed."),
        Column("reprocessed_in_batch", Type.BIGINT, "The last batch that reprocessed them, or 0."),
        MODEL_TSTAMP,
    ),
)

SESSION_HOURS = Table(
    "footfall_session_hours",
    "The rows that each session has had in each hour. Deleting raw events never lowers a count.",
    key=(),
    columns=(
        Column("session_id", Type.ID, "The session, or empty text for rows that are in none."),
        _COLLECTOR_HOUR,
        Column(
            "outcome",
            Type.TEXT,
            "The outcome that a row alone decides, or `eligible` if its session decides.",
        ),
        COLLECTOR_DATE,
        Column("events", Type.BIGINT, "The number of rows ever seen."),
        Column("events_present", Type.BIGINT, "How many the source had when one last arrived."),
        *_SPAN,
        _CHECKSUM,
        Column("batch", Type.BIGINT, "The batch in which a row last arrived."),
        MODEL_TSTAMP,
    ),
)

MANIFEST = Table(
    "footfall_sessions_lifecycle_manifest",
    "One row for each session id: which of its rows to read, and when they last changed.",
    key=("session_id",),
    columns=(
        SESSION_ID,
        *_SPAN,
        Column("events", Type.BIGINT, "The number of rows ever seen with this id."),
        Column(
            "readable_events",
            Type.BIGINT,
            "The number of rows that a run must find. With fewer, the session is frozen.",
        ),
        Column("readable_until", Type.TIMESTAMP, "When the last of those was collected."),
        Column("batch", Type.BIGINT, "The batch that last changed those."),
        Column("last_seen_batch", Type.BIGINT, "The batch that last brought any row."),
        MODEL_TSTAMP,
    ),
)

SESSION_USERS = Table(
    "footfall_session_users",
    "Each pair of a user identifier and a `user_id` that a session has, or once had.",
    key=(),
    columns=(
        SESSION_ID,
        Column("user_identifier", Type.ID, "The user identifier."),
        Column("user_id", Type.ID, "The `user_id` beside it, or empty text."),
        Column("is_current", Type.BOOLEAN, "Whether a modelled event still has the pair."),
        Column("is_owner", Type.BOOLEAN, "Whether the session's first identified event has it."),
        Column("first_seen_tstamp", Type.TIMESTAMP, "The time of the pair's first event."),
        Column("last_collector_tstamp", Type.TIMESTAMP, "When its last event was collected."),
        Column("last_event_tstamp", Type.TIMESTAMP, "That event's time."),
        Column("last_event_key", Type.ID, "That event's id."),
        MODEL_TSTAMP,
    ),
)

SESSION_OUTCOMES = Table(
    "footfall_session_outcomes",
    "What became of each session's rows. The audit adds these up.",
    key=(),
    columns=(
        SESSION_ID,
        COLLECTOR_DATE,
        Column("outcome", Type.TEXT, "`session_too_long`, `duplicate`, `bot` or `modelled`."),
        Column("events", Type.BIGINT, "The number of rows."),
        MODEL_TSTAMP,
    ),
)

STATE_TABLES = (RUN_LOG, LEDGER, SESSION_HOURS, MANIFEST, SESSION_USERS, SESSION_OUTCOMES)

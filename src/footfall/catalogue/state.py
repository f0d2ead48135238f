"""The columns of the tables in which the engine keeps its state."""

from footfall.catalogue.schema import MODEL_TSTAMP, Column, Grain, Holds, Kind, Storage, Table, Type
from footfall.catalogue.web import COLLECTOR_DATE, SESSION_ID

_COLLECTOR_HOUR = Column("collector_hour", Type.TIMESTAMP, "The UTC hour of collection.")
_SPAN = (
    Column("first_collector_tstamp", Type.TIMESTAMP, "When the first row was collected."),
    Column("last_collector_tstamp", Type.TIMESTAMP, "When the last row was collected."),
)
_CHECKSUM = Column("checksum", Type.BIGINT, "The sum of the rows' seconds within the hour.")

RUN_LOG = Table(
    "footfall_run_log",
    "The settings under which the tables were built. It gets an entry when they change.",
    key=("entry", "model_tstamp"),
    storage=Storage(kind=Kind.LOG, enabled_by=()),
    columns=(
        Column("entry", Type.BIGINT, "The entry's number. The newest holds."),
        MODEL_TSTAMP,
        Column("format_version", Type.INTEGER, "The format of the state and of its tables."),
        Column("note", Type.TEXT, "What happened."),
        Column("state", Type.TEXT, "The settings in force, and earlier ones, as JSON."),
    ),
)

RUNS = Table(
    "footfall_runs",
    "One row for each `dbt run` or `dbt build` of footfall's models that passed its first checks.",
    key=("run_id",),
    storage=Storage(kind=Kind.LOG, enabled_by=()),
    columns=(
        Column("run_id", Type.ID, "dbt's `invocation_id`."),
        Column("start_tstamp", Type.TIMESTAMP, "When it began, in UTC.", required=True),
        Column("end_tstamp", Type.TIMESTAMP, "When it ended. Null until then, or if killed."),
        Column(
            "status",
            Type.ID,
            "`running` until it ends. Then `failed` if one of footfall's or your tagged models did,"
            " else `behind` if any has work left, else `caught_up`.",
            values=("running", "failed", "behind", "caught_up"),
        ),
        Column("events", Type.BIGINT, "The events of the sessions that it took, earlier ones too."),
        Column("sessions", Type.BIGINT, "The sessions that it took."),
        Column(
            "newest_collector_tstamp",
            Type.TIMESTAMP,
            "When the newest source row that sessions have taken was collected, unless that is in"
            " the future.",
        ),
        Column("models_behind", Type.LONG_TEXT, "The models with work left, with commas between."),
        MODEL_TSTAMP,
    ),
)

PROGRESS = Table(
    "footfall_progress",
    "How far each model has come. Its newest entry holds; a thousand are kept, to place a table"
    " that is restored from a backup.",
    key=("model_id", "entry", "model_tstamp"),
    storage=Storage(kind=Kind.LOG, enabled_by=()),
    columns=(
        Column("model_id", Type.ID, "The model's `unique_id` in dbt."),
        Column("entry", Type.BIGINT, "The entry's number among the model's."),
        Column("since_batch", Type.BIGINT, "The last batch that it had taken before."),
        Column("batch", Type.BIGINT, "The last batch that it has taken."),
        Column(
            "awaits",
            Type.ID,
            "`rebuild` if it must be built anew; `discard` if that may also drop expired history.",
        ),
        Column(
            "newest_write",
            Type.BIGINT,
            "Its greatest `model_tstamp`, in microseconds. With a lesser one, it has lost rows.",
        ),
        Column(
            "details",
            Type.TEXT,
            "As JSON, what else its next step needs, such as the batches that a this-run model"
            " holds, when the source was last recounted, or the changes that it has taken.",
        ),
        MODEL_TSTAMP,
    ),
)

CHANGES = Table(
    "footfall_changes",
    "What each write changed, until the tables that are derived from it have taken that.",
    key=("model_id", "entry", "column_name", "noted_value", "model_tstamp"),
    storage=Storage(kind=Kind.LOG, enabled_by=()),
    columns=(
        PROGRESS["model_id"],
        Column("entry", Type.BIGINT, "The entry of progress that records the write."),
        Column("column_name", Type.ID, "A column of the table that was written."),
        Column("noted_value", Type.ID, "A value that it had or has on a changed row, as text."),
        MODEL_TSTAMP,
    ),
)

ERASURES = Table(
    "footfall_erasures",
    "A hash of each id, session, order and webhook that was erased. Rows that carry one stay out.",
    key=("id_hash", "erased_until", "model_tstamp"),
    storage=Storage(kind=Kind.LOG, enabled_by=()),
    columns=(
        Column("id_hash", Type.ID, "The MD5 of `type:value`.", holds=(Holds.OTHER,)),
        Column("erased_until", Type.TIMESTAMP, "Rows collected later are a new visitor's."),
        Column("is_pending", Type.BOOLEAN, "Whether stored rows may still have to be removed."),
        MODEL_TSTAMP,
    ),
)

LEDGER = Table(
    "footfall_arrival_ledger",
    "The source's rows, counted by the hours in which they were collected and loaded.",
    key=("collector_hour", "arrival_hour", "has_load_tstamp", "of_entities", "partition_date"),
    # It is small and read whole, which a file for each day would make dear.
    storage=Storage({Grain.HOUR: "collector_hour"}, None, Kind.STATE, ("batch",)),
    columns=(
        _COLLECTOR_HOUR,
        Column("arrival_hour", Type.TIMESTAMP, "The UTC hour of loading, or else of collection."),
        Column("has_load_tstamp", Type.BOOLEAN, "Whether the rows have a load time."),
        Column("of_entities", Type.BOOLEAN, "Whether they are rows of entities' own tables."),
        Column(
            "partition_date",
            Type.DATE,
            "On BigQuery, the UTC date of the rows' partition column, unless that is"
            " `load_tstamp`. Otherwise, and for a null, 1900-01-01.",
        ),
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
    "The rows that each session has had in each hour. Only deleting a copy lowers a count.",
    key=("session_id", "collector_hour", "outcome"),
    storage=Storage(
        {Grain.HOUR: "collector_hour", Grain.DATE: "collector_date"},
        "collector_date",
        Kind.STATE,
        ("batch",),
    ),
    columns=(
        Column(
            "session_id",
            Type.ID,
            "The session, or empty text for rows that are in none.",
            holds=(Holds.SESSION,),
        ),
        _COLLECTOR_HOUR,
        Column(
            "outcome",
            Type.TEXT,
            "The outcome that a row alone decides, or `eligible` if its session decides.",
        ),
        COLLECTOR_DATE,
        Column("events", Type.BIGINT, "The number of rows, expired ones included."),
        Column("distinct_events", Type.BIGINT, "The number of event ids among them."),
        *_SPAN,
        Column("events_present", Type.BIGINT, "How many of them the source had at the last count."),
        _CHECKSUM,
        Column("entity_rows", Type.BIGINT, "The number of rows that they had in entities' tables."),
        Column("last_load_tstamp", Type.TIMESTAMP, "When the last of them was loaded."),
        Column("batch", Type.BIGINT, "The batch in which they last changed."),
        MODEL_TSTAMP,
    ),
)

MANIFEST = Table(
    "footfall_sessions_lifecycle_manifest",
    "One row for each session id, and each consent event that has none: which of its rows to read,"
    " and when they last changed.",
    key=("session_id",),
    storage=Storage(
        {Grain.SESSION: "session_id"},
        "first_collector_tstamp",
        Kind.STATE,
        ("batch", "last_seen_batch"),
    ),
    columns=(
        SESSION_ID,
        *_SPAN,
        Column("events", Type.BIGINT, "The number of rows ever seen with this id."),
        Column("readable_events", Type.BIGINT, "Those in hours that are not past its limit."),
        Column("readable_until", Type.TIMESTAMP, "When the last of those was collected."),
        Column("batch", Type.BIGINT, "The batch that last changed those."),
        Column("last_seen_batch", Type.BIGINT, "The batch that last brought any row."),
        MODEL_TSTAMP,
    ),
)

SESSION_USERS = Table(
    "footfall_session_users",
    "Each pair of a user identifier and a `user_id` that a session has, or once had.",
    key=("session_id", "user_identifier", "user_id"),
    storage=Storage(
        {Grain.SESSION: "session_id", Grain.USER: "user_identifier"},
        "first_seen_tstamp",
        Kind.STATE,
        ("user_id", "first_seen_tstamp"),
        notes=("session_id", "user_identifier", "user_id"),
    ),
    columns=(
        SESSION_ID,
        Column(
            "user_identifier",
            Type.ID,
            "The user identifier, or empty text.",
            holds=(Holds.DOMAIN_USERID,),
        ),
        Column(
            "user_id",
            Type.ID,
            "The `user_id` beside it, or empty text.",
            holds=(Holds.WEB_USER_ID,),
        ),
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
    "What became of each session's rows, which the audit adds up; and what the session was last"
    " modelled from, which the source must still hold for it to be redone.",
    key=("session_id", "collector_date", "outcome"),
    storage=Storage(
        {Grain.SESSION: "session_id", Grain.DATE: "collector_date"},
        "collector_date",
        Kind.STATE,
        ("batch",),
    ),
    columns=(
        SESSION_ID,
        COLLECTOR_DATE,
        Column("outcome", Type.TEXT, "The audit's, `sessionless`, `moved` away or `imported`."),
        Column("events", Type.BIGINT, "The number of rows."),
        Column("distinct_events", Type.BIGINT, "How many events a later run must find again."),
        Column("events_in_views", Type.BIGINT, "How many of them must have a web_page entity."),
        *_SPAN,
        Column("starts_by", Type.TIMESTAMP, "The first row's time, were only last copies kept."),
        Column("ends_from", Type.TIMESTAMP, "The last row's time, were only first copies kept."),
        Column("is_frozen", Type.BOOLEAN, "Whether it lacked rows when it was last touched."),
        Column("batch", Type.BIGINT, "The batch in which it was last redone."),
        MODEL_TSTAMP,
    ),
)

STATE_TABLES = (
    RUN_LOG,
    RUNS,
    PROGRESS,
    CHANGES,
    ERASURES,
    LEDGER,
    SESSION_HOURS,
    MANIFEST,
    SESSION_USERS,
    SESSION_OUTCOMES,
)

"""The columns of footfall_users."""

from dataclasses import replace

from footfall.catalogue import visit
from footfall.catalogue.schema import (
    MODEL_TSTAMP,
    Column,
    Grain,
    Holds,
    Storage,
    Table,
    Type,
    taken_from,
    total,
)
from footfall.catalogue.sessions import FIRST_PAGE, LAST_PAGE, SESSION_BUCKETS, SESSIONS

_FIRST = "Of the first session."
_LAST = "Of the last session."
_custom_id, _domain_id, _crossdomain_id = taken_from("first_session", visit.VISITOR)
_USER = replace(_domain_id, description="The user identifier.", sql="", required=True)

_TOTALS = (
    total("page_views", "The number of page views.", "sum(page_views)"),
    total("screen_views", "The number of screen views.", "sum(screen_views)"),
    total("sessions", "The number of sessions.", "count(*)"),
    total(
        "_page_sessions", "Those with a page view.", "count(case when page_views > 0 then 1 end)"
    ),
    total("time_engaged_in_s", "Seconds engaged, over all sessions.", "sum(time_engaged_in_s)"),
)


def _of_session(end: str, name: str, column: str, description: str) -> Column:
    sql = f"max(case when from_{end} = 1 then {column} end)"
    return replace(SESSIONS[column], name=name, description=description, sql=sql, required=False)


USER_TOTALS = Table(
    "footfall_user_totals",
    "The few columns of users that depend on all their sessions. With it, a run reads the many"
    " others only from a session that has just become a user's first or last.",
    key=("user_snowplow_domain_id",),
    storage=Storage(
        {Grain.USER: "user_snowplow_domain_id", Grain.DATE: "start_date"},
        notes=("start_date",),
        watched=("first_session_id",),
    ),
    columns=(
        _USER,
        _of_session("first", "first_session_id", "session_id", "The first session."),
        _of_session("last", "last_session_id", "session_id", "The last session."),
        _of_session("first", "start_tstamp", "start_tstamp", "The first session's start, in UTC."),
        _of_session("first", "start_date", "start_date", "Its date on the reporting clock."),
        _of_session("last", "last_start_tstamp", "start_tstamp", "The last one's start, in UTC."),
        _of_session(
            "first", "stitched_user_id", "stitched_user_id", "The first one's stitched id."
        ),
        *(replace(column, stage=0) for column in _TOTALS),
        MODEL_TSTAMP,
    ),
)

USERS = Table(
    "footfall_users",
    "One row for each user who has a session. The first session has the earliest start and the last"
    " the latest end, among those with a view if any has one; a tie goes to the greatest"
    " `session_id`. The ids, the referer, the campaign and the app are those of the first session.",
    key=("user_snowplow_domain_id",),
    storage=Storage({Grain.USER: "user_snowplow_domain_id"}, dated_by="end_tstamp"),
    columns=(
        _custom_id,
        *taken_from("totals", [_USER]),
        _crossdomain_id,
        *taken_from("totals", [SESSIONS["stitched_user_id"]]),
        Column(
            "_first_session_id",
            Type.ID,
            "The first session.",
            "totals.first_session_id",
            holds=(Holds.SESSION,),
        ),
        *taken_from("totals", [USER_TOTALS["start_tstamp"]]),
        Column(
            "end_tstamp",
            Type.TIMESTAMP,
            "The last session's end, in UTC.",
            "last_session.end_tstamp",
        ),
        *taken_from(
            "first_session",
            [SESSIONS["session_start"], SESSIONS["session_start_local"]],
            ("", "first_"),
            _FIRST,
        ),
        *taken_from("last_session", [SESSIONS["session_end"]], ("", "last_"), _LAST),
        *taken_from("first_session", SESSION_BUCKETS, ("", "first_")),
        *taken_from("totals", _TOTALS),
        *taken_from("first_session", FIRST_PAGE),
        *taken_from("last_session", LAST_PAGE),
        *taken_from(
            "first_session",
            (*visit.TRAFFIC, *visit.REFERER, *visit.MARKETING, visit.APP_ID, *visit.ENTRY),
        ),
        MODEL_TSTAMP,
    ),
)

# Each column of sessions that users take from their first, and its name there.
FROM_FIRST_SESSION = {
    column.sql.removeprefix("first_session."): column.name
    for column in USERS.columns
    if column.sql.startswith("first_session.")
}

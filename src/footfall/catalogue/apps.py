"""The columns of footfall_screen_views."""

from footfall.catalogue import visit
from footfall.catalogue.entities import MOBILE
from footfall.catalogue.page_views import EVENT_ID
from footfall.catalogue.schema import (
    MODEL_TSTAMP,
    WEB,
    Column,
    EventField,
    Grain,
    Storage,
    Table,
    Type,
    from_entity,
    macro,
)

# Read from every event, since any may end a screen view.
SCREEN_ACTIVITY = (
    from_entity("screen_id", "screen", "id", "The screen entity's id."),
    from_entity(
        "foreground_sec", "screen_summary", "foreground_sec", "Its seconds so far.", Type.FLOAT
    ),
)


def _in_either_schema(key: str) -> tuple[EventField, ...]:
    return tuple(
        EventField(f"{entity}_sent_{key}", Type.TEXT, entity, key)
        for entity in ("screen_view", "old_screen_view")
    )


_ID, _NAME = _in_either_schema("id"), _in_either_schema("name")
_IN_ORDER = "over (partition by session_id order by event_tstamp{0}, event_key{0})"

SCREEN_VIEWS = Table(
    "footfall_screen_views",
    "One row for each screen view of a session, from its earliest `screen_view` event. It needs"
    f" `{MOBILE}`.",
    key=("session_id", "screen_view_id"),
    storage=Storage(
        {Grain.SESSION: "session_id"}, dated_by="start_tstamp", enabled_by=(*WEB, MOBILE)
    ),
    columns=(
        visit.SESSION_ID,
        Column(
            "screen_view_id",
            Type.ID,
            "The view's id or, with none, the `event_id`.",
            f"coalesce({', '.join(macro('clean_id', id.name) for id in _ID)},"
            f" {macro('id_or_time')})",
            stage=1,
            reads=_ID,
            required=True,
        ),
        EVENT_ID,
        Column(
            "screen_name",
            Type.TEXT,
            "The screen's name.",
            f"coalesce({', '.join(name.name for name in _NAME)})",
            reads=_NAME,
        ),
        from_entity("screen_type", "screen_view", "type", "The kind of screen."),
        from_entity("previous_screen_name", "screen_view", "previousName", "The screen before."),
        Column(
            "screen_view_in_session_index",
            Type.BIGINT,
            "Position from 1 in the session.",
            f"row_number() {_IN_ORDER.format('')}",
        ),
        Column(
            "_is_last",
            Type.BOOLEAN,
            "Whether it is the session's last.",
            f"row_number() {_IN_ORDER.format(' desc')} = 1",
        ),
        Column(
            "start_tstamp",
            Type.TIMESTAMP,
            "The view event's time, in UTC.",
            "event_tstamp",
            required=True,
        ),
        Column(
            "end_tstamp",
            Type.TIMESTAMP,
            "The time of the last event on the screen, in UTC, and never before the start.",
            macro("greater_of", "event_tstamp", "last_event_tstamp"),
        ),
        Column(
            "time_engaged_in_s",
            Type.BIGINT,
            "Seconds in the foreground, rounded. Null if no event has a screen summary.",
            macro("cast_to", "floor(foreground_sec + 0.5)", "bigint"),
        ),
        visit.APP_ID,
        from_entity("app_version", "application", "version", "The app's version."),
        from_entity("app_build", "application", "build", "The app's build."),
        from_entity("os_name", "mobile_context", "osType", "The operating system."),
        from_entity("os_version", "mobile_context", "osVersion", "Its version."),
        from_entity(
            "device_manufacturer", "mobile_context", "deviceManufacturer", "The device's maker."
        ),
        from_entity("device", "mobile_context", "deviceModel", "The device's model."),
        *visit.VISITOR,
        *visit.GEO,
        MODEL_TSTAMP,
    ),
)

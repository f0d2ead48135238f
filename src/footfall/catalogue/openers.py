"""What a session takes from the event that opens it, where that is not a page view."""

from dataclasses import replace

from footfall.catalogue import technology, visit
from footfall.catalogue.page_views import PAGE_VIEWS, TIME_BUCKETS, TIMEZONE
from footfall.catalogue.schema import (
    MODEL_TSTAMP,
    Column,
    EventField,
    Grain,
    Storage,
    Table,
    Type,
    macro,
)

# The columns that a first page view and any other opener both have.
OPENER_COLUMNS = (
    *visit.VISITOR,
    visit.SESSION_ID,
    visit.SESSION_INDEX,
    *(PAGE_VIEWS[name] for name in ("start_tstamp", "start_date")),
    *(PAGE_VIEWS[name] for name in ("page_view_start", "page_view_start_local")),
    *TIME_BUCKETS,
    *visit.REFERER,
    *visit.MARKETING,
    *visit.LOCATION,
    *technology.TECHNOLOGY,
    visit.APP_ID,
    visit.PLATFORM,
    TIMEZONE,
)

_FROM_APPS = (
    EventField("app_os_name", Type.TEXT, "mobile_context", "osType"),
    EventField("app_os_version", Type.TEXT, "mobile_context", "osVersion"),
    EventField("app_device", Type.TEXT, "mobile_context", "deviceModel"),
    EventField("app_session_index", Type.INTEGER, "client_session", "sessionIndex"),
)
_OS_PARTS = ("os_major_text", "os_minor_text", "os_build_text")
_OS_NAME = f"coalesce(app_os_name, {PAGE_VIEWS['os_name'].sql})"


def _for_apps(column: Column) -> Column:
    """An app knows its device better than its user agent shows."""
    if column.name in _OS_PARTS:
        part = macro("split_part", "app_os_version", ".", _OS_PARTS.index(column.name) + 1)
        return replace(
            column, sql=f"case when app_os_name is null then {column.sql} else {part} end"
        )
    sql = {
        "os": macro("name_and_version", _OS_NAME, *_OS_PARTS),
        "os_name": _OS_NAME,
        "device": f"coalesce(app_device, {column.sql})",
        "session_index": f"coalesce({column.sql}, app_session_index)",
    }
    return replace(column, sql=sql.get(column.name, column.sql))


SESSION_OPENERS = Table(
    "footfall_session_openers",
    "One row for each session that does not open with a page view: its first screen view or, with"
    " no view, its first event. Sessions are built from these and from page views.",
    key=("session_id",),
    storage=Storage({Grain.SESSION: "session_id"}, dated_by="start_tstamp"),
    working=(
        Column("timezone", Type.TEXT, "", macro("known_timezone", "os_timezone"), 1, _FROM_APPS),
        *map(_for_apps, technology.VERSION_PARTS),
        *technology.ENTITY_FIELDS,
        PAGE_VIEWS["refr_medium"],
        PAGE_VIEWS["br_renderengine"],
    ),
    columns=(*map(_for_apps, OPENER_COLUMNS), *visit.ENTRY, MODEL_TSTAMP),
)

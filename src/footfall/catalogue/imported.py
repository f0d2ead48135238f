"""What the import from snowplow_web stores, and how its rows become page views."""

from dataclasses import replace

from footfall.catalogue import technology
from footfall.catalogue.page_views import PAGE_VIEWS, TIMEZONE
from footfall.catalogue.schema import (
    MODEL_TSTAMP,
    Column,
    EventField,
    Grain,
    Kind,
    Storage,
    Table,
    Type,
    macro,
)
from footfall.catalogue.sessions import SESSIONS

IMPORTED_SESSIONS = Table(
    "footfall_imported_sessions",
    "What snowplow_web knew of each imported session beyond its page views. The import adds the"
    " `cv_*` counts, totals and times that it finds.",
    key=("session_id",),
    storage=Storage({Grain.SESSION: "session_id"}, "start_tstamp", Kind.LOG),
    columns=(
        SESSIONS["session_id"],
        Column("start_tstamp", Type.TIMESTAMP, "Its start there, in UTC."),
        Column("end_tstamp", Type.TIMESTAMP, "Its end there, in UTC."),
        Column("total_events", Type.BIGINT, "Its events. snowplow_web 0.8 did not count them."),
        Column("event_counts", Type.LONG_TEXT, "Those by name, as JSON."),
        MODEL_TSTAMP,
    ),
)

# Results that snowplow_web stored in place of the pings and entities that gave them.
_STORED = {
    "engaged_time_in_s": Type.BIGINT,
    "horizontal_pixels_scrolled": Type.INTEGER,
    "vertical_pixels_scrolled": Type.INTEGER,
    "horizontal_percentage_scrolled": Type.INTEGER,
    "vertical_percentage_scrolled": Type.INTEGER,
    "spider_or_robot": Type.BOOLEAN,
    "screen_resolution": Type.TEXT,
}
_SQL = {
    "time_engaged_in_s": "greatest(coalesce(engaged_time_in_s, 0), 0)",
    "page_width": "doc_width",
    "page_height": "doc_height",
    "browser_window_width": "br_viewwidth",
    "browser_window_height": "br_viewheight",
    "spider_or_robot": "",
    "_screen_resolution": "screen_resolution",
    "event_id": "",
    **{column.name: macro("cast_to", "null", "float") for column in technology.TIMINGS},
}
for _axis in ("horizontal", "vertical"):
    _pixels, _share = f"{_axis}_pixels_scrolled", f"{_axis}_percentage_scrolled"
    _SQL[_pixels] = f"greatest(coalesce({_pixels}, 0), 0)"
    _SQL[_share] = f"case when {_share} > 100 then 100 when {_share} >= 0 then {_share} end"


def _from_old_row(column: Column) -> Column:
    if column.name not in _SQL:
        return column
    # A stage cannot add a column that the old row has already.
    return replace(
        column, sql=_SQL[column.name], stage=0 if column.name in _STORED else column.stage
    )


IMPORTED_VIEWS = replace(
    PAGE_VIEWS,
    working=(
        *PAGE_VIEWS.working,
        replace(TIMEZONE, name="timezone", sql=macro("known_timezone", "os_timezone"), stage=1),
    ),
    columns=tuple(map(_from_old_row, PAGE_VIEWS.columns)),
)

# snowplow_web names its other columns as events and entities do.
_OLD_FIELDS = (*PAGE_VIEWS.reads, *(EventField(*field) for field in _STORED.items()))
OLD_COLUMNS = {
    field.name: field.type.value
    for field in _OLD_FIELDS
    if field not in PAGE_VIEWS["_screen_resolution"].reads
}

"""The columns of footfall_page_views."""

from footfall.catalogue import technology, visit
from footfall.catalogue.schema import (
    MODEL_TSTAMP,
    Column,
    EventField,
    Grain,
    Storage,
    Table,
    Type,
    from_event,
    macro,
    tiers,
)

# Read from pings as well as from views. A view takes the greatest of each.
PING_MEASURES = (
    "doc_width",
    "doc_height",
    "br_viewwidth",
    "br_viewheight",
    "pp_xoffset_max",
    "pp_yoffset_max",
)


def clock(name: str, tstamp: str, what: str, zone: str = "", stage: int = 0) -> Column:
    """A UTC time on the reporting clock or, given a `zone`, on the user's."""
    if zone:
        description = f"{what} on the user's clock. Null if `os_timezone` is unknown."
        sql = macro("local_clock", tstamp, zone)
        return Column(name, Type.CLOCK, description, sql, stage, made_from=("os_timezone",))
    description = f"{what} on the reporting clock."
    return Column(name, Type.CLOCK, description, macro("reporting_clock", tstamp), stage)


def _scrolling(axis: str, size: str, offset: str) -> tuple[Column, ...]:
    page, window = f"page_{size}", f"browser_window_{size}"
    pixels = f"{axis}_pixels_scrolled"
    return (
        *(
            Column(
                name,
                Type.INTEGER,
                f"The {what}'s greatest {size} in pixels, over the view and its pings.",
                macro("greater_of", source, f"ping_{source}"),
                stage=1,
            )
            for name, what, source in (
                (page, "page", f"doc_{size}"),
                (window, "window", f"br_view{size}"),
            )
        ),
        Column(
            pixels,
            Type.INTEGER,
            f"The greatest {axis} offset of any ping, kept within 0 and the page's {size}.",
            macro("pixels_scrolled", f"ping_{offset}", page),
            stage=2,
            required=True,
        ),
        Column(
            f"{axis}_percentage_scrolled",
            Type.INTEGER,
            f"How much of the page's {size} came into view, from 0 to 100."
            " Null without a positive page size and a window size.",
            macro("percentage_scrolled", pixels, window, page),
            stage=3,
        ),
    )


def _as_sent(name: str, type_: Type = Type.TEXT) -> Column:
    return from_event(name, name, f"The view event's own `{name}`.", type_)


EVENT_ID = Column("event_id", Type.ID, "The event's id.", macro("id_of", "event_key"))
EVENT_TSTAMP = Column(
    "event_tstamp",
    Type.TIMESTAMP,
    "The event's time in UTC: `derived_tstamp`, or `collector_tstamp` where that is null or more"
    " than 365 days away.",
)
TIME_BUCKETS = visit.time_buckets("page_view_")
TIMEZONE = Column(
    "_timezone",
    Type.TEXT,
    "The zone that `os_timezone` stands for.",
    "timezone",
    made_from=("os_timezone",),
)

_SCREEN = tuple(EventField(f"dvce_screen{size}", Type.INTEGER) for size in ("width", "height"))
_SCREEN_RESOLUTION = Column(
    "_screen_resolution",
    Type.TEXT,
    "The screen's size, as `1920x1080`.",
    " || 'x' || ".join(macro("cast_to", size.name, "text") for size in _SCREEN),
    reads=_SCREEN,
)

PAGE_VIEWS = Table(
    "footfall_page_views",
    "One row for each page view of a session, from the event that opened it and its pings.",
    key=("session_id", "page_view_id"),
    storage=Storage(
        {Grain.SESSION: "session_id", Grain.USER: "user_snowplow_domain_id"},
        dated_by="start_tstamp",
        corrections={"page_view_index": "renumbered_views"},
    ),
    working=technology.VERSION_PARTS,
    columns=(
        *visit.VISITOR,
        visit.SESSION_ID,
        visit.SESSION_INDEX,
        Column(
            "page_view_id",
            Type.ID,
            "The web_page entity's id. With none, or if an earlier view has it, the `event_id`.",
            required=True,
        ),
        Column(
            "page_view_index",
            Type.BIGINT,
            "Position from 1 in the user's whole history, or in the session if it has no user.",
            required=True,
        ),
        Column("page_view_in_session_index", Type.BIGINT, "Position from 1 in the session."),
        Column(
            "start_tstamp",
            Type.TIMESTAMP,
            "The view event's time, in UTC.",
            "event_tstamp",
            stage=1,
            required=True,
        ),
        Column(
            "end_tstamp",
            Type.TIMESTAMP,
            "The last ping's time in UTC, and never before the start.",
            macro("greater_of", "event_tstamp", "last_ping_tstamp"),
            stage=1,
        ),
        clock("page_view_start", "start_tstamp", "The start", stage=2),
        Column(
            "start_date",
            Type.DATE,
            "The start's date on the reporting clock.",
            "cast(page_view_start as date)",
        ),
        clock("page_view_end", "end_tstamp", "The end"),
        clock("page_view_start_local", "start_tstamp", "The start", "timezone", stage=2),
        clock("page_view_end_local", "end_tstamp", "The end", "timezone"),
        *TIME_BUCKETS,
        Column(
            "time_engaged_in_s",
            Type.BIGINT,
            "0 with no pings; else the minimum visit length for the first heartbeat that has a"
            " ping, and a heartbeat for each further one.",
            macro("engaged_seconds", "heartbeats"),
            stage=1,
            required=True,
        ),
        tiers(
            "time_engaged_in_s_tier",
            "The band of `time_engaged_in_s`.",
            "time_engaged_in_s",
            "s",
            *(10, 30, 60),
            top="or more",
        ),
        *_scrolling("horizontal", "width", "pp_xoffset_max"),
        *_scrolling("vertical", "height", "pp_yoffset_max"),
        tiers(
            "vertical_percentage_scrolled_tier",
            "The band of `vertical_percentage_scrolled`.",
            "vertical_percentage_scrolled",
            "%",
            *(25, 50, 75),
            top="to 100%",
        ),
        Column("user_bounced", Type.BOOLEAN, "No time was engaged.", "time_engaged_in_s = 0"),
        Column(
            "user_engaged",
            Type.BOOLEAN,
            "At least 30 seconds were engaged, and at least 25% was scrolled.",
            "time_engaged_in_s >= 30 and coalesce(vertical_percentage_scrolled, 0) >= 25",
        ),
        *visit.PAGE,
        *visit.REFERER,
        *visit.MARKETING,
        *visit.LOCATION,
        *technology.TECHNOLOGY,
        *technology.TIMINGS,
        visit.APP_ID,
        visit.PLATFORM,
        _as_sent("event_id", Type.ID),
        _as_sent("collector_tstamp", Type.TIMESTAMP),
        _as_sent("derived_tstamp", Type.TIMESTAMP),
        _as_sent("dvce_created_tstamp", Type.TIMESTAMP),
        *map(_as_sent, ("page_referrer", "refr_medium", "useragent")),
        *map(_as_sent, ("br_colordepth", "br_renderengine")),
        *(_as_sent(name, Type.INTEGER) for name in PING_MEASURES if not name.startswith("pp_")),
        *technology.ENTITY_FIELDS,
        TIMEZONE,
        _SCREEN_RESOLUTION,
        MODEL_TSTAMP,
    ),
)

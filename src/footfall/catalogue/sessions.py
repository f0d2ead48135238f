"""The columns of footfall_sessions."""

from footfall.catalogue import technology, visit
from footfall.catalogue.page_views import PAGE_VIEWS, TIME_BUCKETS, clock
from footfall.catalogue.schema import (
    MODEL_TSTAMP,
    Column,
    Grain,
    Holds,
    Storage,
    Table,
    Type,
    macro,
    taken_from,
    tiers,
    total,
)

FIRST_PAGE = taken_from("first_page", visit.PAGE, ("", "first_"), "Of the first page view.")
LAST_PAGE = taken_from("last_page", visit.PAGE, ("", "last_"), "Of the last page view.")
SESSION_BUCKETS = taken_from("visits", TIME_BUCKETS, ("page_view_", "session_"))

SESSIONS = Table(
    "footfall_sessions",
    "One row for each session that has a modelled event. A view is a page view or a screen view."
    " The user's ids, the referer, the campaign, the location and the technology are those of its"
    " first view or, with none, of its first event.",
    key=("session_id",),
    storage=Storage(
        {
            Grain.SESSION: "session_id",
            Grain.USER: "user_snowplow_domain_id",
            Grain.DATE: "start_date",
        },
        dated_by="start_tstamp",
        indexed=("start_tstamp",),
        corrections={"stitched_user_id": "restitched_sessions"},
        notes=("session_id", "user_snowplow_domain_id", "start_date"),
        watched=(
            *(
                "start_tstamp",
                "page_views",
                "screen_views",
                "time_engaged_in_s",
                "app_id",
                "device_type",
            ),
            *(column.name for column in visit.TRAFFIC + visit.REFERER + visit.MARKETING),
        ),
    ),
    columns=(
        *taken_from("visits", (*visit.VISITOR, visit.SESSION_ID, visit.SESSION_INDEX)),
        Column(
            "stitched_user_id",
            Type.ID,
            "The user's `user_id` in the mapping, whenever they logged in; else"
            " `user_snowplow_domain_id`. Null if stitching is off.",
            macro("stitched_user_id", "visits.user_snowplow_domain_id"),
            made_from=("user_id",),
            cleared="case when stitched_user_id is not null then user_snowplow_domain_id end",
            holds=(Holds.STITCHED,),
        ),
        Column(
            "start_tstamp",
            Type.TIMESTAMP,
            "The first view's start or, with no view, the first event's time, in UTC.",
            "visits.start_tstamp",
            required=True,
        ),
        Column(
            "end_tstamp",
            Type.TIMESTAMP,
            "The latest end of any view or, with no view, the last event's time, in UTC.",
            f"coalesce({macro('greater_of', 'pages.end_tstamp', 'screens.end_tstamp')},"
            " activity.last_tstamp, imported.end_tstamp)",
            stage=1,
        ),
        *taken_from("visits", [PAGE_VIEWS["start_date"]]),
        *taken_from("visits", [PAGE_VIEWS["page_view_start"]], ("page_view_", "session_")),
        clock("session_end", "visits.end_tstamp", "The end"),
        *taken_from("visits", [PAGE_VIEWS["page_view_start_local"]], ("page_view_", "session_")),
        clock("session_end_local", "visits.end_tstamp", "The end", "visits._timezone"),
        *SESSION_BUCKETS,
        total("page_views", "The number of page views.", "coalesce(pages.page_views, 0)"),
        total("screen_views", "The number of screen views.", "coalesce(screens.screen_views, 0)"),
        total(
            "bounced_page_views",
            "The number of page views that bounced.",
            "coalesce(pages.bounced_page_views, 0)",
        ),
        total(
            "engaged_page_views",
            "The number of page views that engaged the user.",
            "coalesce(pages.engaged_page_views, 0)",
        ),
        total(
            "total_events",
            "The number of modelled events, pings included.",
            "coalesce(activity.events, audited.events, imported.total_events)",
        ),
        Column(
            "absolute_time_in_s",
            Type.BIGINT,
            "Whole seconds from the first event to the last.",
            macro(
                "seconds_between",
                "coalesce(activity.first_tstamp, imported.start_tstamp)",
                "coalesce(activity.last_tstamp, imported.end_tstamp)",
            ),
            stage=1,
        ),
        total(
            "time_engaged_in_s",
            "Seconds engaged, over all views.",
            "coalesce(pages.time_engaged_in_s, 0) + coalesce(screens.time_engaged_in_s, 0)",
        ),
        tiers(
            "time_engaged_in_s_tier",
            "The band of `time_engaged_in_s`.",
            "visits.time_engaged_in_s",
            "s",
            *(10, 30, 60, 120, 240),
            top="or more",
        ),
        Column(
            "user_bounced",
            Type.BOOLEAN,
            "There was one view, with no time engaged.",
            "visits.page_views + visits.screen_views = 1 and visits.time_engaged_in_s = 0",
        ),
        Column(
            "user_engaged",
            Type.BOOLEAN,
            "There were more than 2 views, and at least 60 seconds were engaged.",
            "visits.page_views + visits.screen_views > 2 and visits.time_engaged_in_s >= 60",
        ),
        *FIRST_PAGE,
        *LAST_PAGE,
        *(
            Column(name, Type.TEXT, description, f"screens.{name}", stage=1)
            for name, description in {
                "first_screen_name": "The first screen view's name.",
                "last_screen_name": "The last screen view's name.",
                "app_version": "The app's version at the first screen view.",
            }.items()
        ),
        *taken_from("visits", visit.TRAFFIC + visit.REFERER + visit.MARKETING + visit.LOCATION),
        *taken_from("visits", (*technology.TECHNOLOGY, visit.APP_ID, visit.PLATFORM, *visit.ENTRY)),
        MODEL_TSTAMP,
    ),
)

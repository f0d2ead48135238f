"""The columns of snowplow_web's tables, 0.8 and 0.15, and where each is in ours."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace

from footfall.catalogue import technology, visit
from footfall.catalogue.page_views import PAGE_VIEWS
from footfall.catalogue.schema import Column, Table, Type, macro
from footfall.catalogue.sessions import SESSIONS
from footfall.catalogue.users import USER_TOTALS, USERS
from footfall.catalogue.web import USER_MAPPING

_URL = "urlscheme urlhost urlpath urlquery urlfragment"
_MARKETING = "mkt_medium mkt_source mkt_term mkt_content mkt_campaign mkt_clickid mkt_network"
_GEO = " ".join(column.name for column in visit.GEO)
_ENTITIES = " ".join(column.name for column in technology.ENTITY_FIELDS)


def _prefixed(prefix: str, names: str) -> str:
    return " ".join(prefix + name for name in names.split())


_REFERER = _prefixed("refr_", f"{_URL} medium source term")
_PAGE, _FIRST_PAGE, _LAST_PAGE = (
    _prefixed(f"{end}page_", f"title url {_URL}") for end in ("", "first_", "last_")
)

# Their name: ours. They mostly keep the event's names, so the catalogue already knows the pairs.
_RENAMED = {
    **{column.reads[0].name: column.name for column in PAGE_VIEWS.columns if column.is_copy},
    **{
        f"{end}_{column.reads[0].name}": f"{end}_{column.name}"
        for end in ("first", "last")
        for column in visit.PAGE
    },
    "user_id": "user_custom_id",
    "domain_userid": "user_snowplow_domain_id",
    "network_userid": "user_snowplow_crossdomain_id",
    "domain_sessionid": "session_id",
    "engaged_time_in_s": "time_engaged_in_s",
    "referrer": "page_referrer",
    "page_views_in_session": "page_views",
    "default_channel_group": "channel",
    "screen_resolution": "_screen_resolution",
}


@dataclass(frozen=True)
class Version:
    """One version's query. `tables` are the first that it reads, and then its left joins.

    `preamble` and `more` are Jinja for columns that depend on the user's settings.
    """

    table: Table
    tables: tuple[str, ...]
    condition: str = ""
    preamble: str = ""
    more: str = ""


@dataclass(frozen=True)
class LegacyView:
    older: Version
    newer: Version


def _alias(table: Table) -> str:
    return table.name.replace("footfall_", "our_")


def _read(name: str, alias: str, on: str = "") -> str:
    return f"{{{{ ref('{name}').render() }}}} as {alias}" + (f" on {on}" if on else "")


def _computed(name: str, sql: str) -> Column:
    """A view's column is only ever rendered as SQL."""
    return Column(name, Type.TEXT, "", sql)


def _column(name: str, tables: Sequence[Table]) -> Column:
    for table in tables:
        names = {column.name for column in table.columns}
        for ours in (name, _RENAMED.get(name)):
            if ours in names:
                return _computed(name, f"{_alias(table)}.{ours}")
    raise KeyError(name)


def _version(
    base: Table,
    names: str,
    joins: Sequence[tuple[Table, str] | str] = (),
    computed: Sequence[Column] = (),
    condition: str = "",
) -> Version:
    """A column that is not `computed` comes from `base`, or the first joined table that has it."""
    sources = [base, *(join[0] for join in joins if not isinstance(join, str))]
    own = {column.name: column for column in computed}
    table = Table(
        base.name.replace("footfall_", "snowplow_web_"),
        f"`{base.name}` with the columns of snowplow_web 0.8 or 0.15.",
        key=(),
        columns=tuple(own.get(name) or _column(name, sources) for name in names.split()),
    )
    joined = (
        join if isinstance(join, str) else _read(join[0].name, _alias(join[0]), join[1])
        for join in joins
    )
    return Version(table, (_read(base.name, _alias(base)), *joined), condition)


def _with_passthroughs(version: Version, kind: str) -> Version:
    names = " ".join(column.name for column in version.table.columns)
    shown = textwrap.indent(textwrap.fill(names, 88), " " * 8)
    return replace(
        version,
        preamble=f"{version.preamble}\n{{% set shown = '\n{shown}\n    ' %}}",
        more=f"{version.more}\n{{{{ footfall.legacy_passthroughs('{kind}', shown) }}}}",
    )


def _first_view(session_id: str) -> tuple[Table, str]:
    is_first = "our_page_views.page_view_in_session_index = 1"
    return PAGE_VIEWS, f"our_page_views.session_id = {session_id} and {is_first}"


def _absolute_time(start: str, end: str) -> Column:
    sql = f"{macro('epoch_seconds', end)} - {macro('epoch_seconds', start)}"
    return _computed("absolute_time_in_s", sql)


def _of_view(end: str, alias: str) -> list[Column]:
    return [
        _computed(f"{end}_{name}", f"{alias}.{ours}")
        for name in ("geo_country", "geo_city", "geo_region_name", "br_lang")
        for ours in [_RENAMED.get(name, name)]
    ]


def _source_platform(query: str) -> Column:
    sql = macro("source_platform", query)
    return _computed("mkt_source_platform", sql)


_LOOKED_UP = [
    _computed(
        end + name,
        macro("cast_to", "null", "text"),
    )
    for end in ("", "first_", "last_")
    for name in ("geo_country_name", "geo_continent", "br_lang_name")
]
_DEVICE_CATEGORY = _computed(
    "device_category",
    "case our_page_views.device_class when 'Desktop' then 'Desktop' when 'Phone' then 'Mobile'"
    " when 'Tablet' then 'Tablet' else 'Other' end",
)
_NEWER_ENTITIES = _ENTITIES.replace(
    "device_class", "device_class device_category screen_resolution"
)
_LAST_VIEW = _read(
    PAGE_VIEWS.name,
    "last_view",
    "last_view.session_id = our_sessions.session_id"
    " and last_view.page_view_in_session_index = our_sessions.page_views",
)


def _page_views() -> LegacyView:
    names = (
        "page_view_id event_id app_id {platform} user_id domain_userid network_userid"
        " domain_sessionid domain_sessionidx page_view_in_session_index page_views_in_session"
        " dvce_created_tstamp collector_tstamp derived_tstamp start_tstamp end_tstamp"
        " engaged_time_in_s absolute_time_in_s horizontal_pixels_scrolled vertical_pixels_scrolled"
        " horizontal_percentage_scrolled vertical_percentage_scrolled doc_width doc_height {group}"
        f" {_PAGE} {_MARKETING} {{channel}} page_referrer {_REFERER} {_GEO} user_ipaddress"
        " useragent br_lang br_viewwidth br_viewheight br_colordepth br_renderengine os_timezone "
    )
    joins = [(SESSIONS, "our_sessions.session_id = our_page_views.session_id")]
    computed = [
        _absolute_time("our_page_views.start_tstamp", "our_page_views.end_tstamp"),
        _computed("content_group", macro("content_group")),
        _DEVICE_CATEGORY,
    ]
    older = names.format(platform="", group="", channel="") + _ENTITIES
    newer = names.format(
        platform="platform", group="content_group", channel="default_channel_group"
    )
    return LegacyView(
        _version(PAGE_VIEWS, older, joins, computed),
        _with_passthroughs(
            _version(PAGE_VIEWS, newer + _NEWER_ENTITIES, joins, computed), "page_view"
        ),
    )


def _sessions() -> LegacyView:
    visitor = (
        "domain_sessionid domain_sessionidx start_tstamp end_tstamp user_id domain_userid"
        " stitched_user_id network_userid page_views engaged_time_in_s"
    )
    visited = f"absolute_time_in_s {_FIRST_PAGE} {_LAST_PAGE} referrer {_REFERER} {_MARKETING}"
    browser = "user_ipaddress useragent br_renderengine br_lang"
    first_view = _first_view("our_sessions.session_id")
    older = _version(
        SESSIONS,
        f"app_id {visitor} {visited} {_GEO} {browser} os_timezone {_ENTITIES}",
        [first_view],
        [_absolute_time("our_sessions.start_tstamp", "our_sessions.end_tstamp")],
        "our_sessions.page_views > 0",
    )

    start, end = (
        f"coalesce(activity.{name}, imported.{name}, our_sessions.{name})"
        for name in ("start_tstamp", "end_tstamp")
    )
    newer = _version(
        SESSIONS,
        f"app_id platform {visitor} event_counts total_events is_engaged {visited}"
        f" mkt_source_platform default_channel_group {_GEO} geo_country_name geo_continent"
        f" {_prefixed('last_geo_', 'country region_name city country_name continent')} {browser}"
        f" br_lang_name last_br_lang last_br_lang_name os_timezone {_NEWER_ENTITIES}",
        [
            first_view,
            _LAST_VIEW,
            f"({macro('legacy_activity')}) as activity"
            " on activity.session_id = our_sessions.session_id",
            _read(
                "footfall_imported_sessions",
                "imported",
                "imported.session_id = our_sessions.session_id {{ conversions.joins }}",
            ),
        ],
        [
            _computed("start_tstamp", start),
            _computed("end_tstamp", end),
            _absolute_time(start, end),
            _computed(
                "event_counts",
                macro("native_json", "coalesce(activity.event_counts, imported.event_counts)"),
            ),
            _computed(
                "is_engaged",
                "our_sessions.page_views >= 2 or our_sessions.time_engaged_in_s >= 2 *"
                f" {macro('setting', 'snowplow__heartbeat')} or {{{{ conversions.volume }}}} > 0",
            ),
            _source_platform("our_sessions._entry_query"),
            _DEVICE_CATEGORY,
            *_of_view("last", "last_view"),
            *_LOOKED_UP,
        ],
        "our_sessions.page_views > 0"
        " or coalesce(activity.has_pings, imported.session_id is not null)",
    )
    with_conversions = replace(
        newer,
        preamble="{% set conversions = footfall.legacy_conversions() %}",
        more="{% for name, sql in conversions.columns.items() %}"
        ", {{ sql }} as {{ name }} {% endfor %}",
    )
    return LegacyView(older, _with_passthroughs(with_conversions, "session"))


def _users() -> LegacyView:
    visitor = (
        "user_id domain_userid network_userid start_tstamp end_tstamp page_views sessions"
        f" engaged_time_in_s {_FIRST_PAGE}"
    )
    visited = f"{_LAST_PAGE} referrer {_REFERER} {_MARKETING}"
    place = (
        "geo_country geo_country_name geo_continent geo_city geo_region_name br_lang br_lang_name"
    )
    first_view = _first_view("our_users._first_session_id")
    older = _version(
        USERS,
        f"{visitor} {visited}",
        [first_view],
        [_computed("sessions", "our_users._page_sessions")],
        "our_users.page_views > 0",
    )
    newer = _version(
        USERS,
        f"{visitor} {_prefixed('first_', place)} {_prefixed('last_', place)} {visited}"
        " mkt_source_platform default_channel_group",
        [
            first_view,
            _read(
                USER_TOTALS.name,
                "totals",
                "totals.user_snowplow_domain_id = our_users.user_snowplow_domain_id",
            ),
            _read(
                SESSIONS.name, "our_sessions", "our_sessions.session_id = totals.last_session_id"
            ),
            _LAST_VIEW,
            "(select domain_userid, min(start_tstamp) as start_tstamp,"
            " max(end_tstamp) as end_tstamp, count(*) as sessions"
            f" from {_read('snowplow_web_sessions', 'shown')} group by domain_userid) as visits"
            " on visits.domain_userid = our_users.user_snowplow_domain_id",
        ],
        [
            _computed("start_tstamp", "visits.start_tstamp"),
            _computed("end_tstamp", "visits.end_tstamp"),
            _computed("sessions", "visits.sessions"),
            _source_platform("our_users._entry_query"),
            *_of_view("first", "our_page_views"),
            *_of_view("last", "last_view"),
            *_LOOKED_UP,
        ],
        "visits.sessions > 0",
    )
    return LegacyView(older, newer)


_MAPPING = _version(USER_MAPPING, "domain_userid user_id end_tstamp")
LEGACY_VIEWS = (_page_views(), _sessions(), _users(), LegacyView(_MAPPING, _MAPPING))

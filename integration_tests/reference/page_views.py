"""One page view, from the events that carry its id."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import datetime, timedelta

from .clocks import buckets, on_clock
from .devices import device, enrichments, first_set
from .events import Event, as_id
from .timings import timings

EPOCH = datetime(1970, 1, 1)
URL_PARTS = ("scheme", "host", "port", "path", "query", "fragment")
# {column: the event's column}
_MARKETING = {
    f"marketing_{name}": f"mkt_{name.replace('_', '')}"
    for name in ("medium", "source", "term", "content", "campaign", "click_id", "network")
}
_PLACE = {
    f"geo_{name}": f"geo_{name}"
    for name in "country region region_name city zipcode latitude longitude timezone".split()  # noqa: SIM905
} | {
    "ip_address": "user_ipaddress",
    "ip_isp": "ip_isp",
    "ip_organization": "ip_organization",
    "ip_domain": "ip_domain",
    "ip_net_speed": "ip_netspeed",
}
_AS_STORED = """collector_tstamp derived_tstamp dvce_created_tstamp page_referrer refr_medium
    useragent br_colordepth br_renderengine doc_width doc_height br_viewwidth br_viewheight"""


@dataclass(slots=True)
class PageView:
    event: Event
    row: dict
    page: dict
    # The columns that a session takes from its first view, and a user from its first session.
    origin: dict
    # The columns that only a session takes.
    visit: dict

    @property
    def order(self):
        return *self.event.order, self.row["session_id"], self.row["page_view_id"]


def page_view(view, events, user, settings):
    """`view` is the earliest page_view of `events`, which are in order."""
    source = view.row
    pings = [event for event in events if event.name == "page_ping"]
    start, end = view.time, max(event.time for event in [view, *pings])
    zone = source.get("os_timezone")
    reporting, local = on_clock(start, settings.timezone), on_clock(start, zone)
    raw = enrichments(source, settings)
    page, origin = _page(source), _origin(source, user)
    visit = {
        "session_id": view.session_id,
        "session_index": source.get("domain_sessionidx"),
        **{column: source.get(name) for column, name in _PLACE.items()},
        **device(source, raw),
    }
    row = {
        **page,
        **origin,
        **visit,
        **raw,
        **{name: source.get(name) for name in _AS_STORED.split()},
        **{name: source.get(name) for name in settings.page_view_passthroughs},
        "page_view_id": view.page_view_id,
        "event_id": view.event_id,
        "start_tstamp": start,
        "end_tstamp": end,
        "page_view_start": reporting,
        "page_view_end": on_clock(end, settings.timezone),
        "page_view_start_local": local,
        "page_view_end_local": on_clock(end, zone),
        **buckets("page_view", reporting, local),
        **_engagement(view, pings, settings),
        **timings(events),
    }
    return PageView(view, row, page, origin, visit)


def tier(value, floors, unit, last):
    """The label of the range that holds a value, such as `10s to 29s`."""
    if value is None:
        return None
    index = bisect_right(floors, value)
    if index == len(floors):
        return f"{floors[-1]}{unit} {last}"
    return f"{floors[index - 1]}{unit} to {floors[index] - 1}{unit}"


def _page(source):
    return {
        "page_url": source.get("page_url"),
        **{f"page_url_{part}": source.get(f"page_url{part}") for part in URL_PARTS},
        "page_url_port": first_set(source.get("page_urlport"), 80),
        "page_title": source.get("page_title"),
    }


def _origin(source, user):
    host, medium = source.get("refr_urlhost"), source.get("refr_medium")
    return {
        "user_custom_id": as_id(source.get("user_id")),
        "user_snowplow_domain_id": user,
        "user_snowplow_crossdomain_id": as_id(source.get("network_userid")),
        "referer_url": None if host is None else host + (source.get("refr_urlpath") or ""),
        **{f"referer_url_{part}": source.get(f"refr_url{part}") for part in URL_PARTS},
        "referer_medium": {None: "direct", "unknown": "other"}.get(medium, medium),
        "referer_source": source.get("refr_source"),
        "referer_term": source.get("refr_term"),
        **{column: source.get(name) for column, name in _MARKETING.items()},
        "app_id": source.get("app_id"),
    }


def _engagement(view, pings, settings):
    beats = {(ping.time - EPOCH) // timedelta(seconds=settings.heartbeat) for ping in pings}
    seconds = settings.heartbeat * (len(beats) - 1) + settings.min_visit_length if pings else 0
    columns = {
        **_scroll(view, pings, "horizontal", "width", "pp_xoffset_max"),
        **_scroll(view, pings, "vertical", "height", "pp_yoffset_max"),
    }
    scrolled = columns["vertical_percentage_scrolled"]
    return columns | {
        "vertical_percentage_scrolled_tier": tier(scrolled, (0, 25, 50, 75), "%", "to 100%"),
        "time_engaged_in_s": seconds,
        "time_engaged_in_s_tier": tier(seconds, (0, 10, 30, 60), "s", "or more"),
        "user_bounced": seconds == 0,
        "user_engaged": seconds >= 30 and (scrolled or 0) >= 25,
    }


def _scroll(view, pings, direction, side, offset):
    page = _greatest([view, *pings], f"doc_{side}")
    window = _greatest([view, *pings], f"br_view{side}")
    pixels = max(0, _greatest(pings, offset) or 0)
    percentage = None
    if page is not None:
        pixels = min(pixels, max(0, page))
        if page > 0 and window is not None:
            seen = min(pixels + max(0, window), page)
            # In whole numbers, so that halves round up exactly.
            percentage = (200 * seen + page) // (2 * page)
    return {
        f"page_{side}": page,
        f"browser_window_{side}": window,
        f"{direction}_pixels_scrolled": pixels,
        f"{direction}_percentage_scrolled": percentage,
    }


def _greatest(events, column):
    return max((v for event in events if (v := event.row.get(column)) is not None), default=None)

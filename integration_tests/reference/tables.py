"""The public tables, from all the events at once."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta

from .channels import TRAFFIC, daily_traffic, traffic
from .clocks import buckets, on_clock
from .consent import consent_events, user_consent
from .devices import app_device, enrichments, first_set
from .events import as_id, entity, judge
from .fields import passthroughs
from .page_views import origin, page, page_views, tier, visit
from .screens import MOBILE_CONTEXT, screen_views
from .settings import CLIENT_SESSION, Settings
from .vitals import web_vitals


@dataclass(slots=True)
class Session:
    id: str
    user: str | None
    # Each of the three is in order.
    events: list
    pages: list
    screens: list

    @property
    def views(self):
        return sorted(self.pages + self.screens, key=lambda view: view.event.order)

    @property
    def opening_event(self):
        return self.views[0].event if self.views else self.events[0]


def build(events, variables=None, erased=None):
    """{table: {key: row}} for event dicts, in any order, and dbt vars and what `erase` gave."""
    settings = Settings.from_vars(variables or {})
    modelled, sessionless, audit = judge(events, settings, erased)
    mapping = _user_mapping(modelled)
    sessions = [_gather(id, kept, settings) for id, kept in modelled.items()]
    rows = {session.id: _session(session, mapping, settings) for session in sessions}

    by_user = defaultdict(list)
    for session in sessions:
        if session.user is not None:
            by_user[session.user].append(session)
    for history in by_user.values():
        views = sorted((v for session in history for v in session.pages), key=lambda v: v.order)
        for index, view in enumerate(views, 1):
            view.row["page_view_index"] = index

    tables = {
        "footfall_page_views": _keyed(
            [view.row for session in sessions for view in session.pages], "page_view_id"
        ),
        "footfall_sessions": rows,
        "footfall_session_events": _keyed(
            [row for session in sessions for row in _session_events(session)], "event_name"
        ),
        "footfall_users": {user: _user(history, rows) for user, history in by_user.items()},
        "footfall_user_mapping": mapping,
        "footfall_daily_traffic": daily_traffic(
            rows.values(), {_ends(history, rows)[0].id for history in by_user.values()}
        ),
        "footfall_event_audit": {
            (date, outcome): {"collector_date": date, "outcome": outcome, "events": count}
            for (date, outcome), count in audit.items()
        },
    }
    if settings.enable_mobile:
        screens = [view.row for session in sessions for view in session.screens]
        tables["footfall_screen_views"] = _keyed(screens, "screen_view_id")
    if settings.enable_consent:
        owned = [(event, session.user) for session in sessions for event in session.events]
        choices = consent_events(owned + [(event, event.user) for event in sessionless])
        tables["footfall_consent_events"] = _keyed(choices, "event_id")
        tables["footfall_user_consent"] = user_consent(choices)
    if settings.enable_cwv:
        measured = [row for session in sessions for row in web_vitals(session.events, settings)]
        tables["footfall_web_vitals"] = _keyed(measured, "page_view_id")
    return tables


def _keyed(rows, column):
    return {(row["session_id"], row[column]): row for row in rows}


def _gather(session_id, events, settings):
    user = next((event.user for event in events if event.user is not None), None)
    screens = screen_views(events, user) if settings.enable_mobile else []
    return Session(session_id, user, events, page_views(events, user, settings), screens)


def _session(session, mapping, settings):
    opening, events, user = session.opening_event, session.events, session.user
    views, pages, screens = (
        [view.row for view in views] for views in (session.views, session.pages, session.screens)
    )
    start, end = opening.time, max((row["end_tstamp"] for row in views), default=events[-1].time)
    zone = opening.row.get("os_timezone")
    reporting, local = on_clock(start, settings.timezone), on_clock(start, zone)
    seconds = sum(row["time_engaged_in_s"] or 0 for row in views)
    stitched = mapping[user]["user_id"] if user in mapping else user
    return {
        **origin(opening, user),
        **traffic(opening.row, origin(opening, user), settings),
        **_visit(opening, settings),
        **_page_columns("first", session.pages[:1]),
        **_page_columns("last", session.pages[-1:]),
        **passthroughs(settings.session_passthroughs, opening, events, settings),
        "stitched_user_id": stitched if settings.session_stitching else None,
        "start_tstamp": start,
        "end_tstamp": end,
        "start_date": reporting.date(),
        "session_start": reporting,
        "session_end": on_clock(end, settings.timezone),
        "session_start_local": local,
        "session_end_local": on_clock(end, zone),
        **buckets("session", reporting, local),
        "page_views": len(pages),
        "screen_views": len(screens),
        "total_events": len(events),
        "absolute_time_in_s": (events[-1].time - events[0].time) // timedelta(seconds=1),
        "first_screen_name": screens[0]["screen_name"] if screens else None,
        "last_screen_name": screens[-1]["screen_name"] if screens else None,
        "app_version": screens[0]["app_version"] if screens else None,
        "bounced_page_views": sum(row["user_bounced"] for row in pages),
        "engaged_page_views": sum(row["user_engaged"] for row in pages),
        "time_engaged_in_s": seconds,
        "time_engaged_in_s_tier": tier(seconds, (0, 10, 30, 60, 120, 240), "s", "or more"),
        "user_bounced": len(views) == 1 and seconds == 0,
        "user_engaged": len(views) > 2 and seconds >= 60,
    }


def _visit(opening, settings):
    columns = visit(opening, enrichments(opening.row, settings))
    if settings.enable_mobile and opening.name != "page_view":
        in_app = entity(opening.row, CLIENT_SESSION).get("sessionIndex")
        columns["session_index"] = first_set(columns["session_index"], in_app)
        if context := entity(opening.row, MOBILE_CONTEXT):
            columns |= app_device(context)
    return columns


def _page_columns(prefix, views):
    """Those of the one view given, or nulls if there is none."""
    columns = page(views[0].event.row) if views else dict.fromkeys(page({}))
    return {f"{prefix}_{name}": value for name, value in columns.items()}


def _session_events(session):
    times = defaultdict(list)
    for event in session.events:
        times[event.name].append(event.time)
    return [
        {
            "session_id": session.id,
            "event_name": name,
            "events": len(seen),
            "first_tstamp": seen[0],
            "last_tstamp": seen[-1],
        }
        for name, seen in times.items()
    ]


def _ends(history, rows):
    """A user's first and last sessions."""
    # Of equals, min and max both return the first: here the greatest session id.
    ranked = sorted([s for s in history if s.views] or history, key=lambda s: s.id, reverse=True)
    earliest = min(ranked, key=lambda session: rows[session.id]["start_tstamp"])
    latest = max(ranked, key=lambda session: rows[session.id]["end_tstamp"])
    return earliest, latest


def _user(history, rows):
    """`history` holds the user's sessions, and `rows` the row of each by its id."""
    earliest, latest = _ends(history, rows)
    first, last = rows[earliest.id], rows[latest.id]
    return {
        **origin(earliest.opening_event, earliest.user),
        **{name: first[name] for name in TRAFFIC},
        **_page_columns("first", earliest.pages[:1]),
        **_page_columns("last", latest.pages[-1:]),
        "stitched_user_id": first["stitched_user_id"],
        "start_tstamp": first["start_tstamp"],
        "end_tstamp": last["end_tstamp"],
        "first_session_start": first["session_start"],
        "first_session_start_local": first["session_start_local"],
        "last_session_end": last["session_end"],
        **buckets("first_session", first["session_start"], first["session_start_local"]),
        "sessions": len(history),
        **{
            total: sum(rows[session.id][total] for session in history)
            for total in ("page_views", "screen_views", "time_engaged_in_s")
        },
    }


def _user_mapping(modelled):
    logins = [
        event
        for events in modelled.values()
        for event in events
        if event.user is not None and as_id(event.row.get("user_id"))
    ]
    # A later login overwrites an earlier one.
    return {
        event.user: {
            "domain_userid": event.user,
            "user_id": as_id(event.row["user_id"]),
            "end_tstamp": event.collected,
        }
        for event in sorted(logins, key=lambda event: (event.collected, event.order))
    }

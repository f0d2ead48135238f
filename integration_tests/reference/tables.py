"""The five public tables, from all the events at once."""

from collections import defaultdict

from .clocks import buckets, on_clock
from .events import as_id, judge
from .page_views import page_view, tier
from .settings import Settings


def build(events, variables=None):
    """{table: {key: row}} for event dicts, in any order, and a project's dbt vars."""
    settings = Settings.from_vars(variables or {})
    modelled, audit = judge(events, settings)
    mapping = _user_mapping(modelled)
    visits = [views for kept in modelled.values() if (views := _page_views(kept, settings))]

    sessions, by_user = {}, defaultdict(list)
    for views in visits:
        session = _session(views, mapping, settings)
        sessions[session["session_id"]] = session
        if (user := session["user_snowplow_domain_id"]) is not None:
            by_user[user].append((session, views))
    for history in by_user.values():
        views = sorted((view for _, views in history for view in views), key=lambda v: v.order)
        for index, view in enumerate(views, 1):
            view.row["page_view_index"] = index

    return {
        "footfall_page_views": {
            (view.row["session_id"], view.row["page_view_id"]): view.row
            for views in visits
            for view in views
        },
        "footfall_sessions": sessions,
        "footfall_users": {user: _user(history) for user, history in by_user.items()},
        "footfall_user_mapping": mapping,
        "footfall_event_audit": {
            (date, outcome): {"collector_date": date, "outcome": outcome, "events": count}
            for (date, outcome), count in audit.items()
        },
    }


def _page_views(events, settings):
    """One session's views, in order, numbered as if it were its user's only session."""
    user = next((event.user for event in events if event.user is not None), None)
    by_page = defaultdict(list)
    for event in events:
        by_page[event.page_view_id].append(event)
    by_page.pop(None, None)
    views = []
    for on_page in by_page.values():
        if first := next((event for event in on_page if event.name == "page_view"), None):
            views.append(page_view(first, on_page, user, settings))
    views.sort(key=lambda view: view.order)
    for index, view in enumerate(views, 1):
        view.row["page_view_in_session_index"] = view.row["page_view_index"] = index
    return views


def _session(views, mapping, settings):
    first, rows = views[0], [view.row for view in views]
    end = max(row["end_tstamp"] for row in rows)
    seconds = sum(row["time_engaged_in_s"] for row in rows)
    user = first.row["user_snowplow_domain_id"]
    stitched = mapping[user]["user_id"] if user in mapping else user
    start, start_local = first.row["page_view_start"], first.row["page_view_start_local"]
    return {
        **first.origin,
        **first.visit,
        **_first_and_last_page(first, views[-1]),
        **{name: first.event.row.get(name) for name in settings.session_passthroughs},
        "stitched_user_id": stitched if settings.session_stitching else None,
        "start_tstamp": first.row["start_tstamp"],
        "end_tstamp": end,
        "session_start": start,
        "session_end": on_clock(end, settings.timezone),
        "session_start_local": start_local,
        "session_end_local": on_clock(end, first.row["os_timezone"]),
        **buckets("session", start, start_local),
        "page_views": len(rows),
        "bounced_page_views": sum(row["user_bounced"] for row in rows),
        "engaged_page_views": sum(row["user_engaged"] for row in rows),
        "time_engaged_in_s": seconds,
        "time_engaged_in_s_tier": tier(seconds, (0, 10, 30, 60, 120, 240), "s", "or more"),
        "user_bounced": len(rows) == 1 and first.row["user_bounced"],
        "user_engaged": len(rows) > 2 and seconds >= 60,
    }


def _user(history):
    """`history` holds (session, its views)."""
    # Of equals, min and max both return the first: here the greatest session id.
    history = sorted(history, key=lambda visit: visit[0]["session_id"], reverse=True)
    first, first_views = min(history, key=lambda visit: visit[0]["start_tstamp"])
    last, last_views = max(history, key=lambda visit: visit[0]["end_tstamp"])
    return {
        **first_views[0].origin,
        **_first_and_last_page(first_views[0], last_views[-1]),
        "stitched_user_id": first["stitched_user_id"],
        "start_tstamp": first["start_tstamp"],
        "end_tstamp": last["end_tstamp"],
        "first_session_start": first["session_start"],
        "first_session_start_local": first["session_start_local"],
        "last_session_end": last["session_end"],
        **buckets("first_session", first["session_start"], first["session_start_local"]),
        "page_views": sum(session["page_views"] for session, _ in history),
        "sessions": len(history),
        "time_engaged_in_s": sum(session["time_engaged_in_s"] for session, _ in history),
    }


def _first_and_last_page(first, last):
    return {f"first_{name}": value for name, value in first.page.items()} | {
        f"last_{name}": value for name, value in last.page.items()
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

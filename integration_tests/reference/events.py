"""Gives each source row its ids, its time and its outcome."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache

WEB_PAGE = "com_snowplowanalytics_snowplow_web_page_1"
YAUAA = "nl_basjes_yauaa_context_1"
IAB = "com_iab_snowplow_spiders_and_robots_1"

NEED_NO_SESSION = ("consent_preferences", "cmp_visible")
COOKIE_BOUNCE = "00000000-0000-4000-a000-000000000000"
NO_ID_WORDS = {COOKIE_BOUNCE, "null", "undefined", "unknown", "nan"}
EPOCH = datetime(1970, 1, 1)
YEAR = timedelta(days=365)
# Enough for agents that are plainly robots or plainly people, and no judge of the others.
ROBOT_WORDS = ("bot", "crawl", "spider", "slurp", "headless")
APP_CLIENTS = ("okhttp/", "dalvik/", "cfnetwork/", "alamofire/", "dart/")
APP_PLATFORMS = {"mob", "tv", "pc", "app", "cnsl", "iot"}


@dataclass(slots=True)
class Event:
    row: dict
    session_id: str | None
    event_id: str | None
    collected: datetime
    time: datetime
    user: str | None
    # The view that it belongs to, once its session's views are known.
    page_view_id: str | None = None

    @property
    def order(self):
        """Python orders text by code point, which is the order of its UTF-8 bytes."""
        return self.time, self.event_id is None, self.event_id or ""

    @property
    def name(self):
        name = self.row.get("event_name")
        return self.row.get("event") if name is None else name

    @property
    def web_page_id(self):
        return as_id(entity(self.row, WEB_PAGE).get("id"))

    @property
    def own_id(self):
        """What names a row that has no other id."""
        return self.event_id or f"~{(self.time - EPOCH) // timedelta(microseconds=1)}"

    def user_ids(self, user):
        return {
            "user_custom_id": as_id(self.row.get("user_id")),
            "user_snowplow_domain_id": user,
            "user_snowplow_crossdomain_id": as_id(self.row.get("network_userid")),
        }


def as_id(value):
    if value is None:
        return None
    text = str(value).rstrip(" ")
    return text if text.strip("0-") and text.lower() not in NO_ID_WORDS else None


def entity(row, name, enabled=True):
    """An entity's fields, empty if the row lacks it. Of several, the first."""
    content = row.get("entities", {}).get(name) if enabled else None
    if not content:
        return {}
    return content[0] if isinstance(content, list) else content


def body(row, name):
    """A self-describing event's fields, empty if the row is of another schema."""
    return row.get("body", {}).get(name) or {}


def field_of(row, schema, field):
    """A field of an entity or a body, however the settings spell the two."""
    name = schema.removeprefix("contexts_").removeprefix("unstruct_event_")
    fields = entity(row, name) or body(row, name)
    return next((v for k, v in fields.items() if _plain(k) == _plain(field)), None)


def carried_ids(row, settings):
    """The (type, id) pairs by which a row can be erased. A consent event is its own session."""
    event = _event(row, _identify(row, settings.session_identifiers), settings)
    session = event.session_id
    if session is None and event.name in NEED_NO_SESSION:
        session = "event", event.event_id or event.collected
    ids = {"session": session, "cookie": event.user, "user_id": as_id(row.get("user_id"))}
    return [(kind, id_) for kind, id_ in ids.items() if id_ is not None]


def judge(rows, settings, erased=None):
    """{session_id: its modelled events, in order}, people's consent events with no session, and
    a count of (collector date, outcome).
    """
    audit, candidates, loose = Counter(), defaultdict(list), []
    for row in rows:
        collected = row["collector_tstamp"]
        if not _is_in_scope(row, settings):
            audit[collected.date(), "out_of_scope"] += 1
        elif is_erased(row, settings, erased):
            audit[collected.date(), "erased"] += 1
        elif (session_id := _identify(row, settings.session_identifiers)) is None:
            audit[collected.date(), "no_session_id"] += 1
            # Another kind of event that reuses its id is no copy of a consent event.
            if (event := _event(row, None, settings)).name in NEED_NO_SESSION:
                loose.append(event)
        elif _exceeds(
            row.get("dvce_created_tstamp"), row.get("dvce_sent_tstamp"), settings.days_late_allowed
        ):
            audit[collected.date(), "sent_too_late"] += 1
        else:
            candidates[session_id].append(_event(row, session_id, settings))

    sessions = {}
    for session_id, events in candidates.items():
        events.sort(key=lambda event: (event.collected, event.time))
        seen, modelled = set(), []
        for event in events:
            if _exceeds(events[0].collected, event.collected, settings.max_session_days):
                outcome = "session_too_long"
            elif event.event_id is not None and event.event_id in seen:
                outcome = "duplicate"
            elif _is_robot(event.row, settings):
                outcome = "bot"
            else:
                outcome = "modelled"
                modelled.append(event)
            seen.add(event.event_id)
            audit[event.collected.date(), outcome] += 1
        sessions[session_id] = sorted(modelled, key=lambda event: event.order)

    earliest = {}
    for event in sorted(loose, key=lambda event: (event.collected, event.time)):
        earliest.setdefault(event.own_id, event)
    sessionless = [event for event in earliest.values() if not _is_robot(event.row, settings)]
    return {id: events for id, events in sessions.items() if events}, sessionless, audit


def without_session(rows, settings):
    """People's events that have no session, as a server sends them. Copies are among them."""
    return [
        _event(row, None, settings)
        for row in rows
        if _is_in_scope(row, settings)
        and _identify(row, settings.session_identifiers) is None
        and not _is_robot(row, settings)
    ]


def is_erased(row, settings, erased):
    return bool(erased) and any(
        id_ in erased and row["collector_tstamp"] <= erased[id_]
        for id_ in carried_ids(row, settings)
    )


def _is_in_scope(row, settings):
    start = datetime.fromisoformat(str(settings.start_date or datetime.min))
    is_of_an_app = not settings.app_id or row.get("app_id") in settings.app_id
    return row["collector_tstamp"] >= start and is_of_an_app


def _event(row, session_id, settings):
    event_id, user = as_id(row.get("event_id")), _identify(row, settings.user_identifiers)
    return Event(row, session_id, event_id, row["collector_tstamp"], _time(row), user)


def _time(row):
    derived, collected = row.get("derived_tstamp"), row["collector_tstamp"]
    return collected if derived is None or abs(derived - collected) > YEAR else derived


def _exceeds(earlier, later, days):
    return None not in (earlier, later, days) and later - earlier > timedelta(days=days)


def _identify(row, identifiers):
    for identifier in identifiers:
        schema, field = identifier["schema"], identifier["field"]
        value = row.get(field) if schema == "atomic" else field_of(row, schema, field)
        if found := as_id(value):
            return found
    return None


@cache
def _plain(field):
    """The same for a field's camelCase and snake_case names."""
    return field.replace("_", "").lower()


def _is_robot(row, settings):
    if not settings.ua_bot_filter:
        return False
    if _is_robot_agent(row.get("useragent") or "", tuple(settings.bot_patterns)):
        return True
    yauaa = entity(row, YAUAA, settings.enable_yauaa)
    return row.get("platform") not in APP_PLATFORMS and (
        entity(row, IAB, settings.enable_iab).get("spiderOrRobot")
        or (yauaa.get("deviceClass") or "").lower().startswith("robot")
        or (yauaa.get("agentClass") or "").lower().startswith("robot")
    )


@cache
def _is_robot_agent(agent, patterns):
    agent = agent.lower()
    if any(pattern.lower() in agent for pattern in patterns):
        return True
    is_app = agent.startswith("snowplow/") or any(client in agent for client in APP_CLIENTS)
    return not is_app and any(word in agent.replace("cubot", "") for word in ROBOT_WORDS)

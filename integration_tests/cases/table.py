"""How a case is written down and checked.

A case is a function of `s`, a session id that no other case uses. It returns a list of events
followed by what the tables must then hold.
"""

from dataclasses import dataclass
from datetime import date

from integration_tests.harness import OPTIONAL_TABLES_ON, ROUND, ROUND_AND_APP_IDENTIFIERS

ACCOUNT = "com_example_account_1"
PLAN = "com_example_plan_1"
SIGN_UP = "com_example_sign_up_1"
AWKWARD_CHANNEL = 'Bob\'s "best" \\ 100%s ${x} | é; --'

FIELDS = [
    {"schema": PLAN, "field": "tier", "alias": "plan_tier"},
    {"schema": f"contexts_{PLAN}", "field": "seatCount", "type": "integer"},
    {"schema": PLAN, "field": "seat_count", "alias": "seats_as_text"},
    {"schema": PLAN, "field": "price", "type": "number"},
    {"schema": PLAN, "field": "price", "type": "integer", "alias": "whole_price"},
    {"schema": PLAN, "field": "is_trial", "type": "boolean"},
    {"schema": PLAN, "field": "isTrial", "type": "text", "alias": "trial_as_text"},
    {"schema": PLAN, "field": "renewsAt", "type": "timestamp"},
    {"schema": PLAN, "field": "neverSent", "type": "integer"},
    {"schema": f"unstruct_event_{SIGN_UP}", "field": "answer"},
    *[
        {"schema": SIGN_UP, "field": "answer", "type": kind, "alias": f"as_{kind}"}
        for kind in ("integer", "number", "boolean", "timestamp")
    ],
]

SETTINGS = {
    "default": {},
    # These are built in every layout, so they read every kind of schema.
    "cookieless": {
        "snowplow__session_identifiers": ROUND_AND_APP_IDENTIFIERS,
        **OPTIONAL_TABLES_ON,
        "snowplow__fields": FIELDS,
        "snowplow__page_view_passthroughs": [
            "plan_tier",
            "renews_at",
            {"sql": "plan_tier", "alias": "first_tier", "pick": "first"},
            {"sql": "plan_tier", "alias": "last_tier", "pick": "last"},
        ],
        "snowplow__session_passthroughs": [
            "plan_tier",
            "seat_count",
            "is_trial",
            {"sql": "plan_tier", "alias": "first_tier", "pick": "first"},
            {"sql": "is_trial", "alias": "last_trial", "pick": "last"},
            {"sql": "as_integer", "alias": "last_integer", "pick": "last"},
        ],
    },
    "custom": {
        "snowplow__session_identifiers": [
            {"schema": f"contexts_{ROUND}", "field": "id"},
            {"schema": "atomic", "field": "domain_sessionid"},
        ],
        "snowplow__user_identifiers": [
            {"schema": ACCOUNT, "field": "member_id"},
            {"schema": "atomic", "field": "domain_userid"},
        ],
        "snowplow__heartbeat": 20,
        "snowplow__min_visit_length": 7,
        "snowplow__start_date": "2024-01-10",
        "snowplow__app_id": ["site", "o'brien"],
        "snowplow__bot_patterns": ["Site-Watch (v1.0", "o'clock"],
        "snowplow__max_session_days": 1,
        "snowplow__days_late_allowed": 1,
        "snowplow__enable_yauaa": False,
        "snowplow__enable_iab": False,
        "snowplow__enable_consent": True,
        "snowplow__fields": [{"schema": PLAN, "field": "seatCount", "type": "integer"}],
        "snowplow__page_view_passthroughs": [
            "v_tracker",
            {"sql": "dvce_screenwidth * dvce_screenheight", "alias": "screen_area"},
            {"sql": "2 * seat_count", "alias": "double_seats"},
        ],
        "snowplow__session_passthroughs": [
            "name_tracker",
            {"sql": "upper(doc_charset)", "alias": "charset"},
            {"sql": "2 * seat_count", "alias": "last_double_seats", "pick": "last"},
            # footfall has this column too, with the same value.
            "platform",
        ],
        "snowplow__channel_rules": [
            {"channel": "Brand", "where": "marketing_campaign like 'br%'"},
            {"channel": AWKWARD_CHANNEL, "where": "referer_url_host = 'friend.example' or 1 = 0"},
        ],
        "snowplow__ignored_referers": ["Pay.example"],
        "footfall__timezone": "America/New_York",
    },
    "lenient": {
        "snowplow__ua_bot_filter": False,
        "snowplow__max_session_days": None,
        "snowplow__days_late_allowed": None,
        "snowplow__session_stitching": False,
        "snowplow__enable_ua": False,
        "snowplow__enable_mobile": True,
        # No event of these cases has its schema.
        "snowplow__enable_cwv": True,
    },
}


@dataclass(frozen=True)
class Rows:
    """The rows of `model` that match `where` are exactly these, in the columns that they name."""

    model: str
    where: dict
    expected: list

    def check(self, rows):
        matching = [row for row in rows if all(row[k] == v for k, v in self.where.items())]
        columns = sorted(set().union(*self.expected) or self.where)
        actual = [{name: row[name] for name in columns} for row in matching]
        if len(self.expected) == 1:
            assert actual == self.expected, f"{self.model} where {self.where}"
        else:
            assert _in_order(actual) == _in_order(self.expected), f"{self.model} {self.where}"


def _in_order(rows):
    return sorted(rows, key=lambda row: [str(row[name]) for name in sorted(row)])


@dataclass(frozen=True)
class Case:
    name: str
    settings: str
    events: list
    expectations: list

    def check(self, rows_of):
        """`rows_of` gives a model's rows, by its name."""
        for expectation in self.expectations:
            expectation.check(rows_of(expectation.model))


CASES = []


def case(settings="default", /, **variants):
    """Add a function to the table: once, or once for each variant's tuple of arguments."""

    def register(describe):
        named = {f"{describe.__name__}.{name}": args for name, args in variants.items()}
        for name, args in (named or {describe.__name__: ()}).items():
            items = describe(name, *args)
            events = [item for item in items if isinstance(item, dict)]
            expectations = [item for item in items if isinstance(item, Rows)]
            assert expectations, f"{name} expects nothing"
            assert all(name != other.name for other in CASES), f"two cases are named {name}"
            CASES.append(Case(name, settings, events, expectations))
        return describe

    return register


def events_of(*settings):
    return [event for case in CASES if case.settings in settings for event in case.events]


def page_view(session_id, page_view_id, /, **columns):
    key = {"session_id": session_id, "page_view_id": page_view_id}
    return Rows("footfall_page_views", key, [key | columns])


def page_view_ids(session_id, *ids):
    """The session has these page views and no others."""
    return Rows(
        "footfall_page_views", {"session_id": session_id}, [{"page_view_id": id} for id in ids]
    )


def session(session_id, /, **columns):
    key = {"session_id": session_id}
    return Rows("footfall_sessions", key, [key | columns])


def user(identifier, /, **columns):
    key = {"user_snowplow_domain_id": identifier}
    return Rows("footfall_users", key, [key | columns])


def mapping(identifier, /, **columns):
    key = {"domain_userid": identifier}
    return Rows("footfall_user_mapping", key, [key | columns])


def in_manifest(session_id):
    key = {"session_id": session_id}
    return Rows("footfall_sessions_lifecycle_manifest", key, [key])


def base_events(session_id, *rows):
    return Rows("footfall_base_events_this_run", {"session_id": session_id}, list(rows))


def audit(day, **counts):
    """All the outcomes of a day. A case that says this needs the day to itself."""
    return Rows(
        "footfall_event_audit",
        {"collector_date": date.fromisoformat(day)},
        [{"outcome": outcome, "events": events} for outcome, events in counts.items()],
    )


def no_row(model, **where):
    return Rows(model, where, [])

"""Visitors without a cookie, whose session is the round that their events carry."""

from integration_tests.harness import ROUND, event, moment, ping, view

from .table import audit, base_events, case, in_manifest, no_row, page_view, page_view_ids, session


def in_round(round_id):
    return {"entities": {ROUND: {"id": round_id}}}


@case("cookieless")
def a_round_is_a_session(s):
    return [
        view(None, "q1", 0, **in_round(s)),
        ping(None, "q1", 10, **in_round(s)),
        event("answer", None, 15, **in_round(s)),
        view(None, "q2", 20, **in_round(s)),
        in_manifest(s),
        base_events(
            s,
            {"event_name": "page_view", "page_view_id": "q1", "domain_sessionid": None},
            {"event_name": "page_ping", "page_view_id": "q1", "domain_sessionid": None},
            {"event_name": "answer", "page_view_id": None, "domain_sessionid": None},
            {"event_name": "page_view", "page_view_id": "q2", "domain_sessionid": None},
        ),
        page_view(s, "q1", time_engaged_in_s=5, page_view_index=1),
        page_view(s, "q2", page_view_index=2, user_snowplow_domain_id=None),
        session(s, page_views=2, end_tstamp=moment(20), session_index=None, stitched_user_id=None),
    ]


@case("cookieless")
def a_cookie_comes_before_the_round(s):
    round_id = f"round-{s}"
    return [
        view(s, "p", **in_round(round_id)),
        in_manifest(s),
        base_events(s, {"page_view_id": "p"}),
        page_view_ids(s, "p"),
        no_row("footfall_sessions_lifecycle_manifest", session_id=round_id),
        base_events(round_id),
    ]


@case("cookieless")
def a_cookie_accepted_midway_starts_another_session(s):
    round_id = f"round-{s}"
    return [
        view(None, "before", 0, **in_round(round_id)),
        view(s, "after", 10, **in_round(round_id)),
        page_view_ids(round_id, "before"),
        page_view_ids(s, "after"),
    ]


@case("cookieless", empty=("",), zeros=("00000000-0000-0000-0000-000000000000",))
def a_cookie_that_is_no_id_gives_way_to_the_round(s, no_id):
    return [
        view(no_id, "p", domain_userid=None, **in_round(s)),
        in_manifest(s),
        base_events(s, {"page_view_id": "p"}),
    ]


@case("cookieless")
def copies_of_a_cookieless_event_are_one(s):
    original = view(None, "p", "2022-03-01", **in_round(s))
    return [
        *[original] * 3,
        base_events(s, {"page_view_id": "p"}),
        audit("2022-03-01", modelled=1, duplicate=2),
    ]


@case("cookieless")
def neither_cookie_nor_round(s):
    return [
        view(None, s, "2022-03-03"),
        view(None, s, "2022-03-03", **in_round("")),
        audit("2022-03-03", no_session_id=2),
    ]

"""An event's time, the three clocks and the time buckets."""

from datetime import timedelta

from integration_tests.harness import T0, moment, ping, view

from .table import case, page_view, session, user


def prefixed(prefix, buckets):
    return {f"{prefix}_{suffix}": value for suffix, value in buckets.items()}


def buckets_everywhere(s, **buckets):
    return [
        page_view(s, "p", **prefixed("page_view", buckets)),
        session(s, **prefixed("session", buckets)),
        user(f"user-{s}", **prefixed("first_session", buckets)),
    ]


@case()
def every_bucket(s):
    return [
        view(s, "p", "2015-11-17 04:13:53.999", os_timezone="Australia/Sydney"),
        *buckets_everywhere(
            s,
            time="2015-11-17 04:13:53",
            minute="2015-11-17 04:13",
            hour="2015-11-17 04",
            date="2015-11-17",
            week="2015-11-16",
            month="2015-11",
            quarter="2015-10",
            year=2015,
            local_time="2015-11-17 15:13:53",
            local_time_of_day="15:13",
            local_hour_of_day=15,
            local_day_of_week="3",
            local_day_of_week_index=1,
        ),
    ]


@case(
    sunday_in_a_new_year=("2017-01-01 23:59:59", "2016-12-26", "2017-01", 2017, "1", 6),
    monday=("2017-01-02 00:00:00", "2017-01-02", "2017-01", 2017, "2", 0),
    saturday_ending_a_quarter=("2017-09-30 13:00:00", "2017-09-25", "2017-07", 2017, "7", 5),
    leap_day=("2016-02-29 00:05:00", "2016-02-29", "2016-01", 2016, "2", 0),
)
def calendar_edges(s, at, week, quarter, year, day, day_index):
    return [
        view(s, "p", at, os_timezone="UTC"),
        *buckets_everywhere(
            s,
            time=at,
            week=week,
            quarter=quarter,
            year=year,
            local_day_of_week=day,
            local_day_of_week_index=day_index,
        ),
    ]


@case()
def the_local_day_is_the_users_own(s):
    return [
        view(s, "p", "2018-01-01 03:05:00", os_timezone="America/Los_Angeles"),
        *buckets_everywhere(
            s,
            date="2018-01-01",
            local_time="2017-12-31 19:05:00",
            local_time_of_day="19:05",
            local_hour_of_day=19,
            local_day_of_week="1",
            local_day_of_week_index=6,
        ),
    ]


@case(
    summer_time=("Europe/London", "2021-07-01 13:00"),
    percent_encoded=("Europe%2FLondon", "2021-07-01 13:00"),
    encoded_plus=("Etc%2FGMT%2B5", "2021-07-01 07:00"),
    old_name=("Asia/Calcutta", "2021-07-01 17:30"),
    quarter_hour=("Asia/Kathmandu", "2021-07-01 17:45"),
    across_the_date_line=("Pacific/Kiritimati", "2021-07-02 02:00"),
    unknown=("Mars/Olympus_Mons", None),
    wrong_case=("europe/london", None),
    with_a_quote=("Europe/Lon'don", None),
    empty=("", None),
    missing=(None, None),
)
def local_clock(s, zone, local):
    local = local and moment(local)
    return [
        view(s, "p", "2021-07-01 12:00", os_timezone=zone),
        page_view(
            s,
            "p",
            os_timezone=zone,
            page_view_start=moment("2021-07-01 12:00"),
            page_view_start_local=local,
            page_view_end_local=local,
            page_view_local_hour_of_day=local and local.hour,
        ),
        session(s, session_start_local=local, session_end_local=local),
        user(f"user-{s}", first_session_start_local=local),
    ]


@case()
def a_view_spans_the_start_of_summer_time(s):
    return [
        view(s, "p", "2021-03-28 00:59:50", os_timezone="Europe/London"),
        ping(s, "p", "2021-03-28 01:00:10.250"),
        page_view(
            s,
            "p",
            page_view_end=moment("2021-03-28 01:00:10.250"),
            page_view_start_local=moment("2021-03-28 00:59:50"),
            page_view_end_local=moment("2021-03-28 02:00:10.250"),
        ),
    ]


@case()
def a_time_that_the_connections_zone_skips(s):
    # dbt connects from Chatham, whose clocks went from 02:45 to 03:45 that night.
    at = "2021-09-26 03:00:00"
    return [
        view(s, "p", at, os_timezone="UTC"),
        page_view(
            s, "p", start_tstamp=moment(at), page_view_time=at, page_view_start_local=moment(at)
        ),
    ]


@case()
def a_session_ends_in_its_first_views_zone(s):
    return [
        view(s, "p1", 0, os_timezone="Asia/Tokyo"),
        view(s, "p2", 600, os_timezone="Europe/Paris"),
        session(
            s,
            session_start=moment("2024-03-05 12:00"),
            session_end=moment("2024-03-05 12:10"),
            session_start_local=moment("2024-03-05 21:00"),
            session_end_local=moment("2024-03-05 21:10"),
        ),
    ]


@case(known_zone=("Asia/Tokyo", "1969-06-01 12:00"), unknown_zone=("Nowhere", None))
def before_1970_every_clock_shows_utc(s, zone, local):
    return [
        view(s, "p", "1969-06-01 12:00", os_timezone=zone),
        page_view(
            s,
            "p",
            page_view_start=moment("1969-06-01 12:00"),
            page_view_start_local=local and moment(local),
        ),
    ]


YEAR = timedelta(days=365)
SECOND = timedelta(seconds=1)


@case(
    derived=(T0 - SECOND, T0 - SECOND),
    no_derived=(None, T0),
    a_year_before=(T0 - YEAR, T0 - YEAR),
    over_a_year_before=(T0 - YEAR - SECOND, T0),
    a_year_after=(T0 + YEAR, T0 + YEAR),
    over_a_year_after=(T0 + YEAR + SECOND, T0),
    year_one=("0001-01-01", T0),
)
def event_time(s, derived, expected):
    return [view(s, "p", derived_tstamp=derived), page_view(s, "p", start_tstamp=expected)]

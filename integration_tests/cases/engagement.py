"""Engaged time, scroll depth, and the tiers and flags that follow from them."""

from integration_tests.harness import event, moment, ping, view

from .table import case, page_view, page_view_ids, session

INT_MAX = 2_147_483_647


def pings(s, page_view_id, count, start=0, **columns):
    """One ping in each of `count` heartbeats, which is 10 * count - 5 engaged seconds."""
    return [ping(s, page_view_id, start + 10 * beat, **columns) for beat in range(1, count + 1)]


@case()
def a_view_without_pings(s):
    return [
        view(s, "p", 0),
        page_view(
            s,
            "p",
            time_engaged_in_s=0,
            time_engaged_in_s_tier="0s to 9s",
            start_tstamp=moment(0),
            end_tstamp=moment(0),
            horizontal_pixels_scrolled=0,
            vertical_pixels_scrolled=0,
            user_bounced=True,
            user_engaged=False,
        ),
    ]


@case(
    one_ping=(1, 5, "0s to 9s"),
    two=(2, 15, "10s to 29s"),
    three=(3, 25, "10s to 29s"),
    four=(4, 35, "30s to 59s"),
    six=(6, 55, "30s to 59s"),
    seven=(7, 65, "60s or more"),
)
def engaged_time(s, count, seconds, tier):
    return [
        view(s, "p"),
        *pings(s, "p", count),
        page_view(
            s,
            "p",
            time_engaged_in_s=seconds,
            time_engaged_in_s_tier=tier,
            end_tstamp=moment(10 * count),
            user_bounced=False,
        ),
    ]


@case(
    one_heartbeat=([10, 14, 19.999], 5),
    either_side_of_a_boundary=([19.999, 20], 15),
    a_long_pause_adds_nothing=([10, 3600], 15),
)
def pings_count_by_heartbeat(s, times, seconds):
    # The view is off the beat: heartbeats are counted from the epoch, not from the view.
    return [
        view(s, "p", 3),
        *[ping(s, "p", at) for at in times],
        page_view(s, "p", time_engaged_in_s=seconds, end_tstamp=moment(times[-1])),
    ]


@case()
def a_ping_before_its_view_counts_but_cannot_end_it(s):
    return [
        ping(s, "p", 0),
        view(s, "p", 30),
        page_view(s, "p", time_engaged_in_s=5, start_tstamp=moment(30), end_tstamp=moment(30)),
    ]


@case()
def only_a_views_own_pings_engage_it(s):
    other = f"{s}/other"
    return [
        view(s, "p", doc_height=1000),
        event("link_click", s, 50, page_view_id="p", doc_height=5000),
        ping(s, "no-such-view", 60),
        ping(other, "p", 70, pp_yoffset_max=500),
        page_view(
            s,
            "p",
            time_engaged_in_s=0,
            end_tstamp=moment(0),
            vertical_pixels_scrolled=0,
            page_height=1000,
        ),
        page_view_ids(s, "p"),
        page_view_ids(other),
    ]


@case()
def sizes_are_the_greatest_of_the_view_and_its_pings(s):
    return [
        view(s, "p", doc_width=1200, doc_height=2000, br_viewwidth=800, br_viewheight=None),
        ping(s, "p", 10, doc_width=900, doc_height=4000, br_viewwidth=1000, br_viewheight=600),
        ping(s, "p", 20, pp_xoffset_max=50, pp_yoffset_max=1400, br_viewheight=500),
        ping(s, "p", 30, pp_xoffset_max=20, pp_yoffset_max=300),
        page_view(
            s,
            "p",
            page_width=1200,
            page_height=4000,
            browser_window_width=1000,
            browser_window_height=600,
            horizontal_pixels_scrolled=50,
            horizontal_percentage_scrolled=88,  # 1050 / 1200 is 87.5
            vertical_pixels_scrolled=1400,
            vertical_percentage_scrolled=50,
            doc_width=1200,
            doc_height=2000,
            br_viewwidth=800,
            br_viewheight=None,
        ),
    ]


@case(
    # offset, window, page -> pixels, percentage, tier
    top_of_the_first_tier=(144, 100, 1000, 144, 24, "0% to 24%"),
    a_half_rounds_up_into_the_second=(145, 100, 1000, 145, 25, "25% to 49%"),
    top_of_the_second=(390, 100, 1000, 390, 49, "25% to 49%"),
    start_of_the_third=(400, 100, 1000, 400, 50, "50% to 74%"),
    top_of_the_third=(640, 100, 1000, 640, 74, "50% to 74%"),
    start_of_the_last=(650, 100, 1000, 650, 75, "75% to 100%"),
    a_half_that_floats_round_down=(185, 100, 1000, 185, 29, "25% to 49%"),
    past_the_end=(1500, 100, 1000, 1000, 100, "75% to 100%"),
    negative_offset=(-80, 100, 1000, 0, 10, "0% to 24%"),
    no_offset=(None, 100, 1000, 0, 10, "0% to 24%"),
    window_larger_than_page=(0, 900, 300, 0, 100, "75% to 100%"),
    negative_window=(300, -100, 1000, 300, 30, "25% to 49%"),
    no_window=(300, None, 1000, 300, None, None),
    no_page=(300, 100, None, 300, None, None),
    empty_page=(300, 100, 0, 0, None, None),
    negative_page=(300, 100, -5, 0, None, None),
    greatest_integers=(INT_MAX, INT_MAX, INT_MAX, INT_MAX, 100, "75% to 100%"),
)
def scroll_depth(s, offset, window, page, pixels, percentage, tier):
    return [
        view(s, "down", br_viewheight=window, doc_height=page),
        ping(s, "down", 10, pp_yoffset_max=offset),
        view(s, "across", 20, br_viewwidth=window, doc_width=page),
        ping(s, "across", 30, pp_xoffset_max=offset),
        page_view(
            s,
            "down",
            vertical_pixels_scrolled=pixels,
            vertical_percentage_scrolled=percentage,
            vertical_percentage_scrolled_tier=tier,
        ),
        page_view(
            s,
            "across",
            horizontal_pixels_scrolled=pixels,
            horizontal_percentage_scrolled=percentage,
        ),
    ]


@case(
    long_and_deep=(4, 400, True),
    too_short=(3, 400, False),
    too_shallow=(4, 417, False),
    depth_unknown=(4, None, False),
)
def an_engaged_view(s, count, page_height, engaged):
    return [
        view(s, "p", br_viewheight=100, doc_height=page_height),
        *pings(s, "p", count),
        page_view(s, "p", user_engaged=engaged),
        session(s, engaged_page_views=int(engaged), bounced_page_views=0, user_bounced=False),
    ]


@case(
    # pings of each view -> seconds, tier, engaged
    five=([1], 5, "0s to 9s", False),
    ten=([1, 1], 10, "10s to 29s", False),
    twenty_five=([3], 25, "10s to 29s", False),
    thirty=([2, 2], 30, "30s to 59s", False),
    fifty_five_in_three_views=([2, 2, 3], 55, "30s to 59s", False),
    sixty_in_two_views=([3, 4], 60, "60s to 119s", False),
    sixty_in_three_views=([3, 4, 0], 60, "60s to 119s", True),
    just_under_two_minutes=([12], 115, "60s to 119s", False),
    two_minutes=([12, 1], 120, "120s to 239s", False),
    just_under_four_minutes=([24], 235, "120s to 239s", False),
    four_minutes=([24, 1], 240, "240s or more", False),
)
def session_engagement(s, ping_counts, seconds, tier, engaged):
    events = []
    for number, count in enumerate(ping_counts):
        events += [
            view(s, f"p{number}", 300 * number),
            *pings(s, f"p{number}", count, 300 * number),
        ]
    return [
        *events,
        session(s, time_engaged_in_s=seconds, time_engaged_in_s_tier=tier, user_engaged=engaged),
    ]


@case(one_view=(1, True), two_views=(2, False))
def a_bounced_session(s, views, bounced):
    return [
        *[view(s, f"p{number}", number) for number in range(views)],
        session(
            s, page_views=views, bounced_page_views=views, time_engaged_in_s=0, user_bounced=bounced
        ),
    ]

"""Page load timings, from PerformanceTiming and PerformanceNavigationTiming."""

from integration_tests.harness import NAVIGATION_TIMING, PERFORMANCE_TIMING, event, ping, view

from .table import case, page_view

NAVIGATION_START = 1_709_640_000_000

# Milliseconds after navigation began. No two durations are equal.
MARKS = {
    "redirectStart": 1,
    "redirectEnd": 3,
    "unloadEventStart": 4,
    "unloadEventEnd": 7,
    "fetchStart": 10,
    "domainLookupStart": 15,
    "domainLookupEnd": 22,
    "connectStart": 23,
    "connectEnd": 34,
    "requestStart": 35,
    "responseStart": 48,
    "responseEnd": 65,
    "domInteractive": 89,
    "domComplete": 112,
    "loadEventStart": 113,
    "loadEventEnd": 142,
}
DURATIONS = {
    "redirect": 2,
    "unload": 3,
    "app_cache": 5,
    "dns": 7,
    "tcp": 11,
    "request": 13,
    "response": 17,
    "processing": 42,
    "dom_loading_to_interactive": 19,
    "dom_interactive_to_complete": 23,
    "onload": 29,
    "total": 142,
}


def performance(not_yet=(), **marks):
    since_epoch = {name: NAVIGATION_START + ms for name, ms in marks.items()}
    return {PERFORMANCE_TIMING: since_epoch | dict.fromkeys(not_yet, 0)}


def navigation(**marks):
    return {NAVIGATION_TIMING: marks}


def timed(s, **durations):
    """The view has these durations, and no others."""
    columns = {f"{name}_time_in_ms": durations.get(name) for name in DURATIONS}
    return page_view(s, "p", **columns)


@case()
def performance_timing(s):
    marks = performance(navigationStart=0, domLoading=70, **MARKS)
    return [view(s, "p", entities=marks), timed(s, **DURATIONS)]


@case()
def navigation_timing(s):
    marks = navigation(**{name: ms + 0.5 for name, ms in MARKS.items()})
    from_response_end = {"processing": 47, "dom_loading_to_interactive": 24}
    return [
        view(s, "p", entities=marks),
        timed(s, **DURATIONS | from_response_end | {"total": 142.5}),
    ]


@case()
def no_timing_entity(s):
    return [view(s, "p"), timed(s)]


@case()
def a_mark_is_its_least_non_zero_value_in_any_event(s):
    loading = performance(["loadEventStart", "loadEventEnd"], navigationStart=0)
    return [
        view(s, "p", entities=loading),
        ping(s, "p", 10, entities=performance(loadEventStart=300, loadEventEnd=900)),
        event("link_click", s, 20, page_view_id="p", entities=performance(loadEventEnd=500)),
        view(s, "another", 30, entities=performance(loadEventEnd=400)),
        timed(s, onload=200, total=500),
    ]


@case()
def a_duration_may_be_zero_but_not_negative(s):
    marks = performance(connectStart=20, connectEnd=20, domainLookupStart=9, domainLookupEnd=8)
    return [view(s, "p", entities=marks), timed(s, tcp=0)]


@case()
def a_zero_navigation_mark_is_missing(s):
    marks = navigation(redirectStart=0.0, redirectEnd=4.0, loadEventEnd=0.0)
    return [view(s, "p", entities=marks), timed(s)]


@case()
def fractions_are_rounded_to_microseconds(s):
    marks = navigation(connectStart=0.1, connectEnd=0.3, loadEventEnd=812.39999998)
    return [view(s, "p", entities=marks), timed(s, tcp=0.2, total=812.4)]


@case()
def the_two_entities_are_never_mixed(s):
    return [
        view(s, "p", entities=navigation(connectStart=1.0, connectEnd=9.0, loadEventEnd=50.0)),
        ping(s, "p", 10, entities=performance(connectStart=10, connectEnd=13)),
        timed(s, tcp=3),
    ]


@case()
def performance_timing_of_all_zeros_gives_way(s):
    both = performance(["navigationStart", "loadEventEnd"]) | navigation(loadEventEnd=50.0)
    return [view(s, "p", entities=both), timed(s, total=50)]

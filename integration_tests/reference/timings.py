"""How long a page took to load."""

from .events import entity

PERFORMANCE_TIMING = "org_w3_performance_timing_1"
NAVIGATION_TIMING = "org_w3_performance_navigation_timing_1"

DURATIONS = {
    "redirect": ("redirectStart", "redirectEnd"),
    "unload": ("unloadEventStart", "unloadEventEnd"),
    "app_cache": ("fetchStart", "domainLookupStart"),
    "dns": ("domainLookupStart", "domainLookupEnd"),
    "tcp": ("connectStart", "connectEnd"),
    "request": ("requestStart", "responseStart"),
    "response": ("responseStart", "responseEnd"),
    "processing": ("domLoading", "domComplete"),
    "dom_loading_to_interactive": ("domLoading", "domInteractive"),
    "dom_interactive_to_complete": ("domInteractive", "domComplete"),
    "onload": ("loadEventStart", "loadEventEnd"),
    "total": ("navigationStart", "loadEventEnd"),
}
MARKS = {mark for pair in DURATIONS.values() for mark in pair}


def timings(events):
    marks = _least_marks(events, PERFORMANCE_TIMING)
    if not marks:
        marks = _least_marks(events, NAVIGATION_TIMING)
        marks |= {"navigationStart": 0, "domLoading": marks.get("responseEnd")}
    return {
        f"{name}_time_in_ms": _duration(marks.get(start), marks.get(end))
        for name, (start, end) in DURATIONS.items()
    }


def _least_marks(events, name):
    least = {}
    for event in events:
        for mark, value in entity(event.row, name).items():
            if value and mark in MARKS:
                least[mark] = min(value, least.get(mark, value))
    return least


def _duration(start, end):
    return None if start is None or end is None or end < start else round(float(end - start), 3)

"""The web model's definitions as one table of cases, each with values worked out by hand.

Cases know nothing of engines or layouts. Those with the same settings share one build.
"""

from . import clocks, cookieless, devices, engagement, outcomes, pages, settings, timings, visits
from .table import CASES, SETTINGS, Case, events_of

__all__ = [
    "CASES",
    "SETTINGS",
    "Case",
    "clocks",
    "cookieless",
    "devices",
    "engagement",
    "events_of",
    "outcomes",
    "pages",
    "settings",
    "timings",
    "visits",
]

"""The web model's definitions as one table of cases, each with values worked out by hand.

Cases know nothing of engines or layouts. Those with the same settings share one build.
"""

from . import (
    apps,
    channels,
    clocks,
    consent,
    cookieless,
    devices,
    engagement,
    every_event,
    fields,
    outcomes,
    pages,
    settings,
    timings,
    views,
    visits,
    vitals,
)
from .table import CASES, SETTINGS, Case, events_of

__all__ = [
    "CASES",
    "SETTINGS",
    "Case",
    "apps",
    "channels",
    "clocks",
    "consent",
    "cookieless",
    "devices",
    "engagement",
    "events_of",
    "every_event",
    "fields",
    "outcomes",
    "pages",
    "settings",
    "timings",
    "views",
    "visits",
    "vitals",
]

"""Tools for testing footfall as a user meets it: events in a warehouse, and real dbt runs."""

import pytest

from . import layouts
from .dbt_runner import Run
from .events import (
    IAB,
    NAVIGATION_TIMING,
    PERFORMANCE_TIMING,
    ROUND,
    ROUND_IDENTIFIERS,
    T0,
    UA_PARSER,
    WEB_PAGE,
    YAUAA,
    event,
    moment,
    ping,
    uid,
    view,
)
from .layouts import Layout
from .paths import REPO, shared_file
from .project import PUBLIC_TABLES, Project
from .shop import Shop
from .source import Source
from .warehouses import WAREHOUSES, Warehouse

__all__ = [
    "IAB",
    "NAVIGATION_TIMING",
    "PERFORMANCE_TIMING",
    "PUBLIC_TABLES",
    "REPO",
    "ROUND",
    "ROUND_IDENTIFIERS",
    "T0",
    "UA_PARSER",
    "WAREHOUSES",
    "WEB_PAGE",
    "YAUAA",
    "Layout",
    "Project",
    "Run",
    "Shop",
    "Source",
    "Warehouse",
    "event",
    "layouts",
    "moment",
    "only_on",
    "ping",
    "shared_file",
    "uid",
    "view",
]


def only_on(*engines):
    """A mark that runs a test on these engines instead of on all of them."""
    return pytest.mark.parametrize("engine", engines, indirect=True)

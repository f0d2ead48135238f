"""The columns of footfall_web_vitals."""

from footfall.catalogue import visit
from footfall.catalogue.entities import VITALS
from footfall.catalogue.page_views import PAGE_VIEWS
from footfall.catalogue.schema import (
    MODEL_TSTAMP,
    WEB,
    Column,
    EventField,
    Grain,
    Storage,
    Table,
    Type,
    macro,
)

# Each metric's meaning, the most that is good, and the most that is not poor.
_METRICS = {
    "lcp": ("Largest contentful paint", 2500, 4000),
    "inp": ("Interaction to next paint", 200, 500),
    "fcp": ("First contentful paint", 1800, 3000),
    "ttfb": ("Time to first byte", 800, 1800),
    "fid": ("First input delay", 100, 300),
    "cls": ("Cumulative layout shift", 0.1, 0.25),
}


def _metric(key: str, meaning: str, good: float, fair: float) -> tuple[Column, Column]:
    name, sent = key if key == "cls" else f"{key}_in_ms", f"sent_{key}"
    return (
        Column(
            name,
            Type.FLOAT,
            f"{meaning}: the latest value that was sent.",
            macro("latest_in_view", sent),
            stage=1,
            reads=(EventField(sent, Type.FLOAT, "web_vitals", key),),
        ),
        Column(
            f"{key}_rating",
            Type.TEXT,
            f"Good up to {good}, and poor above {fair}.",
            f"case when {name} <= {good} then 'good' when {name} <= {fair} then 'needs improvement'"
            f" when {name} > {fair} then 'poor' end",
            values=("good", "needs improvement", "poor"),
        ),
    )


WEB_VITALS = Table(
    "footfall_web_vitals",
    "One row for each page view that has a `web_vitals` event, even if the view itself is missing."
    f" It needs `{VITALS}`.",
    key=("session_id", "page_view_id"),
    storage=Storage(
        {Grain.SESSION: "session_id"}, dated_by="event_tstamp", enabled_by=(*WEB, VITALS)
    ),
    working=(PAGE_VIEWS["device_class"],),
    columns=(
        visit.SESSION_ID,
        Column("page_view_id", Type.ID, "The view or, with none, the `event_id`.", required=True),
        Column("event_tstamp", Type.TIMESTAMP, "The latest event's time, in UTC.", required=True),
        PAGE_VIEWS["page_url"],
        PAGE_VIEWS["device_type"],
        *(column for key, facts in _METRICS.items() for column in _metric(key, *facts)),
        MODEL_TSTAMP,
    ),
)

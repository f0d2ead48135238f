"""What the report shows of traffic, of the data's health and of customers."""

from dataclasses import dataclass
from datetime import date

from footfall.catalogue.page_views import PAGE_VIEWS
from footfall.catalogue.web import OUTCOMES
from footfall.report.queries import VITALS
from footfall.report.readers import Row, Rows

# The outcomes that nobody asked for: what befell the events, and the likely fix.
DROPPED = {
    "no_session_id": (
        "had no session id",
        "If they come from visitors without cookies, add the entity that names their visit to"
        " snowplow__session_identifiers. If they come from an app, set snowplow__enable_mobile."
        " A server's events have no session, and still count as conversions.",
    ),
    "sent_too_late": (
        "were sent days after they happened",
        "If your visitors work offline, raise snowplow__days_late_allowed.",
    ),
    "session_too_long": (
        "came days after their session began, or after its earlier events were deleted",
        "Check that the tracker renews its session ids, or raise snowplow__max_session_days.",
    ),
}
RATINGS = ("good", "needs improvement", "poor")


def number(row: Row, column: str) -> float:
    return float(row[column] or 0)


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True)
class Visits:
    sessions: float = 0
    users: float = 0
    views: float = 0
    with_views: float = 0
    bounced: float = 0
    seconds: float = 0
    cookieless: float = 0

    @classmethod
    def of(cls, row: Row) -> "Visits":
        names = "all_sessions all_users all_views with_views bounced seconds cookieless"
        return cls(*(number(row, name) for name in names.split()))

    @property
    def bounce_rate(self) -> float | None:
        return ratio(self.bounced, self.with_views)

    @property
    def seconds_each(self) -> float | None:
        return ratio(self.seconds, self.sessions)

    @property
    def cookieless_share(self) -> float | None:
        return ratio(self.cookieless, self.sessions)


@dataclass(frozen=True)
class Compared:
    now: Visits = Visits()
    before: Visits = Visits()


@dataclass(frozen=True)
class Vital:
    name: str
    description: str
    p75: float
    views: dict[str, float]


@dataclass(frozen=True)
class CustomerFigures:
    by_orders: dict[str, float]
    orders: float
    net_spend: float


def compare(rows: Rows) -> dict[str | None, Compared]:
    """Each label's visits in the period and in the one before, the busiest first."""
    visits = {(row.get("label"), bool(number(row, "is_current"))): Visits.of(row) for row in rows}
    compared = {
        label: Compared(visits.get((label, True), Visits()), visits.get((label, False), Visits()))
        for label, _ in visits
    }
    return dict(sorted(compared.items(), key=lambda item: (-item[1].now.sessions, item[0] or "")))


def by_day(rows: Rows) -> dict[date, Visits]:
    return {date.fromisoformat(str(row["label"])[:10]): Visits.of(row) for row in rows}


def tiers(rows: Rows, column: str) -> dict[str, float]:
    """Page views by the tiers of a column, or nothing if no view has one."""
    views = dict.fromkeys(PAGE_VIEWS[column].values, 0.0)
    for row in rows:
        tier = row[column] or "unknown"
        views[tier] = views.get(tier, 0) + number(row, "all_views")
    return views if any(row[column] for row in rows) else {}


def outcomes(rows: Rows) -> dict[str, float]:
    events = {row["outcome"]: number(row, "all_events") for row in rows}
    return {name: events[name] for name in reversed(OUTCOMES) if name in events}


def vitals(rows: Rows) -> list[Vital]:
    found = []
    for rating, measure in VITALS.items():
        if own := [row for row in rows if row["vital"] == rating]:
            views = {str(row["rating"]): number(row, "all_views") for row in own}
            found.append(
                Vital(
                    rating.removesuffix("_rating").upper(),
                    measure.description.partition(":")[0],
                    min(number(row, "p75") for row in own if row["p75"] is not None),
                    {name: views.get(name, 0) for name in RATINGS},
                )
            )
    return found


def customers(rows: Rows) -> CustomerFigures | None:
    labels = ("none", "1", "2", "3", "4 or more")
    counts = {labels[int(number(row, "orders_each"))]: number(row, "all_customers") for row in rows}
    if not counts:
        return None
    return CustomerFigures(
        dict.fromkeys(labels, 0.0) | counts,
        sum(number(row, "all_orders") for row in rows),
        sum(number(row, "net_spend") for row in rows),
    )

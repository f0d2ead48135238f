"""Asks for the figures, and puts them on the page."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import UTC, date, datetime
from pathlib import Path

import jinja2

from footfall.errors import FootfallError
from footfall.report import charts, figures, marketing, queries
from footfall.report.period import EARLIEST, LATEST, Period, check_dates, choose_period
from footfall.report.readers import Reader, Rows, models_in

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("footfall"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def write_report(
    reader: Reader,
    out: Path,
    first: date | None = None,
    last: date | None = None,
    conversion: str | None = None,
) -> None:
    check_dates(first, last)
    found = _ask(
        reader,
        {
            "extent": queries.extent(datetime.now(UTC)),
            "last_run": queries.LAST_RUN,
            "customers": queries.CUSTOMERS,
        },
    )
    values: dict[str, object] = {
        "period": None,
        "last_run": next(iter(found["last_run"]), None),
        "customers": figures.customers(found["customers"]),
    }
    extent = next(iter(found["extent"]), defaultdict(lambda: None))
    ends = [
        date.fromisoformat(day[:10]) for end in ("first", "last") if (day := extent[f"{end}_date"])
    ]
    if reader.has("sessions"):
        # With no session, the audit may still show why, on any date.
        data = Period(*ends) if ends else None
        period = (
            choose_period(first, last, data) if data else Period(first or EARLIEST, last or LATEST)
        )
        values |= {"period": period, "data": data, "data_ends": extent["last_time"]}
        values |= _of_period(_ask(reader, queries.of_period(period)), conversion)

    page = _TEMPLATES.get_template("report.html.j2").render(
        values, charts=charts, ratio=figures.ratio, dropped=figures.DROPPED, top=queries.TOP
    )
    try:
        out.write_text(page, encoding="utf-8")
    except OSError as error:
        raise FootfallError(f"Cannot write {out}: {error.strerror}.") from error


def _ask(reader: Reader, wanted: Mapping[str, str]) -> Mapping[str, Rows]:
    """A query of a table that is not built has no rows."""
    possible = {name: sql for name, sql in wanted.items() if all(map(reader.has, models_in(sql)))}
    return defaultdict(list, reader.query(possible))


def _of_period(found: Mapping[str, Rows], conversion: str | None) -> dict[str, object]:
    goals = marketing.goals(found["conversions"])
    goal = marketing.choose_goal(goals, conversion)
    credits, markov = (
        [row for row in found[name] if row["conversion_name"] == goal]
        for name in ("credits", "markov")
    )
    currencies: list[str | None] = list(goals[goal].now.revenue) if goal else []
    return {
        "totals": figures.compare(found["totals"]).get(None, figures.Compared()),
        "daily": figures.by_day(found["daily"]),
        "goals": goals,
        "goal": goal,
        "channels": marketing.sources(figures.compare(found["channels"]), credits, "channel"),
        "campaigns": marketing.sources(
            figures.compare(found["campaigns"]), credits, "marketing_campaign"
        ),
        "models": {
            currency: marketing.model_shares(credits, markov, currency)
            for currency in currencies or [None]
        },
        "devices": figures.compare(found["devices"]),
        "apps": figures.compare(found["apps"]),
        "vitals": figures.vitals(found["vitals"]),
        "engagement": figures.tiers(found["tiers"], "time_engaged_in_s_tier"),
        "scrolling": figures.tiers(found["tiers"], "vertical_percentage_scrolled_tier"),
        "pages": found["pages"],
        "referers": found["referers"],
        "outcomes": figures.outcomes(found["outcomes"]),
    }

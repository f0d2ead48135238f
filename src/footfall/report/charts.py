"""The chart of sessions by day, as inline SVG. Its labels are never text from events."""

import io
from collections.abc import Mapping
from datetime import date, timedelta

import matplotlib
from markupsafe import Markup
from matplotlib.dates import AutoDateLocator, DateFormatter, DayLocator, date2num
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from footfall.report.figures import Visits
from footfall.report.period import Period

_BLUE, _ORANGE, _GREY = "#2f6fb2", "#d9822b", "#57606a"


def over_time(daily: Mapping[date, Visits], period: Period, data: Period, width: float) -> Markup:
    """`width` is in inches. Days outside the `data` have no point, where others may have a zero."""
    figure = Figure(figsize=(width, 2.5), layout="constrained")
    axes = figure.add_subplot()
    days = Period(max(period.first, data.first), min(period.last, data.last)).dates()
    marker = "o" if len(days) < 40 else ""
    for label, colour, line, measure, earlier in (
        ("Sessions", _BLUE, "-", "sessions", 0),
        ("Users", _ORANGE, "-", "users", 0),
        ("Sessions before", "#9aa4af", "--", "sessions", period.days),
    ):
        back = timedelta(days=earlier)
        if shown := [day for day in days if day - back >= data.first]:
            counts = [getattr(daily.get(day - back, Visits()), measure) for day in shown]
            axes.plot(date2num(shown), counts, line + marker, label=label, color=colour, ms=3)
    few_days = len(days) < 1.2 * width
    locator = DayLocator() if few_days else AutoDateLocator(minticks=2, maxticks=int(width) + 1)
    axes.xaxis.set_major_locator(locator)
    axes.xaxis.set_major_formatter(DateFormatter("%d %b" if len(days) < 400 else "%b %Y"))
    axes.set_xlim(date2num(days[0]) - 0.2, date2num(days[-1]) + 0.2)
    axes.set_ylim(0, 1.1 * axes.get_ylim()[1])
    axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.grid(axis="y", color="#e6e8eb")
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, colors=_GREY)
    figure.legend(frameon=False, ncols=3, loc="outside upper right", columnspacing=0.8)

    text = io.StringIO()
    no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": f"footfall {width}"}):
        figure.savefig(text, format="svg", metadata=no_metadata, transparent=True)
    return Markup("<svg" + text.getvalue().partition("<svg")[2])

"""Charts as inline SVG. Their labels are footfall's own, never text from events."""

import io
from collections.abc import Mapping
from datetime import date

import matplotlib
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, DayLocator, date2num
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

_BLUE, _ORANGE, _GREY = "#2f6fb2", "#d9822b", "#57606a"


def _axes(width: float, height: float) -> Axes:
    axes = Figure(figsize=(width, height), layout="constrained").add_subplot()
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, colors=_GREY)
    return axes


def _svg(axes: Axes) -> Markup:
    text = io.StringIO()
    no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "footfall"}):
        axes.figure.figure.savefig(text, format="svg", metadata=no_metadata, transparent=True)
    return Markup("<svg" + text.getvalue().partition("<svg")[2])


def over_time(daily: Mapping[date, tuple[int, int]]) -> Markup:
    axes = _axes(11, 2.8)
    days = date2num(list(daily))
    marker = "o" if len(daily) < 40 else ""
    for position, (label, colour) in enumerate((("Sessions", _BLUE), ("Users", _ORANGE))):
        counts = [pair[position] for pair in daily.values()]
        axes.plot(days, counts, label=label, color=colour, marker=marker, markersize=4)
    locator = DayLocator() if len(daily) < 15 else AutoDateLocator()
    axes.xaxis.set_major_locator(locator)
    axes.xaxis.set_major_formatter(ConciseDateFormatter(locator))
    axes.set_xlim(days[0] - 0.5, days[-1] + 0.5)
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.grid(axis="y", color="#e6e8eb")
    axes.legend(frameon=False, ncols=2, loc="lower right", bbox_to_anchor=(1, 1))
    return _svg(axes)


def bars(counts: Mapping[str, int]) -> Markup:
    axes = _axes(5.2, 0.2 + 0.36 * len(counts))
    drawn = axes.barh(list(counts), list(counts.values()), color=_BLUE)
    total = sum(counts.values()) or 1
    labels = [f"{count:,} ({count / total:.0%})" for count in counts.values()]
    axes.bar_label(drawn, labels, padding=4, color=_GREY)
    axes.set_xlim(0, 1.45 * max(*counts.values(), 1))
    axes.set_xticks([])
    axes.invert_yaxis()
    return _svg(axes)

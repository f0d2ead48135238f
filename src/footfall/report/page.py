"""Puts the figures on the page."""

from pathlib import Path

import jinja2

from footfall.errors import FootfallError
from footfall.report import charts
from footfall.report.figures import customer_figures, web_figures
from footfall.report.readers import Reader

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("footfall"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["whole"] = "{:,.0f}".format


def write_report(reader: Reader, out: Path) -> None:
    page = _TEMPLATES.get_template("report.html.j2").render(
        web=web_figures(reader) if reader.has("sessions") else None,
        customers=customer_figures(reader) if reader.has("customer_features") else None,
        charts=charts,
    )
    try:
        out.write_text(page, encoding="utf-8")
    except OSError as error:
        raise FootfallError(f"Cannot write {out}: {error.strerror}.") from error

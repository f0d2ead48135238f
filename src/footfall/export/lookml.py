"""Views, explores and a dashboard for Looker, from the catalogue."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import lkml
import yaml

from footfall.catalogue import web
from footfall.catalogue.customers import CUSTOMER_FEATURES
from footfall.catalogue.identity import ID_GRAPH, SESSION_CUSTOMERS
from footfall.catalogue.marketing import MARKETING_TABLES
from footfall.catalogue.schema import SHOP, Column, Table, Type
from footfall.catalogue.shop import SHOP_ORDERS
from footfall.catalogue.state import RUNS
from footfall.export.compiled import CompiledPackage, compile_for
from footfall.export.lookml_measures import MEASURES, Measure
from footfall.export.options import ExportOptions
from footfall.rendering import EXPORT_MARKER

Block = dict[str, Any]

_NUMBERS = (Type.INTEGER, Type.BIGINT, Type.FLOAT, Type.DECIMAL)
_DATE_FRAMES = ["raw", "date", "week", "month", "quarter", "year", "day_of_week"]
_DATATYPES = {Type.TIMESTAMP: "timestamp", Type.CLOCK: "datetime", Type.DATE: "date"}
_USER = "user_snowplow_domain_id"
_TABLES = (
    *web.WEB_TABLES,
    *web.OPTIONAL_TABLES,
    *MARKETING_TABLES,
    ID_GRAPH,
    SESSION_CUSTOMERS,
    SHOP_ORDERS,
    CUSTOMER_FEATURES.table,
    RUNS,
)
# These only lead from one table to another.
_NOT_EXPLORED = ("user_mapping", "id_graph", "session_customers")

# Each tile's title, chart, explore, dimension and measures.
_TILES = (
    ("Sessions", "single_value", "sessions", None, ["count"]),
    ("Users", "single_value", "sessions", None, ["user_count"]),
    ("Bounce rate", "single_value", "sessions", None, ["bounce_rate"]),
    ("Cookieless share", "single_value", "sessions", None, ["cookieless_share"]),
    (
        "Sessions and users",
        "looker_line",
        "sessions",
        "session_start_date",
        ["count", "user_count"],
    ),
    ("Sessions by channel", "looker_bar", "sessions", "channel", ["count"]),
    ("Sessions by referer", "looker_bar", "sessions", "referer_medium", ["count"]),
    (
        "Revenue by channel",
        "looker_grid",
        "attribution",
        "channel",
        ["last_non_direct_revenue", "first_touch_revenue", "linear_revenue"],
    ),
    ("Web vitals", "looker_grid", "web_vitals", "device_type", ["count", "good_lcp_share"]),
    ("Engaged time", "looker_column", "page_views", "time_engaged_in_s_tier", ["count"]),
    ("Scroll depth", "looker_column", "page_views", "vertical_percentage_scrolled_tier", ["count"]),
    ("Top pages", "looker_grid", "page_views", "page_url_path", ["count", "average_time_engaged"]),
    ("Where events went", "looker_grid", "event_audit", "outcome", ["total_events"]),
)
_DATED_BY = {
    "sessions": "session_start_date",
    "page_views": "page_view_start_date",
    "event_audit": "collector_date_date",
    "attribution": "conversion_date_date",
    "web_vitals": "event_tstamp_date",
}


def lookml_files(options: ExportOptions, connection: str) -> dict[str, str]:
    package = compile_for(options, _TABLES, with_models=False)
    tables = [
        _with_passthroughs(table, package)
        for table in _TABLES
        if all(map(package.settings.get, table.storage.enabled_by if table.storage else SHOP))
    ]
    views = {_view_name(table) for table in tables}
    files = {
        f"{_view_name(table)}.view.lkml": lkml.dump(
            {"views": [_view(table, package, options.dialect)]}
        )
        for table in tables
    }
    files["footfall.model.lkml"] = lkml.dump(
        {
            "connection": connection,
            "includes": [*files, "overview.dashboard"],
            "explores": _explores(tables, views),
        }
    )
    files["overview.dashboard.lookml"] = yaml.safe_dump(
        [_dashboard(views)], sort_keys=False
    ).strip()
    return {name: f"# {EXPORT_MARKER}.\n{text}\n" for name, text in files.items()}


def _view_name(table: Table) -> str:
    return table.name.removeprefix("footfall_")


def _with_passthroughs(table: Table, package: CompiledPackage) -> Table:
    added = [
        Column(each["alias"], Type.TEXT, "A passthrough from the event.")
        for each in package.passthroughs
        if table.name == f"footfall_{each['table']}s"
    ]
    return replace(table, columns=(*table.columns, *added))


def _view(table: Table, package: CompiledPackage, dialect: str) -> Block:
    # Looker has no type for a list.
    columns = [each for each in table.columns if each.name[0] != "_" and each.type != Type.LIST]
    dimensions = [_dimension(each, table.key) for each in columns if each.type not in _DATATYPES]
    if len(table.key) > 1:
        texts = (package.cast_to_text.format(f"${{TABLE}}.{name}") for name in table.key)
        parts = (f"coalesce({text}, '')" for text in texts)
        dimensions.append(
            {
                "name": "row_key",
                "description": "What identifies a row.",
                "primary_key": "yes",
                "hidden": "yes",
                "type": "string",
                "sql": " || '/' || ".join(parts),
            }
        )
    return {
        "name": _view_name(table),
        "sql_table_name": package.relations[table.name],
        "dimensions": dimensions,
        "dimension_groups": [_time_group(each) for each in columns if each.type in _DATATYPES],
        "measures": [_measure(measure, dialect) for measure in MEASURES[table.name]],
    }


def _dimension(column: Column, key: Sequence[str]) -> Block:
    kind = "yesno" if column.type == Type.BOOLEAN else "string"
    return {
        "name": column.name,
        "description": column.description,
        **({"primary_key": "yes"} if key == (column.name,) else {}),
        "type": "number" if column.type in _NUMBERS else kind,
        "sql": f"${{TABLE}}.{column.name}",
    }


def _time_group(column: Column) -> Block:
    return {
        "name": column.name,
        "description": column.description,
        "type": "time",
        "datatype": _DATATYPES[column.type],
        "timeframes": _DATE_FRAMES + ([] if column.type == Type.DATE else ["time", "hour_of_day"]),
        # Only a UTC time is for Looker to put on the viewer's clock.
        "convert_tz": "yes" if column.type == Type.TIMESTAMP else "no",
        "sql": f"${{TABLE}}.{column.name}",
    }


def _measure(measure: Measure, dialect: str) -> Block:
    # Redshift cuts an average to the decimals of its argument: none of 1, and one of 1.0.
    if measure.type == "average" and dialect == "redshift":
        measure = replace(measure, sql=f"cast({measure.sql} as double precision)")
    return {key: value for key, value in vars(measure).items() if value}


def _join(view: str, condition: str) -> Block:
    return {"name": view, "type": "left_outer", "relationship": "many_to_one", "sql_on": condition}


def _joins(table: Table, views: set[str]) -> list[Block]:
    """A row's session, user and customer, by the columns that it has for them."""
    own, columns = _view_name(table), {column.name for column in table.columns}
    joins = []

    def join(view: str, column: str, other: str, condition: str = "") -> None:
        if view in views and view != own:
            joins.append(_join(view, f"{condition}${{{view}.{column}}} = ${{{other}}}"))

    if "session_id" in columns:
        join("sessions", "session_id", f"{own}.session_id")
    if _USER in columns or "session_id" in columns:
        user = f"{own if _USER in columns else 'sessions'}.{_USER}"
        join("users", _USER, user)
        join("user_mapping", "domain_userid", user)
        join("user_consent", _USER, user)
        join("id_graph", "id_value", user, "${id_graph.id_type} = 'domain_userid' and ")
    if "customer_id" in columns:
        join("customer_features", "customer_id", f"{own}.customer_id")
    elif "session_id" in columns:
        join("session_customers", "session_id", f"{own}.session_id")
        join("customer_features", "customer_id", "session_customers.customer_id")
    elif _USER in columns:
        join("customer_features", "customer_id", "id_graph.customer_id")
    return joins


def _explores(tables: Sequence[Table], views: set[str]) -> list[Block]:
    return [
        {"name": _view_name(table), "description": table.description}
        | ({"joins": joins} if (joins := _joins(table, views)) else {})
        for table in tables
        if _view_name(table) not in _NOT_EXPLORED
    ]


def _dashboard(views: set[str]) -> Block:
    elements = []
    for title, chart, explore, dimension, measures in _TILES:
        if explore not in views:
            continue
        fields = [f"{explore}.{name}" for name in (dimension, *measures) if name]
        is_ranking = chart in ("looker_bar", "looker_grid")
        elements.append(
            {
                "name": title.lower().replace(" ", "_"),
                "title": title,
                "type": chart,
                "model": "footfall",
                "explore": explore,
                "fields": fields,
                "sorts": [f"{fields[1]} desc" if is_ranking else fields[0]],
                "limit": 20 if is_ranking else 500,
                "listen": {"date": f"{explore}.{_DATED_BY[explore]}"},
                "width": 12 if dimension else 6,
                "height": 8 if dimension else 4,
            }
        )
    return {
        "dashboard": "overview",
        "title": "Web overview",
        "layout": "newspaper",
        "preferred_viewer": "dashboards-next",
        "filters": [
            {"name": "date", "title": "Date", "type": "date_filter", "default_value": "30 days"}
        ],
        "elements": elements,
    }

"""The source's tables as a loader makes them, since an export cannot ask the warehouse."""

from collections.abc import Iterable, Mapping

from footfall.atomic import ATOMIC_COLUMNS
from footfall.catalogue import technology
from footfall.catalogue.web import VIEW_FIELDS
from footfall.export.options import ENTITY_COLUMN, ExportOptions

Columns = dict[str, str]

_PADDED = ("geo_country", "geo_region")


def assumed_tables(
    options: ExportOptions,
    events_table: str,
    identifiers: Iterable[Mapping[str, str]],
    passthrough_columns: Iterable[str],
) -> dict[str, Columns]:
    """Each table's columns and types, in the form that the `describe_tables` macro gives."""
    # On Postgres and DuckDB, "timestamp" asks for a cast, which suits a column with a zone too.
    timestamp = "timestamp_ntz" if options.dialect == "snowflake" else "timestamp"
    text = "character varying"
    types = {"timestamp": timestamp, "varchar": text}
    events = dict.fromkeys(passthrough_columns, "text")
    events |= {name: types.get(type_, type_) for name, type_ in ATOMIC_COLUMNS.items()}
    events |= dict.fromkeys(_PADDED, "character")
    # These may be of any type, so they get a cast.
    events["event_id"] = "text"

    named_columns: dict[str, list[str]] = {}
    fields: dict[str, Columns] = {}
    for name in ("web_page", *options.entities):
        column = ENTITY_COLUMN.fullmatch(name)
        entity = column[1] if column else technology.ENTITIES.get(name, name)
        fields[entity] = _fields_read(entity)
        if column:
            named_columns.setdefault(entity, []).append(name)
    for identifier in identifiers:
        if identifier["schema"] == "atomic":
            events[identifier["field"]] = "text"
        else:
            field = technology.snake_case(identifier["field"])
            fields.setdefault(identifier["schema"], {})[field] = "text"

    tables = {events_table.lower(): events}
    for entity, its_fields in fields.items():
        if options.has_entity_tables and entity not in named_columns:
            tables[entity] = {"root_id": "text", "root_tstamp": timestamp, **its_fields}
            continue
        for name in named_columns.get(entity, [f"contexts_{entity}"]):
            record = ", ".join(f"{field} {type_}" for field, type_ in its_fields.items())
            events[name] = f"array<struct<{record}>>" if options.dialect == "bigquery" else "text"
    return tables


def _fields_read(entity: str) -> Columns:
    short_name = {full: short for short, full in technology.ENTITIES.items()}.get(entity)
    keys = [field.key for field in VIEW_FIELDS if field.entity == short_name and short_name]
    for position, name in enumerate(("timing", "navigation_timing")):
        if short_name == name:
            keys += [mark_keys[position] for mark_keys in technology.MARKS.values()]
    if short_name == "web_page":
        keys.append("id")
    return {
        technology.snake_case(key): "boolean" if key == "spiderOrRobot" else "text"
        for key in keys
        if key
    }

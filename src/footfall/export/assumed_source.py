"""The source's tables as a loader makes them, since an export cannot ask the warehouse."""

from footfall.atomic import ATOMIC_COLUMNS
from footfall.catalogue import technology
from footfall.catalogue.entities import EVENTS
from footfall.catalogue.openers import SESSION_OPENERS
from footfall.catalogue.web import EVENTS_THIS_RUN, OPTIONAL_TABLES
from footfall.export.options import ENTITIES, ENTITY_COLUMN, NEEDED_ENTITIES, ExportOptions

Columns = dict[str, str]

# Fields that a cast to text would refuse or garble on some warehouse.
_NOT_TEXT = {"spiderOrRobot": "boolean", "gdprApplies": "boolean", "consentScopes": "array<string>"}
_PADDED = ("geo_country", "geo_region")


def assumed_source(options: ExportOptions) -> dict[str, object]:
    """The events' columns, and each entity's. `list_columns` adds those that settings name."""
    # On Postgres and DuckDB, "timestamp" asks for a cast, which suits a column with a zone too.
    timestamp = "timestamp_ntz" if options.dialect == "snowflake" else "timestamp"
    text = "character varying"
    types = {"timestamp": timestamp, "varchar": text}
    events = {name: types.get(type_, type_) for name, type_ in ATOMIC_COLUMNS.items()}
    events |= dict.fromkeys(_PADDED, "character")
    # These may be of any type, so they get a cast.
    events["event_id"] = "text"

    named_columns: dict[str, list[str]] = {}
    fields: dict[str, Columns] = {}
    needed = [
        name for name, switch in NEEDED_ENTITIES.items() if not switch or options.is_on(switch)
    ]
    for name in (*needed, *options.entities):
        column = ENTITY_COLUMN.fullmatch(name)
        entity = column[1] if column else ENTITIES.get(name, name)
        fields[entity] = _fields_read(entity)
        if column:
            named_columns.setdefault(entity, []).append(name)
    return {
        "events": events,
        "entities": fields,
        "named_columns": named_columns,
        "self_describing": [ENTITIES[name] for name in EVENTS],
        "has_entity_tables": options.has_entity_tables,
        "timestamp": timestamp,
    }


def _fields_read(entity: str) -> Columns:
    short_name = {full: short for short, full in ENTITIES.items()}.get(entity)
    reads = (
        field
        for table in (EVENTS_THIS_RUN, SESSION_OPENERS, *OPTIONAL_TABLES)
        for field in table.reads
    )
    keys = [field.key for field in reads if field.entity == short_name and short_name]
    for position, name in enumerate(("timing", "navigation_timing")):
        if short_name == name:
            keys += [mark_keys[position] for mark_keys in technology.MARKS.values()]
    if short_name == "web_page":
        keys.append("id")
    return {technology.snake_case(key): _NOT_TEXT.get(key, "text") for key in keys if key}

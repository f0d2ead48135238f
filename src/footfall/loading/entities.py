"""Entities and self-describing events: their column names, and SQL that unpacks them."""

import re

from footfall.embedded import literal

ENTITY_PREFIX = "contexts_"
EVENT_PREFIX = "unstruct_event_"

# Groups: vendor, name and major version.
SCHEMA_URI = r"iglu:([\w.-]+)/([\w.-]+)/[\w-]+/(\d+)-\d+-\d+"


def column_for_schema(envelope: str, uri: str) -> str | None:
    """The column that Snowplow's loaders give a schema, or None if `uri` does not name one."""
    if not (match := re.fullmatch(SCHEMA_URI, uri, re.ASCII)):
        return None
    vendor, name, major = match.groups()
    name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name)
    prefix = EVENT_PREFIX if envelope == "unstruct_event" else ENTITY_PREFIX
    return prefix + re.sub(r"[.-]", "_", f"{vendor}_{name}_{major}").lower()


def column_for_export(name: str) -> str | None:
    """Where an export's column belongs, if it holds a schema. Minor versions share a column."""
    match = re.fullmatch(rf"((?:{ENTITY_PREFIX}|{EVENT_PREFIX}).+?_\d+)(_\d+_\d+)?", name)
    return match[1] if match else None


def unpack(envelope: str, text: str, *, with_data: bool = True) -> str:
    """An envelope's contents as a list of (schema, data). Null if it is not an envelope."""
    item = '{"schema": "varchar", "data": "json"}' if with_data else '{"schema": "varchar"}'
    if envelope == "unstruct_event":
        shape = literal(f'{{"data": {item}}}')
        return f"case when {text} is not null then [try(json_transform({text}, {shape})).data] end"
    shape = literal(f'{{"data": [{item}]}}')
    return f"try(json_transform({text}, {shape})).data"


def is_sound(items: str, uris: list[str]) -> str:
    """Whether every unpacked item has data and one of these schemas."""
    unsound = f"not coalesce({_has_schema(uris)} and starts_with(item.data, '{{'), false)"
    return f"coalesce(len(list_filter({items}, lambda item: {unsound})) = 0, false)"


def pick(items: str, uris: list[str]) -> str:
    """The unpacked items that have these schemas, as JSON objects joined by commas."""
    chosen = f"list_filter({items}, lambda item: {_has_schema(uris)})"
    objects = f"list_transform({chosen}, lambda item: cast(item.data as varchar))"
    return f"nullif(array_to_string({objects}, ','), '')"


def from_export(text: str) -> str:
    """An export's JSON array or lone object as objects joined by commas; null if it has none."""
    return f"""case
        when {_is_plain_array(text)} then {text}[2:-2]
        else nullif(nullif(regexp_replace({text}, '^\\s*\\[?\\s*|\\s*\\]?\\s*$', '', 'g'), ''),
            'null')
    end"""


def is_sound_export(text: str) -> str:
    return f"""(
        (json_valid({text}) and (starts_with({text}, '[{{')
            or regexp_matches({text}, '^\\s*(\\[\\s*)?(\\{{|\\]|null)')))
        or trim({text}) = ''
    )"""


def combine(column: str, parts: list[str], only_export: str | None) -> str:
    """A column's value from all its sources: an array of entities, or the event's one object."""
    if column.startswith(EVENT_PREFIX):
        return f"coalesce({', '.join(parts)})"
    joined = parts[0] if len(parts) == 1 else f"nullif(concat_ws(',', {', '.join(parts)}), '')"
    array = f"'[' || {joined} || ']'"
    # Taking an array apart only to put it together again would be a fifth of a load's time.
    return f"if({_is_plain_array(only_export)}, {only_export}, {array})" if only_export else array


def _is_plain_array(text: str) -> str:
    return f"starts_with({text}, '[{{') and ends_with({text}, '}}]')"


def _has_schema(uris: list[str]) -> str:
    return f"item.schema in ({', '.join(map(literal, uris))})" if uris else "false"

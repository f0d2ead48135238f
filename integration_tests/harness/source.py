"""A stand-in for a Snowplow loader: it stores events in a warehouse, in one of the layouts."""

import json
import re
from collections import defaultdict
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache

from .atomic import ATOMIC_COLUMNS
from .events import NAVIGATION_TIMING, WEB_PAGE

FIRST_LOAD = datetime(2025, 1, 1)
# Where a loader puts entities of a broken schema. Reading it would give every view the same id.
_RECOVERED = f"contexts_{WEB_PAGE}_0_1_recovered_9999999"
_KIND_OF_VALUE = {bool: "boolean", int: "bigint", float: "double", str: "text"}


@cache
def snake_case(name):
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


class Source:
    """The events table and its entities.

    As with a real loader, an entity or a field gets its table or column when it first arrives.
    Only the entities in `declared` ({base name: {field: kind}}) are there from the start.
    """

    def __init__(self, warehouse, layout, *, schema="atomic", table="events", declared=None):
        self.warehouse = warehouse
        self.layout = layout
        self.schema = schema
        self.table = f"{schema}.{table}"
        self._next_load = FIRST_LOAD
        self._entity_fields = {}
        self._columns = {
            name: layout.timestamp_kind if kind == "timestamp" else layout.kinds.get(name, kind)
            for name, kind in ATOMIC_COLUMNS.items()
        }
        if layout.load_tstamp:
            self._columns["load_tstamp"] = layout.timestamp_kind
        warehouse.create_schema(schema)
        warehouse.create_table(self.table, self._columns)
        for entity, fields in (
            {WEB_PAGE: {"id": "text"}} if declared is None else declared
        ).items():
            self.declare(entity, fields)

    def declare(self, entity, fields):
        """Make room for an entity's fields ({name: kind}), without loading any."""
        is_new = entity not in self._entity_fields
        known = self._entity_fields.setdefault(entity, {})
        added = {self._key(f): kind for f, kind in fields.items() if self._key(f) not in known}
        known.update(added)
        if self.layout.entities == "tables":
            table = f"{self.schema}.{entity}"
            if is_new:
                self.warehouse.create_table(table, self._root_columns())
            for name, kind in added.items():
                self.warehouse.add_column(table, name, kind)
            return
        column = self._column(entity)
        are_structs = self.layout.entities == "structs"
        self._columns[column] = dict(known) if are_structs else self.layout.entities
        if is_new:
            self.warehouse.add_column(self.table, column, self._columns[column])
        elif added and are_structs:
            self.warehouse.retype_column(self.table, column, self._columns[column])

    def load(self, events, at=None):
        """Append events, each copy with entity rows of its own.

        `load_tstamp` is the event's own if it has that key, else `at`, else an hour after the
        last such load, starting at FIRST_LOAD.
        """
        if at is None:
            at = self._next_load
            self._next_load += timedelta(hours=1)
        if self.layout.upgrades:
            events = self._upgrade(events, at)
        rows, entity_rows = [], defaultdict(list)
        for event in events:
            row = {"load_tstamp": at, **event}
            if not self.layout.load_tstamp:
                del row["load_tstamp"]
            for entity, content in row.pop("entities", {}).items():
                items = content if isinstance(content, list) else [content]
                items = [{self._key(f): value for f, value in item.items()} for item in items]
                entity_rows[entity].append((row, items))
            if _RECOVERED in self._columns:
                row[_RECOVERED] = [{"id": 13}]
            rows.append(row)
        for entity, carried in entity_rows.items():
            self.declare(entity, _field_kinds(entity, carried))
            self._store_entity(entity, carried)
        self.warehouse.insert(self.table, self._columns, rows)

    def delete(self, condition):
        """Delete the events that meet a SQL condition, and their entity rows."""
        self.warehouse.execute(f"delete from {self.table} where {condition}")
        if self.layout.entities != "tables":
            return
        for entity in self._entity_fields:
            self.warehouse.execute(
                f"delete from {self.schema}.{entity} where not exists (select 1 from {self.table}"
                " where event_id = root_id and collector_tstamp = root_tstamp)"
            )

    def _upgrade(self, events, at):
        """Load half of the events as history, switch to new columns, and return the rest."""
        half = len(events) // 2
        self.layout = replace(self.layout, upgrades=False)
        self.load(events[:half], at)
        self.layout = replace(self.layout, version_suffix="")
        self._entity_fields = {}
        self._columns[_RECOVERED] = {"id": "bigint"}
        self.warehouse.add_column(self.table, _RECOVERED, self._columns[_RECOVERED])
        return events[half:]

    def _store_entity(self, entity, carried):
        if self.layout.entities == "tables":
            rows = [
                {"root_id": row.get("event_id"), "root_tstamp": row["collector_tstamp"], **item}
                for row, items in carried
                for item in items
            ]
            columns = self._root_columns() | self._entity_fields[entity]
            self.warehouse.insert(f"{self.schema}.{entity}", columns, rows)
            return
        for row, items in carried:
            as_stored = items if self.layout.entities == "structs" else json.dumps(items)
            row[self._column(entity)] = as_stored

    def _root_columns(self):
        about_schema = ("schema_vendor", "schema_name", "schema_format", "schema_version")
        return dict.fromkeys(about_schema, "text") | {
            "root_id": self._columns["event_id"],
            "root_tstamp": self.layout.timestamp_kind,
        }

    def _column(self, entity):
        return f"contexts_{entity}{self.layout.version_suffix}"

    def _key(self, field):
        return field if self.layout.camel_case_keys else snake_case(field)


def _field_kinds(entity, carried):
    """The kind of each field, by its values. One that is always null is taken for text."""
    types = defaultdict(set)
    for _, items in carried:
        for item in items:
            for field, value in item.items():
                types[field].add(type(value))
    kinds = {}
    for field, seen in types.items():
        # Navigation timings are fractional by their schema, even where a test's are whole.
        if float in seen or (entity == NAVIGATION_TIMING and str not in seen):
            kinds[field] = "double"
        else:
            (value_type,) = seen - {type(None)} or {str}
            kinds[field] = _KIND_OF_VALUE[value_type]
    return kinds

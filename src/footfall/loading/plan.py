"""The queries that turn one file's rows into rows of the events table, and find the bad ones."""

from collections import defaultdict
from dataclasses import dataclass, field

import duckdb

from footfall.atomic import ATOMIC_COLUMNS, ENVELOPES
from footfall.embedded import identifier, literal
from footfall.loading import entities, values
from footfall.loading.sources import Source

# Text is kept as it is, but for these. Padding or capitals in a keyword would silently lose
# page views, and data frames write codes that look like numbers as 24.0.
CLEAN_UPS = {
    "platform": "nullif(lower(trim({})), '')",
    "event": "nullif(lower(trim({})), '')",
    "event_name": "nullif(trim({}), '')",
    "br_colordepth": "if(ends_with({0}, '.0'), {0}[:-3], {0})",
    "geo_zipcode": "if(ends_with({0}, '.0'), {0}[:-3], {0})",
}
SHOWN_CHARACTERS = 60


@dataclass
class Plan:
    source: Source
    # Costly expressions, by alias. Both the values and the checks read them.
    parsed: dict[str, str] = field(default_factory=dict)
    # An expression for each column of the events table that the file fills.
    values: dict[str, str] = field(default_factory=dict)
    # The condition under which a row is bad, and an expression that says why.
    checks: list[tuple[str, str]] = field(default_factory=list)

    def events(self) -> str:
        """Selects the events, and fails at a bad row."""
        columns = ", ".join(f"{sql} as {identifier(name)}" for name, sql in self.values.items())
        guard = f"case when {self._problem()} is null then true else error('bad row') end"
        return f"select {columns} from ({self._rows()}) where {guard}"

    def problems(self, limit: int) -> str:
        """Selects the first bad rows' numbers and problems. Needs insertion order to be kept."""
        return f"""
            select * from (
                select row_number() over () as number, {self._problem()} as problem
                from ({self._rows()})
            )
            where problem is not null
            limit {limit}
        """

    def parse(self, sql: str) -> str:
        # No column of a file has a space in its name, so this cannot clash.
        alias = identifier(f"parsed {len(self.parsed)}")
        self.parsed[alias] = sql
        return alias

    def require(self, name: str, is_good: str, expected: str) -> None:
        """Make a row bad if the column `name` has a value for which `is_good` is false."""
        text = _text(self.source, name)
        self.checks.append(
            (
                f"case when {identifier(name)} is null or {is_good} then false "
                f"else trim({text}) <> '' end",
                f"{literal(name + ' is ')} || to_json(left({text}, {SHOWN_CHARACTERS})) "
                f"|| {literal('; expected ' + expected)}",
            )
        )

    def _problem(self) -> str:
        return f"case {' '.join(f'when {bad} then {why}' for bad, why in self.checks)} end"

    def _rows(self) -> str:
        parsed = ", ".join(f"{sql} as {alias}" for alias, sql in self.parsed.items())
        everything = ", ".join(_text(self.source, name) for name in self.source.columns)
        has_time = f"starts_with({_text(self.source, 'collector_tstamp')}, '2')"
        if self.source.columns["collector_tstamp"] != "varchar":
            has_time = "collector_tstamp is not null"
        # Blank rows are not events. The first branch only spares most rows the second.
        return f"""
            select *, {parsed} from {self.source.reader()}
            where case when {has_time} then true else trim(concat({everything})) <> '' end
        """


def make_plan(source: Source, connection: duckdb.DuckDBPyConnection) -> Plan:
    plan = Plan(source)
    parts: dict[str, list[str]] = defaultdict(list)
    exported: dict[str, str] = {}
    schemas = _find_schemas(source, connection)
    for name in source.columns:
        text = _text(source, name)
        if name in ATOMIC_COLUMNS:
            _add_atomic(plan, name)
        elif name in ENVELOPES:
            items = plan.parse(entities.unpack(name, text))
            known = [uri for uris in schemas[name].values() for uri in uris]
            plan.require(name, entities.is_sound(items, known), "self-describing JSON")
            for column, uris in schemas[name].items():
                parts[column].append(entities.pick(items, uris))
        elif merged := entities.column_for_export(name):
            parsed = plan.parse(text)
            plan.require(name, entities.is_sound_export(parsed), "a JSON object or array of them")
            parts[merged].append(entities.from_export(parsed))
            exported[merged] = parsed
        else:
            plan.values[name] = text
    for column, sql in parts.items():
        only_export = exported.get(column) if len(sql) == 1 else None
        plan.values[column] = entities.combine(column, sql, only_export)
    plan.checks.append(
        (f"{plan.values['collector_tstamp']} is null", literal("collector_tstamp is empty"))
    )
    return plan


def _add_atomic(plan: Plan, name: str) -> None:
    target = ATOMIC_COLUMNS[name]
    value = values.convert(identifier(name), plan.source.columns[name], target)
    if name in CLEAN_UPS:
        value = CLEAN_UPS[name].format(value)
    if target in values.EXPECTED:
        value = plan.parse(value)
        plan.require(name, f"{value} is not null", values.EXPECTED[target])
    plan.values[name] = value


def _find_schemas(
    source: Source, connection: duckdb.DuckDBPyConnection
) -> dict[str, dict[str, list[str]]]:
    """The schema URIs in each envelope, by the column that they go in. Costs a pass of the file."""
    envelopes = [name for name in ENVELOPES if name in source.columns]
    found: dict[str, dict[str, list[str]]] = {name: {} for name in envelopes}
    if not envelopes:
        return found
    lists = ", ".join(
        f"list_transform({entities.unpack(name, _text(source, name), with_data=False)}, "
        f"lambda item: ({literal(name)}, item.schema))"
        for name in envelopes
    )
    query = f"select distinct unnest(list_concat({lists})) from {source.reader()} order by 1"
    for ((envelope, uri),) in connection.execute(query).fetchall():
        if column := entities.column_for_schema(envelope, uri or ""):
            found[envelope].setdefault(column, []).append(uri)
    return found


def _text(source: Source, name: str) -> str:
    return values.as_text(identifier(name), source.columns[name])

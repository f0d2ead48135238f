"""What every export is asked for."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from footfall.catalogue import entities
from footfall.errors import FootfallError

DIALECTS = ("redshift", "postgres", "snowflake", "bigquery", "duckdb")
LAYOUTS = ("tables", "columns")
ENTITIES = {name: entity.name for name, entity in entities.ENTITIES.items()}
# Those that an export always reads, and those that a setting's tables cannot do without.
NEEDED_ENTITIES = {
    "web_page": None,
    "client_session": entities.MOBILE,
    "screen_view": entities.MOBILE,
    "consent_preferences": entities.CONSENT,
    "web_vitals": entities.VITALS,
}
OPTIONAL_ENTITIES = [
    name
    for name, entity in entities.ENTITIES.items()
    if name not in NEEDED_ENTITIES and entity.enabled_by != entities.CONVERSIONS
]
ENTITY_COLUMN = re.compile(r"(?:contexts|unstruct_event)_([a-z0-9_]+?_\d+)(_\d+_\d+)?")


@dataclass(frozen=True)
class ExportOptions:
    """`entities` holds short names, entities' own names, or the names of their columns."""

    dialect: str
    schema: str
    dbt_vars: Mapping[str, object] = field(default_factory=dict)
    entities: Sequence[str] = ()
    layout: str | None = None

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[A-Za-z_]\w*", self.schema, re.ASCII):
            raise FootfallError(f"--schema must be letters, digits and _, not {self.schema!r}.")
        for name in self.entities:
            if not (name in ENTITIES or name in ENTITIES.values() or ENTITY_COLUMN.fullmatch(name)):
                raise FootfallError(
                    f"--entities does not know {name!r}. "
                    f"Choose from {', '.join(OPTIONAL_ENTITIES)}, or name a contexts_* column."
                )
        only = {"redshift": "tables", "snowflake": "columns", "bigquery": "columns"}
        if self.layout and self.layout != only.get(self.dialect, self.layout):
            raise FootfallError(
                f"Loaders store entities in {only[self.dialect]} on {self.dialect}."
            )

    def is_on(self, setting: str) -> bool:
        """Whether a switch is on. The package checks its value when it compiles."""
        return str(self.dbt_vars.get(setting)).lower() == "true"

    @property
    def has_entity_tables(self) -> bool:
        """By default as Snowplow's loaders store entities, or on DuckDB as `footfall run` does."""
        return self.layout == "tables" if self.layout else self.dialect in ("postgres", "redshift")

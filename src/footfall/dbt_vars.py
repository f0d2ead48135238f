"""The --vars option, and the vars that the loader must follow too."""

import re
from collections.abc import Mapping

import yaml

from footfall.errors import FootfallError
from footfall.loading import EventsTable


def parse_vars(text: str) -> dict[str, object]:
    example = "such as '{snowplow__heartbeat: 30}'"
    try:
        parsed = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError) as error:
        raise FootfallError(f"--vars must be YAML, {example}: {error}") from error
    if parsed is None:
        return {}
    # Without a space after its colon, YAML reads a whole pair as a name.
    if not isinstance(parsed, dict) or any(not isinstance(k, str) or ":" in k for k in parsed):
        raise FootfallError(f"--vars must be a YAML mapping, {example}. Mind the space.")
    return parsed


def events_table(dbt_vars: Mapping[str, object]) -> EventsTable:
    """Where the package will look for events."""
    if dbt_vars.get("snowplow__database") is not None:
        raise FootfallError("Remove snowplow__database: the events go in the --database file.")
    if str(dbt_vars.get("footfall__sample", False)).lower() != "false":
        raise FootfallError("Remove footfall__sample: it is for `dbt build`. Try `footfall demo`.")
    return EventsTable(
        _name(dbt_vars, "snowplow__atomic_schema", EventsTable.schema),
        _name(dbt_vars, "snowplow__events_table", EventsTable.name),
    )


def _name(dbt_vars: Mapping[str, object], var: str, default: str) -> str:
    name = dbt_vars.get(var, default)
    if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        raise FootfallError(f"{var} must be a name of letters, digits and _, not {name!r}.")
    if var == "snowplow__events_table" and name.lower().startswith("footfall_"):
        raise FootfallError(f"{var} cannot start with footfall_, as the package's tables do.")
    return name

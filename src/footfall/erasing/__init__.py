"""Erases people from the embedded database: from footfall's tables, and from the raw rows."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from footfall.dbt_runner import check_database_name, dbt_project
from footfall.dbt_vars import events_table
from footfall.errors import FootfallError
from footfall.summary import say

_MACROS = Path(__file__).with_name("delete_raw_rows.sql")


def parse_ids(pairs: Iterable[str]) -> dict[str, list[str]]:
    ids: dict[str, list[str]] = {}
    for pair in pairs:
        id_type, _, value = pair.partition("=")
        if not (id_type and value):
            raise FootfallError(f"{pair!r} is not an id. Write TYPE=VALUE, such as user_id=ann.")
        ids.setdefault(id_type, []).append(value)
    return ids


def erase_people(
    ids: Mapping[str, list[str]], database: Path, dbt_vars: Mapping[str, object], *, dry_run: bool
) -> None:
    check_database_name(database, events_table(dbt_vars).schema)
    with dbt_project(database) as project:
        project.add_macros(_MACROS)
        *found, last = project.operate(
            "Erasing", "footfall.erase", dbt_vars, ids=dict(ids), dry_run=dry_run
        )
        _print([*found, last] if dry_run else found)
        if dry_run:
            return
        try:
            # The audit can count rows as erased only while it sees them.
            project.run(dbt_vars)
            _print(project.operate("Deleting the raw rows", "delete_raw_rows", dbt_vars))
        except FootfallError as error:
            raise FootfallError(
                f"{error}\nThey have left the tables, but not the raw rows. Repeat the command."
            ) from error


def _print(notes: Iterable[str]) -> None:
    for note in notes:
        # A note may begin with an id's type, which is a name.
        say(note if "_" in note.split()[0] else note[:1].upper() + note[1:])

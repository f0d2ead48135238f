"""Writes the package's generated files, and finds those that are out of date."""

from pathlib import Path

from footfall.catalogue import technology
from footfall.catalogue.page_views import PAGE_VIEWS, PING_MEASURES
from footfall.catalogue.sessions import SESSIONS
from footfall.catalogue.state import STATE_TABLES
from footfall.catalogue.users import USERS
from footfall.catalogue.web import BASE_EVENTS, EVENTS_THIS_RUN, VIEW_FIELDS, WEB_TABLES
from footfall.rendering import MARKER, render_markdown, render_properties, render_sql

_CATALOGUE = "src/footfall/catalogue"
_SEARCHED_FOLDERS = ("docs", "macros", "models")


def package_files() -> dict[str, str]:
    """The text of each generated file, by its path in the repository."""
    files = {
        f"models/web/{table.name}.sql": render_sql(
            f"{table.name}.sql.j2",
            "src/footfall/catalogue and src/footfall/templates",
            table=table,
            marks=technology.MARKS,
            ping_measures=PING_MEASURES,
        )
        for table in (PAGE_VIEWS, SESSIONS, USERS)
    }
    base_tables = (*STATE_TABLES, EVENTS_THIS_RUN, BASE_EVENTS)
    files |= {
        "models/web/web.yml": render_properties(WEB_TABLES, _CATALOGUE),
        "models/base/base.yml": render_properties(base_tables, _CATALOGUE),
        "macros/catalogue.sql": render_sql("catalogue.sql.j2", _CATALOGUE, facts=_facts()),
        "docs/columns.md": render_markdown("columns.md.j2", _CATALOGUE, tables=WEB_TABLES),
    }
    attributes = [f"# {MARKER}.", *(f"/{path} linguist-generated" for path in sorted(files))]
    return files | {".gitattributes": "\n".join(attributes) + "\n"}


def _facts() -> dict[str, tuple[str, object]]:
    """What the hand-written macros need to know of the catalogue, by the macro that gives it."""
    of_entities: dict[str, dict[str, str | None]] = {}
    for field in VIEW_FIELDS:
        if field.entity:
            of_entities.setdefault(field.entity, {})[field.name] = field.key
    event_fields = {
        "of_every_event": dict.fromkeys(PING_MEASURES, "integer"),
        "of_page_views": {
            field.name: field.type.value for field in VIEW_FIELDS if not field.entity
        },
        "of_entities": of_entities,
        "marks": technology.MARKS,
    }
    declared_columns = {
        table.name: {
            "names": [column.name for column in table.columns],
            "copied": [column.name for column in table.columns if column.is_event_column],
        }
        for table in (PAGE_VIEWS, SESSIONS)
    }
    return {
        "entity_names": ("The entities that the models read.", technology.ENTITIES),
        "event_fields": ("What the models read from an event.", event_fields),
        "declared_columns": (
            "Each table's columns, and those that copy the event column of the same name.",
            declared_columns,
        ),
    }


def write(root: Path) -> list[Path]:
    """Brings the generated files up to date, and returns those that it changed or removed."""
    files = package_files()
    stale, orphans = _stale(root, files), _orphans(root, files)
    for name in stale:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(files[name], encoding="utf-8")
    for name in orphans:
        (root / name).unlink()
    return [root / name for name in stale + orphans]


def outdated(root: Path) -> list[str]:
    """A message for each generated file that is stale, missing or orphaned."""
    files = package_files()
    return [
        *(
            f"{name} is {'stale' if (root / name).exists() else 'missing'}"
            for name in _stale(root, files)
        ),
        *(f"{name} is orphaned: nothing generates it" for name in _orphans(root, files)),
    ]


def _stale(root: Path, files: dict[str, str]) -> list[str]:
    return [
        name
        for name, text in files.items()
        if not (root / name).exists() or (root / name).read_text(encoding="utf-8") != text
    ]


def _orphans(root: Path, files: dict[str, str]) -> list[str]:
    return sorted(
        name
        for folder in _SEARCHED_FOLDERS
        for path in (root / folder).rglob("*")
        if path.is_file()
        and (name := path.relative_to(root).as_posix()) not in files
        and MARKER.encode() in path.read_bytes().partition(b"\n")[0]
    )

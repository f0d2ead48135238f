"""The `footfall export` commands."""

from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import Any

import click

from footfall.dbt_vars import parse_vars
from footfall.errors import FootfallError
from footfall.export.options import DIALECTS, LAYOUTS, OPTIONAL_ENTITIES, ExportOptions
from footfall.summary import say


@click.group()
def export() -> None:
    """Write the web model for tools other than dbt. It needs no connection."""


def _exporter(make_files: Callable[..., Mapping[str, str]]) -> Callable[..., None]:
    """Gives a function from options to files the options that every export has."""

    @click.option("--dialect", required=True, type=click.Choice(DIALECTS, case_sensitive=False))
    @click.option("--schema", required=True, help="The schema of the built tables.")
    @click.option(
        "--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="A folder."
    )
    @click.option("--vars", "vars_yaml", default="{}", metavar="YAML", help="Settings, as for dbt.")
    @click.option(
        "--entities",
        multiple=True,
        metavar="NAMES",
        help=f"Optional entities to read, with commas between: {', '.join(OPTIONAL_ENTITIES)}.",
    )
    @click.option(
        "--layout",
        type=click.Choice(LAYOUTS),
        help="Where entities are. By default tables on Postgres and Redshift, else columns.",
    )
    @wraps(make_files)
    def command(
        dialect: str,
        schema: str,
        out: Path,
        vars_yaml: str,
        entities: tuple[str, ...],
        layout: str | None,
        **others: Any,
    ) -> None:
        names = " ".join(entities).replace(",", " ").lower().split()
        options = ExportOptions(dialect, schema, parse_vars(vars_yaml), names, layout)
        _write(out, make_files(options, **others))

    return command


def _write(out: Path, texts: Mapping[str, str]) -> None:
    # The catalogue and the formatter are slow to import, so no command does before it must.
    from footfall.generated_files import GeneratedFiles
    from footfall.rendering import EXPORT_MARKER

    try:
        GeneratedFiles(out, texts, folders=(), marker=EXPORT_MARKER).write()
        if any(name.endswith(".sql") for name in texts):
            # A step that an earlier export numbered otherwise would be run along with these.
            for path in out.glob("[0-9][0-9]_*.sql"):
                is_ours = path.read_bytes().startswith(f"-- {EXPORT_MARKER}".encode())
                if is_ours and path.name not in texts:
                    path.unlink()
    except OSError as error:
        raise FootfallError(f"Cannot write in {out}: {error.strerror}.") from error
    say(f"Wrote {len(texts)} files to {out}.")


@export.command()
@_exporter
def sql(options: ExportOptions) -> Mapping[str, str]:
    """Numbered SQL files that rebuild the web and app tables."""
    from footfall.export.sql import SqlExport

    return SqlExport(options).files()


@export.command()
@_exporter
@click.option("--ssl/--no-ssl", default=True, help="Encrypt the connection.", show_default=True)
def sql_runner(options: ExportOptions, ssl: bool) -> Mapping[str, str]:
    """Those files, and a SQL Runner playbook for them."""
    from footfall.export.sql_runner import playbook_files

    return playbook_files(options, ssl)


@export.command()
@_exporter
@click.option("--connection", default="footfall", show_default=True, help="Its name in Looker.")
def lookml(options: ExportOptions, connection: str) -> Mapping[str, str]:
    """Looker views, explores and a dashboard."""
    from footfall.export.lookml import lookml_files

    if not connection.replace("-", "_").isidentifier():
        raise FootfallError(f"--connection must be letters, digits, - and _, not {connection!r}.")
    return lookml_files(options, connection)

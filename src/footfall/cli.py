"""The `footfall` command."""

from datetime import datetime
from pathlib import Path

import click

from footfall.dbt_runner import check_database_name, dbt_project
from footfall.dbt_vars import events_table, parse_vars
from footfall.demo import run_demo
from footfall.erasing import erase_people, parse_ids
from footfall.errors import FootfallError
from footfall.export.commands import export
from footfall.loading import load
from footfall.summary import print_built, print_loaded, say
from footfall.synthetic import Traffic

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)
DATE = click.DateTime(["%Y-%m-%d"])


def _html_file(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    """A slip must not overwrite the database."""
    if path and path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter(f"{path} does not end in .html.")
    return path


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except FootfallError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands)
@click.version_option(package_name="footfall")
def main() -> None:
    """Turn Snowplow events into page views, sessions and users."""


@main.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=EXISTING_FILE)
@click.option("--database", required=True, type=FILE, help="The DuckDB file. Made if missing.")
@click.option("--vars", "vars_yaml", default="{}", metavar="YAML", help="Settings, as for dbt.")
@click.option("--full-refresh", is_flag=True, help="Rebuild the tables from all loaded events.")
def run(files: tuple[Path, ...], database: Path, vars_yaml: str, full_refresh: bool) -> None:
    """Load events into DuckDB and build the tables.

    Each FILE is enriched TSV, or a CSV or Parquet export of the events table, gzipped or not.
    A file that is already loaded is skipped. If any line is bad, nothing is loaded.
    """
    dbt_vars = parse_vars(vars_yaml)
    table = events_table(dbt_vars)
    check_database_name(database, table.schema)
    print_loaded(load(files, database, table))
    with dbt_project(database) as project:
        try:
            notes = project.run(dbt_vars, full_refresh=full_refresh)
        except FootfallError as error:
            raise FootfallError(
                f"{error}\nThe events are loaded, and the next run will build them."
            ) from error
    print_built(database, notes)


@main.command()
@click.argument("ids", metavar="TYPE=VALUE...", nargs=-1, required=True)
@click.option("--database", required=True, type=EXISTING_FILE, help="The DuckDB file.")
@click.option("--vars", "vars_yaml", default="{}", metavar="YAML", help="Those of `footfall run`.")
@click.option("--dry-run", is_flag=True, help="Say what would go, and change nothing.")
def erase(ids: tuple[str, ...], database: Path, vars_yaml: str, dry_run: bool) -> None:
    """Remove people from the tables and from the loaded events, for good.

    Name them by their ids, as in user_id=ann or email=ann@example.com.
    """
    erase_people(parse_ids(ids), database, parse_vars(vars_yaml), dry_run=dry_run)


@main.command()
@click.option("--database", type=FILE, help="Keep the tables in this new DuckDB file.")
@click.option("--report", type=FILE, callback=_html_file, help="Write a report to this file.")
def demo(database: Path | None, report: Path | None) -> None:
    """Build a week of a synthetic site, app and store, then one more hour."""
    run_demo(database, report)


@main.command()
@click.argument("file", type=FILE)
@click.option(
    "--sessions-per-day",
    type=click.IntRange(1),
    default=Traffic.sessions_per_day,
    show_default=True,
)
@click.option("--days", type=click.IntRange(1), default=Traffic.days, show_default=True)
@click.option("--start", type=DATE, default=str(Traffic.start), show_default=True)
@click.option("--seed", type=click.IntRange(0), default=Traffic.seed, show_default=True)
def synthesize(file: Path, sessions_per_day: int, days: int, start: datetime, seed: int) -> None:
    """Write the traffic of a synthetic site and app to a new Parquet FILE."""
    events = Traffic(sessions_per_day, days, start.date(), seed, extras=True).write(file)
    say(f"Wrote {events:,} events to {file}.")


@main.command()
@click.option("--check", is_flag=True, help="Write nothing; fail if a file is out of date.")
def generate(check: bool) -> None:
    """Write the generated files.

    In a dbt project, those are the models for the features in its footfall_features.py. In a
    footfall checkout, they are the package's own.
    """
    # The catalogue and the formatter are slow to import, and no other command needs them.
    from footfall.generate import package_files
    from footfall.user_features import DECLARATIONS, project_files

    root = Path.cwd()
    is_project = (root / "dbt_project.yml").is_file()
    if is_project and (root / DECLARATIONS).is_file():
        files = project_files(root)
    elif is_project and (root / "src/footfall").is_dir():
        files = package_files(root)
    else:
        raise FootfallError(
            f"{root} is not a footfall checkout, nor a dbt project with a {DECLARATIONS}. "
            "Run this at the root of one."
        )

    if not check:
        changed = files.write()
        for path in changed:
            say(f"{'Wrote' if (root / path).exists() else 'Removed'} {path}")
        if changed:
            return
    elif problems := files.outdated():
        raise FootfallError("\n".join([*problems, "Run `footfall generate`."]))
    say("The generated files are up to date.")


@main.command()
@click.option("--database", type=EXISTING_FILE, help="A DuckDB file that has the tables.")
@click.option("--schema", help="Their schema there, if more than one has them.")
@click.option(
    "--project-dir",
    type=click.Path(exists=True, file_okay=False),
    help="Or a dbt project that built them, on any warehouse.",
)
@click.option("--target", help="That project's target.")
@click.option("--from", "first", type=DATE, help="The first date. By default, for 30 days.")
@click.option("--to", "last", type=DATE, help="The last date. By default, the last with data.")
@click.option("--conversion", help="The one to credit to channels. By default, the most valuable.")
@click.option("--out", type=FILE, callback=_html_file, default="report.html", show_default=True)
def report(
    database: Path | None,
    schema: str | None,
    project_dir: str | None,
    target: str | None,
    first: datetime | None,
    last: datetime | None,
    conversion: str | None,
    out: Path,
) -> None:
    """Write one HTML page on a period, against the one before, from the built tables."""
    if bool(database) == bool(project_dir):
        raise FootfallError("Say where the tables are, with either --database or --project-dir.")
    # The charting library is slow to import.
    from footfall.report.page import write_report
    from footfall.report.readers import DbtReader, open_duckdb

    dates = [time.date() if time else None for time in (first, last)]
    if database:
        with open_duckdb(database, schema) as reader:
            write_report(reader, out, dates[0], dates[1], conversion)
    else:
        write_report(
            DbtReader(Path(project_dir or ""), target), out, dates[0], dates[1], conversion
        )
    say(f"Wrote {out}.")


main.add_command(export)

"""`python -m benchmarks`"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import customers as customer_models
from benchmarks import files as file_loading
from benchmarks import history as long_history
from benchmarks import web as web_model

DAYS = click.option("--days", default=10, show_default=True, help="Of 100,000 events each.")


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="footfall-benchmark-") as name:
        yield Path(name)


@click.group()
def main() -> None:
    """Time footfall on seeded synthetic data."""


@main.command()
@DAYS
@click.option(
    "--peer",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Another dbt project, with its packages installed, to run on the same atomic.events.",
)
@click.option("--awkward", is_flag=True, help="Also time late, huge and unindexed data.")
@click.option("--marketing", is_flag=True, help="Also time a project with attribution on.")
def web(days: int, peer: Path | None, awkward: bool, marketing: bool) -> None:
    """The web model on Postgres."""
    with scratch_folder() as scratch:
        web_model.benchmark(scratch, days, peer, awkward, marketing)


@main.command()
@DAYS
def history(days: int) -> None:
    """An hour on Postgres, after DAYS and after ten times as many."""
    with scratch_folder() as scratch:
        long_history.benchmark(scratch, days)


@main.command()
@DAYS
@click.option(
    "--against",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="A checkout of another version, to run on the same file.",
)
def files(days: int, against: Path | None) -> None:
    """`footfall run`, from a Parquet file to the tables."""
    with scratch_folder() as scratch:
        file_loading.benchmark(scratch, days, against)


@main.command()
@DAYS
@click.option("--sessions-per-day", default=5000, show_default=True)
def spark(days: int, sessions_per_day: int) -> None:
    """The web model on Spark. Needs the environment of `make test-warehouses`."""
    from benchmarks import spark as on_spark

    with scratch_folder() as scratch:
        on_spark.benchmark(scratch, days, sessions_per_day)


@main.command()
@click.option("--customers", "count", default=100_000, show_default=True, help="Of 10 rows each.")
@click.option("--engine", type=click.Choice(["duckdb", "postgres"]), default="duckdb")
@click.option("--awkward", is_flag=True, help="Also time one id on a million rows.")
def customers(count: int, engine: str, awkward: bool) -> None:
    """The identity graph and the customer features."""
    with scratch_folder() as scratch:
        customer_models.benchmark(scratch, count, engine, awkward)


main()

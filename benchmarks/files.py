"""`footfall run` on DuckDB, from a Parquet file to the tables."""

from pathlib import Path

from benchmarks.measuring import print_heading, print_timing, time_command
from footfall.dbt_runner import package_root
from footfall.synthetic import Traffic


def benchmark(scratch: Path, days: int, against: Path | None) -> None:
    file = scratch / "events.parquet"
    print_heading(f"{Traffic(days=days).write(file):,} events, on DuckDB")
    checkouts = {"this checkout": package_root()} | ({against.name: against} if against else {})
    for name, checkout in checkouts.items():
        database = scratch / "footfall.duckdb"
        timing = time_command(
            "footfall", "run", file, "--database", database, PYTHONPATH=str(checkout / "src")
        )
        print_timing("File to tables", name, timing)
        database.unlink()

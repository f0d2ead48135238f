"""`footfall run` on DuckDB, from a Parquet file to the tables."""

from pathlib import Path

from benchmarks.measuring import print_heading, print_timing, time_command
from footfall.atomic import ATOMIC_COLUMNS, WEB_PAGE_COLUMN
from footfall.embedded import connect, literal
from footfall.synthetic import Traffic


def benchmark(scratch: Path, days: int) -> None:
    rich, plain = scratch / "rich.parquet", scratch / "plain.parquet"
    events = Traffic(days=days).write(rich)
    with connect(None, scratch) as rows:
        columns = ", ".join([*ATOMIC_COLUMNS, WEB_PAGE_COLUMN])
        rows.execute(f"copy (select {columns} from {literal(rich)}) to {literal(plain)}").fetchall()

    print_heading(f"{events:,} events, on DuckDB")
    for run, file in (("With web_page", plain), ("With timings, ua_parser and yauaa too", rich)):
        timing = time_command("footfall", "run", file, "--database", file.with_suffix(".duckdb"))
        print_timing(run, "footfall", timing)

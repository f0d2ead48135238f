"""What an hour costs on Postgres after some days, and after ten times as many."""

from pathlib import Path

from benchmarks.measuring import (
    Project,
    Timing,
    footfall_project,
    median,
    print_heading,
    print_timing,
)
from benchmarks.server import Server
from benchmarks.web import MARKETING_VARS, Site

HOURS = 7


def build(scratch: Path, days: int) -> tuple[Site, list[Project]]:
    """A server of its own, with the history built by default and with attribution."""
    scratch.mkdir()
    server = Server(scratch)
    site = Site(server, scratch, days)
    events = site.load_history()
    projects = [
        footfall_project(scratch, server.target(name), dbt_vars, name)
        for name, dbt_vars in {"footfall": {}, "marketing": MARKETING_VARS}.items()
    ]
    for project in projects:
        print_timing(f"Full build of {events:,} events", project.name, server.time(project))
        server.settle()
    return site, projects


def benchmark(scratch: Path, days: int) -> None:
    print_heading(f"{days} days and {10 * days}, on Postgres")
    histories = {length: build(scratch / str(length), length) for length in (days, 10 * days)}
    timings: dict[tuple[int, str], list[Timing]] = {}
    # The two take turns, because a machine's speed drifts by more than they differ.
    for _ in range(HOURS):
        for length, (site, projects) in histories.items():
            site.load_an_hour()
            for project in projects:
                timings.setdefault((length, project.name), []).append(site.server.time(project))
    for (length, name), hours in timings.items():
        print_timing(f"One more hour after {length} days", name, median(hours))

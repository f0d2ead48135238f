"""Times a command, and prints a table of such timings."""

import os
import statistics
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

import yaml

from footfall.dbt_runner import package_root

THREADS = 2
# It reads its whole period on every run, so its time is also shown apart.
WHOLE_PERIOD_MODEL = "footfall_channel_attribution"
# A child's peak memory starts at its parent's, so the parent is a process with almost none.
_STOPWATCH = """
import resource, subprocess, sys, time
started = time.monotonic()
subprocess.run(sys.argv[1:], check=True)
print(time.monotonic() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@dataclass(frozen=True)
class Timing:
    wall_seconds: float
    peak_megabytes: float
    # Postgres's own accounts: execution, then planning.
    server_seconds: float = 0
    planning_seconds: float = 0
    # Those that it ran, less `begin`, `commit` and `set`.
    statements: float = 0
    # Pages of tables and indexes that they touched, which no machine's speed changes.
    pages: float = 0
    # The part of server_seconds that went on WHOLE_PERIOD_MODEL.
    whole_period_seconds: float = 0


def median(timings: Sequence[Timing]) -> Timing:
    return Timing(*map(statistics.median, zip(*map(astuple, timings), strict=True)))


def time_command(program: str, *arguments: str | Path, **variables: str) -> Timing:
    """Runs a program of this environment. The memory is that of its largest process."""
    command = [Path(sys.executable).with_name(program), *arguments]
    environment = os.environ | {"DBT_SEND_ANONYMOUS_USAGE_STATS": "false", "DO_NOT_TRACK": "1"}
    done = subprocess.run(
        [sys.executable, "-S", "-c", _STOPWATCH, *command],
        capture_output=True,
        text=True,
        env=environment | variables,
    )
    if done.returncode:
        raise RuntimeError(f"{program} failed:\n{done.stdout[-4000:]}{done.stderr[-4000:]}")
    seconds, kilobytes = map(float, done.stdout.splitlines()[-1].split())
    return Timing(seconds, kilobytes / 1024)


class Project:
    """A dbt project, run against the benchmark's target and with its files in `scratch`."""

    def __init__(self, folder: Path, scratch: Path, target: Mapping[str, object]) -> None:
        self.name = folder.name
        scratch.mkdir(parents=True, exist_ok=True)
        profile = {"target": "benchmark", "outputs": {"benchmark": {**target, "threads": THREADS}}}
        (scratch / "profiles.yml").write_text(yaml.safe_dump({"benchmark": profile}))
        self.options: list[str | Path] = [
            *("--project-dir", folder, "--profiles-dir", scratch, "--profile", "benchmark"),
            *("--target-path", scratch / "target", "--log-path", scratch / "logs"),
        ]
        # Scheduled runs reuse the last parse, so no timed run pays for the first.
        time_command("dbt", "parse", *self.options)

    def run(self) -> Timing:
        return time_command("dbt", "run", *self.options)


def footfall_project(
    scratch: Path,
    target: Mapping[str, object],
    dbt_vars: Mapping[str, object],
    name: str = "footfall",
) -> Project:
    folder = scratch / name
    (folder / "dbt_packages").mkdir(parents=True)
    (folder / "dbt_packages" / "footfall").symlink_to(package_root())
    settings = {"name": "site", "profile": "benchmark", "vars": dict(dbt_vars)}
    (folder / "dbt_project.yml").write_text(yaml.safe_dump(settings))
    return Project(folder, folder, target)


def print_heading(title: str) -> None:
    print(f"\n{title}\n")
    print("| Run | Project | Server s | Planning s | Wall s | Statements | Pages | Peak MB |")
    print("|---|---|---|---|---|---|---|---|", flush=True)


def print_timing(run: str, project: str, timing: Timing) -> None:
    figures = (timing.server_seconds, timing.planning_seconds, timing.wall_seconds)
    cells = " | ".join(f"{figure:.2f}" if figure else "" for figure in figures)
    for count in (timing.statements, timing.pages):
        cells += f" | {count:,.0f}" if count else " | "
    print(f"| {run} | {project} | {cells} | {timing.peak_megabytes:,.0f} |", flush=True)
    if seconds := timing.whole_period_seconds:
        print(f"| {run} | of which {WHOLE_PERIOD_MODEL} | {seconds:.2f} | | | | | |", flush=True)

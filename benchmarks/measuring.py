"""Times a command, and prints a table of such timings."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

import yaml

from footfall.dbt_runner import package_root

THREADS = 2


@dataclass(frozen=True)
class Timing:
    wall_seconds: float
    peak_megabytes: float
    # Postgres's own accounts: execution, then planning.
    server_seconds: float = 0
    planning_seconds: float = 0


def median(timings: Sequence[Timing]) -> Timing:
    return Timing(*map(statistics.median, zip(*map(astuple, timings), strict=True)))


def time_command(program: str, *arguments: str | Path) -> Timing:
    """Runs a program of this environment. The memory is that of its largest process."""
    command = [Path(sys.executable).with_name(program), *arguments]
    environment = os.environ | {"DBT_SEND_ANONYMOUS_USAGE_STATS": "false", "DO_NOT_TRACK": "1"}
    with tempfile.TemporaryFile("w+") as log:
        started = time.monotonic()
        process = subprocess.Popen(command, stdout=log, stderr=log, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            raise RuntimeError(f"{program} failed:\n{log.read()[-4000:]}")
    return Timing(seconds, usage.ru_maxrss / 1024)


class Project:
    """A dbt project, run against the benchmark's target and with its files in `scratch`."""

    def __init__(self, folder: Path, scratch: Path, target: Mapping[str, object]) -> None:
        self.name = folder.name
        scratch.mkdir(parents=True, exist_ok=True)
        profile = {"target": "benchmark", "outputs": {"benchmark": {**target, "threads": THREADS}}}
        (scratch / "profiles.yml").write_text(yaml.safe_dump({"benchmark": profile}))
        self._options: list[str | Path] = [
            *("--project-dir", folder, "--profiles-dir", scratch, "--profile", "benchmark"),
            *("--target-path", scratch / "target", "--log-path", scratch / "logs"),
        ]
        # Scheduled runs reuse the last parse, so no timed run pays for the first.
        time_command("dbt", "parse", *self._options)

    def run(self) -> Timing:
        return time_command("dbt", "run", *self._options)


def footfall_project(
    scratch: Path, target: Mapping[str, object], dbt_vars: Mapping[str, object]
) -> Project:
    folder = scratch / "footfall"
    (folder / "dbt_packages").mkdir(parents=True)
    (folder / "dbt_packages" / "footfall").symlink_to(package_root())
    settings = {"name": "site", "profile": "benchmark", "vars": dict(dbt_vars)}
    (folder / "dbt_project.yml").write_text(yaml.safe_dump(settings))
    return Project(folder, folder, target)


def print_heading(title: str) -> None:
    print(f"\n{title}\n\n| Run | Project | Server s | Planning s | Wall s | Peak MB |")
    print("|---|---|---|---|---|---|", flush=True)


def print_timing(run: str, project: str, timing: Timing) -> None:
    figures = (timing.server_seconds, timing.planning_seconds, timing.wall_seconds)
    cells = " | ".join(f"{figure:.2f}" if figure else "" for figure in figures)
    print(f"| {run} | {project} | {cells} | {timing.peak_megabytes:,.0f} |", flush=True)

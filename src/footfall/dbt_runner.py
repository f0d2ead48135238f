"""Runs the dbt package on a DuckDB file, from a throwaway project."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from footfall.embedded import limits, scratch_beside
from footfall.errors import FootfallError
from footfall.progress import working

MODEL_SCHEMA = "main"
NOTE_PREFIX = "footfall: "
# DuckDB keeps these names for itself, or could not tell the database from a schema.
RESERVED_NAMES = {MODEL_SCHEMA, "temp", "system", "information_schema", "pg_catalog"}

_DBT = (sys.executable, "-P", "-c", "from dbt.cli.main import cli; cli()")
_DBT_ENVIRONMENT = {
    "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
    "DO_NOT_TRACK": "1",
    "PYTHONUTF8": "1",
}


def run_dbt_quietly(project: Path, options: list[str], command: list[str]) -> str:
    """Runs a dbt command in the user's own project, and returns only its result."""
    done = subprocess.run(
        [*_DBT, *command, *options, "--quiet", "--no-use-colors", "--no-write-json"],
        cwd=project,
        env=os.environ | _DBT_ENVIRONMENT,
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        raise FootfallError(f"dbt failed:\n{done.stdout}{done.stderr}".strip())
    return done.stdout


def package_root() -> Path:
    """A wheel carries the dbt package inside it. In a checkout it is the repository's root."""
    here = Path(__file__).resolve().parent
    carried = here / "dbt_package"
    return carried if carried.is_dir() else here.parents[1]


def check_database_name(database: Path, events_schema: str) -> None:
    """The file's name becomes the catalog's, which dbt writes into SQL without escaping it."""
    catalog = database.name.lstrip(".").split(".")[0]
    if not re.fullmatch(r"[\w ()+,.-]+", database.name) or not catalog:
        raise FootfallError(
            f"dbt cannot use a database file named {database.name}. "
            "Name it with letters, digits, spaces and _ - . only."
        )
    if catalog.lower() in {*RESERVED_NAMES, events_schema.lower()}:
        raise FootfallError(
            f"A database file named {database.name} would clash with DuckDB's own name "
            f"or the schema {catalog}. Choose another name."
        )


@dataclass
class DbtProject:
    folder: Path
    database: Path
    scratch: Path

    def run(self, dbt_vars: Mapping[str, object], *, full_refresh: bool = False) -> list[str]:
        """Build the models, and return what the package says about the run."""
        # A process of its own gives back its memory and its lock on the database when it ends.
        command = [*_DBT, "run"]
        command += ["--project-dir", str(self.folder), "--profiles-dir", str(self.folder)]
        command += ["--log-format", "json", "--log-level-file", "none", "--no-write-json"]
        command += ["--no-use-colors", "--vars", yaml.safe_dump(dict(dbt_vars))]
        command += ["--full-refresh"] if full_refresh else []
        log = _Log()
        with (
            working("Building the tables", lambda: log.percent),
            subprocess.Popen(
                command,
                cwd=self.database.absolute().parent,
                env=self._environment(),
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            ) as process,
        ):
            for line in process.stdout or ():
                log.read(line)
        if process.returncode:
            raise FootfallError(log.failure(process.returncode))
        return log.notes

    def _environment(self) -> dict[str, str]:
        # The user's DBT_ variables are meant for their own projects. Paths go this way
        # because dbt would render them as Jinja in the profile.
        return {
            name: value for name, value in os.environ.items() if not name.startswith("DBT_")
        } | {
            **_DBT_ENVIRONMENT,
            "FOOTFALL_DATABASE": self.database.name,
            "FOOTFALL_SPILL": limits(self.scratch)["temp_directory"],
        }


class _Log:
    """What matters in dbt's stream of JSON events."""

    def __init__(self) -> None:
        self.percent = -1.0
        self.notes: list[str] = []
        self._errors: list[str] = []
        self._other_output: list[str] = []

    def read(self, line: str) -> None:
        try:
            event = json.loads(line)
            info, data = event["info"], event["data"]
        except (ValueError, KeyError, TypeError):
            self._other_output.append(line.rstrip())
            return
        if info["name"] == "LogModelResult":
            self.percent = 100 * data["index"] / data["total"]
        elif info["level"] == "error":
            self._errors.append(info["msg"].strip())
        elif info["msg"].startswith(NOTE_PREFIX):
            self.notes.append(info["msg"].removeprefix(NOTE_PREFIX))

    def failure(self, status: int) -> str:
        report = "\n".join(dict.fromkeys(self._errors or self._other_output))
        # The package's own messages say it all, without dbt's stack of macros.
        if own := re.search(f"^ *{NOTE_PREFIX}(.+)", report, re.MULTILINE):
            return own[1].replace(
                "dbt run --full-refresh --select package:footfall+", "footfall run --full-refresh"
            )
        return f"dbt failed with status {status}.\n{report}"


@contextmanager
def dbt_project(database: Path) -> Iterator[DbtProject]:
    """A project with the package already in place, so that nothing needs `dbt deps`."""
    with TemporaryDirectory(prefix="footfall-") as name, scratch_beside(database) as scratch:
        folder = Path(name)
        _copy_package(folder / "dbt_packages" / "footfall")
        output = {
            "type": "duckdb",
            "path": "{{ env_var('FOOTFALL_DATABASE') }}",
            "schema": MODEL_SCHEMA,
            # DuckDB spreads each model over the cores; two at once would only share its memory.
            "threads": 1,
            "config_options": limits(scratch)
            | {"temp_directory": "{{ env_var('FOOTFALL_SPILL') }}"},
        }
        files = {
            "dbt_project.yml": {"name": "footfall_cli", "profile": "embedded"},
            "profiles.yml": {"embedded": {"target": "file", "outputs": {"file": output}}},
        }
        for file, content in files.items():
            (folder / file).write_text(yaml.safe_dump(content), encoding="utf-8")
        yield DbtProject(folder, database, scratch)


def _copy_package(destination: Path) -> None:
    root = package_root()
    for folder in ("macros", "models"):
        shutil.copytree(root / folder, destination / folder)
    shutil.copy(root / "dbt_project.yml", destination)

"""Runs or compiles the dbt package on DuckDB, from a throwaway project."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

from footfall.embedded import OPERATOR_MEMORY, limits, scratch_beside
from footfall.errors import FootfallError
from footfall.progress import working

MODEL_SCHEMA = "main"
NOTE_PREFIX = "footfall: "
# DuckDB keeps these names for itself, or could not tell the database from a schema.
RESERVED_NAMES = {MODEL_SCHEMA, "temp", "system", "information_schema", "pg_catalog"}

_PACKAGE = "dbt_packages/footfall"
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
        command = ["run", *(["--full-refresh"] if full_refresh else [])]
        return self._invoke("Building the tables", command, dbt_vars)

    def operate(
        self, title: str, macro: str, dbt_vars: Mapping[str, object], **arguments: object
    ) -> list[str]:
        """Call a macro, and return what it says."""
        command = ["run-operation", macro, "--args", yaml.safe_dump(arguments)]
        return self._invoke(title, command, dbt_vars)

    def add_macros(self, file: Path) -> None:
        _write_files(self.folder, {f"macros/{file.name}": file.read_text(encoding="utf-8")})

    def _invoke(self, title: str, command: list[str], dbt_vars: Mapping[str, object]) -> list[str]:
        command = [*command, "--no-write-json"]
        # Paths go this way because dbt would render them as Jinja in the profile.
        paths = {
            "FOOTFALL_DATABASE": self.database.name,
            "FOOTFALL_SPILL": limits(self.scratch)["temp_directory"],
        }
        log = _Log()
        with working(title, lambda: log.percent):
            _invoke(command, self.folder, dbt_vars, log, self.database.absolute().parent, paths)
        return log.notes


def _invoke(
    command: Sequence[str],
    project: Path,
    dbt_vars: Mapping[str, object],
    log: "_Log",
    cwd: Path,
    environment: Mapping[str, str],
) -> None:
    options = ["--project-dir", str(project), "--profiles-dir", str(project)]
    options += ["--log-format", "json", "--log-level-file", "none", "--no-use-colors"]
    options += ["--vars", yaml.safe_dump(dict(dbt_vars))]
    # The user's DBT_ variables are meant for their own projects.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
    # A process of its own gives back its memory and its lock on the database when it ends.
    with subprocess.Popen(
        [*_DBT, *command, *options],
        cwd=cwd,
        env={**inherited, **_DBT_ENVIRONMENT, **environment},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            log.read(line)
    if process.returncode:
        raise FootfallError(log.failure(process.returncode))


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
        if own := re.search(f"^ *{NOTE_PREFIX}(.+(\n *- .+)*)", report, re.MULTILINE):
            return own[1].replace(
                "dbt run --full-refresh --select package:footfall+", "footfall run --full-refresh"
            )
        return f"dbt failed with status {status}.\n{report}"


@contextmanager
def dbt_project(database: Path) -> Iterator[DbtProject]:
    with scratch_beside(database) as scratch:
        output = {
            "path": "{{ env_var('FOOTFALL_DATABASE') }}",
            "schema": MODEL_SCHEMA,
            "config_options": limits(scratch)
            | {"temp_directory": "{{ env_var('FOOTFALL_SPILL') }}"},
            "settings": {"operator_memory_limit": OPERATOR_MEMORY},
        }
        with _throwaway_project(output) as folder:
            yield DbtProject(folder, database, scratch)


def compile_package(
    files: Mapping[str, str], schema: str, dbt_vars: Mapping[str, object], select: Sequence[str]
) -> dict[str, Any]:
    """The nodes of dbt's manifest, compiled in a project of `files` on an empty database."""
    with _throwaway_project({"path": ":memory:", "schema": schema}) as folder:
        # Only the sources matter to a SELECT, and the tests take most of the time to parse.
        for path in list((folder / _PACKAGE / "models").rglob("*.yml")):
            if path.name != "sources.yml":
                path.unlink()
        _write_files(folder, files)
        command = ["compile", "--quiet", "--no-partial-parse", "--select", *select]
        _invoke(command, folder, dbt_vars, _Log(), folder, {})
        return dict(json.loads((folder / "target" / "manifest.json").read_bytes())["nodes"])


@contextmanager
def _throwaway_project(output: Mapping[str, object]) -> Iterator[Path]:
    """A project with the package already in place, so that nothing needs `dbt deps`."""
    with TemporaryDirectory(prefix="footfall-") as name:
        folder = Path(name)
        _copy_package(folder / _PACKAGE)
        # DuckDB spreads each model over the cores; two at once would only share its memory.
        outputs = {"file": {"type": "duckdb", "threads": 1, **output}}
        files = {
            "dbt_project.yml": {"name": "footfall_cli", "profile": "embedded"},
            "profiles.yml": {"embedded": {"target": "file", "outputs": outputs}},
        }
        _write_files(folder, {file: yaml.safe_dump(content) for file, content in files.items()})
        yield folder


def _write_files(folder: Path, texts: Mapping[str, str]) -> None:
    for name, text in texts.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def _copy_package(destination: Path) -> None:
    root = package_root()
    for folder in ("macros", "models"):
        shutil.copytree(root / folder, destination / folder)
    shutil.copy(root / "dbt_project.yml", destination)

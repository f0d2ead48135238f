"""A throwaway Postgres server, from the system's binaries, that listens on a private socket."""

import atexit
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

SETTINGS = """
listen_addresses = ''
unix_socket_directories = '{directory}'
port = 5432
"""
QUICK_SETTINGS = """
fsync = off
synchronous_commit = off
full_page_writes = off
autovacuum = off
"""

NO_BINARIES = (
    "The tests start a Postgres server of their own, and found no initdb. `make postgres` installs"
    " it, and `pytest -k 'not postgres'` runs the rest."
)

# Best first. Real databases seldom sort text bytewise, and results must not depend on it.
COLLATIONS = [
    ["--locale=C", "--locale-provider=icu", "--icu-locale=en-US"],
    ["--locale=en_US.UTF-8"],
    ["--locale=C"],
]


@cache
def shared():
    """Connection settings for this process's server, started on first use."""
    return start(QUICK_SETTINGS)


def start(settings: str) -> dict[str, Any]:
    """Connection settings for a new server, which is stopped at exit."""
    binaries = _find_binaries()
    # Not under pytest's directory: another user cannot enter it, and a socket's path must be short.
    directory = Path(tempfile.mkdtemp(prefix="footfall-pg-"))
    atexit.register(shutil.rmtree, directory)
    data, log = directory / "data", directory / "log"
    # Postgres refuses to run as root.
    owner = "postgres" if os.geteuid() == 0 else None
    if owner:
        shutil.chown(directory, owner)

    def call(program, *args):
        command = [binaries / program, "--pgdata", data, *args]
        return subprocess.run(command, user=owner, cwd=directory, capture_output=True, text=True)

    for collation in COLLATIONS:
        options = ["--username=footfall", "--auth=trust", "--encoding=UTF8", "--no-sync"]
        created = call("initdb", *options, *collation)
        if created.returncode == 0:
            break
    else:
        raise RuntimeError(f"initdb failed:\n{created.stderr}")
    with (data / "postgresql.conf").open("a") as configuration:
        configuration.write(SETTINGS.format(directory=directory) + settings)
    started = call("pg_ctl", "start", "--wait", "--log", log)
    if started.returncode != 0:
        raise RuntimeError(f"Postgres did not start:\n{started.stderr}{log.read_text()}")
    atexit.register(call, "pg_ctl", "stop", "--mode=immediate")
    return {"host": str(directory), "port": 5432, "user": "footfall"}


def _find_binaries():
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    # Debian and Red Hat keep the server's programs off PATH.
    for pattern in ("lib/postgresql/*/bin/initdb", "pgsql-*/bin/initdb"):
        if found := sorted(Path("/usr").glob(pattern)):
            return found[-1].parent
    raise RuntimeError(NO_BINARIES)

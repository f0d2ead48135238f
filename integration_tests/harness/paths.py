"""Where the repository and the reference data are."""

import os
from pathlib import Path

import pytest

REPO = Path(__file__).resolve().parents[2]


def shared_file(relative_path):
    """A file that is kept beside the repository. Without it a test skips, or fails in CI."""
    path = REPO.parent / "shared" / relative_path
    if not path.exists():
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"{path} is absent; it is reference data, kept outside the repository")
    return path

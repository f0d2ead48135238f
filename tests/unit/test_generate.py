from pathlib import Path

import pytest

from footfall.catalogue.schema import tiers
from footfall.catalogue.state import STATE_TABLES
from footfall.catalogue.web import BASE_EVENTS, EVENTS_THIS_RUN, WEB_TABLES
from footfall.generate import package_files

REPO = Path(__file__).parents[2]
MODEL = "models/web/footfall_sessions.sql"


@pytest.fixture
def root(tmp_path):
    package_files(tmp_path).write()
    return tmp_path


def test_committed_files_are_current():
    assert package_files(REPO).outdated() == []


def test_writing_twice_changes_nothing(root):
    assert package_files(root).write() == []


def test_stale_missing_and_orphaned_files_are_found_and_mended(root):
    text = (root / MODEL).read_text()
    (root / MODEL).write_text(text + "-- an edit\n")
    (root / "docs/columns.md").unlink()
    (root / "models/web/renamed.sql").write_text(text)
    (root / "models/web/by_hand.sql").write_text("select 1\n")

    assert sorted(package_files(root).outdated()) == [
        "docs/columns.md is missing",
        f"{MODEL} is stale",
        "models/web/renamed.sql is orphaned: nothing generates it",
    ]
    package_files(root).write()
    assert package_files(root).outdated() == []
    assert (root / "models/web/by_hand.sql").exists()


@pytest.mark.parametrize(
    "table", [*WEB_TABLES, *STATE_TABLES, BASE_EVENTS, EVENTS_THIS_RUN], ids=lambda t: t.name
)
def test_each_column_is_declared_once(table):
    names = [column.name for column in table.columns]
    assert len(names) == len(set(names))


def test_tiers_are_named_after_their_edges():
    column = tiers("tier", "", "seconds", "s", 10, 30, top="or more")
    assert column.values == ("0s to 9s", "10s to 29s", "30s or more")

"""`make proof-breaks`: the quick proof must notice each of these faults in a copy of the package.

Each spoils only incremental runs. A break whose text is no longer in its file is an error.
"""

import shutil
from functools import partial

import pytest

from integration_tests.harness import REPO, only_on
from integration_tests.proof.runner import QUICK_TRIAL, Disagreement, prove

# {name: (file, text, its replacement)}
BREAKS = {
    "no_look_back": (
        "macros/engine/ledger.sql",
        " - lookback",
        "",
    ),
    "a_session_that_lacks_rows_is_not_frozen": (
        "macros/engine/gather.sql",
        "known_from is null",
        "true",
    ),
    "the_freeze_test_counts_copies": (
        "macros/engine/gather.sql",
        "sum(distinct_events) as known_events",
        "sum(case when outcome <> 'session_too_long' then events end) as known_events",
    ),
    "a_restored_table_passes_for_current": (
        "macros/engine/losses.sql",
        "writes[id] < entry.newest_write",
        "false",
    ),
    "a_former_owner_is_not_forgotten": (
        "models/base/footfall_session_users.sql",
        "and extremes.session_id is null",
        "and false",
    ),
    "later_views_are_not_renumbered": (
        "macros/web/corrections.sql",
        "stored_index <> right_index",
        "false",
    ),
}


@only_on("postgres")
@pytest.mark.parametrize("name", BREAKS)
def test_the_proof_notices(name, new_project, tmp_path):
    shutil.copy(REPO / "dbt_project.yml", tmp_path)
    for directory in ("macros", "models"):
        shutil.copytree(REPO / directory, tmp_path / directory)
    file, text, replacement = BREAKS[name]
    sql = (tmp_path / file).read_text()
    assert sql.count(text) == 1, f"{file} must hold {text!r} once; update this break"
    (tmp_path / file).write_text(sql.replace(text, replacement))

    # A run that merely crashes raises another error, and does not count.
    with pytest.raises(Disagreement, match=r"^After load") as caught:
        prove(QUICK_TRIAL, partial(new_project, package={"local": str(tmp_path)}))
    print(*str(caught.value).splitlines()[:4], sep="\n")

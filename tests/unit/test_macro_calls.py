"""dbt notices a call to a missing macro only when a run reaches it."""

import re
from pathlib import Path

REPO = Path(__file__).parents[2]


def test_every_macro_that_is_called_exists():
    files = [
        path for folder in ("macros", "models", "tests") for path in (REPO / folder).rglob("*.sql")
    ]
    text = "\n".join(path.read_text() for path in [*files, REPO / "dbt_project.yml"])
    called = set(re.findall(r"\bfootfall\.(\w+)\(", text))
    assert "touched" in called
    assert called - set(re.findall(r"\bmacro (\w+)\(", text)) == set()

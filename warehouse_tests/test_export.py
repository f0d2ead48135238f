"""The plain SQL export, on each cloud warehouse that it is written for."""

from contextlib import closing

import pytest
import sqlparse

from integration_tests import reference
from integration_tests.exported import ENTITIES, SETTINGS, awkward_events, export, published
from integration_tests.harness import Source


@pytest.mark.only("snowflake", "redshift", "bigquery")
def test_the_files_give_the_reference_rows(engine, target, tmp_path):
    events = awkward_events()
    export(tmp_path / "sql", "sql", engine, "plain", SETTINGS, "--entities", ENTITIES)
    with closing(target.connect(tmp_path)) as warehouse:
        Source(warehouse, target.layout).load(events)
        for path in sorted((tmp_path / "sql").iterdir()):
            for statement in sqlparse.split(path.read_text()):
                warehouse.execute(statement)
        built = published(warehouse, "plain")
    expected = reference.build(events, SETTINGS)
    del expected["footfall_event_audit"]
    found = reference.differences(expected, built)
    assert not found, reference.describe(found)

"""The plain SQL export, on each cloud warehouse that it is written for."""

from contextlib import closing

import pytest
import sqlparse

from integration_tests import reference
from integration_tests.exported import (
    ENTITIES,
    SETTINGS,
    awkward_events,
    expected_rows,
    export,
    published,
)
from integration_tests.harness import Source, layouts


@pytest.mark.only("snowflake", "redshift", "bigquery")
def test_the_files_give_the_reference_rows(engine, target, tmp_path):
    # An export reads only the `_1` columns, unless it is told of the older ones.
    layout = layouts.STRUCT_LISTS if engine == "bigquery" else target.layout
    events = awkward_events()
    export(tmp_path / "sql", "sql", engine, "plain", SETTINGS, "--entities", ENTITIES)
    with closing(target.connect(tmp_path)) as warehouse:
        if engine == "bigquery":
            warehouse.partitions["atomic.events"] = "date(collector_tstamp)"
        Source(warehouse, layout).load(events)
        for path in sorted((tmp_path / "sql").iterdir()):
            script = path.read_text()
            # BigQuery holds a transaction only within one job. The others take one statement.
            for statement in [script] if engine == "bigquery" else sqlparse.split(script):
                warehouse.execute(statement)
        built = published(warehouse, "plain")
    expected = expected_rows(events, SETTINGS)
    found = reference.differences(expected, built)
    assert not found, reference.describe(found)

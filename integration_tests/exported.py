"""What the tests of exported SQL share, on every warehouse."""

from datetime import date

import yaml
from click.testing import CliRunner

from footfall.cli import main
from integration_tests import reference
from integration_tests.harness import (
    OPTIONAL_TABLES,
    OPTIONAL_TABLES_ON,
    PUBLIC_TABLES,
    ROUND_AND_APP_IDENTIFIERS,
)
from integration_tests.proof.strategies import examples, stories
from integration_tests.proof.stream import Stream

ENTITIES = (
    "ua_parser,yauaa,iab,timing,navigation_timing,"
    "mobile_context,application,screen,screen_summary,old_screen_view,cmp_visible"
)
START = date(1990, 1, 1)
SETTINGS = {
    **OPTIONAL_TABLES_ON,
    "snowplow__session_identifiers": ROUND_AND_APP_IDENTIFIERS,
    "snowplow__heartbeat": 20,
    "snowplow__start_date": str(START),
    "snowplow__bot_patterns": ["It's\\"],
    "snowplow__page_view_passthroughs": ["platform"],
    "snowplow__session_passthroughs": ["event_name"],
    "snowplow__channel_rules": [{"channel": "Ann's  Own", "where": "referer_source = 'Finder'"}],
    "snowplow__ignored_referers": ["t.co"],
    "footfall__timezone": "America/New_York",
}


def awkward_events():
    stream = Stream(SETTINGS, "export")
    for story in examples(stories, 40, "export"):
        stream.tell(story)
    return [event for load in stream.loads for event in load]


def export(folder, kind, dialect, schema, settings, *options):
    arguments = ["--dialect", dialect, "--schema", schema, "--out", str(folder), *options]
    result = CliRunner().invoke(
        main,
        ["export", kind, *arguments, "--vars", yaml.safe_dump(settings)],
        catch_exceptions=False,
    )
    assert result.exit_code == 0, result.output


def expected_rows(events, settings):
    """An export never reads the rows before the start date, so its audit lacks them."""
    return reference.build(
        [row for row in events if row["collector_tstamp"].date() >= START], settings
    )


def published(warehouse, schema):
    """The exported tables, in the shape of the reference model's."""
    keys, tables = dict(PUBLIC_TABLES), {}
    for optional in OPTIONAL_TABLES.values():
        keys |= optional
    for table, key in keys.items():
        rows = warehouse.rows(f"select * from {schema}.{table}")
        tables[table] = {
            tuple(row[name] for name in key) if len(key) > 1 else row[key[0]]: {
                name: warehouse.as_list(value) if name == "consent_scopes" else value
                for name, value in row.items()
                if name != "model_tstamp" and not name.startswith("_")
            }
            for row in rows
        }
        assert len(tables[table]) == len(rows)
    return tables

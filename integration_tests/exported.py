"""What the tests of exported SQL share, on every warehouse."""

import yaml
from click.testing import CliRunner

from footfall.cli import main
from integration_tests import reference
from integration_tests.harness import PUBLIC_TABLES, ROUND_IDENTIFIERS
from integration_tests.proof.strategies import examples, stories
from integration_tests.proof.stream import Stream

NOT_EXPORTED = ("footfall_event_audit", "footfall_daily_traffic")
ENTITIES = "ua_parser,yauaa,iab,timing,navigation_timing"
SETTINGS = {
    "snowplow__session_identifiers": ROUND_IDENTIFIERS,
    "snowplow__heartbeat": 20,
    "snowplow__start_date": "1990-01-01",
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
    tables = reference.build(events, settings)
    return {name: rows for name, rows in tables.items() if name not in NOT_EXPORTED}


def published(warehouse, schema):
    """The exported tables, in the shape of the reference model's."""
    tables = {}
    for table, key in PUBLIC_TABLES.items():
        if table not in NOT_EXPORTED:
            rows = warehouse.rows(f"select * from {schema}.{table}")
            tables[table] = {
                tuple(row[name] for name in key) if len(key) > 1 else row[key[0]]: {
                    name: value
                    for name, value in row.items()
                    if name != "model_tstamp" and not name.startswith("_")
                }
                for row in rows
            }
            assert len(tables[table]) == len(rows)
    return tables

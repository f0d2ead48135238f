"""The command line as a user runs it, with real dbt runs on DuckDB."""

import os
import re
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from click.testing import CliRunner

from footfall.cli import main

HEADER = (
    "event_id,collector_tstamp,event,domain_userid,domain_sessionid,"
    "contexts_com_snowplowanalytics_snowplow_web_page_1\n"
)


def event(event_id, time, kind, session, view):
    return f'{event_id},{time},{kind},ada,{session},"[{{""id"":""{view}""}}]"\n'


def footfall(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def query(database, sql):
    with duckdb.connect(database) as connection:
        return connection.execute(sql).fetchall()


def test_snowplows_sample_has_43_page_views(tmp_path):
    sample = Path(__file__).resolve().parents[2] / "shared/data/snowplow_web_0.8/events.csv"
    if not sample.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"No sample data at {sample}")
    output = footfall("run", sample, "--database", tmp_path / "out.duckdb")
    assert "Loaded 92 events" in output
    assert re.search(r"footfall_page_views\W+43\b", output)
    assert query(tmp_path / "out.duckdb", "select count(*) from main.footfall_page_views") == [
        (43,)
    ]
    assert [path.name for path in tmp_path.iterdir()] == ["out.duckdb"]


def test_null_is_neither_a_session_nor_a_user(tmp_path):
    file, database = tmp_path / "events.csv", tmp_path / "out.duckdb"
    file.write_text(
        HEADER
        + "a,2024-05-01 10:00:00,page_view,NULL,s,[{'id': 'v'}]\n"
        + "b,2024-05-01 10:00:05,page_view,NULL,NULL,NULL\n"
    )
    assert re.search(r"no_session_id\W+1\b", footfall("run", file, "--database", database))
    views = "select session_id, page_view_id, user_snowplow_domain_id from footfall_page_views"
    assert query(database, views) == [("s", "v", None)]


def test_later_files_and_changed_settings(tmp_path, monkeypatch):
    folder = tmp_path / "it's [red] {{ 1 }} #1"
    folder.mkdir()
    monkeypatch.setenv("DBT_TARGET", "meant_for_another_project")
    database, recent, old = folder / "my site.v2.duckdb", folder / "recent.csv", folder / "old.csv"
    recent.write_text(
        HEADER
        + event("a", "2024-05-01 10:00:00", "page_view", "s1", "v1")
        + event("b", "2024-05-01 10:00:05", "page_ping", "s1", "v1")
    )
    old.write_text(HEADER + event("c", "2019-01-01 08:00:00", "page_view", "s0", "v0"))
    engaged = "select page_view_id, time_engaged_in_s from footfall_page_views order by 1"

    def run(*arguments, visit, status=0):
        settings = (
            "{snowplow__atomic_schema: raw, snowplow__events_table: hits, "
            f"snowplow__min_visit_length: {visit}, snowplow__start_date: 2018-01-01}}"
        )
        return footfall(
            "run", *arguments, "--database", database, "--vars", settings, status=status
        )

    assert f"Loaded 2 events from {recent}." in run(recent, visit=7)
    assert query(database, engaged) == [("v1", 7)]

    output = run(recent, old, visit=9, status=1)
    assert f"Skipped {recent}" in output
    assert "snowplow__min_visit_length from 7 to 9" in output
    assert "footfall run --full-refresh" in output

    run(old, "--full-refresh", visit=9)
    assert query(database, engaged) == [("v0", 0), ("v1", 9)]
    assert query(database, "select count(*) from raw.hits") == [(3,)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--vars", "{a: ["], "--vars must be YAML"),
        (["--vars", "{snowplow__heartbeat:30}"], "--vars must be a YAML mapping"),
        (["--vars", "snowplow__database: other"], "Remove snowplow__database"),
        (["--vars", "footfall__sample: true"], "Remove footfall__sample"),
        (["--vars", "snowplow__events_table: a; b"], "snowplow__events_table must be a name"),
        (["--database", "atomic.duckdb"], "would clash"),
        (["--database", "it's.duckdb"], "cannot use a database file named it's.duckdb"),
        (["--database", "nowhere/out.duckdb"], "Cannot write in"),
        (["--database", "events.csv"], "Cannot open events.csv as a DuckDB database"),
        ([], 'events.csv, line 2: collector_tstamp is "noon"'),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    Path("events.csv").write_text(HEADER + event("a", "noon", "page_view", "s", "v"))
    assert message in footfall("run", "events.csv", "--database", "out.duckdb", *options, status=1)
    assert [path.name for path in tmp_path.iterdir()] == ["events.csv"]


def test_the_demo_never_touches_an_existing_file(tmp_path):
    mine = tmp_path / "mine.duckdb"
    mine.write_text("precious")
    assert "exists" in footfall("demo", "--database", mine, status=1)
    assert mine.read_text() == "precious"


def test_generate_needs_a_checkout(tmp_path):
    command = [Path(sys.executable).with_name("footfall"), "generate"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert "is not a footfall checkout" in result.stderr
    assert not list(tmp_path.iterdir())


def test_erase_also_deletes_the_raw_rows(tmp_path):
    file, database = tmp_path / "events.csv", tmp_path / "out.duckdb"
    file.write_text(
        "event_id,collector_tstamp,event,domain_userid,domain_sessionid,user_id\n"
        "anns-1,2024-03-05 12:00:00,page_view,anns-phone,anns-visit,anns-login\n"
        "anns-2,2024-03-05 13:00:00,page_view,anns-phone,,\n"
        "bobs-1,2024-03-05 12:00:00,page_view,bobs-phone,bobs-visit,bob\n"
    )
    query(
        database,
        """
        create schema shopify;
        create table shopify.identifies as
        from (values ('1', 'anns-login', 'anns@example.com'), ('2', 'bob', null))
            as identifies (id, user_id, email), (select timestamp '2024-03-05' as timestamp);
        create schema atomic;
        create table atomic.com_example_form_1 as
        select 'anns-1' as root_id, timestamp '2024-03-05 12:00:00' as root_tstamp
        """,
    )
    settings = "{shopify__enabled: true, footfall__web_user_id_type: user_id}"
    options = ("--database", database, "--vars", settings)
    footfall("run", file, *options)
    assert "Write TYPE=VALUE" in footfall("erase", "ann", *options, status=1)

    output = footfall("erase", "email=anns@example.com", *options)
    assert "Deleted 2 raw rows from atomic.events." in output
    for schema, table in query(database, "select schema_name, table_name from duckdb_tables()"):
        assert "anns" not in str(query(database, f"from {schema}.{table}")), table
    assert query(database, "select event_id from atomic.events") == [("bobs-1",)]
    assert query(database, "select user_id from shopify.identifies") == [("bob",)]
    audit = query(database, "select outcome, events from footfall_event_audit order by 1")
    assert audit == [("erased", 2), ("modelled", 1)]

"""The plain SQL and SQL Runner exports, run with no dbt, against the reference model."""

import os
import re
from contextlib import closing

import pytest
import yaml
from click.testing import CliRunner

from footfall.cli import main
from integration_tests import reference
from integration_tests.exported import ENTITIES, SETTINGS, awkward_events, export, published
from integration_tests.harness import WAREHOUSES, Source, layouts, only_on

LAYOUTS = {"postgres": layouts.POSTGRES_LOADER, "duckdb": layouts.JSON_COLUMNS}


@pytest.fixture(scope="module")
def events():
    return awkward_events()


@pytest.fixture(scope="module")
def warehouse(engine, events, tmp_path_factory):
    with closing(WAREHOUSES[engine](tmp_path_factory.mktemp("warehouse"))) as warehouse:
        Source(warehouse, LAYOUTS[engine]).load(events)
        yield warehouse


def run_alone(warehouse, sql):
    """On a connection of its own, in a zone that is not UTC."""
    sql = f"set timezone to 'Pacific/Chatham';\n{sql}"
    if hasattr(warehouse, "connect"):
        with closing(warehouse.connect()) as connection:
            connection.cursor().execute(sql)
        return
    try:
        warehouse.execute(sql)
    finally:
        warehouse.release()


def run_all(warehouse, folder):
    for path in sorted(folder.glob("*.sql")):
        run_alone(warehouse, path.read_text())


def assert_built(warehouse, schema, events, settings):
    expected = reference.build(events, settings)
    del expected["footfall_event_audit"]
    found = reference.differences(expected, published(warehouse, schema))
    assert not found, reference.describe(found)
    assert warehouse.relations(schema) == set(expected)


def test_the_files_give_the_reference_rows_twice_and_survive_failures(
    engine, warehouse, events, tmp_path
):
    export(tmp_path, "sql", engine, "plain", SETTINGS, "--entities", ENTITIES)
    for _ in range(2):
        run_all(warehouse, tmp_path)
        assert_built(warehouse, "plain", events, SETTINGS)

    # Other settings would give other rows, but one file fails: at its start, or near its end.
    before = published(warehouse, "plain")
    for pattern, text in (("*_sessions.sql", "create table"), ("*_publish.sql", "commit;")):
        export(tmp_path, "sql", engine, "plain", {"snowplow__app_id": ["none"]})
        (path,) = tmp_path.glob(pattern)
        path.write_text(path.read_text().replace(text, f"select * from no_such_table; {text}"))
        with pytest.raises(Exception, match="no_such_table"):
            run_all(warehouse, tmp_path)
        assert published(warehouse, "plain") == before


def go_template(text, variables):
    """The three kinds of action that the export writes. Any other fails the test."""

    def act(action):
        if variable := re.fullmatch(r"\.(\w+)", action[1]):
            return str(variables[variable[1]])
        if name := re.fullmatch(r'systemEnv "(\w+)"', action[1]):
            return os.environ[name[1]]
        return re.fullmatch(r'"(.*)"', action[1])[1]

    return re.sub(r'\{\{("[^"]*"|.*?)\}\}', act, text)


@only_on("postgres")
def test_the_playbook_runs_by_sql_runners_rules(warehouse, events, tmp_path, monkeypatch):
    settings = SETTINGS | {"snowplow__bot_patterns": ["{{.heartbeat}}"]}
    export(tmp_path, "sql-runner", "postgres", "runner", settings, "--entities", ENTITIES)
    password = "a: \"b' #c\\"
    given = {"host": "h", "port": "5432", "database": "d", "username": "u", "password": password}
    for key, value in given.items():
        monkeypatch.setenv(f"FOOTFALL_{key.upper()}", value)

    # The playbook sees only the command line's variables, which then override its own.
    command_line = {"heartbeat": 30}
    playbook = yaml.safe_load(go_template((tmp_path / "playbook.yml.tmpl").read_text(), {}))
    assert playbook.keys() == {"targets", "variables", "steps"}
    assert playbook["targets"] == [{"name": "footfall", "type": "postgres", "ssl": True, **given}]
    assert playbook["variables"] == {"heartbeat": 20, "first_ping": 5}
    for step in playbook["steps"]:
        # Two queries in one step would run at the same time.
        (query,) = step["queries"]
        sql = (tmp_path / query["file"]).read_text()
        if query["template"]:
            sql = go_template(sql, playbook["variables"] | command_line)
        run_alone(warehouse, sql)
    assert_built(warehouse, "runner", events, settings | {"snowplow__heartbeat": 30})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sql", "--schema", "a; drop"], "--schema must be"),
        (["sql", "--entities", "yaua"], "does not know 'yaua'"),
        (["sql", "--vars", "{snowplow__heartbeet: 1}"], "Did you mean snowplow__heartbeat?"),
        (["sql", "--vars", "{snowplow__heartbeat: 0}"], "must be a whole number"),
        (["sql", "--dialect", "redshift", "--layout", "columns"], "in tables on redshift"),
        (["sql-runner", "--dialect", "duckdb"], "no duckdb target"),
    ],
)
def test_a_bad_option_writes_nothing(arguments, message, tmp_path):
    kind, *options = arguments
    usual = ["--dialect", "postgres", "--schema", "web", "--out", str(tmp_path / "out")]
    result = CliRunner().invoke(main, ["export", kind, *usual, *options])
    assert result.exit_code == 1
    assert message in result.output
    assert not (tmp_path / "out").exists()


def test_a_file_of_the_users_is_not_overwritten(tmp_path):
    (tmp_path / "01_prepare.sql").write_text("select 'mine'")
    options = ["--dialect", "duckdb", "--schema", "web", "--out", str(tmp_path)]
    assert "not overwritten" in CliRunner().invoke(main, ["export", "sql", *options]).output
    assert [path.read_text() for path in tmp_path.iterdir()] == ["select 'mine'"]

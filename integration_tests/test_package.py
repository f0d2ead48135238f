"""footfall as an ordinary dbt package: installed, built, documented and tested by a user."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest

from integration_tests.cases import SETTINGS, events_of
from integration_tests.cases.table import FIELDS
from integration_tests.harness import REPO, Source, layouts, only_on, view
from integration_tests.harness.source import snake_case

COOKIELESS = SETTINGS["cookieless"]


@pytest.fixture(scope="module")
def built(new_project):
    """A project that lists footfall by local path, and its `dbt build` of every awkward case."""
    project = new_project(vars=COOKIELESS)
    project.load(events_of("default", "cookieless"))
    return project, project.dbt("build")


def assert_built_and_tested(run):
    assert run.statuses["footfall_page_views"] == "success"
    assert set(run.statuses.values()) == {"success", "pass"}
    assert "WARNING" not in run.log


def test_a_project_builds_it_from_a_local_path(built):
    _, run = built
    assert_built_and_tested(run)


@only_on("duckdb")
def test_a_project_builds_it_from_a_git_url(new_project, tmp_path):
    def git(directory, *args):
        command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *args]
        return subprocess.check_output(command, cwd=directory, text=True)

    listed = git(REPO, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    for name in listed.split("\0"):
        if (REPO / name).is_file():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPO / name, tmp_path / name)
    git(tmp_path, "init")
    git(tmp_path, "add", ".")
    git(tmp_path, "commit", "--no-gpg-sign", "--message", "Release")
    revision = git(tmp_path, "rev-parse", "HEAD").strip()

    project = new_project(vars=COOKIELESS, package={"git": tmp_path.as_uri(), "revision": revision})
    project.load(events_of("cookieless"))
    assert_built_and_tested(project.dbt("build"))
    assert project.keyed("footfall_sessions")["a_round_is_a_session"]["page_views"] == 2


def test_every_model_and_column_is_described(built):
    project, _ = built
    nodes = project.dbt("parse").result.nodes.values()
    models = {node.alias: node for node in nodes if node.resource_type == "model"}
    assert project.warehouse.relations() == models.keys()
    # Fields and passthroughs are the user's to describe.
    theirs = {snake_case(field.get("alias", field["field"])) for field in FIELDS} | {
        item["alias"]
        for kind in ("page_view", "session")
        for item in COOKIELESS[f"snowplow__{kind}_passthroughs"]
        if isinstance(item, dict)
    }
    theirs |= {f"_{kind}_{name}" for kind in ("page_view", "session") for name in theirs}
    for name, model in models.items():
        assert model.description.strip(), name
        described = {column.name for column in model.columns.values() if column.description.strip()}
        assert set(project.warehouse.columns(name)) - described - theirs == set(), name


@contextmanager
def damaged(project, tables, statements):
    warehouse = project.warehouse
    for table in tables:
        warehouse.execute(f"create table atomic.{table} as select * from analytics.{table}")
    for statement in statements:
        warehouse.execute(statement)
    try:
        yield
    finally:
        for table in tables:
            warehouse.execute(f"delete from analytics.{table}")
            warehouse.execute(f"insert into analytics.{table} select * from atomic.{table}")
            warehouse.execute(f"drop table atomic.{table}")


def failing_tests(project):
    """The failures of `dbt test`, each as the set of models that the test reads."""
    run = project.run("test")
    assert not run.success
    assert "error" not in run.statuses.values(), run.log
    return [
        {parent.rsplit(".", 1)[1] for parent in result.node.depends_on.nodes}
        for result in run.result.results
        if result.status == "fail"
    ]


def test_data_tests_find_a_repeated_row_in_any_table(built):
    project, _ = built
    tables = [
        "footfall_page_views",
        "footfall_sessions",
        "footfall_users",
        "footfall_user_mapping",
        "footfall_sessions_lifecycle_manifest",
    ]
    repeats = [f"insert into analytics.{t} select * from analytics.{t} limit 1" for t in tables]
    with damaged(project, tables, repeats):
        failures = failing_tests(project)
    for table in tables:
        assert {table} in failures


def test_data_tests_find_wrong_values_and_lost_rows(built):
    project, _ = built
    statements = [
        "delete from analytics.footfall_page_views where page_view_id = 'q2'",
        "update analytics.footfall_users set user_snowplow_domain_id = null where sessions = 3",
        "update analytics.footfall_user_mapping set user_id = null where user_id = 'new'",
        "update analytics.footfall_event_audit set events = events - 1 where outcome = 'bot'",
        "delete from analytics.footfall_daily_traffic where channel = 'Audio'",
    ]
    tables = [
        "footfall_page_views",
        "footfall_users",
        "footfall_user_mapping",
        "footfall_event_audit",
        "footfall_daily_traffic",
    ]
    with damaged(project, tables, statements):
        failures = failing_tests(project)
    assert any({"footfall_page_views", "footfall_sessions"} <= read for read in failures)
    assert {"footfall_daily_traffic", "footfall_sessions"} in failures
    assert {"footfall_users"} in failures
    assert {"footfall_user_mapping"} in failures
    assert any("footfall_event_audit" in read for read in failures)


@only_on("duckdb")
def test_events_may_be_in_another_database_schema_and_table(new_project, tmp_path):
    project = new_project(
        layout=None,
        vars={
            "snowplow__database": "lake",
            "snowplow__atomic_schema": "tracking",
            "snowplow__events_table": "hits",
        },
    )
    lake = type(project.warehouse)(tmp_path)
    Source(lake, layouts.SHREDDED, schema="tracking", table="hits").load([view("s", "p")])
    lake.release()
    project.set_target(attach=[{"path": str(lake.path), "alias": "lake", "read_only": True}])
    project.dbt()
    assert list(project.keyed("footfall_page_views")) == [("s", "p")]

"""Fixtures that give a test a dbt project on each engine."""

import os
from contextlib import closing
from pathlib import Path

import pytest

from integration_tests import showcase
from integration_tests.harness import WAREHOUSES, Project
from integration_tests.harness.dbt_runner import ENVIRONMENT

os.environ.update(ENVIRONMENT)
pytest.register_assert_rewrite("integration_tests.cases.table", "integration_tests.upgrade")


@pytest.fixture(scope="module", params=list(WAREHOUSES))
def engine(request):
    return request.param


@pytest.fixture(scope="module")
def new_project(engine, tmp_path_factory):
    """Makes projects, each with a database of its own. It takes Project's keyword arguments."""
    warehouses = []

    def make(**options):
        directory = tmp_path_factory.mktemp(engine)
        warehouses.append(WAREHOUSES[engine](directory))
        return Project(directory, warehouses[-1], **options)

    yield make
    for warehouse in warehouses:
        warehouse.close()


@pytest.fixture(scope="session")
def shown(tmp_path_factory):
    """The showcase, built on DuckDB. Its tests all run on one worker."""
    directory = tmp_path_factory.mktemp("showcase")
    with closing(WAREHOUSES["duckdb"](directory)) as warehouse:
        yield showcase.build(Project(directory, warehouse, vars=showcase.SETTINGS))


@pytest.fixture
def project(new_project):
    """A new project with default settings and an empty events table."""
    return new_project()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep a module's tests of one engine on one worker, so that a shared build happens once."""
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent) and not item.get_closest_marker(
            "xdist_group"
        ):
            parameters = item.callspec.params if hasattr(item, "callspec") else {}
            # The largest groups start first, and the proof is too long to come last.
            module = "test_definitions" if item.path.stem == "test_proof" else item.path.stem
            group = "-".join(filter(None, [module, parameters.get("engine")]))
            item.add_marker(pytest.mark.xdist_group(group))

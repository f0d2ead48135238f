"""The upgrade from format 1, on each warehouse."""

import pytest

from integration_tests import upgrade


@pytest.fixture(scope="module")
def project(new_project, tmp_path_factory):
    return upgrade.released_project(new_project, tmp_path_factory.mktemp("released"))


@pytest.fixture(scope="module")
def story(project):
    return upgrade.upgrade_story(project)


def test_every_value_stays(story):
    upgrade.assert_every_value_stays(story)


def test_later_runs_build_on_it(story):
    upgrade.assert_later_runs_build_on_it(story)


@pytest.mark.only("bigquery")
def test_a_refresh_replaces_tables_that_were_laid_out_otherwise(story, project):
    run = project.run("run", "--full-refresh", "--vars", "{snowplow__allow_refresh: true}")
    assert run.success, run.log

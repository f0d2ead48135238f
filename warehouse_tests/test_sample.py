"""The sample, as a user builds it on each warehouse."""

from integration_tests.sample.check import BUILD, assert_sample_passed


def test_the_sample_passes(new_project):
    run = new_project(layout=None).run(*BUILD, "--vars", "{footfall__sample: true}")
    assert_sample_passed(run.statuses, run.log)

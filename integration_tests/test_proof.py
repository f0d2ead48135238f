"""Incremental runs, one full build and the reference model agree in every column."""

from integration_tests.proof.runner import QUICK_TRIAL, prove


def test_incremental_runs_equal_a_full_build_and_the_reference(new_project):
    prove(QUICK_TRIAL, new_project)

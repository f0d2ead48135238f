"""Checks that incremental runs, one full build and the reference model agree on generated data."""

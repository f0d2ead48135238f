"""Timings of footfall. They never gate the tests."""

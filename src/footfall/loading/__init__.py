"""Loads files of Snowplow events into an events table in DuckDB."""

from footfall.loading.load import EventsTable, LoadedFile, load

__all__ = ["EventsTable", "LoadedFile", "load"]

"""Conversions and attribution in plain Python, written from their definitions.

`build(events, vars, shop.tables)` gives what `snapshot(project)` should.
"""

from .tables import KEYS, Near, build, snapshot

__all__ = ["KEYS", "Near", "build", "snapshot"]

"""The customer models in plain Python, written from their definitions.

`build(shop.tables, vars, events)` gives what `snapshot(project)` should.
"""

from .tables import build, snapshot

__all__ = ["build", "snapshot"]

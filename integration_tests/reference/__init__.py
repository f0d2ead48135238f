"""The web model in plain Python, written from its definitions and sharing nothing with the SQL.

`build(events, vars)` gives what `Project.snapshot()` should, and `differences` compares the two.
"""

from .compare import describe, differences
from .erasure import erase
from .tables import build

__all__ = ["build", "describe", "differences", "erase"]

"""Says how two snapshots differ."""

from collections import defaultdict
from typing import NamedTuple

_ABSENT = "<no such column>"


class Difference(NamedTuple):
    table: str
    # A column's name, "missing row" or "surplus row".
    what: str
    key: object
    expected: object = None
    actual: object = None


def differences(expected, actual):
    found = []
    for table in sorted(expected.keys() | actual.keys()):
        wanted, got = expected[table], actual[table]
        found += [Difference(table, "surplus row", key) for key in got if key not in wanted]
        for key, row in wanted.items():
            if key not in got:
                found.append(Difference(table, "missing row", key))
            elif row != got[key]:
                for column in sorted(row.keys() | got[key].keys()):
                    values = row.get(column, _ABSENT), got[key].get(column, _ABSENT)
                    if values[0] != values[1]:
                        found.append(Difference(table, column, key, *values))
    return found


def describe(found, limit=25):
    """A line for each column that differs, with a count and one example. Empty if none does."""
    groups = defaultdict(list)
    for difference in found:
        groups[difference.table, difference.what].append(difference)
    lines = []
    for (table, what), (first, *others) in groups.items():
        line = f"{table}, {what}: {len(others) + 1:,} such as {first.key!r}"
        if first.expected != first.actual:
            line += f", expected {first.expected!r}, got {first.actual!r}"
        lines.append(line)
    if len(lines) > limit:
        lines[limit:] = [f"and {len(lines) - limit} more columns"]
    return "\n".join(lines)

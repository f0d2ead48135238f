"""Removal effects the long way: each channel is taken out, and the chain solved in fractions."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import pairwise

START, CONVERTED, FAILED = object(), object(), object()


def shares(paths):
    """{channel: its share of the conversions} for (channels, whether they convert) pairs."""
    steps = defaultdict(Counter)
    for channels, converts in paths:
        for here, there in pairwise([START, *channels, CONVERTED if converts else FAILED]):
            steps[here][there] += 1
    if not (whole := _chance_to_convert(steps)):
        return {}
    effects = {c: 1 - _chance_to_convert(steps, c) / whole for c in steps if c is not START}
    return {channel: effect / sum(effects.values()) for channel, effect in effects.items()}


def _chance_to_convert(steps, removed=None):
    """Takes out one state after another, passing its steps on to those that lead to it."""
    chances = defaultdict(Counter)
    for here, counts in steps.items():
        for there, count in counts.items():
            chances[here][FAILED if there == removed else there] += Fraction(count, counts.total())
    for state in [state for state in chances if state is not START]:
        onward = chances.pop(state)
        leaving = 1 - onward.pop(state, 0)
        for others in chances.values():
            if entering := others.pop(state, 0):
                for there, chance in onward.items():
                    others[there] += entering * chance / leaving
    return chances[START][CONVERTED]

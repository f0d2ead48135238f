"""The Markov chain, against cases worked by hand and against the reference model's solver."""

from collections import Counter
from fractions import Fraction
from functools import partial
from types import SimpleNamespace

import jinja2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from integration_tests.harness import REPO, event, only_on, view
from integration_tests.operations import HOUR, assert_reference_rows
from integration_tests.proof.strategies import examples
from integration_tests.reference import marketing
from integration_tests.reference.marketing import markov

# A path's channels are letters. Each case has its paths, and the conversions credited.
WORKED = {
    "three in a row": (
        [("ABC", True), ("A", False), ("BC", False)],
        {"A": "0.2", "B": "0.4", "C": "0.4"},
    ),
    "ads and mail": (
        [("D", True), ("D", True), ("D", False), ("M", True), ("DM", True)],
        {"D": "2.4", "M": "1.6"},
    ),
}
# P to T can convert, and X and Y never do.
chains = st.tuples(
    st.lists(st.tuples(st.text("PQRST", min_size=1, max_size=7), st.just(True)), min_size=1),
    st.lists(st.tuples(st.text("PQRSTXY", min_size=1, max_size=7), st.just(False))),
).map(lambda halves: halves[0] + halves[1])


@pytest.fixture(scope="module")
def macros():
    """The macros that solve a chain, which need neither dbt nor a warehouse."""
    returned, footfall = [], SimpleNamespace()
    environment = jinja2.Environment(extensions=["jinja2.ext.do"])
    environment.globals |= {"footfall": footfall, "return": returned.append}
    module = environment.from_string((REPO / "macros/marketing/markov.sql").read_text()).module

    def call(macro, *arguments):
        macro(*arguments)
        return returned.pop() if returned else None

    for name in ("removal_effects", "invert"):
        setattr(footfall, name, partial(call, getattr(module, name)))
    return footfall


@pytest.mark.parametrize(("paths", "credited"), WORKED.values(), ids=WORKED)
def test_the_reference_solver_gives_the_worked_cases(paths, credited):
    conversions = sum(converts for _, converts in paths)
    assert markov.shares(paths) == {c: Fraction(n) / conversions for c, n in credited.items()}


@settings(deadline=None, database=None, derandomize=True)
@given(chains)
def test_the_macro_equals_the_reference_solver(macros, paths):
    steps, wins = Counter(), Counter()
    for channels, converts in paths:
        pairs = list(zip([None, *channels], channels, strict=False))
        steps.update(pairs)
        wins[pairs[-1]] += converts
    effects = macros.removal_effects([("name", *pair, steps[pair], wins[pair]) for pair in steps])
    shares = {channel: effect / sum(effects.values()) for channel, effect in effects.items()}
    assert shares == pytest.approx(markov.shares(paths), abs=1e-12)


@only_on("duckdb")
def test_each_conversion_name_has_its_own_chain(new_project):
    """The worked cases have channels of their own, so others' paths do not change their shares."""
    drawn = {f"drawn {n}": paths for n, paths in enumerate(examples(chains, 6, "markov"))}
    named = {name: paths for name, (paths, _) in WORKED.items()} | drawn
    events = []
    for name, paths in named.items():
        for number, (channels, converts) in enumerate(paths):
            person = {"domain_userid": f"{name}/{number}"}
            for step, channel in enumerate(channels):
                session = f"{name}/{number}/{step}"
                events.append(view(session, "a", step * HOUR, mkt_source=channel, **person))
            events += [event(name, session, 9 * HOUR, **person)] * converts
    variables = {
        "snowplow__channel_rules": [
            {"channel": letter, "where": f"traffic_source = '{letter.lower()}'"}
            for letter in "ABCDMPQRSTXY"
        ],
        "snowplow__conversion_events": [
            {"name": name, "condition": f"event_name = '{name}'", "value": 10} for name in named
        ],
    }
    project = new_project(vars=variables)
    project.load(events)
    project.dbt("run", "--select", "+footfall_channel_attribution")

    built = marketing.snapshot(project)
    assert_reference_rows(built, marketing.build(events, variables))
    for name, (_, credited) in WORKED.items():
        for channel in "ABCDM":
            row = built["footfall_channel_attribution"][name, None, "markov", channel]
            conversions = float(credited.get(channel, 0))
            assert row["conversions"] == pytest.approx(conversions)
            assert float(row["conversion_value"]) == pytest.approx(10 * conversions)

"""What is drawn: visitors' stories, the settings, and the schedule of runs."""

from datetime import datetime, timedelta
from itertools import product
from typing import NamedTuple

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from integration_tests.harness import (
    OPTIONAL_TABLES,
    OPTIONAL_TABLES_ON,
    PUBLIC_TABLES,
    ROUND,
    ROUND_AND_APP_IDENTIFIERS,
    T0,
)
from integration_tests.reference import marketing

from .purchases import CONVERSIONS_ON
from .quirks import QUIRKS

BATCHES = 5
EVERYTHING_ON = OPTIONAL_TABLES_ON | CONVERSIONS_ON
TABLES = (
    *PUBLIC_TABLES,
    *(table for tables in OPTIONAL_TABLES.values() for table in tables),
    *marketing.KEYS,
)
MODELS = [
    "footfall_run_log",
    "footfall_progress",
    "footfall_arrival_ledger",
    "footfall_session_hours",
    "footfall_sessions_lifecycle_manifest",
    "footfall_events_this_run",
    "footfall_session_outcomes",
    "footfall_session_users",
    "footfall_base_events_this_run",
    "footfall_session_openers",
    "footfall_user_totals",
    "footfall_id_sightings",
    "footfall_id_links",
    "footfall_shared_ids",
    "footfall_id_graph",
    "footfall_session_customers",
    "footfall_conversion_events",
    *TABLES,
]
FAILURE_POINTS = ["before_write", "before_commit", "after_commit"]
# DuckDB's file lock lets in one process at a time.
CAN_OVERLAP = {"postgres"}


class Beat(NamedTuple):
    """One event of a visit."""

    name: str
    # Seconds after the visit began.
    at: float
    quirk: str | None
    # The load that brings it, if not the visit's own.
    batch: int | None


class Visit(NamedTuple):
    identified_by: str
    # How its pages are told apart: by web_page "ids", "one_id" for all, or "no_ids".
    pages: str
    after: timedelta
    batch: int
    beats: list[Beat]


class Story(NamedTuple):
    """The visits of one browser or two, which share only logins with any other story."""

    start: datetime
    visits: list[Visit]


class Reload(NamedTuple):
    """A day is deleted from the source and loaded again in two parts, with runs between."""

    # Its rank among the days, the busiest first.
    day: int
    # The rows get new load times, as from a loader, or keep theirs, as from an archive.
    restamped: bool
    # Whether the runs between recount the whole source.
    recounted: bool


class Deduplicate(NamedTuple):
    """Exact copies are deleted from the source."""

    # Which copy stays: 0 for the first loaded, -1 for the last.
    keep: int


class Erase(NamedTuple):
    """Some logins are erased, in every story that has them."""

    user_ids: tuple[str, ...]


class Restore(NamedTuple):
    """Public tables are put back as they were some loads earlier. None empties them."""

    tables: tuple[str, ...]
    loads_ago: int | None


class Step(NamedTuple):
    """A load, with what is done `before` it and the `action` that follows it.

    complete  a plain run
    skip      a run without `models`
    fail      a run in which the one of `models` fails at `failure_point`
    retry     the same, then `dbt retry`
    overlap   two runs `seconds_apart` while the rows arrive, then a plain run
    """

    action: str
    models: tuple[str, ...] = ()
    failure_point: str | None = None
    seconds_apart: float | None = None
    before: tuple[Deduplicate | Erase | Reload | Restore, ...] = ()


_batches = st.integers(0, BATCHES - 1)
_NAMES = [
    *["page_view", "page_ping", "page_view", "page_ping", "page_ping"] * 2,
    *["click", "click", "consent_preferences", "cmp_visible", "web_vitals", "web_vitals"],
    *["transaction", "snowplow_ecommerce_action"],
]
_SECONDS = [0, 0, 0.001, 5, 9.999, 10, 10, 20, 30, 40, 50, 61, 125, 3600, 90_000]
# Two draws, not four: drawing is most of the cost of a story.
_beats = st.tuples(
    st.sampled_from(list(product(_NAMES, _SECONDS))),
    st.sampled_from(
        list(product([None] * len(QUIRKS) + list(QUIRKS), [None] * BATCHES + list(range(BATCHES))))
    ),
).map(lambda halves: Beat(*halves[0], *halves[1]))
_visits = st.tuples(
    st.sampled_from(["cookie"] * 5 + ["round", "round", "both", "nothing", "app", "app"]),
    st.sampled_from(["ids"] * 4 + ["one_id", "no_ids"]),
    st.sampled_from([timedelta(minutes=m) for m in (0, 0, 0, 1, 59, 720, -1440, 2880)]),
    _batches,
    st.lists(_beats, min_size=1, max_size=12),
).map(Visit._make)
# Around midnights, the start date, changes of the clocks, a year's end, and the ends of time.
_usual_starts = [
    T0,
    T0 + timedelta(hours=5, minutes=17, seconds=3.217),
    datetime(2024, 3, 3, 23, 59, 50),
    datetime(2024, 3, 4),
    datetime(2024, 3, 6, 23, 59, 59, 999_000),
    datetime(2024, 3, 10, 6, 59, 40),
    datetime(2024, 10, 27, 0, 59, 40),
    datetime(2024, 12, 31, 23, 59, 30),
]
_extreme_starts = [datetime(1, 2, 3), datetime(1969, 12, 31, 23, 59, 45), datetime(2619, 1, 7)]
stories = st.tuples(
    st.sampled_from(_usual_starts * 4 + _extreme_starts),
    st.lists(_visits, min_size=1, max_size=5),
).map(Story._make)


def draw_schedule(random, engine):
    """Every action and upset that the engine allows, in any order, ending with a complete run.

    Not a Hypothesis strategy, whose first few examples are too plain and too much alike.
    """

    def some(names):
        return tuple(random.sample(names, random.randint(1, 3)))

    def tripped(action):
        return Step(action, (random.choice(MODELS),), random.choice(FAILURE_POINTS))

    steps = [Step("skip", some(MODELS)), tripped("fail"), tripped("retry"), Step("complete")]
    if engine in CAN_OVERLAP:
        steps[-1] = Step("overlap", seconds_apart=random.choice([0, 0.1, 0.3, 0.6, 1, 2, 4]))
    random.shuffle(steps)
    steps.append(Step("complete"))

    # In this order if they share a step, since a restore needs the source whole.
    for upset in (
        Deduplicate(random.choice([0, -1])),
        Reload(random.randrange(4), random.random() < 0.5, random.random() < 0.5),
        Erase(tuple(random.sample(["Bob", "o'neil", "guest", "resender"], 2))),
        Restore(random.choice([TABLES, some(TABLES)]), random.randint(1, 2)),
        Restore((random.choice(TABLES),), None),
    ):
        number = random.randrange(1, BATCHES)
        steps[number] = steps[number]._replace(before=(*steps[number].before, upset))
    return steps


_FIRST_LABEL, _LAST_LABEL = (
    {"sql": "se_label", "alias": f"{pick}_label", "pick": pick} for pick in ("first", "last")
)
_VARS = {
    "snowplow__session_identifiers": [ROUND_AND_APP_IDENTIFIERS, ROUND_AND_APP_IDENTIFIERS[::-1]],
    "snowplow__user_identifiers": [
        [{"schema": "atomic", "field": field} for field in ("domain_userid", "network_userid")],
        [
            {"schema": f"contexts_{ROUND}", "field": "taker"},
            {"schema": "atomic", "field": "domain_userid"},
        ],
    ],
    "snowplow__heartbeat": [7, 30],
    "snowplow__min_visit_length": [1, 30],
    "snowplow__start_date": ["2024-03-04"],
    "snowplow__app_id": [["site"], ["site", "it's"]],
    "snowplow__ua_bot_filter": [False],
    "snowplow__bot_patterns": [["uptime (v1.%"]],
    "snowplow__max_session_days": [1, None],
    "snowplow__days_late_allowed": [1, None],
    "snowplow__session_stitching": [False],
    "snowplow__enable_ua": [False],
    "snowplow__enable_yauaa": [False],
    "snowplow__enable_iab": [False],
    "snowplow__page_view_passthroughs": [["se_label"], [_FIRST_LABEL, _LAST_LABEL]],
    "snowplow__session_passthroughs": [["se_label", "platform"], [_FIRST_LABEL, _LAST_LABEL]],
    "snowplow__lookback_window_hours": [1, 48],
    # Stories cover about a hundred dates, so each load takes a run or two.
    "snowplow__backfill_limit_days": [90],
    "footfall__attribution_window_days": [1, 400],
    "footfall__attribution_half_life_days": [1, 30],
    "footfall__markov_days": [400, 1000],
    "footfall__timezone": ["America/New_York", "Asia/Kathmandu", "Europe/London"],
}
project_vars = st.fixed_dictionaries(
    {name: st.just(value) for name, value in EVERYTHING_ON.items()},
    optional={name: st.sampled_from(values) for name, values in _VARS.items()},
)


def examples(strategy, count, seed_value):
    """Examples as a list, so that many can share a dbt run. The first, the simplest, is dropped."""
    drawn = []

    @seed(seed_value)
    @settings(
        max_examples=count + 1,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def collect(example):
        drawn.append(example)

    collect()
    return drawn[1:]

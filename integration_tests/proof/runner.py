"""Loads a stream batch by batch, runs dbt by a schedule, and compares the tables."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from integration_tests import reference
from integration_tests.harness import (
    CLIENT_SESSION,
    ROUND,
    ROUND_AND_APP_IDENTIFIERS,
    Layout,
    layouts,
)
from integration_tests.harness.project import RepeatedKey
from integration_tests.reference import customers, marketing
from integration_tests.reference.events import judge
from integration_tests.reference.settings import Settings

from . import runs, upsets
from .strategies import (
    EVERYTHING_ON,
    TABLES,
    Deduplicate,
    Erase,
    Reload,
    Restore,
    Step,
    examples,
    stories,
)
from .stream import LOAD_TIMES, Stream

# Stories are drawn this many at a time, because Hypothesis slows as it remembers more of them.
STORIES_PER_DRAW = 200
MOST_BACKFILL_RUNS = 20


class Disagreement(AssertionError):
    """The warehouse's tables are not the reference model's."""


@dataclass
class Trial:
    seed: str
    sessions: int
    layout: Layout
    vars: dict
    schedule: list[Step]


# The same for every test run. Each mishap comes when there are tables that it could spoil, and
# those that start processes come last, so that most faults are noticed before they are paid for.
QUICK_TRIAL = Trial(
    seed="quick",
    sessions=1000,
    layout=layouts.SHREDDED,
    vars={
        "snowplow__session_identifiers": ROUND_AND_APP_IDENTIFIERS,
        **EVERYTHING_ON,
        "footfall__markov_days": 1000,
    },
    schedule=[
        Step("complete"),
        Step("complete", before=(Reload(day=0, restamped=True, recounted=False),)),
        Step(
            "skip",
            ("footfall_session_users", "footfall_session_outcomes"),
            before=(Erase(("o'neil", "guest")),),
        ),
        Step(
            "retry",
            ("footfall_page_views",),
            "before_commit",
            before=(Deduplicate(keep=0), Restore(TABLES, loads_ago=2)),
        ),
        Step("overlap", seconds_apart=0.3, before=(Restore(("footfall_sessions",), None),)),
    ],
)


def prove(trial, new_project):
    """Returns the numbers of sessions and events on which all three agreed."""
    stream, sessions = _stream(trial)
    project = new_project(layout=trial.layout, vars=trial.vars)
    project.source.declare(ROUND, {"id": "text", "taker": "text"})
    project.source.declare(CLIENT_SESSION, {"sessionId": "text"})
    runs.install_tripwires(project)

    proof = _Proof(trial, stream, project)
    for number, (load, step) in enumerate(zip(stream.loads, trial.schedule, strict=True)):
        for upset in step.before:
            proof.suffer(upset, number)
        stream.random.shuffle(load)
        proof.take(load, step, number)
        upsets.back_up(project, number)

    project.dbt()
    proof.check(f"After load {number} and a run with nothing new:")
    upsets.drop_all_but_erasures(project)
    project.dbt("run", "--full-refresh")
    proof.check("After one full build:")
    return sessions, len(proof.events)


class _Proof:
    """A project part of the way through a trial."""

    def __init__(self, trial, stream, project):
        self.trial, self.stream, self.project = trial, stream, project
        # What the source holds.
        self.events = []
        # The reference's list of what is erased.
        self.erased = {}
        # The reference's tables, while the warehouse's must equal them.
        self.expected = None
        # RECOUNT, while the source may have changed further back than the look-back.
        self.options = ()
        self.graph_may_lag = True

    def take(self, load, step, number):
        """Load, run as the step says, and compare if every model should have caught up."""
        project = self.project
        self.events += load
        self.expected, self.graph_may_lag = None, True
        if step.action == "overlap":
            runs.overlap(project, load, LOAD_TIMES[number], step.seconds_apart)
        else:
            project.load(load)

        if step.action == "skip":
            # This fails where a selected model reads one that has never been built.
            project.run("run", *self.options, "--exclude", *step.models)
            return
        if step.action in ("fail", "retry"):
            runs.trip(project, *step.models, step.failure_point, self.options)
        if step.action == "fail":
            return
        if step.action == "retry":
            runs.retry(project, self.options)
        if step.action != "retry" or self._is_limited():
            self._catch_up()
        self.options, self.graph_may_lag = (), False
        self.expected = reference.build(self.events, self.trial.vars, self.erased)
        self.expected |= marketing.build(self.events, self.trial.vars, erased=self.erased)
        self.check(f"After load {number}:")

    def suffer(self, upset, number):
        """Do something to the source or the tables, before load `number`."""
        match upset:
            case Reload():
                self._reload(upset, number)
            case Erase(user_ids):
                self._erase(user_ids)
            case Deduplicate(keep):
                self.events = upsets.deduplicate(self.project, self.events, keep)
                self.expected, self.options = None, runs.RECOUNT
            case Restore(tables, loads_ago):
                upsets.restore(self.project, tables, loads_ago and number - 1 - loads_ago)
                self.expected = None

    def check(self, moment, only=None):
        """Compare all rows, or those of some stories."""
        try:
            built = self.project.snapshot() | marketing.snapshot(self.project)
            found = reference.differences(self.expected, built)
        except RepeatedKey as error:
            raise Disagreement(f"{moment}\n{error}\n{self.trial}") from error
        found = [d for d in found if only is None or _story_of(d) in only]
        if found:
            story = _story_behind(found, self.stream)
            raise Disagreement(f"{moment}\n{reference.describe(found)}\n{self.trial}\n{story}")

    def _erase(self, user_ids):
        # An erasure follows the graph as it stands, and the reference knows only a current one.
        if self.graph_may_lag and self._is_limited():
            self._catch_up()
        elif self.graph_may_lag:
            self.project.dbt("run", *self.options, "--select", "+footfall_id_graph")
        now = datetime.now(UTC).replace(tzinfo=None)
        graph = customers.build({}, self.trial.vars, self.events)["footfall_id_graph"]
        self.erased = reference.erase(self.events, self.trial.vars, now, user_ids, graph)
        self.project.erase(user_id=list(user_ids))
        self.expected = None

    def _reload(self, reload, number):
        day, middles, ends = upsets.delete_day(self.project, self.events, reload.day)
        # Deleting one of two events with one id is a de-duplication, which may change a story.
        ids = Counter(event["event_id"] for event in self.events)
        repeated = {e["event_id"] for e in middles + ends if ids[e["event_id"]] > 1}
        unchanged = {
            story
            for story, told in self.stream.told.items()
            if not any(event["event_id"] in repeated for _, event in told)
        }
        for part, state in ((middles, "deleted"), (ends, "half reloaded")):
            self.project.dbt("run", *(runs.RECOUNT if reload.recounted else ()))
            if self.expected:
                self.check(f"After load {number - 1}, with {day} {state}:", unchanged)
            for event in part if reload.restamped else ():
                event["load_tstamp"] = LOAD_TIMES[number - 1] + timedelta(minutes=1)
            self.project.load(part)
        self.graph_may_lag = True
        if not reload.restamped:
            self.options = runs.RECOUNT

    def _is_limited(self):
        return "snowplow__backfill_limit_days" in self.trial.vars

    def _catch_up(self):
        for _ in range(MOST_BACKFILL_RUNS if self._is_limited() else 1):
            if "not caught up" not in self.project.dbt("run", *self.options).log:
                return
        raise Disagreement(f"The runs did not catch up.\n{self.trial}")


def _stream(trial):
    """A stream with at least the trial's number of session ids in scope, and that number."""
    stream, settings, sessions = Stream(trial.vars, trial.seed), Settings.from_vars(trial.vars), 0
    while sessions < trial.sessions:
        first = len(stream.told)
        for story in examples(stories, STORIES_PER_DRAW, f"{trial.seed}/{first}"):
            stream.tell(story)
        events = (e for number in range(first, len(stream.told)) for _, e in stream.told[number])
        sessions += len(judge(events, settings)[0])
    return stream, sessions


def _story_of(difference):
    """None for rows that stories can share, as in the audit, and for consent with no session."""
    key = difference.key[0] if isinstance(difference.key, tuple) else difference.key
    return int(key.partition("/")[0]) if "/" in str(key) else None


def _story_behind(found, stream):
    """The events of the shortest story that differs: a small case, since none is shrunk."""
    numbers = set(map(_story_of, found)) - {None}
    if not numbers:
        return ""
    number = min(numbers, key=lambda number: len(stream.told[number]))
    own = [d for d in found if _story_of(d) == number]
    lines = [f"Story {number}:", reference.describe(own)]
    for batch, event in stream.told[number]:
        values = " ".join(f"{name}={value}" for name, value in event.items() if value is not None)
        lines.append(f"load {batch}: {values}")
    return "\n".join(lines)

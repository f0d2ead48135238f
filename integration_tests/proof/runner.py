"""Loads a stream batch by batch, runs dbt by a schedule, and compares the tables."""

from dataclasses import dataclass

import yaml

from integration_tests import reference
from integration_tests.harness import ROUND, ROUND_IDENTIFIERS, Layout, layouts
from integration_tests.harness.project import RepeatedKey
from integration_tests.reference.events import judge
from integration_tests.reference.settings import Settings

from .strategies import Step, examples, stories
from .stream import Stream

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


# The same for every test run. Each mishap comes when there are tables that it could spoil.
QUICK_TRIAL = Trial(
    seed="quick",
    sessions=1000,
    layout=layouts.SHREDDED,
    vars={"snowplow__session_identifiers": ROUND_IDENTIFIERS},
    schedule=[
        Step("complete"),
        Step("fail", ("footfall_page_views",), "before_commit"),
        Step("skip", ("footfall_session_users", "footfall_session_outcomes")),
        Step("wait"),
        Step("repeat"),
    ],
)


def prove(trial, new_project):
    """Returns the numbers of sessions and events on which all three agreed."""
    stream, sessions = _stream(trial)
    project = new_project(layout=trial.layout, vars=trial.vars)
    project.source.declare(ROUND, {"id": "text", "taker": "text"})
    _install_tripwires(project)

    def check(moment):
        try:
            found = reference.differences(expected, project.snapshot())
        except RepeatedKey as error:
            raise Disagreement(f"{moment}\n{error}\n{trial}") from error
        if found:
            story = _story_behind(found, stream)
            raise Disagreement(f"{moment}\n{reference.describe(found)}\n{trial}\n{story}")

    loaded = []
    for number, (load, step) in enumerate(zip(stream.loads, trial.schedule, strict=True)):
        stream.random.shuffle(load)
        project.load(load)
        loaded += load
        if step.action == "skip":
            # This fails where a selected model reads one that has never been built.
            project.run("run", "--exclude", *step.models)
        elif step.action == "fail":
            _run_into_tripwire(project, step)
        elif step.action != "wait":
            expected = reference.build(loaded, trial.vars)
            _catch_up(project)
            check(f"After load {number}:")
            if step.action == "repeat":
                project.dbt()
                check(f"After load {number} and a run with nothing new:")

    project.warehouse.execute(f"drop schema {project.warehouse.schema} cascade")
    project.dbt("run", "--full-refresh")
    check("After one full build:")
    return sessions, len(loaded)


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


def _catch_up(project):
    limited = "snowplow__backfill_limit_days" in project.vars
    for _ in range(MOST_BACKFILL_RUNS if limited else 1):
        if "not caught up" not in project.dbt().log:
            return
    raise Disagreement("The runs did not catch up.")


def _install_tripwires(project):
    """Hooks on every model that fail while a table names it, so that no run needs a new parse."""
    project.warehouse.create_table("atomic.tripwires", {"model": "text", "point": "text"})

    def hook(point, transaction=True):
        sql = (
            "select cast(point as integer) from atomic.tripwires"
            f" where model = '{{{{ this.name }}}}' and point = '{point}'"
        )
        return {"sql": sql, "transaction": transaction}

    hooks = {
        "+pre-hook": [hook("before_write")],
        "+post-hook": [hook("before_commit"), hook("after_commit", transaction=False)],
    }
    settings = yaml.safe_load((project.directory / "dbt_project.yml").read_text())
    project.write("dbt_project.yml", yaml.safe_dump(settings | {"models": {"footfall": hooks}}))


def _run_into_tripwire(project, step):
    (model,) = step.models
    project.warehouse.execute(
        f"insert into atomic.tripwires values ('{model}', '{step.failure_point}')"
    )
    run = project.run()
    assert run.statuses.get(model) == "error" and step.failure_point in run.log, run.log
    project.warehouse.execute("delete from atomic.tripwires")


def _story_behind(found, stream):
    """The events of the shortest story that differs: a small case, since none is shrunk."""
    keys = (d.key[0] if isinstance(d.key, tuple) else d.key for d in found)
    numbers = {int(key.partition("/")[0]) for key in keys if "/" in str(key)}
    if not numbers:
        return ""
    number = min(numbers, key=lambda number: len(stream.told[number]))
    own = [d for d in found if f"'{number}/" in repr(d.key)]
    lines = [f"Story {number}:", reference.describe(own)]
    for batch, event in stream.told[number]:
        values = " ".join(f"{name}={value}" for name, value in event.items() if value is not None)
        lines.append(f"load {batch}: {values}")
    return "\n".join(lines)

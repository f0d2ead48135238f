"""The web model on each warehouse: the same rows as everywhere else, at a bounded cost."""

import re
from collections import Counter
from functools import cache
from types import SimpleNamespace

import pytest

from integration_tests import reference
from integration_tests.cases import CASES, SETTINGS, events_of
from integration_tests.cases.table import PLAN, SIGN_UP
from integration_tests.harness import CLIENT_SESSION, ROUND, WEB_PAGE, event, view
from integration_tests.operations import DAY, clicks, documented_model, summary
from integration_tests.proof.quirks import ZERO
from integration_tests.proof.strategies import examples, stories
from integration_tests.proof.stream import LOAD_TIMES, Stream
from integration_tests.warehouses import executed_sql, ruled_out

STORIES = 80
AWKWARD_TEXTS = ["it's", 'a "b"', "back\\nslash", "ends in \\", "\\'; --", "100%s ${x} $y"]
VARS = SETTINGS["cookieless"] | {"snowplow__bot_patterns": AWKWARD_TEXTS}
# The column by which each table that keeps history is laid out.
DATED_BY = {
    "footfall_session_hours": "collector_date",
    "footfall_sessions_lifecycle_manifest": "first_collector_tstamp",
    "footfall_session_outcomes": "collector_date",
    "footfall_session_users": "first_seen_tstamp",
    "footfall_event_audit": "collector_date",
    "footfall_user_mapping": "end_tstamp",
    "footfall_page_views": "start_tstamp",
    "footfall_sessions": "start_tstamp",
    "footfall_users": "end_tstamp",
    "footfall_session_openers": "start_tstamp",
    "footfall_session_events": "first_tstamp",
    "footfall_screen_views": "start_tstamp",
    "footfall_consent_events": "event_tstamp",
    "footfall_user_consent": "event_tstamp",
    "footfall_web_vitals": "event_tstamp",
    "footfall_daily_traffic": "start_date",
}
WIDE = [f"footfall_{name}" for name in ("page_views", "sessions", "users", "session_openers")]
# What finds a row and its day, and what a user's other sessions can change in it.
NARROW = {
    *("session_id", "page_view_id", "event_id", "user_snowplow_domain_id", "model_tstamp"),
    *("start_tstamp", "end_tstamp", "page_view_index", "stitched_user_id"),
    *("start_date", "day_found"),
}


def three_loads():
    """Random awkward visits, and a few whose outcome is plain. Every id starts with `number/`."""
    stream = Stream(VARS, "warehouses")
    for story in examples(stories, STORIES, "warehouses"):
        stream.tell(story)
    a, b, c, d, e = stream.loads

    def visit(name, page, at, **columns):
        return view(f"999/{name}", page, at, domain_userid=f"999/{name}", **columns)

    def click(name, at):
        return event("link_click", f"999/{name}", at, domain_userid=f"999/{name}")

    in_round = {"entities": {ROUND: {"id": "999/round"}}}
    texts = [visit("texts", f"robot-{n}", n, useragent=t) for n, t in enumerate(AWKWARD_TEXTS)]
    return [
        [*a, *b, click("grows", 0), click("moves", 0), visit("late", "second", -40 * DAY)],
        [*c, view(None, "one", 0, **in_round), *texts, visit("texts", "human", 9, useragent="its")],
        [
            *d,
            *e,
            view(None, "two", 60, **in_round),
            click("grows", 5),
            # This view makes its session's click too late to count.
            visit("moves", "first", -4 * DAY),
            visit("late", "first", -41 * DAY),
        ],
    ]


def rows_for_cases(project, settings):
    models = {
        expectation.model
        for case in CASES
        if case.settings in settings
        for expectation in case.expectations
    }
    return {model: project.rows(model) for model in models}


@pytest.fixture(scope="module")
def story(engine, new_project):
    """Three loads, each followed by a run. The last also brings the table of cases."""
    project = new_project(vars=VARS)
    project.source.declare(ROUND, {"id": "text", "taker": "text"})
    project.source.declare(CLIENT_SESSION, {"sessionId": "text"})
    # The cases bring the other fields, so these two schemas grow between runs.
    project.source.declare(PLAN, {"tier": "text"})
    project.source.declare(SIGN_UP, {"method": "text"}, is_body=True)
    project.add_model("link_clicks", documented_model())
    story = SimpleNamespace(runs=[], snapshots=[], expected=[], events=[])
    story.case_events = events_of("default", "cookieless")
    for load, at, extra in zip(
        three_loads(), LOAD_TIMES[::2], [[], [], story.case_events], strict=True
    ):
        project.load(load + extra, at)
        story.events += load
        story.runs.append(project.dbt())
        story.snapshots.append(project.snapshot())
        story.expected.append(reference.build(story.events, VARS))
    story.rows = rows_for_cases(project, ["default", "cookieless"])
    story.clicks = clicks(project)
    story.tests = project.run("test")
    if engine == "redshift":
        project.warehouse.execute(f"alter table atomic.{WEB_PAGE} rename to hidden")
        story.unseen = project.run()
    return story


@pytest.fixture(scope="module")
def built(new_project):
    """One build of the cases that need other settings. Each is attempted at most once."""

    @cache
    def attempt(settings):
        variables, events = dict(SETTINGS[settings]), events_of(settings)
        if apps := variables.get("snowplow__app_id"):
            variables["snowplow__app_id"] = apps + AWKWARD_TEXTS
            events += [view("apps", app, app_id=app) for app in [*AWKWARD_TEXTS, "back\nslash"]]
        project = new_project(vars=variables)
        project.load(events)
        run = project.run()
        return run, rows_for_cases(project, [settings]) if run.success else None

    def build(settings):
        run, rows = attempt(settings)
        assert run.success, run.log
        return SimpleNamespace(run=run, rows=rows)

    return build


@pytest.fixture(scope="module")
def trees(story, target):
    """The parsed statements of each run."""
    return [executed_sql.parse(run.sql, target.dialect) for run in story.runs]


@pytest.mark.parametrize("load", [0, 1])
def test_a_run_gives_the_reference_rows(story, load):
    found = reference.differences(story.expected[load], story.snapshots[load])
    assert not found, reference.describe(found)


def test_the_last_run_gives_the_reference_rows(story):
    shared_dates = {event["collector_tstamp"].date() for event in story.case_events}

    drawn_ids = {event["event_id"] for event in story.events} - {ZERO}

    dates_of_cases = {
        row["start_date"]
        for id, row in story.snapshots[-1]["footfall_sessions"].items()
        if not re.match(r"\d+/", id)
    }

    def is_drawn(table, key):
        first = key[0] if isinstance(key, tuple) else key
        if table == "footfall_event_audit":
            return first not in shared_dates
        if table == "footfall_daily_traffic":
            return first not in dates_of_cases
        return key[1] in drawn_ids if first is None else re.match(r"\d+/", first)

    def apart_from_cases(snapshot):
        return {
            table: {key: row for key, row in rows.items() if is_drawn(table, key)}
            for table, rows in snapshot.items()
        }

    expected, actual = map(apart_from_cases, [story.expected[-1], story.snapshots[-1]])
    assert all(expected.values())
    found = reference.differences(expected, actual)
    assert not found, reference.describe(found)


def test_every_run_catches_up_and_every_row_is_audited(story):
    assert all(summary(run).endswith("; caught up.") for run in story.runs)
    audited = sum(row["events"] for row in story.snapshots[-1]["footfall_event_audit"].values())
    assert audited == len(story.events) + len(story.case_events)


def test_a_late_load_and_a_round_reach_their_sessions(story):
    sessions = story.snapshots[-1]["footfall_sessions"]
    assert [sessions[id]["page_views"] for id in ("999/late", "999/round")] == [2, 2]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_definition(request, engine, case):
    if case.settings in ("default", "cookieless"):
        case.check(request.getfixturevalue("story").rows.get)
    else:
        case.check(request.getfixturevalue("built")(case.settings).rows.get)


def test_bot_patterns_stay_text(story):
    views = story.snapshots[-1]["footfall_page_views"]
    assert [page for session, page in views if session == "999/texts"] == ["human"]


def test_app_ids_stay_text(built):
    views = built("custom").rows["footfall_page_views"]
    assert {row["app_id"] for row in views if row["session_id"] == "apps"} == set(AWKWARD_TEXTS)


def test_a_users_model_keeps_up(story):
    assert story.clicks["999/grows"] == 2
    assert "999/moves" not in story.clicks


def test_the_data_tests_pass(story):
    assert story.tests.success, story.tests.log
    assert story.tests.statuses["footfall_audit_reconciles_with_source"] == "pass"


def test_every_scan_of_the_source_has_literal_bounds(trees, target):
    checked = Counter()
    for number, run in enumerate(trees):
        for tree in run:
            written = executed_sql.written_table(tree)
            for table, condition in executed_sql.scans(tree, "atomic"):
                columns = target.partitioned_by if table == "events" else ["root_tstamp"]
                is_count = not written and "arrival_hour" in tree.sql()
                if is_count or written.startswith("footfall_arrival_ledger"):
                    # The first count reads everything, and a recount goes by load time alone.
                    columns = ["load_tstamp" if table == "events" else "root_tstamp"] * bool(number)
                for column in columns:
                    assert executed_sql.is_bounded(condition, column), (written, table, column)
                    checked[number] += 1
    assert all(checked[number] >= 4 for number in range(len(trees)))


def test_every_write_to_stored_rows_has_literal_bounds(trees):
    checked = set()
    for tree in trees[1] + trees[2]:
        table, condition = executed_sql.written_table(tree), executed_sql.target_condition(tree)
        if table in DATED_BY and condition:
            assert executed_sql.is_bounded(condition, DATED_BY[table]), tree.sql()[:2000]
            checked.add(table)
    assert checked == set(DATED_BY)


def test_only_narrow_columns_are_read_beyond_the_days_that_a_run_rewrites(trees):
    wide = {table: DATED_BY[table] for table in WIDE}
    read = {pair for tree in trees[1] for pair in executed_sql.unbounded_columns(tree, wide)}
    assert ("footfall_page_views", "session_id") in read
    assert not {(table, column) for table, column in read if column not in NARROW}


@pytest.mark.parametrize("table", DATED_BY)
def test_a_table_is_laid_out_by_its_date(story, target, table):
    clause = target.layout_clause.format(DATED_BY[table])
    pattern = rf"(?is)\b(create|alter)\b[\w\s]*\btable\s+\S*\b{table}(__\w+)?\b.*{clause}"
    assert any(re.search(pattern, sql) for sql in story.runs[0].sql)


@pytest.mark.only(*ruled_out.RULES)
def test_no_statement_is_ruled_out_by_the_vendor(engine, story, built, trees, target):
    others = story.tests.sql + built("custom").run.sql + built("lenient").run.sql
    statements = [sql for run in story.runs for sql in run.sql] + others
    all_trees = [tree for run in trees for tree in run] + executed_sql.parse(others, target.dialect)
    assert not ruled_out.broken_rules(engine, statements, all_trees)


@pytest.mark.only("redshift")
def test_a_bare_source_hands_no_window_a_constant(new_project, target):
    constants = {"text": "'web'", "number": "1 + 1", "folded": "coalesce('web', event)"}
    passthroughs = [{"sql": sql, "alias": f"a_{name}"} for name, sql in constants.items()]
    project = new_project(
        layout=None,
        vars={
            "snowplow__page_view_passthroughs": passthroughs,
            "snowplow__session_passthroughs": [each | {"pick": "last"} for each in passthroughs],
            **{f"snowplow__enable_{name}": True for name in ("mobile", "consent", "cwv")},
        },
    )
    warehouse = project.warehouse
    ids = dict.fromkeys(["event_id", "event", "domain_sessionid", "domain_userid"], "text")
    columns = ids | {"collector_tstamp": "timestamp"}
    warehouse.create_schema("atomic")
    warehouse.create_table("atomic.events", columns)
    row = dict.fromkeys(ids, "page_view") | {"collector_tstamp": LOAD_TIMES[0]}
    warehouse.insert("atomic.events", columns, [row])
    run = project.dbt()
    assert "footfall_web_vitals" in run.statuses
    assert [row["a_text"] for row in project.rows("footfall_sessions")] == ["web"]
    trees = executed_sql.parse(run.sql, target.dialect)
    assert not ruled_out.broken_rules("redshift", run.sql, trees)


@pytest.mark.only("redshift")
def test_an_entity_table_that_is_no_longer_seen_stops_the_run(story):
    assert not story.unseen.success
    assert f"footfall: earlier runs read {WEB_PAGE} beside" in story.unseen.log


@pytest.mark.only("snowflake")
def test_every_model_sets_the_query_tag(story):
    run = story.runs[-1]
    tags = [sql for sql in run.sql if "set query_tag = 'footfall'" in sql]
    ours = {name for name in run.statuses if name.startswith("footfall_")}
    # Once these exist, their models send nothing.
    logs = ("run_log", "progress", "changes", "erasures", "runs", "imported_sessions")
    assert len(tags) == len(ours - {f"footfall_{name}" for name in logs})

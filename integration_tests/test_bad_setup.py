"""A wrong setting or a missing source stops the run before it builds, and names the cure."""

from collections import Counter, defaultdict

import pytest

from integration_tests.harness import (
    ROUND,
    ROUND_IDENTIFIERS,
    WEB_PAGE,
    Source,
    layouts,
    only_on,
    view,
)

# name: (var, value, what else the message must say besides the var's name)
WRONG_SETTINGS = {
    "misspelt": ("snowplow__hartbeat", 10, "snowplow__heartbeat"),
    "wrong_prefix": ("snowplow__timezone", "UTC", "footfall__timezone"),
    "zero_heartbeat": ("snowplow__heartbeat", 0, "number"),
    "text_for_a_number": ("snowplow__min_visit_length", "five", "five"),
    "negative_limit": ("snowplow__max_session_days", -1, "-1"),
    "not_a_boolean": ("snowplow__ua_bot_filter", "maybe", "maybe"),
    "not_a_date": ("snowplow__start_date", "last week", "last week"),
    "impossible_date": ("snowplow__start_date", "2024-02-30", "2024-02-30"),
    "unknown_zone": ("footfall__timezone", "Europe/Londn", "Europe/Londn"),
    "referer_is_no_host": ("snowplow__ignored_referers", ["pay.example/a b"], "pay.example/a b"),
    "rule_reads_another_column": (
        "snowplow__channel_rules",
        [{"channel": "App", "where": "traffic_source <> 'platform' and App_Id = 'shop'"}],
        "reads app_id",
    ),
    "no_identifiers": ("snowplow__session_identifiers", [], "field"),
    "identifier_without_field": ("snowplow__user_identifiers", [{"schema": "atomic"}], "field"),
    "passthrough_without_alias": ("snowplow__session_passthroughs", [{"sql": "1"}], "alias"),
    "passthrough_takes_a_name": (
        "snowplow__page_view_passthroughs",
        [{"sql": "1", "alias": "page_title"}],
        "page_title",
    ),
    "passthrough_takes_a_name_with_another_value": (
        "snowplow__session_passthroughs",
        [{"sql": "platform", "alias": "platform", "pick": "last"}],
        "alias",
    ),
    "unknown_pick": (
        "snowplow__session_passthroughs",
        [{"sql": "se_label", "alias": "label", "pick": "middle"}],
        "middle",
    ),
    "field_of_an_unknown_type": (
        "snowplow__fields",
        [{"schema": WEB_PAGE, "field": "id", "type": "uuid"}],
        "timestamp",
    ),
    "two_fields_take_one_name": (
        "snowplow__fields",
        [{"schema": WEB_PAGE, "field": field, "alias": "twice"} for field in ("id", "other")],
        "twice",
    ),
    "far_from_any_name": ("footfall__colour", "red", "Remove or rename it."),
    "not_a_time": ("footfall__as_of", "2024-02-30 10:00", "2024-02-30"),
    "not_a_choice": ("footfall__web_user_id_type", "phone", "email"),
    "not_an_id_type": ("footfall__excluded_ids", {"e-mail": ["a@example.com"]}, "anonymous_id"),
    "no_threshold": ("footfall__freshness_warn_hours", "soon", "soon"),
}
NOT_IN_SOURCE = {
    "identifier_is_no_column": (
        "snowplow__session_identifiers",
        [{"schema": "atomic", "field": "visit_id"}],
        "visit_id",
    ),
    "passthrough_is_no_column": ("snowplow__page_view_passthroughs", ["colour"], "colour"),
    "field_of_a_missing_schema": (
        "snowplow__fields",
        [{"schema": WEB_PAGE.replace("page", "pgae"), "field": "id"}],
        WEB_PAGE,
    ),
    "field_takes_a_name": (
        "snowplow__fields",
        [{"schema": WEB_PAGE, "field": "id", "alias": "page_url"}],
        "page_url",
    ),
}


def assert_stops(project, *words):
    run = project.run()
    assert not run.success
    assert "success" not in run.statuses.values()
    assert project.warehouse.relations() == set()
    assert "Traceback" not in run.log
    for word in words:
        assert word in run.log
    return run.log


def in_rounds(cases):
    """The cases in groups, in each of which a var comes once."""
    rounds = defaultdict(list)
    seen = Counter()
    for case in cases.values():
        rounds[seen[case[0]]].append(case)
        seen[case[0]] += 1
    return list(rounds.values())


@only_on("duckdb")
@pytest.mark.parametrize("cases", in_rounds(WRONG_SETTINGS))
def test_one_message_has_a_line_for_each_wrong_setting(new_project, cases):
    project = new_project(vars={name: value for name, value, _ in cases})
    lines = assert_stops(project).splitlines()
    for name, _, hint in cases:
        assert any(name in line and hint in line for line in lines), name


@only_on("duckdb")
@pytest.mark.parametrize(("name", "value", "hint"), NOT_IN_SOURCE.values(), ids=NOT_IN_SOURCE)
def test_a_setting_that_does_not_fit_the_source(new_project, name, value, hint):
    project = new_project(vars={name: value})
    project.load([view("s", "p")])
    assert_stops(project, name, hint)


def test_each_missing_source_is_named_until_the_run_succeeds(new_project):
    project = new_project(layout=None, vars={"snowplow__session_identifiers": ROUND_IDENTIFIERS})
    assert_stops(project, "snowplow__atomic_schema", "snowplow__events_table")

    source = Source(project.warehouse, layouts.SHREDDED, declared={})
    assert_stops(project, ROUND, "snowplow__session_identifiers")

    source.declare(ROUND, {"number": "bigint"})
    assert_stops(project, ROUND, "snowplow__session_identifiers")

    # Not even web_page is required.
    source.load([view(None, None, entities={ROUND: {"id": "round-1"}})])
    project.dbt()
    assert list(project.keyed("footfall_sessions")) == ["round-1"]
    assert len(project.rows("footfall_page_views")) == 1


@only_on("duckdb")
def test_switched_off_it_builds_nothing_and_needs_no_source(new_project):
    project = new_project(layout=None, vars={"snowplow__enabled": False})
    project.add_model("mine", "select 1 as one")
    project.dbt("build")
    assert project.warehouse.relations() == {"mine"}

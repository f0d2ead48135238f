"""snowplow_web's history becomes footfall's, and is then treated as if its events had expired."""

import json
import re
from types import SimpleNamespace

import pytest

from integration_tests import old_tables, reference
from integration_tests.cases.erasure import traces
from integration_tests.harness import REPO, event, only_on, ping, view
from integration_tests.old_tables import expected_after_import, run_import
from integration_tests.operations import DAY, all_rows, assert_reference_rows, audit_totals

pytestmark = only_on("postgres")

VARS = {
    "snowplow__app_id": ["site"],
    "snowplow__session_passthroughs": ["name_tracker"],
    "footfall__timezone": "America/New_York",
    "footfall__enable_identity": True,
}
OLD = -100 * DAY
BOB, LAPTOP = {"domain_userid": "bob"}, {"domain_userid": "laptop"}
SCROLLED = {"doc_height": 2000, "br_viewheight": 500}
RELOADED = [
    view("reloaded", "a", OLD + DAY, **BOB),
    ping("reloaded", "a", OLD + DAY + 10, **BOB),
    event("link_click", "reloaded", OLD + DAY + 20, **BOB),
]
EXPIRED = [
    view("first", "a", OLD, mkt_source="google", mkt_medium="cpc", name_tracker="js", **BOB),
    view("first", "b", OLD + 30, os_timezone="Asia/Tokyo", **SCROLLED, **BOB),
    ping("first", "b", OLD + 40, pp_yoffset_max=1000, **SCROLLED, **BOB),
    # Only the mapping knows of this login.
    event("sign_in", "first", OLD + 50, user_id="bobs-login", **BOB),
    *RELOADED,
    ping("no-view", "a", OLD, name_tracker="pixel"),
    view("no-cookie", "a", OLD, domain_userid=None),
    view("anns-visit", "a", OLD, user_id="anns-login", user_ipaddress="anns-address", **LAPTOP),
    view("cys-visit", "a", OLD + DAY, user_id="cy", **LAPTOP),
    view("anns-return", "a", OLD + 2 * DAY, user_id="anns-login", **LAPTOP),
]
# Di was erased before the import, and the other app is out of scope.
LEFT_OUT = [
    view("dis-anonymous", "a", OLD, domain_userid="dis-phone"),
    view("dis-visit", "a", OLD + DAY, domain_userid="dis-phone", user_id="dis-login"),
    view("other-app", "a", OLD, app_id="other"),
]
RAW = [view("raw", "a", 0, **BOB), view("raw", "b", 5, **BOB)]
NOT_YET_TAKEN = [view("just-loaded", "a", DAY)]
COMES_BACK = [view("first", "c", 2 * DAY, **BOB)]


def old_rows(project):
    return [
        sorted(map(repr, project.warehouse.rows(f"select * from derived.snowplow_web_{name}")))
        for name in ("page_views", "sessions", "user_mapping")
    ]


@pytest.fixture(scope="module")
def story(new_project):
    project, story = new_project(vars=VARS), SimpleNamespace()
    tables = old_tables.build(
        EXPIRED + LEFT_OUT + RAW + NOT_YET_TAKEN, VARS | {"snowplow__app_id": []}, ["name_tracker"]
    )
    views = tables["page_views"]
    views += [views[0], *(views[0] | {"domain_sessionid": id} for id in ("undefined", "raw"))]
    for name, rows in tables.items():
        old_tables.store(project.warehouse, name, rows)
    story.old_rows = [old_rows(project)]
    story.too_early = run_import(project)

    project.load(RAW)
    project.dbt()
    project.erase(user_id=["dis-login"])
    project.load(NOT_YET_TAKEN)
    story.wrong_schema = run_import(project, schema="nowhere")
    story.call = run_import(project)
    story.run = project.dbt()
    story.imported, story.graph = project.snapshot(), project.rows("footfall_id_graph")
    comparison = re.search(r"(?s)```sql\n(.*?)```", (REPO / "docs/migrating.md").read_text())[1]
    story.compared = project.warehouse.rows(comparison)
    story.of_di = traces(project.warehouse, mark="dis-")

    story.before_repeat = all_rows(project.warehouse)
    story.repeat = run_import(project)
    story.after_repeat = all_rows(project.warehouse)
    story.refresh = project.run("run", "--full-refresh")

    project.erase(user_id=["anns-login"])
    project.dbt()
    story.erased, story.of_ann = project.snapshot(), traces(project.warehouse)

    project.load(COMES_BACK + RELOADED[:1])
    project.dbt()
    story.frozen = project.snapshot()
    story.tests = project.run("test", "--select", "test_type:singular")
    project.load(RELOADED[1:])
    project.dbt()
    story.reloaded = project.snapshot()

    project.dbt("run", "--full-refresh", "--vars", json.dumps({"snowplow__allow_refresh": True}))
    story.discarded = project.snapshot()
    story.again = run_import(project)
    project.dbt()
    story.imported_again = project.snapshot()
    story.old_rows.append(old_rows(project))
    return story


def test_it_says_what_to_do_first(story):
    assert not story.too_early.success
    assert "Use `dbt run` first" in story.too_early.log
    assert "footfall: there is no nowhere.snowplow_web_page_views" in story.wrong_schema.log


def test_the_tables_are_those_of_one_build_of_all_the_events(story):
    assert story.call.success, story.call.log
    assert "; caught up." in story.run.log
    assert_reference_rows(story.imported, expected_after_import(EXPIRED, RAW + NOT_YET_TAKEN, VARS))
    assert story.imported["footfall_page_views"]["raw", "b"]["page_view_index"] == 5
    assert story.imported["footfall_sessions"]["raw"]["stitched_user_id"] == "bobs-login"
    assert story.imported["footfall_users"]["bob"]["channel"] == "Paid Search"


def test_the_identity_graph_has_the_old_logins(story):
    customers = {row["id_value"]: row["customer_id"] for row in story.graph}
    assert customers["bob"] == customers["bobs-login"] != customers["cy"]


def test_it_says_what_it_took_and_what_it_left(story):
    for line in (
        "imported 7 sessions, 7 page views and 2 rows of the user mapping.",
        "1 session of those came with no page view.",
        "left out 2 sessions that footfall builds from raw events.",
        "1 session of those began before their oldest raw event",
        "left out 2 sessions of people who were erased.",
        "left out 1 session of apps that are not in snowplow__app_id.",
        "left out 1 row with no session id or no time.",
    ):
        assert f"footfall: {line}" in story.call.log
    (missing,) = (line for line in story.call.log.splitlines() if "read as null" in line)
    assert "geo_country" in missing
    assert "doc_height" not in missing


def test_the_guides_comparison_shows_what_was_left_out(story):
    # Di's sessions and the other app's.
    assert [tuple(row.values())[1:] for row in story.compared] == [(5, 3, 6, 4), (3, 2, 3, 2)]


def test_repeating_it_changes_nothing(story):
    assert "imported 0 sessions, 0 page views and 0 rows" in story.repeat.log
    assert "left out 7 sessions that an earlier call imported." in story.repeat.log
    changed = {
        name for name, rows in story.after_repeat.items() if rows != story.before_repeat[name]
    }
    assert changed == {"footfall_progress"}


def test_the_old_tables_never_change(story):
    assert story.old_rows[0] == story.old_rows[1]


def test_a_refresh_would_lose_it_and_stops(story):
    assert not story.refresh.success
    assert "or their sessions were imported, so refreshing" in story.refresh.log


def test_erasure_reaches_it_before_and_after(story):
    assert story.of_di == story.of_ann == set()
    others = [each for each in EXPIRED if not each["domain_sessionid"].startswith("anns")]
    assert_reference_rows(story.erased, expected_after_import(others, RAW + NOT_YET_TAKEN, VARS))


def test_stray_events_cannot_shrink_it(story):
    for table in ("footfall_page_views", "footfall_sessions", "footfall_users"):
        assert story.frozen[table] == story.erased[table]
    assert audit_totals(story.frozen) == {"modelled": 3, "session_too_long": 2}
    assert story.tests.success, story.tests.log


def test_a_session_whose_events_all_come_back_is_built_from_them(story):
    assert story.reloaded["footfall_sessions"] == story.erased["footfall_sessions"]
    assert story.reloaded["footfall_session_events"]["reloaded", "link_click"]["events"] == 1
    assert audit_totals(story.reloaded) == {"modelled": 6, "session_too_long": 1}


def test_what_a_refresh_discarded_can_be_imported_again(story):
    raw = RAW + NOT_YET_TAKEN + RELOADED + COMES_BACK
    assert_reference_rows(story.discarded, reference.build(raw, VARS))
    added = (
        story.imported_again["footfall_sessions"].keys()
        - story.discarded["footfall_sessions"].keys()
    )
    assert added == {"no-view", "no-cookie", "cys-visit"}

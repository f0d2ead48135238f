"""Tables that the release with format 1 builds, and what this release makes of them."""

import io
import subprocess
import tarfile
from datetime import datetime, timedelta
from types import SimpleNamespace

from integration_tests import reference
from integration_tests.harness import REPO, event, ping, view
from integration_tests.operations import DAY, assert_reference_rows, clicks

FORMAT_1 = "9af1360"
FORMAT_1_TABLES = [
    f"footfall_{name}" for name in ("page_views", "sessions", "users", "user_mapping")
]
LOADED = datetime(2025, 1, 1, 12)
OLD = -30 * DAY

EXPIRED = ("expired", "cut", "own-host")
COPIED = view("copied", "a", -2 * DAY)
HISTORY = [
    view("expired", "a", OLD, domain_userid="ann", user_id="login", page_urlquery="gclid=1"),
    ping("expired", "a", OLD + 10, domain_userid="ann"),
    event("link_click", "expired", OLD + 15, domain_userid="ann"),
    view(None, "a", OLD),
    view("cut", "a", OLD + 1700, refr_urlhost="m.facebook.com"),
    view("cut", "b", OLD + 1900),
    view("own-host", "a", OLD, page_urlhost="site.example", refr_urlhost="www.site.example"),
    COPIED,
    COPIED,
    view("open", "a", domain_userid="ann"),
    event("link_click", "open", 5, domain_userid="ann"),
    event("link_click", "emptied", 5),
    # These give other rows in this release.
    view("no-entity", None),
    *(view("one-id", "a", at, page_url=url) for at, url in enumerate(["/a", "/b", "/a"])),
    view("undefined", "a", domain_userid="bob"),
    event("consent_preferences", None, 7),
    view(None, "a", 9),
]
AFTERWARDS = [
    ping("open", "a", 10, domain_userid="ann"),
    event("link_click", "open", 15, domain_userid="ann"),
    view("new", "a", DAY, domain_userid="ann", user_id="newer"),
    ping("copied", "a", -2 * DAY + 10),
    view("emptied", "a", -4 * DAY, useragent="Googlebot/2.1"),
]
FOR_THE_CUT = [view("cut", "c", OLD + 1800), view("cut", "d", OLD + 1850)]


def released_project(new_project, directory, **options):
    """A project on that release, with the example model of that release's manual."""
    paths = ["dbt_project.yml", "macros", "models", "docs/extending.md"]
    archive = subprocess.check_output(["git", "archive", FORMAT_1, *paths], cwd=REPO)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(directory, filter="data")
    project = new_project(package={"local": str(directory)}, **options)
    manual = (directory / "docs/extending.md").read_text()
    project.add_model("link_clicks", manual.split("```sql\n")[1].split("```")[0])
    return project


def upgrade_story(project, interrupt=None):
    """Builds with that release, lets events expire, and runs this release twice."""
    story = SimpleNamespace()
    project.load(HISTORY, at=LOADED)
    project.dbt()
    story.before = {table: project.keyed(table) for table in FORMAT_1_TABLES}
    project.source.delete("collector_tstamp < timestamp '2024-02-04 12:30:00'")

    project.install({"local": str(REPO)})
    story.log = interrupt(project) if interrupt else ""
    story.upgrade = project.dbt()
    story.log += story.upgrade.log
    story.upgraded = project.snapshot()

    project.load(AFTERWARDS + FOR_THE_CUT, at=LOADED + timedelta(hours=1))
    story.next_run = project.dbt()
    story.after, story.clicks = project.snapshot(), clicks(project)
    story.tests = project.run("test")
    return story


def assert_every_value_stays(story):
    assert "; caught up." in story.upgrade.log
    for table, key in [
        ("footfall_page_views", ("expired", "a")),
        ("footfall_page_views", ("cut", "b")),
        ("footfall_sessions", "expired"),
        ("footfall_sessions", "cut"),
        ("footfall_sessions", "open"),
        ("footfall_users", "ann"),
        ("footfall_user_mapping", "ann"),
    ]:
        assert story.upgraded[table][key].items() >= story.before[table][key].items()
    channels = [story.upgraded["footfall_sessions"][id]["channel"] for id in EXPIRED]
    assert channels == ["Paid Search", "Organic Social", "Direct"]
    assert story.upgraded["footfall_users"]["ann"]["channel"] == "Paid Search"
    assert "footfall: upgrading the tables to format 2" in story.log
    assert_reference_rows(story.upgraded, expected_with_expiry(HISTORY))


def expected_with_expiry(events):
    """A fresh build, less what only the expired events could have given."""
    expected = reference.build(events)
    for table in ("footfall_page_views", "footfall_sessions"):
        for row in expected[table].values():
            if row["session_id"] in EXPIRED:
                row.update(
                    {name: None for name in ("platform", "absolute_time_in_s") if name in row}
                )
    counts = expected["footfall_session_events"]
    expected["footfall_session_events"] = {k: v for k, v in counts.items() if k[0] not in EXPIRED}
    return expected


def assert_later_runs_build_on_it(story):
    expected = expected_with_expiry(HISTORY + AFTERWARDS)
    # The session that lost a row is frozen, so its late rows are only counted.
    day = reference.build(FOR_THE_CUT)["footfall_event_audit"]
    for (date, _), row in day.items():
        expected["footfall_event_audit"][date, "session_too_long"] = row | {
            "outcome": "session_too_long"
        }
    assert_reference_rows(story.after, expected)
    assert story.clicks == {"expired": 1, "open": 2}
    assert story.tests.success, story.tests.log

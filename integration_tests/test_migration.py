"""What someone who moves from snowplow_web is told, and what is left alone."""

from integration_tests.harness import REPO, only_on, view

SCOPED = {
    "snowplow__heartbeat": 30,
    "snowplow__session_lookback_days": 730,
    "snowplow__session_sql": "domain_sessionid",
}


def listed(log):
    """The lines of the one message about vars."""
    assert log.count("footfall: these vars need attention:") == 1
    return sorted({line.strip() for line in log.splitlines() if line.strip().startswith("- ")})


@only_on("postgres")
def test_each_leftover_is_explained_and_their_table_is_kept(new_project):
    project = new_project(vars={"snowplow_web": SCOPED, "snowplow__colour": "red"})
    project.load([view("s", "p")])

    def refusal():
        run = project.run()
        assert not run.success
        assert "success" not in run.statuses.values()
        return run.log

    session_sql, heartbeat, colour, lookback = listed(refusal())
    assert "remove snowplow__session_sql, and use snowplow__session_identifiers" in session_sql
    assert "snowplow__heartbeat stands under `snowplow_web:`" in heartbeat
    assert colour == "- there is no setting snowplow__colour. Remove or rename it."
    assert "you can remove snowplow__session_lookback_days" in lookback

    # While snowplow_web is installed the same vars are its own, and are only named.
    project.write("theirs/dbt_project.yml", "{name: snowplow_web, config-version: 2}")
    project.write("theirs/models/snowplow_web_users.sql", "select 7 as theirs")
    project.write("theirs/models/users.yml", "models: [{name: snowplow_web_users}]")
    project.configure(snowplow_web={"+materialized": "table"})
    project.write("packages.yml", f"packages: [{{local: theirs}}, {{local: {REPO}}}]")
    project.dbt("deps")
    colour, lookback, session_sql, heartbeat = listed(project.dbt().log)
    assert colour.startswith("- footfall ignores snowplow__colour. Keep it only")
    assert lookback.startswith("- footfall ignores snowplow__session_lookback_days")
    assert "In its place, use snowplow__session_identifiers" in session_sql
    assert "snowplow__heartbeat stands under `snowplow_web:`" in heartbeat

    (project.directory / "dbt_packages/snowplow_web").unlink()
    project.install({"local": str(REPO)})
    project.configure()
    project.unset_vars("snowplow_web", "snowplow__colour")
    project.set_vars(snowplow__legacy_views=True)
    assert "probably the one that snowplow_web built" in refusal()
    assert project.rows("snowplow_web_users") == [{"theirs": 7}]

    project.warehouse.execute("alter table analytics.snowplow_web_users rename to old_users")
    project.dbt("run", "--select", "snowplow_web_users")
    assert [row["domain_userid"] for row in project.rows("snowplow_web_users")] == ["user-s"]

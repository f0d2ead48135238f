"""What someone who moves from snowplow_web is told, and what is left alone."""

from integration_tests.harness import only_on, view


@only_on("postgres")
def test_each_leftover_is_explained_and_their_table_is_kept(new_project):
    scoped = {"snowplow__heartbeat": 30, "snowplow__session_lookback_days": 730}
    project = new_project(vars={"snowplow_web": scoped})
    project.load([view("s", "p")])

    def refusal():
        run = project.run()
        assert not run.success
        assert "success" not in run.statuses.values()
        return run.log

    assert "snowplow__heartbeat stands under `snowplow_web:`" in refusal()

    project.unset_vars("snowplow_web")
    project.set_vars(**scoped, snowplow__session_sql="domain_sessionid")
    assert "remove snowplow__session_sql, and use snowplow__session_identifiers" in refusal()

    project.unset_vars("snowplow__session_sql")
    project.set_vars(snowplow__legacy_views=True)
    project.warehouse.execute("create table analytics.snowplow_web_users as select 7 as theirs")
    assert "probably the one that snowplow_web built" in refusal()
    assert project.rows("snowplow_web_users") == [{"theirs": 7}]

    project.warehouse.execute("alter table analytics.snowplow_web_users rename to old_users")
    assert "you can remove snowplow__session_lookback_days" in project.dbt().log
    assert [row["domain_userid"] for row in project.rows("snowplow_web_users")] == ["user-s"]

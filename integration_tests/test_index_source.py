"""Indexes on the user's tables are made only when asked for."""

from integration_tests.harness import WEB_PAGE, only_on, view


@only_on("postgres")
def test_the_operation_adds_each_missing_index_once(project):
    def indexes():
        found = "select tablename, indexdef from pg_indexes where schemaname = 'atomic'"
        return sorted(
            (row["tablename"], row["indexdef"].rpartition(" ")[2])
            for row in project.warehouse.rows(found)
        )

    project.load([view("s", "p")])
    project.warehouse.execute("create index on atomic.events (load_tstamp)")
    project.dbt()
    assert indexes() == [("events", "(load_tstamp)")]

    for _ in range(2):
        project.dbt("run-operation", "footfall.index_source")
        assert indexes() == [
            (WEB_PAGE, "(root_tstamp)"),
            ("events", "(collector_tstamp)"),
            ("events", "(load_tstamp)"),
        ]

"""The LookML export, over the showcase's tables."""

import re

import lkml
import pytest
import yaml

from integration_tests.exported import export
from integration_tests.showcase import SETTINGS

pytestmark = pytest.mark.xdist_group("showcase")


@pytest.fixture(scope="module")
def looker(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lookml")
    export(folder, "lookml", "duckdb", "analytics", SETTINGS)
    return Looker(folder)


class Looker:
    """Reads an export as Looker would: a reference to a field that is not there is a KeyError."""

    def __init__(self, folder):
        self.model = lkml.load((folder / "footfall.model.lkml").read_text())
        (self.dashboard,) = yaml.safe_load((folder / "overview.dashboard.lookml").read_text())
        self.tables, self.fields = {}, {}
        for name in self.model["includes"][:-1]:
            (found,) = lkml.load((folder / name).read_text())["views"]
            self.tables[found["name"]] = found["sql_table_name"]
            fields = [(each["name"], each) for each in found["dimensions"] + found["measures"]]
            for group in found.get("dimension_groups", []):
                fields += [(f"{group['name']}_{frame}", group) for frame in group["timeframes"]]
            assert len(dict(fields)) == len(fields)
            self.fields[found["name"]] = dict(fields)

    def expand(self, sql, own_view=None):
        def field(reference):
            if reference[1] == "TABLE":
                return own_view
            its_view, _, name = reference[1].rpartition(".")
            return f"({self.sql(its_view or own_view, name)})"

        return re.sub(r"\$\{([\w.]+)\}", field, sql)

    def sql(self, its_view, name):
        field = self.fields[its_view][name]
        value = self.expand(field.get("sql", "*"), its_view)
        shapes = {"count": "count({})", "count_distinct": "count(distinct {})"}
        shapes |= {"sum": "sum({})", "average": "avg({})"}
        return shapes.get(field["type"], "{}").format(value)

    def source(self, explore):
        joins = (
            f"left join {self.tables[join['name']]} as {join['name']}"
            f" on {self.expand(join['sql_on'])}"
            for join in explore.get("joins", [])
        )
        return f"{self.tables[explore['name']]} as {explore['name']} {' '.join(joins)}"


def test_every_field_is_described_and_its_sql_runs(shown, looker):
    assert "name_tracker" in looker.fields["sessions"]
    for name, fields in looker.fields.items():
        assert all(field["description"] for field in fields.values())
        columns = ", ".join(looker.sql(name, field) for field in fields)
        assert shown.warehouse.query(
            f"select {columns} from {looker.tables[name]} as {name} group by all"
        )[1]

        (key,) = (looker.sql(name, n) for n, field in fields.items() if field.get("primary_key"))
        counts = f"select count(*) = count(distinct {key}) from {looker.tables[name]} as {name}"
        assert shown.warehouse.value(counts)


def test_joins_find_their_rows_and_multiply_none(shown, looker):
    explores = {explore["name"]: explore for explore in looker.model["explores"]}
    rows = {
        name: shown.warehouse.value(f"select count(*) from {looker.source(explore)}")
        for name, explore in explores.items()
    }
    assert rows == {name: len(shown.rows(f"footfall_{name}")) for name in explores}
    assert set(explores) == {
        *("page_views", "sessions", "session_events", "users", "event_audit", "daily_traffic"),
        *("screen_views", "consent_events", "user_consent", "web_vitals", "runs"),
        *("conversions", "attribution", "channel_attribution", "shop_orders", "customer_features"),
    }
    joined = "count(sessions.session_id), count(users.sessions), count(customer_features.email)"
    query = f"select {joined} from {looker.source(explores['page_views'])}"
    assert shown.warehouse.query(query)[1] == [(6, 5, 3)]


def test_revenue_is_null_where_it_would_mix_kinds_of_money(shown, looker):
    revenue = f"select {looker.sql('conversions', 'total_revenue')}"
    source = f"from {looker.tables['conversions']} as conversions"
    assert shown.warehouse.value(f"{revenue} {source}") is None
    assert shown.warehouse.value(f"{revenue} {source} where session_id = 'bo'") == 30


def test_only_the_tables_that_are_switched_on_have_views(tmp_path):
    export(tmp_path, "lookml", "redshift", "analytics", {})
    looker = Looker(tmp_path)
    assert set(looker.tables) == {
        *("page_views", "sessions", "session_events", "users", "user_mapping", "event_audit"),
        *("daily_traffic", "runs"),
    }
    assert {tile["explore"] for tile in looker.dashboard["elements"]} <= set(looker.tables)
    assert all(map(looker.source, looker.model["explores"]))

    # Redshift would otherwise drop their decimals.
    fields = [field for view in looker.fields.values() for field in view.values()]
    averaged = [field["sql"] for field in fields if field.get("type") == "average"]
    assert averaged
    assert all(re.fullmatch(r"cast\(.+ as double precision\)", sql) for sql in averaged)


def test_the_dashboard_names_only_what_exists(shown, looker):
    explores = {explore["name"]: explore for explore in looker.model["explores"]}
    values = {}
    for tile in looker.dashboard["elements"]:
        assert tile["listen"].keys() <= {each["name"] for each in looker.dashboard["filters"]}
        assert {sort.split()[0] for sort in tile["sorts"]} <= set(tile["fields"])
        columns = [looker.sql(*name.split(".")) for name in tile["fields"]]
        (dated_by,) = (looker.sql(*name.split(".")) for name in tile["listen"].values())
        values[tile["title"]] = shown.warehouse.query(
            f"select {', '.join(columns)} from {looker.source(explores[tile['explore']])}"
            f" where {dated_by} is not null group by all"
        )[1]
    assert values["Sessions"] == [(7,)]
    assert values["Cookieless share"] == [(1 / 7,)]
    # Of the six with a view.
    assert values["Bounce rate"] == [(5 / 6,)]
    assert ("Email", 80, 0, 40) in values["Revenue by channel"]

"""Declaring features, and `footfall generate` in a user's project."""

import pytest
import yaml
from click.testing import CliRunner

from footfall.cli import main
from footfall.errors import FootfallError
from footfall.features import ORDERS, Count, Feature, FeatureTable, Source, Sum
from integration_tests.test_customers import documented_features

FOLDER = "sql/footfall_features"


def feature(name="orders", **options):
    return Feature(name, ORDERS, Count(), "Orders.", **options)


def table(*features, name="mine"):
    return FeatureTable(name, "Mine.", features)


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda: table(feature("Big Orders")), "'Big Orders' is not a name"),
        (lambda: table(feature("x" * 57)), "up to 56"),
        (lambda: table(feature("in_{days}", windows=[7])), "'in_{days}' is not a name"),
        (lambda: table(feature(), name="../mine"), "'../mine' is not a name"),
        (lambda: table(feature(), feature()), "more than one column named orders"),
        (lambda: table(feature("customer_id")), "more than one column named customer_id"),
        (lambda: table(feature(windows=(7, 30))), "more than one column named orders"),
        (lambda: table(feature("in_{}")), "in_{}: .* no windows"),
        (lambda: table(feature("in_{}", windows=7)), "in_{}: windows is a list"),
        (lambda: table(feature("in_{}", windows=[0])), "in_0: a window is 1 to 36500 days"),
        (lambda: table(feature("in_{}", windows=["7"])), "a window is .* not '7'"),
        (lambda: table(Feature("orders", ORDERS, Count, "Orders.")), r"orders: .* Count\(\)"),
        (lambda: table(Feature("orders", "orders", Count(), "Orders.")), "orders: .* Source"),
        (lambda: table(Feature("a", ORDERS, Sum("units", "int"), "A.")), "a: .* Type"),
        (lambda: Source("it's", "at"), "is not the name of a model"),
    ],
)
def test_a_wrong_declaration_is_explained(declare, message):
    with pytest.raises(FootfallError, match=message):
        declare()


@pytest.fixture
def root(tmp_path, monkeypatch):
    (tmp_path / "dbt_project.yml").write_text("name: site\nmodel-paths: [sql]\n")
    (tmp_path / "footfall_features.py").write_text(documented_features())
    monkeypatch.chdir(tmp_path)
    return tmp_path


def generate(*options):
    return CliRunner().invoke(main, ["generate", *options])


def test_a_documented_model_is_written_and_scans_its_source_once(root):
    assert generate().exit_code == 0
    assert (root / FOLDER / "customer_big_orders.sql").read_text().count(
        "footfall_shop_orders"
    ) == 1
    (model,) = yaml.safe_load((root / FOLDER / "customer_big_orders.yml").read_text())["models"]
    described = {column["name"]: column["description"] for column in model["columns"]}
    assert (
        described["big_orders_in_past_30_days"] == "Orders of 100 or more. Over the past 30 days."
    )


def test_a_renamed_table_replaces_its_files_and_spares_the_users(root):
    generate()
    assert generate("--check").exit_code == 0
    (root / FOLDER / "by_hand.sql").write_text("select 1\n")
    (root / "footfall_features.py").write_text(documented_features().replace("customer_big", "big"))

    check = generate("--check")
    assert check.exit_code != 0
    assert "customer_big_orders.sql is orphaned" in check.output
    generate()
    names = {path.name for path in (root / FOLDER).iterdir()}
    assert names == {"big_orders.sql", "big_orders.yml", "by_hand.sql"}


def test_a_model_of_the_users_is_never_overwritten(root):
    path = root / FOLDER / "customer_big_orders.sql"
    path.parent.mkdir(parents=True)
    path.write_text("select 1\n")
    result = generate()
    assert result.exit_code != 0
    assert path.name in result.output
    assert path.read_text() == "select 1\n"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("x = 1\n", "assigns no FeatureTable"),
        ("x = 1\ny = missing\n", "footfall_features.py, line 2: name 'missing'"),
        ("x = (\n", "never closed"),
        (documented_features() + "two = FeatureTable(big_orders.name, '', [])", "more than one"),
    ],
    ids=["empty", "raises", "syntax", "twice"],
)
def test_wrong_declarations_write_nothing(root, code, message):
    (root / "footfall_features.py").write_text(code)
    result = generate()
    assert result.exit_code != 0
    assert message in result.output
    assert not (root / "sql").exists()

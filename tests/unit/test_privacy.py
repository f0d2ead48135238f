"""The generator refuses a table in which erasure would miss someone."""

import pytest

from footfall.catalogue.privacy import held_ids
from footfall.catalogue.schema import Column, Holds, Table, Type
from footfall.catalogue.visit import SESSION_ID
from footfall.errors import FootfallError


def table(*columns):
    return Table("footfall_new", "", (), columns)


@pytest.mark.parametrize(
    "name",
    ["user_id", "touch_session_id", "domain_userid", "customer_id", "buyer_email", "cart_token"],
)
def test_a_column_that_looks_like_an_id_must_say_what_it_holds(name):
    with pytest.raises(FootfallError, match=f"footfall_new.{name} looks like an id"):
        held_ids(table(SESSION_ID, Column(name, Type.ID, "")))


@pytest.mark.parametrize(
    "column",
    [Column("ip_address", Type.TEXT, ""), Column("login", Type.ID, "", holds=(Holds.STITCHED,))],
)
def test_a_table_with_personal_values_needs_an_id_that_finds_its_rows(column):
    with pytest.raises(FootfallError, match="No column of footfall_new"):
        held_ids(table(column))
    assert held_ids(table(column, SESSION_ID))["session_id"] == ["session"]

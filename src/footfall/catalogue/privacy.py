"""What erasure needs to know of a table, from what its columns hold."""

import re

from footfall.catalogue.schema import Holds, Kind, Table, Type
from footfall.errors import FootfallError

_LOOKS_LIKE_AN_ID = re.compile(
    r"(user|session|customer|visitor|anonymous|custom|domain|order)_?(id|identifier)$"
    r"|(email|token|_hash|id_value|order_key|order_number)$"
)
_FIND_NO_ROW = {Holds.STITCHED, Holds.ANY_ID, Holds.ORDER_NUMBER, Holds.OTHER}


def held_ids(table: Table) -> dict[str, list[str]]:
    """The kinds of id in each column. It refuses a table in which erasure would miss someone."""
    for column in table.columns:
        is_text = column.type in (Type.ID, Type.TEXT)
        if is_text and _LOOKS_LIKE_AN_ID.search(column.name) and not column.holds:
            raise FootfallError(
                f"{table.name}.{column.name} looks like an id. Declare what it `holds`, so that"
                " erasure covers it."
            )
    kinds = {kind for column in table.columns for kind in column.holds}
    is_personal = kinds or any(column.name == "ip_address" for column in table.columns)
    is_log = table.storage and table.storage.kind is Kind.LOG
    if is_personal and not is_log and kinds <= _FIND_NO_ROW:
        raise FootfallError(f"No column of {table.name} `holds` an id that erasure can find it by.")
    return {
        column.name: [kind.value for kind in column.holds]
        for column in table.columns
        if set(column.holds) - {Holds.OTHER}
    }

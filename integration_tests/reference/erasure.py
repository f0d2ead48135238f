"""Which rows an erasure covers."""

from collections import defaultdict

from .events import as_id, carried_ids
from .settings import Settings


def erase(rows, variables, until, user_ids, graph=None):
    """{(type, id): the last collector time that it covers}, for a call at `until`.

    `graph` is the reference's footfall_id_graph, where identity is on.
    """
    settings = Settings.from_vars(variables)
    carried = [(row["collector_tstamp"], dict(carried_ids(row, settings))) for row in rows]
    logins = defaultdict(set)
    for _, ids in carried:
        if "user_id" in ids and "cookie" in ids:
            logins[ids["cookie"]].add(ids["user_id"])
    own = [cookie for cookie, seen in logins.items() if seen <= set(user_ids)]
    nodes = (graph or {}).values()
    theirs = {row["customer_id"] for row in nodes if row["id_value"] in user_ids}
    linked = [
        row["id_value"]
        for row in nodes
        if row["customer_id"] in theirs and row["id_type"] == "domain_userid"
    ]
    erased = {("user_id", as_id(id_)): until for id_ in user_ids}
    erased |= {("cookie", cookie): until for cookie in (*linked, *own)}

    sessions = {ids.get("session") for _, ids in carried if erased.keys() & ids.items()} - {None}
    for collected, ids in carried:
        if (session := ids.get("session")) in sessions:
            erased["session", session] = max(collected, erased.get(("session", session), until))
    return erased

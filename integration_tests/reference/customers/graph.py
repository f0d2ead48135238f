"""Joins ids into customers with a union-find."""

from collections import defaultdict
from datetime import datetime
from hashlib import md5
from itertools import combinations
from typing import NamedTuple

DEVICES = ("anonymous_id", "cart_token", "domain_userid")


class Sighting(NamedTuple):
    """Ids that stood together."""

    time: datetime
    ids: list
    is_server: bool = False


def solve(sightings, variables):
    """The graph's rows and the shared ids' rows, by (type, value)."""
    first_seen, neighbours = {}, defaultdict(set)
    for time, ids, _ in sightings:
        for id_ in ids:
            first_seen[id_] = min(time, first_seen.get(id_, time))
        for a, b in combinations(ids, 2):
            neighbours[a].add(b)
            neighbours[b].add(a)
    shared = _shared(neighbours, variables)
    in_browser = {id_ for seen in sightings if not seen.is_server for id_ in seen.ids}

    def may_be_random(id_):
        kinds = {other[0] for other in neighbours[id_] if other not in shared}
        return id_[0] == "anonymous_id" and id_ not in in_browser and kinds <= {"anonymous_id"}

    parent = {id_: id_ for id_ in first_seen if id_ not in shared and not may_be_random(id_)}

    def root(id_):
        while parent[id_] != id_:
            parent[id_] = parent[parent[id_]]
            id_ = parent[id_]
        return id_

    for a in parent:
        for b in filter(parent.__contains__, neighbours[a]):
            older, newer = sorted([root(a), root(b)], key=lambda id_: (first_seen[id_], id_))
            parent[newer] = older
    graph = {
        id_: {
            "id_type": id_[0],
            "id_value": id_[1],
            "customer_id": customer_id(*root(id_)),
            "first_seen_at": first_seen[id_],
            "id_hash": customer_id(*id_),
        }
        for id_ in parent
    }
    return graph, shared


def customer_id(id_type, id_value):
    return md5(f"{id_type}:{id_value}".encode()).hexdigest()


def _shared(neighbours, variables):
    users_per_device = variables.get("footfall__max_user_ids_per_device", 1)
    emails_per_device = variables.get("footfall__max_emails_per_device", 3)
    users_per_email = variables.get("footfall__max_user_ids_per_email", 10)
    emails_per_user = variables.get("footfall__max_emails_per_user_id", 5)
    shared = {}
    for (id_type, value), linked in neighbours.items():
        users = sum(other in ("user_id", "web_user_id") for other, _ in linked)
        emails = sum(other == "email" for other, _ in linked)
        if (
            (id_type == "email" and users > users_per_email)
            or (id_type == "user_id" and emails > emails_per_user)
            or (id_type in DEVICES and (users > users_per_device or emails > emails_per_device))
        ):
            shared[id_type, value] = {
                "id_type": id_type,
                "id_value": value,
                "user_ids": users,
                "emails": emails,
            }
    return shared

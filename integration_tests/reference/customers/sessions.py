"""Shop sessions, from rows that know their customers."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from .rows import latest, owner

IDLE = timedelta(minutes=30)


@dataclass
class Session:
    customer: str | None
    anonymous_id: str | None
    user_id: str | None
    start: datetime
    end: datetime

    @property
    def length(self):
        return (self.end - self.start) // timedelta(seconds=1)


def sessions(rows):
    visits = defaultdict(list)
    for row in sorted((row for row in rows if row.table == "pages"), key=lambda row: row.time):
        visitor = row.id_of("anonymous_id") or row.customer
        if visitor is None:
            continue
        given = row.get("context_session_id")
        runs = visits[visitor, given]
        if not runs or (given is None and row.time - runs[-1][-1].time > IDLE):
            runs.append([])
        runs[-1].append(row)
    return [
        Session(
            owner(pages),
            latest((row.time, row.id_of("anonymous_id")) for row in pages),
            latest((row.time, row.id_of("user_id")) for row in pages),
            pages[0].time,
            pages[-1].time,
        )
        for runs in visits.values()
        for pages in runs
    ]

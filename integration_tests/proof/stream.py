"""Turns stories into the loads of one events table."""

from datetime import datetime, timedelta
from random import Random
from uuid import UUID

from integration_tests.harness import CLIENT_SESSION, ROUND, SCREEN, event

from .details import details
from .purchases import add_sale
from .quirks import NO_IDS, QUIRKS, TICK, ZERO, Scene
from .strategies import BATCHES

STORIES_PER_CROWD = 500
# Their bytewise order is not a dictionary's.
VISIT_NAMES = ["a", "B", "_c", "é", "D"]
# What an app sends where a site would send these.
IN_AN_APP = {"page_view": "screen_view", "page_ping": "screen_end"}
LOAD_TIMES = [datetime(2025, 1, 1) + timedelta(hours=h) for h in (0, 0.25, 3.5, 1100, 1101)]


def _keep_login_in_crowd(event, story):
    """If all stories shared logins, a customer's touches would grow with the square of a trial."""
    crowd, login = story // STORIES_PER_CROWD, event.get("user_id") or ""
    if crowd and login.rstrip() not in NO_IDS:
        event["user_id"] = f"{crowd}:{login}"[:255]


class Stream:
    """Every session and user id starts with its story's number and a slash."""

    def __init__(self, variables, seed):
        self.random = Random(seed)
        self.loads = [[] for _ in range(BATCHES)]
        # {story: [(batch, event)]}, to show with a failure.
        self.told = {}
        self._limits = [
            timedelta(days=variables.get(f"snowplow__{name}") or 3)
            for name in ("max_session_days", "days_late_allowed")
        ]
        self._lookback = timedelta(hours=variables.get("snowplow__lookback_window_hours", 6))
        self._entity_keys = set()

    def tell(self, story):
        number, earlier = len(self.told), []
        self.told[number] = []
        for name, visit in zip(VISIT_NAMES, story.visits, strict=False):
            scene = Scene(self.random, number, story.start + visit.after, earlier, *self._limits)
            ids = self._ids(number, name, visit.identified_by)
            for beat in visit.beats:
                made = self._event(scene, beat, visit.pages, *ids)
                copies = (beat.quirk and QUIRKS[beat.quirk](made, scene)) or []
                self._keep_apart(made, copies)
                for each in (made, *copies):
                    _keep_login_in_crowd(each, number)
                earlier.append(made)
                self._load(number, made, visit.batch if beat.batch is None else beat.batch)
                for copy in copies:
                    self._load(number, copy, self.random.randrange(BATCHES))

    def _ids(self, number, name, identified_by):
        """The visit's name, its cookie's session and user, and the entities that identify it."""
        has_cookie = identified_by in ("cookie", "both")
        user = f"{number}/{self.random.choice('uuuV')}"
        entities = {}
        if identified_by in ("round", "both"):
            entities[ROUND] = {"id": f"{number}/round-{name}", "taker": f"{number}/taker"}
        elif identified_by == "app":
            session = f"{number}/app-{name}"
            entities[CLIENT_SESSION] = {"sessionId": session, "sessionIndex": 3, "userId": user}
        return (
            name,
            f"{number}/{name}" if has_cookie else self.random.choice(NO_IDS),
            user if has_cookie else None,
            entities,
        )

    def _event(self, scene, beat, pages, visit, session, user, identifying):
        in_app = CLIENT_SESSION in identifying
        # The rest are from the app's web views.
        is_native = in_app and self.random.random() < 0.85
        name = IN_AN_APP.get(beat.name, beat.name) if is_native else beat.name
        view_id = f"{scene.story}/{visit}/{self.random.choice('pppQQr' if pages == 'ids' else 'p')}"
        columns = details(name, self.random, in_app=in_app)
        add_sale(columns, name, scene.story, self.random)
        columns["entities"] |= {entity: dict(fields) for entity, fields in identifying.items()}
        if is_native:
            columns["platform"] = self.random.choice(["mob", "mob", "tv"])
            columns["entities"][SCREEN] = {"id": view_id}
        if name == "screen_view":
            (screen,) = columns["body"].values()
            screen["id"] = view_id
        return event(
            name,
            session,
            scene.visit_start + timedelta(seconds=beat.at),
            page_view_id=None if is_native or pages == "no_ids" else view_id,
            event_id=str(UUID(int=self.random.getrandbits(128))),
            domain_userid=user,
            user_id=self.random.choice([None] * 8 + ["ann", "Bob"]),
            network_userid=self.random.choice([None, ZERO, f"{scene.story}/network"]),
            **columns,
        )

    def _keep_apart(self, made, copies):
        """Different events with one id and collector time could not tell their entity rows apart,
        and two at one time with no id have no defined order."""
        while (made["event_id"], made["collector_tstamp"]) in self._entity_keys:
            made["collector_tstamp"] += TICK
        if made["event_id"] == ZERO:
            made["derived_tstamp"] = made["collector_tstamp"]
        self._entity_keys.update((e["event_id"], e["collector_tstamp"]) for e in [made, *copies])

    def _load(self, number, made, batch):
        """Most rows are stamped on time, some as early as the look-back allows, some not at all."""
        oldest = LOAD_TIMES[max(batch - 1, 0)] - self._lookback
        stamps = [LOAD_TIMES[batch]] * 7 + [oldest, oldest + self._lookback / 2, None]
        loaded = made | {"load_tstamp": self.random.choice(stamps)}
        self.loads[batch].append(loaded)
        self.told[number].append((batch, loaded))

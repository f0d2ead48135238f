"""Seeded, awkward stores: both apps' messages and some web visits, in no useful order."""

from datetime import timedelta
from itertools import accumulate, pairwise
from random import Random

from integration_tests.harness import T0, ping, view
from integration_tests.harness.shop_rows import (
    LEGACY,
    PIXEL,
    added,
    cart,
    cart_view,
    fulfillment,
    identify,
    line,
    order,
    page,
    redelivered,
    refunds,
    removed,
    track,
)

AS_OF = "2024-03-05 12:00:00"
DAY = 86_400
NOBODY = ["", " ", "null", "undefined", "unknown", "NaN", "00000000-0000-0000-0000-000000000000"]
TEXTS = ["Ada", "ada", "Zoë", "O'Neil", 'a "b"', "back\\slash", "a,b", "{x}", "_", "10", "9", ""]
MALFORMED = ['[{"sku": "cut', "not json", '{"sku": "object"}', "[]", "null", "7", "[1, null]", "[}"]
STATUSES = ["pending", "authorized", "paid", "partially_refunded", "refunded", "voided", None]
STATUSES += ["paid", "partially_refunded", "partially_refunded"]


def chain(links):
    """Identifies that join one customer by so many links in a row, the oldest in the middle."""
    return [
        identify(
            -DAY + abs(n - links // 2),
            email=f"chain-{n // 2}@example.com",
            anonymous_id=f"chain-{(n + 1) // 2}",
        )
        for n in range(links)
    ]


class Store:
    """`messages` and web `events` of so many people, from 400 days before AS_OF to just after."""

    def __init__(self, seed, people, apps=(LEGACY, PIXEL)):
        self.random = Random(seed)
        self.apps = apps
        self.people = people
        self.messages, self.events = [], []
        self._serial = 0
        for person in range(1, people + 1):
            for act in (self._identify, self._browse, self._fill, self._shop, self._visit):
                for _ in range(self._pick(0, 1, 1, 2, 4)):
                    act(person)
            self._pick(self._fulfil, self._buy_as_guest, self._buy_at_the_till)(person)
        self.messages += self.random.sample(self.messages, len(self.messages) // 20)
        self.random.shuffle(self.messages)
        self.random.shuffle(self.events)

    def batches(self, *sizes):
        """(messages, events) for loads of these relative sizes."""
        ends = [0, *accumulate(sizes)]

        def part(rows, start, end):
            return rows[len(rows) * start // ends[-1] : len(rows) * end // ends[-1]]

        return [(part(self.messages, *span), part(self.events, *span)) for span in pairwise(ends)]

    def _pick(self, *choices):
        return self.random.choice(choices)

    def _sometimes(self, chance, value):
        return value if self.random.random() < chance else None

    def _next(self):
        self._serial += 1
        return self._serial

    def _time(self):
        """Often on a window's edge, or a second to either side."""
        edge = -DAY * self._pick(0, 1, 7, 8, 90, 365) + self._pick(-1, 0, 1)
        anywhere = self.random.randint(-DAY * self._pick(2, 10, 400), DAY // 4)
        return self._pick(edge, anywhere, anywhere)

    def _owner(self, person):
        """Now and then, people use what is somebody else's."""
        return self._sometimes(0.04, self.random.randint(1, self.people)) or person

    def _browser(self, person):
        own = f"{self._pick('Browser', 'browser')}-{self._owner(person)}"
        return self._sometimes(0.06, self._pick("kiosk", *NOBODY)) or own

    def _user(self, person):
        if person % 4 == 0:
            return None
        return self._sometimes(0.05, self._pick("shopify-admin", *NOBODY)) or str(person)

    def _email(self, person):
        own = f"p{self._owner(person)}@example.com"
        odd = self._pick("family@example.com", "family@example.com", "test@company.com", "no-at")
        return self._pick(own, own, f" {own.upper()} ", f"p{person}@work.example", odd)

    def _ids(self, person):
        return {
            "user_id": self._sometimes(0.6, self._user(person)),
            "anonymous_id": self._sometimes(0.8, self._browser(person)),
        }

    def _identify(self, person):
        if self._pick(*self.apps) == LEGACY:
            prefix = ""
            traits = {"address_province": self._pick("Ohio", "Bern", ""), "state": "disabled"}
        else:
            prefix, traits = "context_traits_", {"address_state": self._pick("Kent", "")}
        traits |= {
            "email": self._sometimes(0.8, self._email(person)),
            "first_name": self._pick(*TEXTS),
            "last_name": self._pick(*TEXTS),
            "address_country": self._pick("Chile", "Japan", None),
            "created_at": self._sometimes(0.3, T0 - timedelta(days=self._pick(401, 500, 900))),
        }
        self.messages.append(
            identify(
                self._time(),
                **self._ids(person),
                **{prefix + name: value for name, value in traits.items()},
                currency=self._pick("EUR", "USD", None),
                context_device_type=self._pick("iOS", "Android", "Windows PC", "tv", None, None),
                context_device_name=self._pick(*TEXTS),
                context_device_manufacturer=self._pick("Acme", None),
                context_campaign_source=self._sometimes(0.2, self._pick(*TEXTS)),
            )
        )

    def _browse(self, person):
        at, browser = self._time(), self._browser(person)
        session = self._pick(1, 2, self._next()) if self._pick(*self.apps) == LEGACY else None
        for _ in range(self._pick(1, 2, 5)):
            about = {
                "user_id": self._sometimes(0.3, self._user(person)),
                "context_campaign_source": self._sometimes(0.3, self._pick(*TEXTS)),
            }
            self.messages.append(page(browser, at, session, **about))
            at += self._pick(0, 0.75, 45, 1799.5, 1800, 1800.25, 1801)
        if self._sometimes(0.3, True):
            self.messages.append(track(self._time(), **self._ids(person)))

    def _price(self):
        return f"{self.random.randint(0, 300)}.{self._pick('00', '99', '10', '05')}"

    def _lines(self):
        lines = [
            line(
                self._pick(9, 10, 7_000_000_000_001, 42, None),
                self._pick(1, 1, 2, 7),
                self._price(),
                self._pick(*TEXTS),
                **self._pick({}, {"line_price": self._price()}),
            )
            for _ in range(self._pick(0, 1, 1, 2, 3))
        ]
        return self._sometimes(0.1, self._pick(*MALFORMED)) or lines

    def _fill(self, person):
        """A cart that only the browser reports."""
        at, browser = self._time(), self._browser(person)
        for _ in range(self._pick(0, 1, 2, 6) if PIXEL in self.apps else 0):
            at += self._pick(0.5, 20, 20, DAY, 31 * DAY) + self._next() / 1e6
            user = self._sometimes(0.2, self._user(person))
            if self._sometimes(0.25, True):
                lines = self._pick([], self._lines()[:1], [line(9), line(10, 2, self._price())])
                self.messages.append(cart_view(browser, at, lines, user_id=user))
                continue
            item = line(self._pick(9, 10), self._pick(1, 2, 7), self._price(), self._pick("", "_"))
            self.messages.append(self._pick(added, added, removed)(browser, at, item, user_id=user))

    def _random_id(self):
        return {"anonymous_id": f"random-{self._next()}"}

    def _fulfil(self, person):
        ids = self._pick(self._random_id(), {"user_id": "shopify-admin"}, self._ids(person))
        self.messages.append(fulfillment(self._time(), app=self._pick(*self.apps), **ids))

    def _buy_as_guest(self, person):
        email = self._pick("guest@example.com", f"p{person}@example.com")
        self._order(person, self._time(), None, user_id=f"guest-{self._next()}", email=email)

    def _buy_at_the_till(self, person):
        """The more people there are, the more of the cashiers have too many emails."""
        cashier = f"cashier-{self._pick(1, 1, 1, 1, 2, 2, self._next())}"
        self._order(person, self._time(), None, user_id=cashier, email=f"p{person}@example.com")

    def _refunds(self):
        kinds = [("refund", "success")] * 3 + [("refund", "failure"), ("void", "success")]
        amounts = ["5.25", "10.00", self._price()]
        listed = [(self._pick(*amounts), *self._pick(*kinds)) for _ in range(self._pick(0, 1, 2))]
        return self._pick(None, refunds(*listed), refunds(*listed), [{"transactions": []}])

    def _deliver(self, webhook):
        self.messages += [webhook, redelivered(webhook)][: self._pick(1, 1, 1, 2)]

    def _shop(self, person):
        at, token = self._time(), self._sometimes(0.7, f"cart-{self._next()}")
        for step in range(self._pick(0, 1, 2, 3) if token else 0):
            app, at = self._pick(*self.apps), at + self._pick(1, 60, DAY)
            self._deliver(
                cart(
                    token,
                    at + self._pick(0, 0, 90),
                    self._lines(),
                    app=app,
                    topic="create" if (step, app) == (0, LEGACY) else "update",
                    updated_at=at,
                    anonymous_id=self._pick(self._browser(person), f"random-{self._next()}"),
                )
            )
        if self._sometimes(0.75, True):
            self._order(person, at, token)

    def _order(self, person, placed, token, **buyer):
        number, total, at = 1000 + self._next(), self._pick(self._price(), "0.00", "600.00"), placed
        topics = ["created", *["updated"] * self._pick(0, 1, 3), *self._pick([], [], ["cancelled"])]
        has_ids, is_test = self._sometimes(0.85, not buyer), self._sometimes(0.07, True)
        for step, topic in enumerate(topics):
            if step and topic == topics[step - 1]:
                at += 1
            app, at = self._pick(*self.apps), at + self._pick(0, 0, 30, DAY)
            total = self._sometimes(0.2, self._price()) or total
            body = {
                "created_at": placed,
                "cart_token": token,
                "current_total_price": self._pick(
                    total, total, "0.00", "20.50", self._price(), None
                ),
                "refunds": self._refunds(),
                "test": is_test or False,
                "financial_status": self._pick(*STATUSES),
                "fulfillment_status": self._pick(None, None, "partial", "fulfilled"),
            }
            columns = self._ids(person) if has_ids else self._pick({}, self._random_id()) | buyer
            if app == LEGACY:
                body["admin_graphql_api_id"] = None
                if topic == "cancelled" and self._sometimes(0.3, True):
                    body[self._pick("token", "order_number")] = None
                if self._sometimes(0.15, True):
                    body["total_price"] = None
                body["total_price_usd"] = self._sometimes(0.2, self._price())
                body["payment_details_credit_card_company"] = self._sometimes(0.2, "Visa")
            if has_ids:
                columns["context_traits_email"] = self._sometimes(0.3, self._email(person))
            webhook = order(
                number, at, total, app=app, topic=topic, lines=self._lines(), body=body, **columns
            )
            if self._sometimes(0.9, True):
                self._deliver(webhook)

    def _visit(self, person):
        session, at = f"visit-{self._next()}", T0 + timedelta(seconds=self._time())
        about = {
            "domain_userid": self._sometimes(
                0.9, f"cookie-{self._owner(person)}-{self._pick(1, 2)}"
            ),
            "mkt_source": self._pick("mail", "ads", None),
            "mkt_campaign": self._pick("spring", None),
        }
        for number in range(self._pick(1, 2, 3)):
            at += timedelta(seconds=20 * number)
            user = self._sometimes(0.4, self._user(self._owner(person)))
            self.events.append(view(session, f"{session}/{number}", at, user_id=user, **about))
        self.events.append(ping(session, f"{session}/0", at + timedelta(seconds=10), **about))

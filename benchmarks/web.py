"""The web model on Postgres: a full build, one more hour, nothing new, and awkward cases."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path

from benchmarks.measuring import Project, footfall_project, median, print_heading, print_timing
from benchmarks.server import Server
from benchmarks.traffic import HOUR, define_arrivals
from footfall.atomic import WEB_PAGE_COLUMN
from footfall.embedded import connect

REPEATS = 3
EVENTS = "atomic.events"
WEB_PAGE = f"atomic.{WEB_PAGE_COLUMN.removeprefix('contexts_')}"
INDEXES = {"collector_tstamp": EVENTS, "load_tstamp": EVENTS, "root_tstamp": WEB_PAGE}
MARKETING_VARS = {"snowplow__conversion_events": ["purchase"]}


class Site:
    """Traffic that is loaded up to a moving time, in the Postgres loader's tables."""

    def __init__(self, server: Server, scratch: Path, days: int) -> None:
        self.server = server
        self.has_load_tstamp = True
        self.rows = connect(scratch / "traffic.duckdb", scratch)
        self.now = define_arrivals(self.rows, days)

    def load(self, query: str) -> int:
        """Loads rows in the shape of `arrivals`."""
        self.server.copy(
            self.rows,
            "select 'com.snowplowanalytics.snowplow' as schema_vendor, 'web_page' as schema_name,"
            " 'jsonschema' as schema_format, '1-0-0' as schema_version, event_id as root_id,"
            f" collector_tstamp as root_tstamp, page_view_id as id from ({query})",
            WEB_PAGE,
            root_id="uuid",
        )
        unwanted = "page_view_id" if self.has_load_tstamp else "page_view_id, load_tstamp"
        events = f"select * exclude ({unwanted}) from ({query})"
        return self.server.copy(self.rows, events, EVENTS, event_id="uuid")

    def load_between(self, since: datetime, until: datetime) -> int:
        window = f"load_tstamp >= '{since}' and load_tstamp < '{until}'"
        return self.load(f"from arrivals where {window} order by load_tstamp")

    def load_history(self) -> int:
        [(since,)] = self.rows.execute("select min(load_tstamp) from arrivals").fetchall()
        events = 0
        while since < self.now:
            until = min(since + timedelta(days=5), self.now)
            events += self.load_between(since, until)
            since = until
        for column, table in INDEXES.items():
            self.server.execute(f"create index by_{column} on {table} ({column})")
        self.server.settle()
        return events

    def load_an_hour(self) -> None:
        self.now += HOUR
        self.load_between(self.now - HOUR, self.now)

    def load_copies(
        self, count: int, ago: timedelta, over: timedelta = HOUR * 5 / 6, /, **columns: str
    ) -> None:
        """Copies of one page view, with new ids. `columns` are SQL over the copy's number, n."""
        span = over // timedelta(milliseconds=1)
        collected = f"timestamp '{self.now - ago}' + to_milliseconds(n * {span} // {count})"
        times = ("collector_tstamp", "derived_tstamp", "dvce_created_tstamp", "dvce_sent_tstamp")
        values = dict.fromkeys(times, collected) | {
            "load_tstamp": f"timestamp '{self.now}'",
            "event_id": "cast(uuid() as text)",
            "page_view_id": "cast(uuid() as text)",
            "useragent": "'Mozilla/5.0'",
            **columns,
        }
        replaced = ", ".join(f"{value} as {name}" for name, value in values.items())
        self.rows.execute(f"""
            create or replace temp table copies as
            select * exclude (n) replace ({replaced})
            from (from arrivals where event_name = 'page_view' limit 1), range({count}) as _(n)
        """)
        self.load("from copies")


def time_each(site: Site, projects: Sequence[Project], run: str) -> None:
    for project in projects:
        print_timing(run, project.name, site.server.time(project))


def time_hours(site: Site, projects: Sequence[Project], run: str = "One more hour") -> None:
    rounds = []
    for _ in range(REPEATS):
        site.load_an_hour()
        rounds.append([site.server.time(project) for project in projects])
    for project, timings in zip(projects, zip(*rounds, strict=True), strict=True):
        print_timing(run, project.name, median(timings))


def time_loyal_customer(site: Site, ours: Sequence[Project]) -> None:
    year = timedelta(days=365)
    loyal = {"domain_userid": "'loyal'", "user_id": "'loyal'"}
    purchase = {
        "event": "'transaction'",
        "event_name": "'transaction'",
        "tr_orderid": "'loyal-' || n",
        "tr_total": "cast(25 as double)",
        "tr_currency": "'USD'",
    }
    channels = {"mkt_source": "'google'", "mkt_medium": "['cpc', 'email', 'organic'][1 + n % 3]"}
    site.load_copies(10_000, year, year, domain_sessionid="'loyal-' || n", **loyal, **channels)
    # Every tenth session buys, a minute after its view.
    bought = year - timedelta(minutes=1)
    site.load_copies(1000, bought, year, domain_sessionid="'loyal-' || n * 10", **loyal, **purchase)
    time_each(site, ours, "One customer with 10,000 sessions and 1,000 conversions")
    site.load_copies(1, HOUR, HOUR, domain_sessionid="'loyal-again'", **loyal)
    time_each(site, ours, "One more session of that customer")


def time_awkward_cases(site: Site, ours: Sequence[Project], marketing: bool) -> None:
    site.load_copies(1, timedelta(days=30), domain_sessionid="'late'")
    time_each(site, ours, "One event, 30 days late")

    long_session = {
        "domain_sessionid": "'long'",
        "page_view_id": "md5(cast(n // 5 as text))",
        "event_name": "if(n % 5 = 0, 'page_view', 'page_ping')",
    }
    site.load_copies(100_000, HOUR, **long_session)
    time_each(site, ours, "One session of 100,000 events")

    regular = {"domain_userid": "'regular'"}
    site.load_copies(10_000, HOUR, domain_sessionid="'regular-' || n", **regular)
    time_each(site, ours, "One user with 10,000 sessions")
    site.load_an_hour()
    time_each(site, ours, "The hour after those")
    site.load_copies(1, HOUR, domain_sessionid="'regular-again'", **regular)
    time_each(site, ours, "One more session of that user")
    if marketing:
        time_loyal_customer(site, ours)

    site.server.execute("drop index " + ", ".join(f"atomic.by_{column}" for column in INDEXES))
    time_hours(site, ours, "One more hour, no indexes")
    for column, table in INDEXES.items():
        site.server.execute(f"create index by_{column} on {table} ({column})")

    site.server.execute(f"alter table {EVENTS} drop column load_tstamp cascade")
    site.has_load_tstamp = False
    for project in ours:
        site.server.time(project)
    time_hours(site, ours, "One more hour, no load_tstamp")


def benchmark(scratch: Path, days: int, peer: Path | None, awkward: bool, marketing: bool) -> None:
    server = Server(scratch)
    site = Site(server, scratch, days)
    events = site.load_history()
    ours = [footfall_project(scratch, server.target("footfall"), {})]
    if marketing:
        ours.append(
            footfall_project(scratch, server.target("marketing"), MARKETING_VARS, "marketing")
        )
    projects = list(ours)
    if peer:
        projects.append(Project(peer, scratch / "peer", server.target("peer")))

    print_heading(f"{events:,} events over {days} days, on Postgres")
    for project in projects:
        time_each(site, [project], "Full build")
        server.settle()
    time_hours(site, projects)
    time_each(site, projects, "Nothing new")
    if awkward:
        time_awkward_cases(site, ours, marketing)

"""The synthetic traffic has what the demo and benchmarks rely on."""

from dataclasses import replace
from datetime import date, datetime

import duckdb
import pytest

from footfall.errors import FootfallError
from footfall.synthetic import Traffic
from footfall.synthetic.store import STORE_TABLES, Store

TRAFFIC = Traffic(sessions_per_day=500, days=2, start=date(2024, 5, 6))
EXTRAS = replace(TRAFFIC, extras=True)


def measure(traffic, expressions, where="true"):
    with duckdb.connect() as connection:
        traffic.define(connection)
        return connection.execute(f"select {expressions} from traffic where {where}").fetchone()


def test_shape_and_awkward_cases():
    sessions = "count(distinct coalesce(domain_sessionid, contexts_com_example_round_1))"
    cases = {
        "rounds": "domain_sessionid is null and contexts_com_example_round_1 is not null",
        "logins": "user_id is not null",
        "returning": "domain_sessionidx > 1",
        "robots": "useragent like '%Googlebot%'",
        "campaigns": "mkt_campaign is not null",
        "click ids": "mkt_clickid is not null and page_urlquery like '%' || mkt_clickid",
        "untagged clicks": "page_urlquery like 'msclkid=%'",
        "assistants": "refr_urlhost = 'chatgpt.com'",
        "payment pages": "refr_urlhost = 'www.paypal.com'",
        "held up": "etl_tstamp > collector_tstamp + interval 1 hour",
        "sent too late": "dvce_sent_tstamp > dvce_created_tstamp + interval 3 days",
    }
    count, events, distinct, views, first, *found = measure(
        TRAFFIC,
        f"{sessions}, count(*), count(distinct event_id), count_if(event = 'page_view'), "
        "min(collector_tstamp)::date, " + ", ".join(f"count_if({sql})" for sql in cases.values()),
    )
    assert (count, first) == (1000, TRAFFIC.start)
    assert 18 < events / count < 22
    assert 3.6 < views / count < 4.4
    assert 0.005 < 1 - distinct / events < 0.02
    assert [case for case, n in zip(cases, found, strict=True) if not 0 < n < events / 2] == []


def test_the_extras_add_an_app_consent_and_vitals_to_the_same_web_events():
    with duckdb.connect() as connection:
        TRAFFIC.define(connection)
        connection.execute("create table web as from traffic")
        EXTRAS.define(connection)
        connection.execute("create table events as from traffic")

        def one(sql):
            return connection.execute(sql).fetchone()

        columns = ", ".join(connection.table("web").columns)
        assert one(f"from web except all select {columns} from events") is None
        assert 1.1 < one("select (select count(*) from events) / count(*) from web")[0] < 1.25

        def field(kind, schema, path):
            return f"({kind}_com_snowplowanalytics_{schema}_1 ->> '${path}')"

        app_session = field("contexts", "snowplow_client_session", "[0].sessionId")
        sessions = f"""
            select any_value(platform) as platform, count_if(event_name like '%_view') as views
            from events where coalesce(domain_sessionid, {app_session}) is not null
            group by coalesce(domain_sessionid, {app_session})
        """
        for platform in ("web", "mob"):
            share = f"select avg((views = 0)::int) from ({sessions}) where platform = '{platform}'"
            assert 0 < one(share)[0] < 0.1
        assert one(f"""
            select count(distinct {app_session}), count(*) - count({app_session}),
                count(domain_sessionid), count_if(useragent like 'Mozilla%')
            from events where platform = 'mob'
        """) == (125, 0, 0, 0)

        screen = field("contexts", "mobile_screen", "[0].id")
        viewed = field("unstruct_event", "mobile_screen_view", ".id")
        seconds = field("contexts", "mobile_screen_summary", "[0].foreground_sec")
        assert not one(f"""
            select {screen} from events where {screen} is not null group by 1
            having max({viewed}) is distinct from max({screen}) or not coalesce(abs(
                epoch(max(derived_tstamp) - min(derived_tstamp)) - max({seconds}::double)
            ) < 0.01, false)
        """)

        for name in ("cmp_visible", "consent_preferences"):
            body = field("unstruct_event", f"snowplow_{name}", "")
            anonymous = "avg((coalesce(domain_sessionid, domain_userid) is null)::int)"
            rows = f"events where event_name = '{name}' and {body} is not null"
            assert 0.05 < one(f"select {anonymous} from {rows}")[0] < 0.2
        lcp = field("unstruct_event", "snowplow_web_vitals", ".lcp") + "::double"
        usual, worst = one(f"select median({lcp}), max({lcp}) from events")
        assert 1000 < usual < 2500 < 4000 < worst


@pytest.mark.parametrize("base", [TRAFFIC, EXTRAS], ids=["web", "extras"])
def test_the_seed_alone_decides_a_days_traffic(base):
    def first_day(traffic):
        return measure(traffic, "sum(hash(traffic))", "derived_tstamp < '2024-05-06 23:00:00'")

    assert first_day(base) == first_day(replace(base, days=3))
    assert first_day(base) != first_day(replace(base, seed=2))


def test_windows_split_the_events_and_no_file_is_replaced(tmp_path):
    noon = datetime(2024, 5, 6, 12)
    early, late = TRAFFIC.write(tmp_path / "a", until=noon), TRAFFIC.write(tmp_path / "b", noon)
    assert 0 < early < late
    assert (early + late,) == measure(TRAFFIC, "count(*)")
    with pytest.raises(FootfallError, match="exists"):
        TRAFFIC.write(tmp_path / "a")


def test_about_one_session_in_fifty_buys_after_a_journey():
    with duckdb.connect() as connection:
        replace(TRAFFIC, days=10).define(connection)
        share, journeys, devices, opened, closed = connection.execute("""
            with visits as (
                select
                    max(user_id) as login, max(domain_userid) as cookie, max(mkt_medium) as medium,
                    min(derived_tstamp) as started, bool_or(event = 'transaction') as buys
                from traffic where domain_sessionid is not null group by domain_sessionid
            ),
            paths as (
                select *, count(*) over so_far as touches, first(medium) over so_far as opener,
                    count(distinct cookie) over so_far as cookies
                from visits window so_far as (partition by login order by started)
            )
            select count(*) / 5000, avg((touches > 1)::int), avg((cookies > 1)::int),
                count_if(opener = 'email'), count_if(medium = 'email')
            from paths where buys and login is not null
        """).fetchone()
    assert 0.015 < share < 0.025
    assert journeys > 0.5 and devices > 0.2
    assert closed > 2 * opened


def test_each_step_of_the_sign_up_loses_people():
    steps = ("sign_up_start", "sign_up_details", "sign_up")
    counts = ", ".join(f"count_if(event_name = '{step}')" for step in steps)
    started, detailed, finished = measure(EXTRAS, counts)
    assert started > detailed > finished > 0


STORE = Store(customers=334, days=TRAFFIC.days, start=TRAFFIC.start)


def test_the_store_has_both_apps_repeats_and_the_traffics_logins():
    with duckdb.connect() as connection:
        EXTRAS.define(connection)
        STORE.define(connection)

        def count(rows):
            return connection.execute(f"select count(*) from ({rows})").fetchone()[0]

        assert 10 < sum(count(f"from store_{name}") for name in STORE_TABLES) / STORE.customers < 12
        for name in STORE_TABLES:
            apps = 1 if name.startswith("product_") or name == "cart_viewed" else 2
            assert count(f"select distinct context_library_version from store_{name}") == apps, name
        assert count("select order_id from store_order_created group by 1 having count(*) > 1")
        logins = "select distinct user_id from traffic where user_id is not null"
        assert (
            count(f"{logins} intersect select user_id from store_identifies") == count(logins) > 0
        )


def test_a_store_with_a_site_has_exactly_its_purchases():
    with duckdb.connect() as connection:
        replace(STORE, site=TRAFFIC).define(connection)
        purchases = connection.execute("""
            select distinct tr_orderid, user_id, tr_total, date_trunc('second', derived_tstamp)
            from traffic where event = 'transaction' order by 1
        """).fetchall()
        orders = connection.execute("""
            select distinct order_id, user_id, value::double, timestamp
            from store_order_created order by 1
        """).fetchall()
    assert purchases == orders != []


def test_the_store_has_refunds_edits_test_orders_and_merchant_webhooks():
    def of_both_apps(condition):
        legacy = condition.format(**{name: name for name in fields})
        pixel = condition.format(**{n: f"(context_shopify_details ->> '{n}')" for n in fields})
        return [f"from store_order_updated where {each}" for each in (legacy, pixel)]

    fields = ("financial_status", "refunds", "test")
    with duckdb.connect() as connection:
        replace(STORE, customers=2000).define(connection)
        for rows in [
            *of_both_apps("{financial_status} = 'refunded'"),
            *of_both_apps("{financial_status} = 'partially_refunded' and {refunds} like '%5.00%'"),
            *of_both_apps("{test}::boolean"),
            """from store_order_created as placed
            join store_order_updated as edited using (order_id)
            where placed.value <> (edited.context_shopify_details ->> 'total_price')""",
            "from store_product_added anti join store_cart_update using (anonymous_id)",
            "from store_tracks anti join store_pages using (anonymous_id)",
            "from store_identifies where context_traits_created_at < timestamp - interval 1 year",
        ]:
            assert connection.execute(rows).fetchone(), rows


def test_windows_split_the_store_and_the_seed_decides_it(tmp_path):
    def digest(name):
        with duckdb.connect(tmp_path / name) as connection:
            sums = [f"select sum(hash(t)) from shopify.{table} as t" for table in STORE_TABLES]
            return [connection.execute(sql).fetchone() for sql in sums]

    noon = datetime(2024, 5, 6, 12)
    early, late = STORE.load(tmp_path / "a.db", until=noon), STORE.load(tmp_path / "a.db", noon)
    assert 0 < early < late
    assert STORE.load(tmp_path / "b.db") == early + late
    replace(STORE, seed=2).load(tmp_path / "c.db")
    assert digest("a.db") == digest("b.db") != digest("c.db")

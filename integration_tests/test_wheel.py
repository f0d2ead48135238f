"""A wheel, installed outside the checkout, carries the dbt package and runs the demo."""

import os
import re
import subprocess
import sys
from pathlib import Path

import duckdb

ROOT = Path(__file__).resolve().parents[1]


def test_the_installed_wheel_runs_the_demo(tmp_path):
    site, work = tmp_path / "site", tmp_path / "work"
    work.mkdir()

    def run(*command):
        environment = {**os.environ, "PYTHONPATH": str(site)}
        result = subprocess.run(command, cwd=work, env=environment, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    # pip builds a wheel and installs that, as it does for a git URL.
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, ROOT)
    where = "from footfall.dbt_runner import package_root; print(package_root())"
    assert Path(run(sys.executable, "-c", where).strip()).is_relative_to(site.resolve())

    output = run(site / "bin" / "footfall", "demo", "--database", "demo.duckdb")

    def numbers(pattern):
        return [int(number.replace(",", "")) for number in re.findall(pattern, output)]

    week, hour = numbers(r"([\d,]+) synthetic events")
    first_run, second_run = numbers(r"took ([\d,]+) events")
    assert hour / 2 < second_run < first_run / 20
    with duckdb.connect(work / "demo.duckdb") as connection:
        audit = "select outcome, sum(events) from footfall_event_audit group by 1"
        outcomes = dict(connection.execute(audit).fetchall())
        cookieless = "from footfall_sessions where user_snowplow_domain_id is null"
        assert connection.execute(cookieless).fetchone()
        [(orders, best)] = connection.execute("""
            select
                sum(total_transactions),
                arg_max(user_id, net_amt_spent_in_past) filter (web_sessions > 0)
            from footfall_customer_features
        """).fetchall()
        placed = connection.execute("""
            select distinct order_id, value::decimal(12, 2) from shopify.order_created order by 1
        """).fetchall()
        # The store's rows load every half hour, so the last purchases have no order yet.
        purchases = connection.execute("""
            select conversion_id, conversion_value from footfall_conversions
            where conversion_name = 'purchase' and conversion_tstamp < '2025-03-09 12:30' order by 1
        """).fetchall()
        credit = connection.execute("""
            select (model, channel), conversions from footfall_channel_attribution
            where conversion_name = 'purchase'
        """).fetchall()
    assert orders == len(placed) > 50
    assert purchases == placed
    credit = dict(credit)
    assert credit["first_touch", "Paid Social"] > 2 * credit["last_touch", "Paid Social"]
    assert credit["last_touch", "Email"] > 2 * credit["first_touch", "Email"]
    assert credit["first_touch", "Email"] < credit["markov", "Email"]
    assert "Revenue by channel" in output
    assert re.search(rf"{best}\b", output)
    assert sum(outcomes.values()) == week + hour
    assert set(outcomes) == {"modelled", "no_session_id", "bot", "duplicate", "sent_too_late"}
    assert [path.name for path in work.iterdir()] == ["demo.duckdb"]

"""The text of the files in seeds/: the story's rows, and what the reference model makes of them."""

import csv
import io
import json
from datetime import datetime
from unittest.mock import Mock

from integration_tests import reference
from integration_tests.harness import (
    CLIENT_SESSION,
    CONSENT_PREFERENCES,
    REPO,
    ROUND,
    SCREEN,
    SCREEN_SUMMARY,
    SCREEN_VIEW,
    WEB_PAGE,
    WEB_VITALS,
    YAUAA,
    Shop,
)
from integration_tests.reference import customers, marketing

from .story import SETTINGS, shop_messages, web_events

SEEDS = REPO / "seeds"
# As in the macro sample_entities().
ENTITY_COLUMNS = {
    "web_page_id": (WEB_PAGE, "id"),
    "round_id": (ROUND, "id"),
    "device_class": (YAUAA, "deviceClass"),
    "agent_name": (YAUAA, "agentName"),
    "agent_version": (YAUAA, "agentVersion"),
    "app_session_id": (CLIENT_SESSION, "sessionId"),
    "app_user_id": (CLIENT_SESSION, "userId"),
    "screen_id": (SCREEN, "id"),
    "foreground_sec": (SCREEN_SUMMARY, "foreground_sec"),
    "screen_view_id": (SCREEN_VIEW, "id"),
    "screen_name": (SCREEN_VIEW, "name"),
    "consent_type": (CONSENT_PREFERENCES, "eventType"),
    "consent_scopes": (CONSENT_PREFERENCES, "consentScopes"),
    "gdpr_applies": (CONSENT_PREFERENCES, "gdprApplies"),
    "lcp": (WEB_VITALS, "lcp"),
    "cls": (WEB_VITALS, "cls"),
}
COMPARED = {
    "page_views": """session_id page_view_id user_snowplow_domain_id page_view_index start_tstamp
        page_view_start page_view_start_local page_view_week page_view_local_day_of_week_index
        page_url_path time_engaged_in_s vertical_percentage_scrolled user_engaged browser
        device_type""",
    "sessions": """session_id stitched_user_id end_tstamp session_end session_date page_views
        time_engaged_in_s time_engaged_in_s_tier user_bounced last_page_url_path referer_medium
        screen_views total_events absolute_time_in_s last_screen_name traffic_source traffic_medium
        channel""",
    "session_events": "session_id event_name events first_tstamp last_tstamp",
    "screen_views": """session_id screen_view_id screen_name screen_view_in_session_index end_tstamp
        time_engaged_in_s user_snowplow_domain_id""",
    "consent_events": "event_id session_id event_tstamp event_type consent_scopes gdpr_applies",
    "user_consent": "user_snowplow_domain_id event_tstamp event_type consent_scopes",
    "web_vitals": "session_id page_view_id event_tstamp lcp_in_ms lcp_rating cls cls_rating",
    "users": """user_snowplow_domain_id stitched_user_id first_session_start last_session_end
        sessions page_views screen_views time_engaged_in_s marketing_source channel""",
    "daily_traffic": """start_date app_id channel traffic_source traffic_medium device_type sessions
        sessions_with_views bounced_sessions engaged_sessions new_users page_views screen_views
        time_engaged_in_s""",
    "event_audit": "collector_date outcome events",
    "conversions": """conversion_name conversion_id conversion_tstamp conversion_value currency
        session_id""",
    "attribution": """conversion_name conversion_id touch_index touches customer_id session_id
        channel last_non_direct_credit linear_credit position_based_credit time_decay_credit""",
    "channel_attribution": "conversion_name currency model channel conversions conversion_value",
    "customer_features": """customer_id user_id email first_name state total_sessions_till_date
        avg_session_length_in_sec_overall days_since_last_seen is_churned_7_days total_transactions
        transactions_in_past_1_days gross_amt_spent_in_past net_amt_spent_in_past
        median_transaction_value avg_units_per_transaction total_refund total_carts
        last_cart_value_in_dollars last_cart_status web_sessions web_page_views""",
}
# The var is read here because a package's dbt_project.yml cannot see its user's vars.
ENABLED = (
    """&enabled "{{ (var('footfall__sample', false) | string | lower == 'true') | as_bool }}\""""
)
TEXT = (
    """&text "{{ 'string' if target.type in ['bigquery', 'spark', 'databricks']"""
    """ else 'varchar(64)' }}\""""
)


def seed_files():
    tables = _tables()
    files = {f"footfall_sample_{name}.csv": _csv(rows) for name, (_, rows) in tables.items()}
    return files | {"seeds.yml": _properties(tables)}


def _tables():
    """{name: (description, rows)}"""
    events = web_events()
    # Only the rows as the loader would type them are wanted, so it needs no warehouse.
    shop = Shop(Mock())
    shop.load(shop_messages())
    built = reference.build(events, SETTINGS) | customers.build(shop.tables, SETTINGS, events)
    built |= marketing.build(events, SETTINGS, shop.tables)

    tables = {"flat_events": ("The sample site's events.", list(map(_flat, events)))}
    for name, rows in sorted(shop.tables.items()):
        tables[name] = (f"The sample store's {name}.", rows)
    for name, columns in COMPARED.items():
        rows = [{c: row[c] for c in columns.split()} for row in built[f"footfall_{name}"].values()]
        rows.sort(key=lambda row: list(map(str, row.values())))
        tables[f"expected_{name}"] = (f"What footfall_{name} must hold for the sample.", rows)
    return tables


def _flat(event):
    columns = {name: value for name, value in event.items() if name not in ("entities", "body")}
    schemas = event["entities"] | event.get("body", {})
    return columns | {
        column: schemas.get(entity, {}).get(field)
        for column, (entity, field) in ENTITY_COLUMNS.items()
    }


def _columns(rows):
    return list(dict.fromkeys(name for row in rows for name in row))


def _cell(name, value):
    if isinstance(value, datetime):
        # A load time must be a real timestamp, and it does not matter if a zone shifts it.
        return str(value) if name == "uuid_ts" else value.isoformat() + "Z"
    if isinstance(value, marketing.Near):
        return f"{value:.6f}"
    if name == "consent_scopes" and value:
        return ",".join(value)
    if isinstance(value, dict):
        return json.dumps(value, default=lambda time: _cell("", time))
    return str(value).lower() if isinstance(value, bool) else value


def _csv(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, _columns(rows), lineterminator="\n")
    writer.writeheader()
    writer.writerows({name: _cell(name, value) for name, value in row.items()} for row in rows)
    return text.getvalue()


def _needs_text(name, value):
    """Whether dbt would take the value for another type, or for one that loses part of it."""
    if isinstance(value, str):
        return value[:1].isdigit()
    if isinstance(value, int):
        return value >= 2**31
    return isinstance(value, float | datetime) and name != "uuid_ts"


def _properties(tables):
    lines = ["# Written by `python -m integration_tests.sample`.", "version: 2", "", "seeds:"]
    anchors = {"enabled": ENABLED, "text": TEXT}
    for name, (description, rows) in tables.items():
        lines += [
            f"  - name: footfall_sample_{name}",
            f"    description: {description}",
            "    config:",
            f"      enabled: {anchors.pop('enabled', '*enabled')}",
            "      schema: footfall_sample",
        ]
        texts = [c for c in _columns(rows) if any(_needs_text(c, row.get(c)) for row in rows)]
        lines += ["      column_types:"] if texts else []
        lines += [f"        {column}: {anchors.pop('text', '*text')}" for column in texts]
    return "\n".join(lines) + "\n"

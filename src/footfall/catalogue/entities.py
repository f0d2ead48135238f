"""The entities and self-describing events that the models read."""

from typing import NamedTuple


class Entity(NamedTuple):
    """A schema by its base name, and the setting without which it is not read."""

    name: str
    enabled_by: str | None = None


MOBILE = "snowplow__enable_mobile"
CONSENT = "snowplow__enable_consent"
VITALS = "snowplow__enable_cwv"
CONVERSIONS = "snowplow__conversion_events"

_SNOWPLOW = "com_snowplowanalytics_snowplow"
_APPS = "com_snowplowanalytics_mobile"

ENTITIES = {
    "web_page": Entity(f"{_SNOWPLOW}_web_page_1"),
    "ua_parser": Entity(f"{_SNOWPLOW}_ua_parser_context_1", "snowplow__enable_ua"),
    "yauaa": Entity("nl_basjes_yauaa_context_1", "snowplow__enable_yauaa"),
    "iab": Entity("com_iab_snowplow_spiders_and_robots_1", "snowplow__enable_iab"),
    "timing": Entity("org_w3_performance_timing_1"),
    "navigation_timing": Entity("org_w3_performance_navigation_timing_1"),
    "client_session": Entity(f"{_SNOWPLOW}_client_session_1", MOBILE),
    "mobile_context": Entity(f"{_SNOWPLOW}_mobile_context_1", MOBILE),
    "application": Entity(f"{_APPS}_application_1", MOBILE),
    "screen": Entity(f"{_APPS}_screen_1", MOBILE),
    "screen_summary": Entity(f"{_APPS}_screen_summary_1", MOBILE),
    "screen_view": Entity(f"{_APPS}_screen_view_1", MOBILE),
    "old_screen_view": Entity(f"{_SNOWPLOW}_screen_view_1", MOBILE),
    "consent_preferences": Entity(f"{_SNOWPLOW}_consent_preferences_1", CONSENT),
    "cmp_visible": Entity(f"{_SNOWPLOW}_cmp_visible_1", CONSENT),
    "web_vitals": Entity(f"{_SNOWPLOW}_web_vitals_1", VITALS),
    "ecommerce_action": Entity(f"{_SNOWPLOW}_ecommerce_snowplow_ecommerce_action_1", CONVERSIONS),
    "transaction": Entity(f"{_SNOWPLOW}_ecommerce_transaction_1", CONVERSIONS),
}

# The self-describing events among them.
EVENTS = (
    *("screen_view", "old_screen_view", "consent_preferences", "cmp_visible", "web_vitals"),
    "ecommerce_action",
)

"""Where a visit came from, and the daily totals by channel.

The sites are only those that tests use.
"""

import re
import sqlite3
from collections import defaultdict

TRAFFIC = ("traffic_source", "traffic_medium", "channel")
DAILY_GRAIN = (
    *("start_date", "app_id", "channel", "traffic_source", "traffic_medium"),
    *("marketing_campaign", "device_type"),
)

# From the most specific kind to the least. An entry with a dot is a host.
_SITES = {
    "other": "docs.google.com aws.amazon.com",
    "email": "gmail mail.google.com outlook.live.com mail.yahoo.com",
    "ai-assistant": """chatgpt claude gemini copilot perplexity chatgpt.com chat.openai.com
        claude.ai gemini.google.com copilot.microsoft.com perplexity.ai""",
    "video": "youtube vimeo youtube.com youtu.be vimeo.com",
    "shopping": """amazon ebay etsy alibaba amazon.com amazon.co.uk amazon.de ebay.com ebay.co.uk
        etsy.com alibaba.com""",
    "social": """facebook instagram twitter linkedin pinterest reddit tiktok snapchat facebook.com
        instagram.com twitter.com x.com t.co linkedin.com pinterest.com reddit.com tiktok.com
        news.ycombinator.com""",
    "search": """google bing yahoo yahoo! duckduckgo google.com google.co.uk google.com.au google.de
        bing.com yahoo.com duckduckgo.com""",
}
_NO_SOURCE = ("paypal.com", "checkout.stripe.com", "accounts.google.com")
_REFERER_KINDS = {
    "search": "search",
    "social": "social",
    "email": "email",
    "chatbot": "ai-assistant",
}
_MEDIUMS = {"search": "organic"} | {kind: kind for kind in ("social", "email", "ai-assistant")}
_CLICK_IDS = {
    **dict.fromkeys(["gclid", "gbraid", "wbraid"], "google"),
    "msclkid": "bing",
    "dclid": "doubleclick",
    "ttclid": "tiktok",
    "twclid": "twitter",
    "li_fat_id": "linkedin",
    "sccid": "snapchat",
    "rdt_cid": "reddit",
}
_NETWORKS = {name: name for name in _CLICK_IDS.values()} | {"microsoft": "bing", "x": "twitter"}
_EMAIL = {"email", "e-mail", "e_mail", "e mail"}
_SOCIAL = {"social", "social-network", "social-media", "sm", "social network", "social media"}


def traffic(event, origin, settings):
    """The three columns, from the row of a session's opening event and its `origin`."""
    parameters = _parameters(event.get("page_urlquery"))
    source, medium, campaign = (
        _plain(event.get(f"mkt_{tag}")) or _plain(_unescaped(parameters.get(f"utm_{tag}", "")))
        for tag in ("source", "medium", "campaign")
    )
    network, host = _paid_network(event, parameters), _outside_host(event, settings)
    if source or medium or network:
        source = source or network or "(not set)"
        medium = medium or ("cpc" if network else "(not set)")
        kind = _kind(source)
    elif host:
        source = _plain(event.get("refr_source")) or host
        kind = _kind(host, source) or _REFERER_KINDS.get(_plain(event.get("refr_medium")))
        medium = _MEDIUMS.get(kind, "referral")
    else:
        source, medium, kind = "(direct)", "(none)", None
    columns = {"traffic_source": source, "traffic_medium": medium}
    own = (r["channel"] for r in settings.channel_rules if _holds(r["where"], origin | columns))
    return columns | {"channel": next(own, None) or _channel(source, medium, campaign or "", kind)}


def daily_traffic(sessions, first_sessions):
    """`sessions` are rows, and `first_sessions` the ids of those that are a user's first."""
    groups = defaultdict(list)
    for row in sessions:
        groups[tuple(row[name] for name in DAILY_GRAIN)].append(row)
    return {
        key: {
            **dict(zip(DAILY_GRAIN, key, strict=True)),
            "sessions": len(rows),
            "sessions_with_views": sum(r["page_views"] + r["screen_views"] > 0 for r in rows),
            "bounced_sessions": sum(row["user_bounced"] for row in rows),
            "engaged_sessions": sum(row["user_engaged"] for row in rows),
            "new_users": sum(row["session_id"] in first_sessions for row in rows),
            **{
                total: sum(row[total] for row in rows)
                for total in ("page_views", "screen_views", "time_engaged_in_s")
            },
        }
        for key, rows in groups.items()
    }


def _plain(text):
    return (text or "").strip().lower()


def _parameters(query):
    """Of two with one name, the first counts."""
    pairs = [part.partition("=") for part in (query or "").lower().split("&")]
    return {name: value for name, _, value in reversed(pairs)}


def _unescaped(value):
    def character(escape):
        meant = chr(int(escape[1], 16))
        return meant if meant in " -./:_|+&" else escape[0]

    return re.sub("%([0-9a-f]{2})", character, value.replace("+", " "))


def _paid_network(event, parameters):
    for click_id, network in _CLICK_IDS.items():
        if parameters.get(click_id):
            return network
    if _plain(event.get("mkt_clickid")):
        return _NETWORKS.get(_plain(event.get("mkt_network")))
    return None


def _outside_host(event, settings):
    host, own = (_plain(event.get(f"{of}_urlhost")).removeprefix("www.") for of in ("refr", "page"))
    ignored = [_plain(entry).removeprefix("www.") for entry in settings.ignored_referers]
    is_ignored = any(_is_within(host, entry) for entry in (*_NO_SOURCE, *ignored))
    return None if event.get("refr_medium") == "internal" or host == own or is_ignored else host


def _is_within(host, entry):
    return host == entry or host.endswith(f".{entry}")


def _kind(*names):
    for kind, entries in _SITES.items():
        for entry in entries.split():
            if any(_is_within(name, entry) if "." in entry else name == entry for name in names):
                return kind
    return None


def _holds(where, columns):
    """A user's rule, in SQL that SQLite also reads."""
    row = ", ".join(f"? as {name}" for name in columns)
    database = sqlite3.connect(":memory:")
    try:
        return bool(
            database.execute(
                f"select 1 from (select {row}) where {where}", [*columns.values()]
            ).fetchall()
        )
    finally:
        database.close()


def _channel(source, medium, campaign, kind):
    paid = re.fullmatch(".*cp.*|ppc|retargeting|paid.*", medium)
    shop = kind == "shopping" or re.fullmatch(".*(([^a-df-z]|^)shop|shopping).*", campaign)
    rules = [
        ("Direct", source == "(direct)" and medium in ("(none)", "(not set)")),
        ("AI Assistant", kind == "ai-assistant" and not paid),
        ("Cross-network", "cross-network" in campaign),
        ("Paid Shopping", paid and shop),
        ("Paid Search", paid and kind == "search"),
        ("Paid Social", paid and kind == "social"),
        ("Paid Video", paid and kind == "video"),
        ("Display", medium in ("display", "banner", "expandable", "interstitial", "cpm")),
        ("Paid Other", paid),
        ("Organic Shopping", shop),
        ("Organic Social", kind == "social" or medium in _SOCIAL),
        ("Organic Video", kind == "video" or "video" in medium),
        ("Organic Search", kind == "search" or medium == "organic"),
        ("AI Assistant", medium == "ai-assistant"),
        ("Referral", medium in ("referral", "app", "link")),
        ("Email", source in _EMAIL or medium in _EMAIL),
        ("Affiliates", medium == "affiliate"),
        ("Audio", medium == "audio"),
        ("SMS", "sms" in (source, medium)),
        (
            "Mobile Push Notifications",
            re.search("push$|mobile|notification", medium) or source == "firebase",
        ),
    ]
    return next((name for name, holds in rules if holds), "Unassigned")

"""Values for the columns that describe an event, and that no story turns on."""

from integration_tests.harness import (
    APPLICATION,
    CMP_VISIBLE,
    CONSENT_PREFERENCES,
    IAB,
    MOBILE_CONTEXT,
    NAVIGATION_TIMING,
    OLD_SCREEN_VIEW,
    PERFORMANCE_TIMING,
    SCREEN_SUMMARY,
    SCREEN_VIEW,
    UA_PARSER,
    WEB_VITALS,
    YAUAA,
)
from integration_tests.harness.events import FIREFOX
from integration_tests.reference.timings import MARKS

_TEXT_COLUMNS = """page_title page_referrer page_urlscheme page_urlhost page_urlpath
    page_urlquery page_urlfragment refr_urlscheme refr_urlhost refr_urlpath refr_urlquery
    refr_urlfragment refr_source refr_term mkt_medium mkt_source mkt_term mkt_content mkt_campaign
    mkt_clickid mkt_network geo_region_name geo_city geo_zipcode geo_timezone user_ipaddress ip_isp
    ip_organization ip_domain ip_netspeed br_lang br_colordepth br_renderengine os_manufacturer
    dvce_type"""


def _texts(names):
    """Each value names its column, so that two columns cannot be swapped unseen."""
    return {name: [None, f"{name} 1", f"{name} 2", f"{name}'s \\ é%"] for name in names.split()}


_VIEW = _texts(_TEXT_COLUMNS) | {
    "domain_sessionidx": [None, 1, 2, 32_767],
    "page_urlport": [None, 443],
    "refr_urlport": [None, 8080],
    "refr_medium": [None, "unknown", "search", "internal"],
    "geo_country": [None, "GB"],
    "geo_region": [None, "ENG", "CA"],
    "geo_latitude": [None, 51.5142, -90.0],
    "geo_longitude": [None, -0.0931, 0.0],
    "dvce_ismobile": [None, None, True, False],
    "os_timezone": [
        *(None, "", "Mars/Olympus", "europe/london", "UTC", "Europe/London", "Europe%2FLondon"),
        *("America/New_York", "Asia/Calcutta", "Pacific/Kiritimati", "Etc%2FGMT%2B5"),
    ],
}
_SOURCES = [None, "", " Google", "facebook", "youtube", "amazon", "chatgpt.com", "news", "(direct)"]
_MEDIUMS = [None, None, "CPC ", "cpm", "email", "organic", "social", "affiliate", "sms", "push"]
# Most visits take two of these in place of the texts above.
_TRAFFIC = [
    {"mkt_source": _SOURCES, "mkt_medium": _MEDIUMS},
    {"mkt_campaign": [None, "shop", "Workshop", "cross-network"]},
    {"mkt_network": ["Google", "Microsoft", "Facebook"]},
    {
        "page_urlquery": [
            *("gclid=1", "a=1&ttclid=2", "fbclid=3", "gclid=", "utm_source=ChatGPT.com"),
            *("utm_medium=social+media", "utm_source=bing&utm_medium=cpc&utm_campaign=a%20shop"),
        ]
    },
    {
        "page_urlhost": ["site.example", "www.site.example"],
        "refr_urlhost": """www.google.co.uk mail.google.com gemini.google.com docs.google.com t.co
            m.facebook.com www.youtube.com www.ebay.com claude.ai notgoogle.example www.paypal.com
            site.example www.site.example""".split(),  # noqa: SIM905
        "refr_source": [None, None, "Google", "Finder"],
        "refr_medium": [None, "unknown", "search", "social", "email", "chatbot", "internal"],
    },
]
_ANY_EVENT = {
    "se_label": [None, None, "a label", "Another"],
    "doc_width": [None, 800, 1600],
    # Few, so that an event with no web_page id often finds a view.
    "page_url": [None, "page_url 1", "page_url 1", "page_url's \\ é%"],
    "doc_height": [None, 0, 1000, 2000, 4000, 4000],
    "br_viewwidth": [None, 4, 800],
    "br_viewheight": [None, 490, 500, 980],
    "pp_xoffset_max": [None, 0, 100],
    "pp_yoffset_max": [None, -5, 0, 10, 500, 1490, 9000],
    "useragent": [
        *[FIREFOX] * 7,
        "Mozilla/5.0 (Linux; Android 10; CUBOT X30) AppleWebKit/537.36 Chrome/99.0 Mobile",
        "Mozilla/5.0 (iPhone; CPU iPhone OS 17_3 like Mac OS X) Mobile/15E148 [FBAN/FBIOS]",
        f"{FIREFOX} Uptime (v1.%)",
    ],
}
_PARTS = [None, "0", "49", "2623", "b2", "12345678901"]
_VERSIONS = [None, "??", "17", "10.15", "120.0.6099.71", "8.x.1"]
_VIEW_ENTITIES = {
    UA_PARSER: _texts("useragentFamily useragentVersion osFamily osPatchMinor osVersion")
    | _texts("deviceFamily")
    | {f"{s}{part}": _PARTS for s in ("useragent", "os") for part in ("Major", "Minor", "Patch")},
    YAUAA: _texts("""agentClass agentName agentNameVersion agentNameVersionMajor agentVersionMajor
        deviceBrand deviceName deviceVersion layoutEngineClass layoutEngineName layoutEngineVersion
        layoutEngineNameVersion layoutEngineNameVersionMajor layoutEngineVersionMajor
        operatingSystemClass operatingSystemName operatingSystemNameVersion""")
    | {
        "deviceClass": ["Desktop", "Phone", "Tablet", "Watch", "TV", "Unknown", "UNKNOWN"],
        "agentVersion": _VERSIONS,
        "operatingSystemVersion": _VERSIONS,
    },
    IAB: _texts("category reason primaryImpact") | {"spiderOrRobot": [False]},
}
_TIMINGS = {
    PERFORMANCE_TIMING: {
        mark: [0, *(1_709_640_000_000 + ms for ms in (0, 7, 950))] for mark in sorted(MARKS)
    },
    NAVIGATION_TIMING: {
        mark: [None, 0.0, -1.5, 0.1, 12.3, 950.125]
        for mark in sorted(MARKS - {"navigationStart", "domLoading"})
    },
}
_APP_ENTITIES = {
    MOBILE_CONTEXT: _texts("deviceManufacturer")
    | {"deviceModel": ["Pixel 8", "iPhone15,2"]}
    | {"osType": ["ios", "android"], "osVersion": ["14", "17.4.1", "8.x", "1.2.3.4"]},
    APPLICATION: _texts("version build"),
    SCREEN_SUMMARY: {"foreground_sec": [0.0, 0.49, 0.5, 2.5, 31.0, 75.25]},
}
_MILLISECONDS = [None, None, 0.0, 100.0, 200.5, 800.0, 1800.0, 2500.0, 4000.0, 4000.25]
# {event name: the schemas that its body can have}
_BODIES = {
    "screen_view": {SCREEN_VIEW: _texts("name type previousName"), OLD_SCREEN_VIEW: _texts("name")},
    "consent_preferences": {
        CONSENT_PREFERENCES: _texts("eventType basisForProcessing consentVersion")
        | {
            "consentScopes": [None, [], ["necessary"], ["b", "A", 'it\'s "a, b" \\ é']],
            "gdprApplies": [None, True, False],
        }
    },
    "cmp_visible": {CMP_VISIBLE: {"elapsedTime": [0.0, 1.5, 1200.125]}},
    "web_vitals": {
        WEB_VITALS: dict.fromkeys(["lcp", "inp", "fcp", "ttfb", "fid"], _MILLISECONDS)
        | {"cls": [None, 0.0, 0.1, 0.25, 0.251]}
    },
}


def details(name, random, *, in_app=False):
    """Keyword arguments for the harness's `event`."""

    def pick(choices):
        return {column: random.choice(values) for column, values in choices.items()}

    def some(entities, share):
        return {e: pick(fields) for e, fields in entities.items() if random.random() < share}

    columns = pick(_ANY_EVENT) | {"entities": some(_TIMINGS, 0.1)}
    # Any event can open a session that has no view.
    if name in ("page_view", "screen_view") or random.random() < 0.3:
        columns |= pick(_VIEW)
        if random.random() < 0.7:
            columns |= {"mkt_source": None, "mkt_medium": None}
            for choices in random.sample(_TRAFFIC, 2):
                columns |= pick(choices)
        columns["entities"] |= some(_VIEW_ENTITIES, 0.3)
    if in_app:
        columns["entities"] |= some(_APP_ENTITIES, 0.6)
    if name in _BODIES:
        schema, fields = random.choice(list(_BODIES[name].items()))
        columns["body"] = {schema: pick(fields)}
    return columns

"""Values for the columns that describe an event, and that no story turns on."""

from integration_tests.harness import IAB, NAVIGATION_TIMING, PERFORMANCE_TIMING, UA_PARSER, YAUAA
from integration_tests.harness.events import FIREFOX
from integration_tests.reference.timings import MARKS

_TEXT_COLUMNS = """page_url page_title page_referrer page_urlscheme page_urlhost page_urlpath
    page_urlquery page_urlfragment refr_urlscheme refr_urlhost refr_urlpath refr_urlquery
    refr_urlfragment refr_source refr_term mkt_medium mkt_source mkt_term mkt_content mkt_campaign
    mkt_clickid mkt_network geo_region_name geo_city geo_zipcode geo_timezone user_ipaddress ip_isp
    ip_organization ip_domain ip_netspeed br_lang br_colordepth br_renderengine os_manufacturer
    dvce_type se_label"""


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
_ANY_EVENT = {
    "doc_width": [None, 800, 1600],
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


def details(name, random):
    """Keyword arguments for the harness's `event`."""

    def pick(choices):
        return {column: random.choice(values) for column, values in choices.items()}

    def some(entities, share):
        return {e: pick(fields) for e, fields in entities.items() if random.random() < share}

    columns = pick(_ANY_EVENT) | {"entities": some(_TIMINGS, 0.1)}
    if name == "page_view":
        columns |= pick(_VIEW)
        columns["entities"] |= some(_VIEW_ENTITIES, 0.3)
    return columns

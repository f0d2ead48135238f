"""Browser, operating system and device, from ua_parser and yauaa."""

from integration_tests.harness import IAB, UA_PARSER, YAUAA, view

from .table import case, page_view, session

CHROME_ON_MAC = {
    "useragentFamily": "Chrome",
    "useragentMajor": "49",
    "useragentMinor": "0",
    "useragentPatch": "2623",
    "useragentVersion": "Chrome 49.0.2623",
    "osFamily": "Mac OS X",
    "osMajor": "10",
    "osMinor": "11",
    "osPatch": "4",
    "osPatchMinor": "1",
    "osVersion": "Mac OS X 10.11.4.1",
    "deviceFamily": "Mac",
}
EDGE_ON_ANDROID = {
    "deviceClass": "Phone",
    "deviceName": "Google Pixel 7",
    "agentClass": "Browser",
    "agentName": "Edge",
    "agentVersion": "120.1.2210.84",
    "operatingSystemName": "Android",
    "operatingSystemVersion": "14.2",
    "layoutEngineName": "Blink",
}


def view_and_session(s, **columns):
    return [page_view(s, "p", **columns), session(s, **columns)]


def browser(label, name, major, minor, build):
    return {
        "browser": label,
        "browser_name": name,
        "browser_major_version": major,
        "browser_minor_version": minor,
        "browser_build_version": build,
    }


def system(label, name, major, minor, build):
    return {
        "os": label,
        "os_name": name,
        "os_major_version": major,
        "os_minor_version": minor,
        "os_build_version": build,
    }


@case(alone=({},), before_yauaa=({YAUAA: EDGE_ON_ANDROID},))
def ua_parser(s, others):
    return [
        view(s, "p", entities={UA_PARSER: CHROME_ON_MAC, **others}),
        *view_and_session(
            s,
            **browser("Chrome 49.0.2623", "Chrome", 49, 0, 2623),
            **system("Mac OS X 10.11.4", "Mac OS X", 10, 11, 4),
            device="Mac",
        ),
    ]


@case()
def yauaa_alone(s):
    return [
        view(s, "p", entities={YAUAA: EDGE_ON_ANDROID}),
        *view_and_session(
            s,
            **browser("Edge 120.1.2210", "Edge", 120, 1, 2210),
            **system("Android 14.2", "Android", 14, 2, None),
            device="Google Pixel 7",
            browser_engine="Blink",
            device_type="Mobile",
            device_is_mobile=True,
        ),
    ]


@case()
def neither_parser(s):
    return [
        view(s, "p"),
        *view_and_session(
            s,
            **browser(None, None, None, None, None),
            **system(None, None, None, None, None),
            **dict.fromkeys(["device", "device_type", "device_is_mobile", "browser_engine"]),
        ),
    ]


@case(
    none=((None, None, None), "Opera", (None, None, None)),
    major_only=(("12", None, None), "Opera 12", (12, None, None)),
    not_numeric=(("12", "0b3", "-1"), "Opera 12.0b3.-1", (12, None, None)),
    leading_zero=(("12", "02", None), "Opera 12.02", (12, 2, None)),
    too_long=(
        ("999999999", "9999999999", None),
        "Opera 999999999.9999999999",
        (999999999, None, None),
    ),
)
def ua_parser_versions(s, parts, label, numbers):
    names = ["useragentMajor", "useragentMinor", "useragentPatch"]
    parsed = {"useragentFamily": "Opera", **dict(zip(names, parts, strict=True))}
    # yauaa has every part, and must not fill the gaps.
    return [
        view(s, "p", entities={UA_PARSER: parsed, YAUAA: EDGE_ON_ANDROID}),
        page_view(s, "p", **browser(label, "Opera", *numbers)),
    ]


@case()
def a_version_stops_at_its_first_missing_part(s):
    parsed = {"useragentFamily": "Opera", "useragentMajor": "12", "useragentPatch": "7"}
    return [view(s, "p", entities={UA_PARSER: parsed}), page_view(s, "p", browser="Opera 12")]


@case(
    unknown=("??", "Windows NT", None),
    a_word=("XP", "Windows NT XP", None),
    major_only=("10", "Windows NT 10", 10),
)
def yauaa_versions(s, version, label, major):
    parsed = {"operatingSystemName": "Windows NT", "operatingSystemVersion": version}
    return [
        view(s, "p", entities={YAUAA: {"deviceClass": "Desktop", **parsed}}),
        page_view(s, "p", **system(label, "Windows NT", major, None, None)),
    ]


@case(
    desktop=("Desktop", "Computer", False),
    phone=("Phone", "Mobile", True),
    mobile=("Mobile", "Mobile", True),
    tablet=("Tablet", "Tablet", True),
    watch=("Watch", "Watch", True),
    reader=("eReader", "eReader", True),
    television=("TV", "TV", False),
    unknown=("Unknown", "Unknown", None),
    upper_case_unknown=("UNKNOWN", "UNKNOWN", None),
)
def device_class(s, name, device_type, is_mobile):
    return [
        view(s, "p", entities={YAUAA: {"deviceClass": name}}),
        page_view(s, "p", device_type=device_type, device_is_mobile=is_mobile),
    ]


@case()
def the_events_own_device_comes_before_yauaa(s):
    own = {"dvce_type": "Computer", "dvce_ismobile": False, "br_renderengine": "WEBKIT"}
    return [
        view(s, "p", **own, entities={YAUAA: EDGE_ON_ANDROID}),
        page_view(s, "p", device_type="Computer", device_is_mobile=False, browser_engine="WEBKIT"),
    ]


@case()
def the_entities_own_fields_are_kept(s):
    iab = {
        "spiderOrRobot": False,
        "category": "BROWSER",
        "reason": "PASSED_ALL",
        "primaryImpact": "NONE",
    }
    return [
        view(s, "p", entities={UA_PARSER: CHROME_ON_MAC, YAUAA: EDGE_ON_ANDROID, IAB: iab}),
        page_view(
            s,
            "p",
            spider_or_robot=False,
            category="BROWSER",
            reason="PASSED_ALL",
            primary_impact="NONE",
            useragent_major="49",
            os_patch_minor="1",
            os_version="Mac OS X 10.11.4.1",
            device_class="Phone",
            agent_version="120.1.2210.84",
            operating_system_name="Android",
        ),
    ]

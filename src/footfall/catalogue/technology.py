"""Groups of columns about the browser, the device and how fast the page loaded."""

import re

from footfall.catalogue.schema import Column, EventField, Type, from_event, macro

_ENTITY_KEYS = {
    "iab": "category primaryImpact reason spiderOrRobot",
    "ua_parser": "useragentFamily useragentMajor useragentMinor useragentPatch useragentVersion"
    " osFamily osMajor osMinor osPatch osPatchMinor osVersion deviceFamily",
    "yauaa": "deviceClass agentClass agentName agentNameVersion agentNameVersionMajor agentVersion"
    " agentVersionMajor deviceBrand deviceName deviceVersion layoutEngineClass layoutEngineName"
    " layoutEngineNameVersion layoutEngineNameVersionMajor layoutEngineVersion"
    " layoutEngineVersionMajor operatingSystemClass operatingSystemName"
    " operatingSystemNameVersion operatingSystemVersion",
}


def snake_case(key: str) -> str:
    return re.sub("([A-Z])", r"_\1", key).lower()


def _entity_column(entity: str, key: str) -> Column:
    name = snake_case(key)
    description = f"The {entity} entity's `{key}`."
    reads = (EventField(name, Type.TEXT, entity, key),)
    if key == "spiderOrRobot":
        return Column(name, Type.BOOLEAN, description, f"{name} = 'true'", reads=reads)
    return Column(name, Type.TEXT, description, reads=reads)


ENTITY_FIELDS = tuple(
    _entity_column(entity, key) for entity, keys in _ENTITY_KEYS.items() for key in keys.split()
)

_PARTS = {"major": "major", "minor": "minor", "build": "patch"}


def _version_parts(prefix: str, ua_parser: str, yauaa: str) -> tuple[Column, ...]:
    """The parts of a version as text, all from ua_parser or all from yauaa."""
    return tuple(
        Column(
            f"{prefix}_{part}_text",
            Type.TEXT,
            "",
            f"case when {ua_parser}_family is not null then {ua_parser}_{field} else "
            + macro("split_part", f"nullif({yauaa}_version, '??')", ".", position)
            + " end",
            stage=1,
        )
        for position, (part, field) in enumerate(_PARTS.items(), start=1)
    )


def _software(prefix: str, what: str, example: str, ua_parser: str, yauaa: str) -> list[Column]:
    name = f"coalesce({ua_parser}_family, {yauaa}_name)"
    return [
        Column(
            prefix,
            Type.TEXT,
            f"The {what}'s name and version, as `{example}`.",
            macro("name_and_version", name, *(f"{prefix}_{part}_text" for part in _PARTS)),
        ),
        Column(f"{prefix}_name", Type.TEXT, f"The {what}, from ua_parser or else yauaa.", name),
        *(
            Column(
                f"{prefix}_{part}_version",
                Type.INTEGER,
                f"The {what}'s {part} version. Null if it is not a number.",
                macro("whole_number", f"{prefix}_{part}_text"),
            )
            for part in _PARTS
        ),
    ]


VERSION_PARTS = (
    *_version_parts("browser", "useragent", "agent"),
    *_version_parts("os", "os", "operating_system"),
)

TECHNOLOGY = (
    *_software("browser", "browser", "Chrome 49.0.2623", "useragent", "agent"),
    Column(
        "browser_engine",
        Type.TEXT,
        "The rendering engine, from `br_renderengine` or else yauaa.",
        "coalesce(br_renderengine, layout_engine_name)",
        made_from=("br_renderengine",),
    ),
    from_event("browser_language", "br_lang", "The browser's language."),
    *_software("os", "operating system", "Mac OS X 10.15.4", "os", "operating_system"),
    from_event("os_manufacturer", "os_manufacturer", "The operating system's maker."),
    from_event("os_timezone", "os_timezone", "The user's time zone, as the tracker sent it."),
    Column(
        "device",
        Type.TEXT,
        "The device's model, from ua_parser or else yauaa.",
        "coalesce(device_family, device_name)",
    ),
    Column(
        "device_type",
        Type.TEXT,
        "Such as `Computer`, `Mobile` or `Tablet`, from `dvce_type` or else yauaa.",
        "coalesce(dvce_type, case device_class when 'Desktop' then 'Computer'"
        " when 'Phone' then 'Mobile' else device_class end)",
        reads=(EventField("dvce_type", Type.TEXT),),
    ),
    Column(
        "device_is_mobile",
        Type.BOOLEAN,
        "Whether the device is a phone, tablet or the like, from `dvce_ismobile` or else yauaa.",
        "coalesce(dvce_ismobile, nullif(lower(device_class), 'unknown')"
        " in ('phone', 'mobile', 'tablet', 'watch', 'ereader'))",
        reads=(EventField("dvce_ismobile", Type.BOOLEAN),),
    ),
)

_DURATIONS = {
    "redirect": ("redirectStart", "redirectEnd"),
    "unload": ("unloadEventStart", "unloadEventEnd"),
    "app_cache": ("fetchStart", "domainLookupStart"),
    "dns": ("domainLookupStart", "domainLookupEnd"),
    "tcp": ("connectStart", "connectEnd"),
    "request": ("requestStart", "responseStart"),
    "response": ("responseStart", "responseEnd"),
    "processing": ("domLoading", "domComplete"),
    "dom_loading_to_interactive": ("domLoading", "domInteractive"),
    "dom_interactive_to_complete": ("domInteractive", "domComplete"),
    "onload": ("loadEventStart", "loadEventEnd"),
    "total": ("navigationStart", "loadEventEnd"),
}
_NAVIGATION_STAND_INS = {"domLoading": "responseEnd", "navigationStart": None}

# Each mark's key in PerformanceTiming and in PerformanceNavigationTiming.
MARKS = {
    snake_case(key): (key, _NAVIGATION_STAND_INS.get(key, key))
    for span in _DURATIONS.values()
    for key in span
}

TIMINGS = tuple(
    Column(
        f"{name}_time_in_ms",
        Type.FLOAT,
        f"Milliseconds from `{start}` to `{end}`. Null if either is missing, or it is negative.",
        macro("duration", snake_case(start), snake_case(end)),
    )
    for name, (start, end) in _DURATIONS.items()
)

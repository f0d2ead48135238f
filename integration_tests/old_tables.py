"""The tables that snowplow_web would have built from some events, and their import."""

import json
from collections import defaultdict
from datetime import datetime

from integration_tests import reference

SCHEMA = "derived"
_URL_PARTS = ["scheme", "host", "path", "query", "fragment"]
# Their name: ours. A column that is not listed has the same name in both.
RENAMED = {
    "user_id": "user_custom_id",
    "domain_userid": "user_snowplow_domain_id",
    "network_userid": "user_snowplow_crossdomain_id",
    "domain_sessionid": "session_id",
    "domain_sessionidx": "session_index",
    "engaged_time_in_s": "time_engaged_in_s",
    "user_ipaddress": "ip_address",
    "br_lang": "browser_language",
    "refr_source": "referer_source",
    "refr_term": "referer_term",
    "mkt_clickid": "marketing_click_id",
    **{
        f"mkt_{part}": f"marketing_{part}"
        for part in ["medium", "source", "term", "content", "campaign", "network"]
    },
    **{f"refr_url{part}": f"referer_url_{part}" for part in _URL_PARTS},
    **{
        f"{page}_url{part}": f"{page}_url_{part}"
        for page in ["page", "first_page", "last_page"]
        for part in _URL_PARTS
    },
}
_SHARED = """app_id platform domain_sessionid domain_sessionidx domain_userid user_id start_tstamp
    end_tstamp engaged_time_in_s mkt_source mkt_medium user_ipaddress os_timezone"""
_OF_VIEWS = """page_view_id event_id collector_tstamp derived_tstamp dvce_created_tstamp useragent
    page_url page_urlhost page_urlquery refr_urlhost refr_medium doc_height br_viewheight
    vertical_pixels_scrolled vertical_percentage_scrolled"""
_KINDS = {int: "bigint", float: "double", datetime: "timestamp", bool: "boolean"}


def store(warehouse, name, rows, schema=SCHEMA):
    """A column that is always null is text."""
    kinds = dict.fromkeys(rows[0], "text") | {
        column: _KINDS[type(value)]
        for row in rows
        for column, value in row.items()
        if type(value) in _KINDS
    }
    warehouse.create_schema(schema)
    warehouse.create_table(f"{schema}.snowplow_web_{name}", kinds)
    warehouse.insert(f"{schema}.snowplow_web_{name}", kinds, rows)


def build(events, variables, passthroughs=()):
    """{name: rows}, as in 0.15, where a session spans all its events."""
    tables = reference.build(events, variables)
    counts = defaultdict(list)
    for (id, _), row in tables["footfall_session_events"].items():
        counts[id].append(row)

    def renamed(row, names):
        return {name: row[RENAMED.get(name, name)] for name in names.split()}

    sessions = [
        renamed(row, f"{_SHARED} page_views total_events {' '.join(passthroughs)}")
        | {
            "start_tstamp": min(each["first_tstamp"] for each in counts[id]),
            "end_tstamp": max(each["last_tstamp"] for each in counts[id]),
            "event_counts": json.dumps({each["event_name"]: each["events"] for each in counts[id]}),
        }
        for id, row in tables["footfall_sessions"].items()
    ]
    views = tables["footfall_page_views"].values()
    return {
        "page_views": [renamed(row, f"{_SHARED} {_OF_VIEWS}") for row in views],
        "sessions": sessions,
        "user_mapping": list(tables["footfall_user_mapping"].values()),
    }


def run_import(project, **arguments):
    arguments = json.dumps({"schema": SCHEMA, **arguments})
    return project.run("run-operation", "footfall.import_snowplow_web", "--args", arguments)


def expected_after_import(old_events, raw_events, variables, erased=None):
    """One build of all the events, but only raw ones are audited or counted by name."""
    expected = reference.build(old_events + raw_events, variables, erased)
    from_raw = reference.build(raw_events, variables, erased)
    return expected | {
        name: from_raw[name] for name in ("footfall_event_audit", "footfall_session_events")
    }

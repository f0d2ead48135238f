"""Times on the reporting clock and the user's, and their buckets."""

from datetime import UTC, timedelta
from functools import cache
from urllib.parse import unquote
from zoneinfo import ZoneInfo, available_timezones

_known_zones = cache(available_timezones)


def on_clock(time, zone_name):
    """A UTC time as a clock in the zone shows it, or None if the zone is unknown."""
    name = unquote(zone_name or "")
    if name not in _known_zones():
        return None
    if not 1970 <= time.year < 9999:
        return time
    return time.replace(tzinfo=UTC).astimezone(ZoneInfo(name)).replace(tzinfo=None)


def buckets(prefix, reporting, local):
    text = reporting.isoformat(" ", "seconds")
    local_text = local and local.isoformat(" ", "seconds")
    return {
        f"{prefix}_time": text,
        f"{prefix}_minute": text[:16],
        f"{prefix}_hour": text[:13],
        f"{prefix}_date": text[:10],
        f"{prefix}_week": (reporting.date() - timedelta(days=reporting.weekday())).isoformat(),
        f"{prefix}_month": text[:7],
        f"{prefix}_quarter": f"{text[:4]}-{(reporting.month - 1) // 3 * 3 + 1:02}",
        f"{prefix}_year": reporting.year,
        f"{prefix}_local_time": local_text,
        f"{prefix}_local_time_of_day": local and local_text[11:16],
        f"{prefix}_local_hour_of_day": local and local.hour,
        f"{prefix}_local_day_of_week": local and str(local.isoweekday() % 7 + 1),
        f"{prefix}_local_day_of_week_index": local and local.weekday(),
    }

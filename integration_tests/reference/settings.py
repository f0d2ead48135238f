"""The dbt vars that define results, with their defaults."""

from dataclasses import dataclass, fields

CLIENT_SESSION = "com_snowplowanalytics_snowplow_client_session_1"


@dataclass(frozen=True)
class Settings:
    session_identifiers: tuple = ({"schema": "atomic", "field": "domain_sessionid"},)
    user_identifiers: tuple = ({"schema": "atomic", "field": "domain_userid"},)
    heartbeat: int = 10
    min_visit_length: int = 5
    start_date: str | None = None
    app_id: tuple = ()
    ua_bot_filter: bool = True
    bot_patterns: tuple = ()
    max_session_days: int | None = 3
    days_late_allowed: int | None = 3
    session_stitching: bool = True
    enable_ua: bool = True
    enable_yauaa: bool = True
    enable_iab: bool = True
    enable_mobile: bool = False
    enable_consent: bool = False
    enable_cwv: bool = False
    fields: tuple = ()
    # Any `sql` must be the name of a column or a field: more would need a SQL engine.
    page_view_passthroughs: tuple = ()
    session_passthroughs: tuple = ()
    # Any `where` must be SQL that SQLite also reads.
    channel_rules: tuple = ()
    ignored_referers: tuple = ()
    timezone: str = "UTC"

    @classmethod
    def from_vars(cls, variables):
        """Vars that do not define results, such as the look-back, are passed over."""
        given = {name.partition("__")[2]: value for name, value in variables.items()}
        if given.get("enable_mobile"):
            for name, field in ("session_identifiers", "sessionId"), ("user_identifiers", "userId"):
                in_app = {"schema": CLIENT_SESSION, "field": field}
                given.setdefault(name, (*getattr(cls, name), in_app))
        return cls(**{f.name: given[f.name] for f in fields(cls) if f.name in given})

"""Groups of columns that say who visited, what, from where and when."""

from footfall.catalogue.schema import Column, EventField, Holds, Type, from_event, macro

VISITOR = (
    Column(
        "user_custom_id",
        Type.ID,
        "Your own id for the user: the event's `user_id`.",
        "user_id",
        made_from=("user_id",),
        holds=(Holds.WEB_USER_ID,),
    ),
    Column(
        "user_snowplow_domain_id",
        Type.ID,
        "The session's user: the first user identifier in the session. Null if it has none.",
        holds=(Holds.DOMAIN_USERID,),
    ),
    Column(
        "user_snowplow_crossdomain_id",
        Type.ID,
        "The collector's cookie: the event's `network_userid`.",
        macro("clean_id", "network_userid"),
        reads=(EventField("network_userid", Type.TEXT),),
        holds=(Holds.OTHER,),
    ),
)

SESSION_ID = Column(
    "session_id",
    Type.ID,
    "The first session identifier that is set.",
    required=True,
    holds=(Holds.SESSION,),
)
SESSION_INDEX = from_event(
    "session_index", "domain_sessionidx", "The tracker's count of the user's visits.", Type.INTEGER
)
PLATFORM = from_event("platform", "platform", "The kind of tracker, such as `web` or `mob`.")
APP_ID = from_event("app_id", "app_id", "The app that sent the event.")


def time_buckets(prefix: str) -> tuple[Column, ...]:
    """The buckets of the clocks `<prefix>start` and `<prefix>start_local`."""
    reporting = (
        ("time", Type.TEXT, "second, as `2015-11-17 04:13:53`"),
        ("minute", Type.TEXT, "minute, as `2015-11-17 04:13`"),
        ("hour", Type.TEXT, "hour, as `2015-11-17 04`"),
        ("date", Type.TEXT, "date, as `2015-11-17`"),
        ("week", Type.TEXT, "week, by its Monday, as `2015-11-16`"),
        ("month", Type.TEXT, "month, as `2015-11`"),
        ("quarter", Type.TEXT, "quarter, by its first month, as `2015-10`"),
        ("year", Type.INTEGER, "year"),
    )
    local = (
        ("time", Type.TEXT, "second, as `2015-11-17 15:13:53`"),
        ("time_of_day", Type.TEXT, "time of day, as `15:13`"),
        ("hour_of_day", Type.INTEGER, "hour of the day, from 0 to 23"),
        ("day_of_week", Type.TEXT, "weekday, from `1` for Sunday to `7`"),
        ("day_of_week_index", Type.INTEGER, "weekday, from 0 for Monday to 6"),
    )
    return tuple(
        Column(
            f"{prefix}{infix}{bucket}",
            type_,
            f"On {whose} clock, the start's {meaning}.",
            macro("time_bucket", f"{prefix}{clock}", bucket),
            made_from=("os_timezone",) if infix else (),
        )
        for infix, clock, whose, buckets in (
            ("", "start", "the reporting", reporting),
            ("local_", "start_local", "the user's", local),
        )
        for bucket, type_, meaning in buckets
    )


PAGE = (
    from_event("page_url", "page_url", "The page's whole URL."),
    from_event("page_url_scheme", "page_urlscheme", "The page's scheme."),
    from_event("page_url_host", "page_urlhost", "The page's host."),
    Column(
        "page_url_port",
        Type.INTEGER,
        "The page's port, or 80 if the event has none.",
        "coalesce(page_urlport, 80)",
        reads=(EventField("page_urlport", Type.INTEGER),),
        cleared="80",
    ),
    from_event("page_url_path", "page_urlpath", "The page's path."),
    from_event("page_url_query", "page_urlquery", "The page's query string."),
    from_event("page_url_fragment", "page_urlfragment", "The page's fragment."),
    from_event("page_title", "page_title", "The page's title."),
)

REFERER = (
    Column(
        "referer_url",
        Type.TEXT,
        "The referer's host and path.",
        "refr_urlhost || coalesce(refr_urlpath, '')",
        made_from=("refr_urlhost", "refr_urlpath"),
    ),
    from_event("referer_url_scheme", "refr_urlscheme", "The referer's scheme."),
    from_event("referer_url_host", "refr_urlhost", "The referer's host."),
    from_event("referer_url_port", "refr_urlport", "The referer's port.", Type.INTEGER),
    from_event("referer_url_path", "refr_urlpath", "The referer's path."),
    from_event("referer_url_query", "refr_urlquery", "The referer's query string."),
    from_event("referer_url_fragment", "refr_urlfragment", "The referer's fragment."),
    Column(
        "referer_medium",
        Type.TEXT,
        "The kind of referer, such as `search`: `direct` with none, `other` if it is unknown.",
        "case when refr_medium = 'unknown' then 'other' else coalesce(refr_medium, 'direct') end",
        required=True,
        made_from=("refr_medium",),
        cleared="'direct'",
    ),
    from_event("referer_source", "refr_source", "The referer's name, if it is a known one."),
    from_event("referer_term", "refr_term", "The search terms."),
)

MARKETING = (
    from_event("marketing_medium", "mkt_medium", "The campaign's medium."),
    from_event("marketing_source", "mkt_source", "The campaign's source."),
    from_event("marketing_term", "mkt_term", "The campaign's keywords."),
    from_event("marketing_content", "mkt_content", "The campaign's content."),
    from_event("marketing_campaign", "mkt_campaign", "The campaign's name."),
    from_event("marketing_click_id", "mkt_clickid", "The ad network's id for the click."),
    from_event("marketing_network", "mkt_network", "The ad network."),
)

TRAFFIC = (
    Column(
        "traffic_source",
        Type.TEXT,
        "In lower case: the campaign's tag, a paid click's network, the referer, or `(direct)`.",
        required=True,
    ),
    Column(
        "traffic_medium",
        Type.TEXT,
        "In lower case: the campaign's tag, `cpc`, the kind of referer, or `(none)`.",
        required=True,
    ),
    Column(
        "channel",
        Type.TEXT,
        "From your own rules, or else Google Analytics 4's default channel group.",
        required=True,
    ),
)
# With the referer and the campaign, these decide the channel, which can then be worked out again.
ENTRY = (
    from_event("_entry_host", "page_urlhost", "The host of the first view or event."),
    from_event("_entry_query", "page_urlquery", "Its query string."),
)

GEO = (
    from_event("geo_country", "geo_country", "The country's ISO code."),
    from_event("geo_region", "geo_region", "The region's code."),
    from_event("geo_region_name", "geo_region_name", "The region's name."),
    from_event("geo_city", "geo_city", "The city."),
    from_event("geo_zipcode", "geo_zipcode", "The postal code."),
    from_event("geo_latitude", "geo_latitude", "The latitude.", Type.FLOAT),
    from_event("geo_longitude", "geo_longitude", "The longitude.", Type.FLOAT),
    from_event("geo_timezone", "geo_timezone", "The location's time zone."),
)

LOCATION = (
    *GEO,
    from_event("ip_address", "user_ipaddress", "The IP address."),
    from_event("ip_isp", "ip_isp", "The address's internet provider."),
    from_event("ip_organization", "ip_organization", "The address's organisation."),
    from_event("ip_domain", "ip_domain", "The address's domain."),
    from_event("ip_net_speed", "ip_netspeed", "The kind of connection."),
)

"""Snowplow's atomic fields, with their DuckDB types."""

# The type of an entry applies to every name in it. The order is that of an enriched TSV line.
_LAYOUT = (
    ("varchar", "app_id platform"),
    ("timestamp", "etl_tstamp collector_tstamp dvce_created_tstamp"),
    ("varchar", "event event_id"),
    ("integer", "txn_id"),
    ("varchar", "name_tracker v_tracker v_collector v_etl"),
    ("varchar", "user_id user_ipaddress user_fingerprint domain_userid"),
    ("integer", "domain_sessionidx"),
    ("varchar", "network_userid geo_country geo_region geo_city geo_zipcode"),
    ("double", "geo_latitude geo_longitude"),
    ("varchar", "geo_region_name ip_isp ip_organization ip_domain ip_netspeed"),
    ("varchar", "page_url page_title page_referrer page_urlscheme page_urlhost"),
    ("integer", "page_urlport"),
    ("varchar", "page_urlpath page_urlquery page_urlfragment refr_urlscheme refr_urlhost"),
    ("integer", "refr_urlport"),
    ("varchar", "refr_urlpath refr_urlquery refr_urlfragment refr_medium refr_source refr_term"),
    ("varchar", "mkt_medium mkt_source mkt_term mkt_content mkt_campaign"),
    ("json", "contexts"),
    ("varchar", "se_category se_action se_label se_property"),
    ("double", "se_value"),
    ("json", "unstruct_event"),
    ("varchar", "tr_orderid tr_affiliation"),
    ("double", "tr_total tr_tax tr_shipping"),
    ("varchar", "tr_city tr_state tr_country ti_orderid ti_sku ti_name ti_category"),
    ("double", "ti_price"),
    ("integer", "ti_quantity pp_xoffset_min pp_xoffset_max pp_yoffset_min pp_yoffset_max"),
    ("varchar", "useragent br_name br_family br_version br_type br_renderengine br_lang"),
    ("boolean", "br_features_pdf br_features_flash br_features_java br_features_director"),
    ("boolean", "br_features_quicktime br_features_realplayer br_features_windowsmedia"),
    ("boolean", "br_features_gears br_features_silverlight br_cookies"),
    ("varchar", "br_colordepth"),
    ("integer", "br_viewwidth br_viewheight"),
    ("varchar", "os_name os_family os_manufacturer os_timezone dvce_type"),
    ("boolean", "dvce_ismobile"),
    ("integer", "dvce_screenwidth dvce_screenheight"),
    ("varchar", "doc_charset"),
    ("integer", "doc_width doc_height"),
    ("varchar", "tr_currency"),
    ("double", "tr_total_base tr_tax_base tr_shipping_base"),
    ("varchar", "ti_currency"),
    ("double", "ti_price_base"),
    ("varchar", "base_currency geo_timezone mkt_clickid mkt_network etl_tags"),
    ("timestamp", "dvce_sent_tstamp"),
    ("varchar", "refr_domain_userid"),
    ("timestamp", "refr_dvce_tstamp"),
    ("json", "derived_contexts"),
    ("varchar", "domain_sessionid"),
    ("timestamp", "derived_tstamp"),
    ("varchar", "event_vendor event_name event_format event_version event_fingerprint"),
    ("timestamp", "true_tstamp"),
)

ENRICHED_FIELDS = {name: type_ for type_, names in _LAYOUT for name in names.split()}

# Loaders unpack the three JSON envelopes into a column per schema, and store the rest as is.
ENVELOPES = tuple(name for name, type_ in ENRICHED_FIELDS.items() if type_ == "json")
ATOMIC_COLUMNS = {name: type_ for name, type_ in ENRICHED_FIELDS.items() if type_ != "json"}

WEB_PAGE_COLUMN = "contexts_com_snowplowanalytics_snowplow_web_page_1"

"""The 128 columns of Snowplow's events table, each with a kind that a warehouse maps to a type."""

_NAMES_BY_KIND = {
    "timestamp": """
        etl_tstamp collector_tstamp dvce_created_tstamp dvce_sent_tstamp refr_dvce_tstamp
        derived_tstamp true_tstamp""",
    "text": """
        app_id platform event event_id name_tracker v_tracker v_collector v_etl user_id
        user_ipaddress user_fingerprint domain_userid network_userid geo_country geo_region
        geo_city geo_zipcode geo_region_name ip_isp ip_organization ip_domain ip_netspeed page_url
        page_title page_referrer page_urlscheme page_urlhost page_urlpath page_urlquery
        page_urlfragment refr_urlscheme refr_urlhost refr_urlpath refr_urlquery refr_urlfragment
        refr_medium refr_source refr_term mkt_medium mkt_source mkt_term mkt_content mkt_campaign
        se_category se_action se_label se_property tr_orderid tr_affiliation tr_city tr_state
        tr_country ti_orderid ti_sku ti_name ti_category useragent br_name br_family br_version
        br_type br_renderengine br_lang br_colordepth os_name os_family os_manufacturer os_timezone
        dvce_type doc_charset tr_currency ti_currency base_currency geo_timezone mkt_clickid
        mkt_network etl_tags refr_domain_userid domain_sessionid event_vendor event_name
        event_format event_version event_fingerprint""",
    "integer": """
        txn_id domain_sessionidx page_urlport refr_urlport ti_quantity pp_xoffset_min
        pp_xoffset_max pp_yoffset_min pp_yoffset_max br_viewwidth br_viewheight dvce_screenwidth
        dvce_screenheight doc_width doc_height""",
    "double": """
        geo_latitude geo_longitude se_value tr_total tr_tax tr_shipping ti_price tr_total_base
        tr_tax_base tr_shipping_base ti_price_base""",
    "boolean": """
        br_features_pdf br_features_flash br_features_java br_features_director
        br_features_quicktime br_features_realplayer br_features_windowsmedia br_features_gears
        br_features_silverlight br_cookies dvce_ismobile""",
}

ATOMIC_COLUMNS = {name: kind for kind, names in _NAMES_BY_KIND.items() for name in names.split()}

{# Every setting, with its default and kind. Changing one marked `defines` changes results. #}
{% macro known_settings() %}
    {% set has_apps = var('snowplow__enable_mobile', false) | string | lower == 'true' %}
    {% set has_shop = var('shopify__enabled', false) | string | lower == 'true' %}
    {% set has_metrics = var('footfall__enable_metrics', false) | string | lower == 'true' %}
    {% set app_session = 'com_snowplowanalytics_snowplow_client_session_1' %}
    {{ return({
        'snowplow__enabled': {'default': true, 'kind': 'flag'},
        'snowplow__database': {'default': target.database, 'kind': 'name', 'optional': true},
        'snowplow__atomic_schema': {'default': 'atomic', 'kind': 'name', 'defines': true},
        'snowplow__events_table': {'default': 'events', 'kind': 'name', 'defines': true},
        'snowplow__session_identifiers': {
            'default': [{'schema': 'atomic', 'field': 'domain_sessionid'}]
                + ([{'schema': app_session, 'field': 'sessionId'}] if has_apps else []),
            'kind': 'identifiers',
            'defines': true,
        },
        'snowplow__user_identifiers': {
            'default': [{'schema': 'atomic', 'field': 'domain_userid'}]
                + ([{'schema': app_session, 'field': 'userId'}] if has_apps else []),
            'kind': 'identifiers',
            'defines': true,
        },
        'snowplow__heartbeat': {'default': 10, 'kind': 'number', 'least': 1, 'defines': true},
        'snowplow__min_visit_length': {'default': 5, 'kind': 'number', 'least': 0, 'defines': true},
        'snowplow__start_date': {'default': none, 'kind': 'date', 'optional': true, 'defines': true},
        'snowplow__app_id': {'default': [], 'kind': 'texts', 'defines': true},
        'snowplow__ua_bot_filter': {'default': true, 'kind': 'flag', 'defines': true},
        'snowplow__bot_patterns': {'default': [], 'kind': 'texts', 'defines': true},
        'snowplow__max_session_days': {
            'default': 3, 'kind': 'number', 'least': 1, 'optional': true, 'defines': true,
        },
        'snowplow__days_late_allowed': {
            'default': 3, 'kind': 'number', 'least': 0, 'optional': true, 'defines': true,
        },
        'snowplow__session_stitching': {'default': true, 'kind': 'flag', 'defines': true},
        'snowplow__enable_ua': {'default': true, 'kind': 'flag', 'defines': true},
        'snowplow__enable_yauaa': {'default': true, 'kind': 'flag', 'defines': true},
        'snowplow__enable_iab': {'default': true, 'kind': 'flag', 'defines': true},
        'snowplow__enable_mobile': {'default': false, 'kind': 'flag', 'defines': true},
        'snowplow__enable_consent': {'default': false, 'kind': 'flag'},
        'snowplow__enable_cwv': {'default': false, 'kind': 'flag'},
        'snowplow__omit_columns': {'default': [], 'kind': 'columns'},
        'snowplow__fields': {'default': [], 'kind': 'fields'},
        'snowplow__page_view_passthroughs': {
            'default': [], 'kind': 'passthroughs', 'model': 'footfall_page_views',
        },
        'snowplow__session_passthroughs': {
            'default': [], 'kind': 'passthroughs', 'model': 'footfall_sessions',
        },
        'snowplow__channel_rules': {'default': [], 'kind': 'channel_rules'},
        'snowplow__ignored_referers': {'default': [], 'kind': 'hosts'},
        'snowplow__conversion_events': {'default': [], 'kind': 'conversions'},
        'footfall__attribution_window_days': {'default': 30, 'kind': 'number', 'least': 0},
        'footfall__attribution_half_life_days': {'default': 7, 'kind': 'number', 'least': 1},
        'footfall__markov_days': {'default': 90, 'kind': 'number', 'least': 1},
        'snowplow__lookback_window_hours': {'default': 6, 'kind': 'number', 'least': 0},
        'footfall__recount_hours': {'default': 24, 'kind': 'number', 'least': 0},
        'snowplow__backfill_limit_days': {
            'default': none, 'kind': 'number', 'least': 1, 'optional': true,
        },
        'footfall__freshness_warn_hours': {'default': 6, 'kind': 'number', 'least': 1},
        'footfall__freshness_error_hours': {'default': 24, 'kind': 'number', 'least': 1},
        'footfall__enable_metrics': {'default': false, 'kind': 'flag'},
        'footfall__enable_time_spine': {'default': has_metrics, 'kind': 'flag'},
        'snowplow__legacy_views': {'default': false, 'kind': 'legacy_version'},
        'snowplow__allow_refresh': {'default': false, 'kind': 'flag'},
        'snowplow__query_tag': {'default': 'footfall', 'kind': 'name', 'optional': true},
        'shopify__enabled': {'default': false, 'kind': 'flag'},
        'shopify__database': {'default': target.database, 'kind': 'name', 'optional': true},
        'shopify__schema': {'default': ['shopify'], 'kind': 'names'},
        'shopify__lookback_window_hours': {'default': 6, 'kind': 'number', 'least': 0},
        'shopify__allow_refresh': {'default': false, 'kind': 'flag'},
        'footfall__erasures_schema': {'default': none, 'kind': 'name', 'optional': true},
        'footfall__sample': {'default': false, 'kind': 'flag'},
        'footfall__enable_identity': {'default': has_shop or var('snowplow__conversion_events', []) not in [[], none], 'kind': 'flag'},
        'footfall__as_of': {'default': none, 'kind': 'time', 'optional': true},
        'footfall__excluded_ids': {'default': {}, 'kind': 'ids'},
        'footfall__web_user_id_type': {
            'default': none, 'kind': 'choice', 'choices': ['user_id', 'email'], 'optional': true,
        },
        'footfall__max_user_ids_per_device': {'default': 1, 'kind': 'number', 'least': 1},
        'footfall__max_emails_per_device': {'default': 3, 'kind': 'number', 'least': 1},
        'footfall__max_user_ids_per_email': {'default': 10, 'kind': 'number', 'least': 1},
        'footfall__max_emails_per_user_id': {'default': 5, 'kind': 'number', 'least': 1},
        'footfall__timezone': {'default': 'UTC', 'kind': 'timezone', 'defines': true},
    }) }}
{% endmacro %}


{# A setting's checked value, in one spelling. While dbt parses, its default. #}
{% macro setting(name) %}
    {% if not execute %} {{ return(footfall.known_settings()[name].default) }} {% endif %}
    {% set known = graph.setdefault('footfall_settings', {}).setdefault(invocation_id, {}) %}
    {{ return(known[name] if name in known else known.setdefault(name, footfall.parsed_setting(name))) }}
{% endmacro %}


{# The same for a setting that goes into config(), and so is needed while dbt parses. #}
{% macro parsed_setting(name) %}
    {% set value = footfall.read_setting(name, footfall.known_settings()[name]) %}
    {% if name == 'footfall__enable_identity' and not value and footfall.parsed_setting('shopify__enabled') %}
        {% do footfall.refuse('the shop needs the identity graph. Remove ' ~ name ~ ', or set shopify__enabled: false.') %}
    {% endif %}
    {{ return(value) }}
{% endmacro %}


{% macro read_setting(name, rule) %}
    {% if footfall.is_sample() %}
        {{ return(footfall.sample_settings().get(name, rule.default)) }}
    {% endif %}
    {% set value = var(name, rule.default) %}
    {% if value == rule.default %} {{ return(rule.default) }} {% endif %}
    {% if rule.optional and value | string | lower in ['none', 'null', ''] %}
        {{ return(none) }}
    {% endif %}
    {{ return(footfall['read_' ~ rule.kind](name, value, rule)) }}
{% endmacro %}


{# The current values of the settings that change results, as the run log stores them. #}
{% macro definitions() %}
    {% set values = {} %}
    {% for name, rule in footfall.known_settings().items() if rule.defines %}
        {% do values.update({name: footfall.setting(name) if execute else rule.default}) %}
    {% endfor %}
    {% for name in ['snowplow__page_view_passthroughs', 'snowplow__session_passthroughs'] %}
        {% for passthrough in footfall.setting(name) %}
            {% set picked = passthrough.pick ~ ' of ' if passthrough.pick else '' %}
            {% do values.update({name ~ ': ' ~ passthrough.alias: picked ~ passthrough.sql}) %}
        {% endfor %}
    {% endfor %}
    {% for entry in footfall.setting('snowplow__conversion_events') if entry.condition %}
        {% do values.update({'snowplow__conversion_events: ' ~ entry.name: footfall.without(entry, ['list_events'])}) %}
    {% endfor %}
    {% for field in footfall.setting('snowplow__fields') %}
        {% do values.update({'snowplow__fields: ' ~ field.alias: [field.schema, footfall.snake_case(field.field), field.type]}) %}
    {% endfor %}
    {{ return(values) }}
{% endmacro %}


{% macro stop(message) %}
    {{ exceptions.raise_compiler_error('footfall: ' ~ message) }}
{% endmacro %}


{% macro say(text) %} {% do log('footfall: ' ~ text, info=true) %} {% endmacro %}

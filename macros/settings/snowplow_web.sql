{# snowplow_web's vars that footfall has no use for, and why. #}
{% macro needless_settings() %}
    {% set reasons = {'models_to_remove': 'a model is rebuilt with `dbt run --full-refresh --select +model`'} %}
    {% for reason, names in {
        'entities and events are found by themselves':
            'page_view_context iab_context ua_parser_context yauaa_context cwv_context consent_cmp_visible consent_preferences',
        'a session is found and redone however old it is':
            'session_lookback_days upsert_lookback_days',
        'on BigQuery, footfall finds the column that the events table is partitioned by, and bounds its scans by it':
            'derived_tstamp_partitioned',
        'load_tstamp is used if the events have it': 'enable_load_tstamp',
        'footfall writes its tables itself': 'incremental_materialization',
        'each run logs one line': 'has_log_enabled',
        'a refresh stops only when it would lose history': 'dev_target_name',
        'pings count only within their own session': 'limit_page_views_to_session',
        'the legacy views of 0.15 always have those columns': 'list_event_counts total_all_conversions',
        'a percentile is a query on footfall_web_vitals, over any period': 'cwv_days_to_measure cwv_percentile',
        'footfall needs no seed': 'ga4_categories_seed geo_mapping_seed rfc_5646_seed',
    }.items() %}
        {% for name in names.split() %}
            {% do reasons.update({'snowplow__' ~ name: reason}) %}
        {% endfor %}
    {% endfor %}
    {{ return(reasons) }}
{% endmacro %}


{# Those that would change results if they were ignored, and what takes their place. #}
{% macro replaced_settings() %}
    {{ return({
        'snowplow__events': 'snowplow__atomic_schema and snowplow__events_table',
        'snowplow__databricks_catalog': 'snowplow__database',
        'snowplow__session_sql': 'snowplow__session_identifiers',
        'snowplow__user_sql': 'snowplow__user_identifiers',
        'snowplow__custom_sql': 'snowplow__page_view_passthroughs, or a model of your own',
        'snowplow__sessions_table': 'a model of your own on footfall_sessions',
        'snowplow__entities_or_sdes': 'snowplow__fields',
        'snowplow__session_timestamp': 'footfall.index_source on Postgres; elsewhere footfall finds the partitions itself',
        'snowplow__user_stitching_id': 'footfall_session_customers, since only user_id is stitched',
        'snowplow__page_view_stitching': "a join to footfall_sessions for each view's stitched_user_id",
        'snowplow__user_first_passthroughs': 'snowplow__session_passthroughs and a join to footfall_sessions',
        'snowplow__user_last_passthroughs': 'snowplow__session_passthroughs and a join to footfall_sessions',
    }) }}
{% endmacro %}


{#
    Adds what there is to say of snowplow_web's vars, and gives their names. While it is installed
    they are its own, so none is a fault.
#}
{% macro check_snowplow_web_settings(declared, faults, notes) %}
    {% set is_installed = footfall.has_package('snowplow') %}
    {% set scoped = declared.snowplow_web if declared.snowplow_web is mapping else {} %}
    {% set known, needless, replaced = footfall.known_settings(), footfall.needless_settings(), footfall.replaced_settings() %}
    {% set grave = notes if is_installed else faults %}
    {% for name, value in dict(scoped, **declared).items() %}
        {% if name in replaced %}
            {% set advice = 'footfall ignores {}. In its place, use {}.' if is_installed else 'remove {}, and use {}.' %}
            {% do (grave if value else notes).append(advice.format(name, replaced[name])) %}
        {% elif name in needless %}
            {% set advice = 'footfall ignores {}: {}. Remove it with snowplow_web.' if is_installed else 'you can remove {}: {}.' %}
            {% do notes.append(advice.format(name, needless[name])) %}
        {% elif name in scoped and name not in known and name not in declared %}
            {% do notes.append('footfall ignores ' ~ name ~ '.' ~ (footfall.suggestion(footfall.nearest_name(name, known)) or ' Remove it with snowplow_web.')) %}
        {% elif name in scoped and name in known and scoped[name] != declared.get(name, known[name].default) %}
            {% do (notes if name in declared else grave).append(
                name ~ ' stands under `snowplow_web:`, where footfall does not look. Set it only at the top level of `vars:`, which both packages read.'
            ) %}
        {% endif %}
    {% endfor %}
    {{ return(needless | list + replaced | list) }}
{% endmacro %}

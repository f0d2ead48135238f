{# The public tables' new columns, filled from stored ones where that can be done. #}
{% macro upgrade_public_tables(tables, settings) %}
    {# As wide as the source's, so that writing it widens nothing. #}
    {% set platform = adapter.get_columns_in_relation(footfall.read_source().relation) | selectattr('name', 'eq', 'platform') | selectattr('char_size') | list %}
    {% set shared = {'platform': platform[0].data_type if platform else 'text', 'start_date': 'date'} %}
    {% set of_sessions = dict(
        shared,
        screen_views='bigint', total_events='bigint', absolute_time_in_s='bigint',
        first_screen_name='text', last_screen_name='text', app_version='text',
    ) %}
    {% set of_traffic = dict.fromkeys(['traffic_source', 'traffic_medium', 'channel', '_entry_host', '_entry_query'], 'long_text') %}
    {% do of_sessions.update(of_traffic) %}
    {% do footfall.make_room(tables, settings, {'page_view': shared, 'session': of_sessions}) %}

    {% if 'page_views' in tables %}
        {% do footfall.add_columns(tables.page_views, dict(shared, _screen_resolution='text')) %}
        {% set has_platform = '_session_platform' in footfall.column_names(tables.page_views) %}
        {% do run_query(
            'update ' ~ tables.page_views ~ ' set start_date = cast(page_view_start as date)'
            ~ (', platform = coalesce(platform, _session_platform)' if has_platform else '') ~ ' where start_date is null'
        ) %}
    {% endif %}
    {% if 'sessions' in tables %}
        {% do footfall.add_columns(tables.sessions, of_sessions) %}
        {% do run_query('update ' ~ tables.sessions ~ ' set start_date = cast(session_start as date), screen_views = 0 where start_date is null') %}
        {% if 'session_outcomes' in tables %}
            {% set counts %}
                select session_id, {{ footfall.cast_to('sum(events)', 'bigint') }} as total_events
                from {{ tables.session_outcomes }}
                where outcome = 'modelled'
                group by session_id
            {% endset %}
            {% do run_query(footfall.update_rows(tables.sessions, counts, ['session_id'], {'total_events': 'corrections.total_events'})) %}
        {% endif %}
    {% endif %}
    {% if 'users' in tables %}
        {% do footfall.add_columns(tables.users, dict(of_traffic, screen_views='bigint', _page_sessions='bigint')) %}
        {% do run_query('update ' ~ tables.users ~ ' set screen_views = 0, _page_sessions = sessions where screen_views is null') %}
    {% endif %}
    {% for name in ['sessions', 'users'] if name in tables %}
        {% do run_query('update ' ~ tables[name] ~ ' set _entry_host = first_page_url_host, _entry_query = first_page_url_query where channel is null') %}
    {% endfor %}
    {% for update in footfall.reclassifications() %} {% do run_query(update) %} {% endfor %}
    {% if 'page_views' in tables and 'session_users' in tables %}
        {% do footfall.add_cookieless_logins(tables) %}
    {% endif %}
{% endmacro %}


{# Format 1 kept a login only beside a cookie, but its page views show the others. #}
{% macro add_cookieless_logins(tables) %}
    {% set insert %}
        insert into {{ tables.session_users }} (
            session_id, user_identifier, user_id, is_current, is_owner, first_seen_tstamp, last_collector_tstamp, last_event_tstamp, last_event_key, model_tstamp
        )
        select session_id, '', user_custom_id, true, false, min(start_tstamp), max(collector_tstamp), max(start_tstamp), max(page_view_id), max(model_tstamp)
        from {{ tables.page_views }}
        where
            user_snowplow_domain_id is null
            and not {{ footfall.is_placeholder('user_custom_id') }}
            and session_id not in (select session_id from {{ tables.session_users }} where user_identifier = '')
        group by session_id, user_custom_id
    {% endset %}
    {% do run_query(insert) %}
{% endmacro %}


{#
    A passthrough that had the name of a new column moves, with its values, to the alias that the
    user has since given it, or to `<name>_passthrough` if they have removed it.
#}
{% macro make_room(tables, settings, new_columns) %}
    {% for kind, names in new_columns.items() %}
        {% set setting = 'snowplow__' ~ kind ~ '_passthroughs' %}
        {% for name in names if setting ~ ': ' ~ name in settings %}
            {% set sql = settings[setting ~ ': ' ~ name] %}
            {% set aliases = footfall.setting(setting) | selectattr('sql', 'eq', sql) | map(attribute='alias') | list %}
            {% set alias = aliases[0] if aliases else name ~ '_passthrough' %}
            {% set places = [[kind ~ 's', '']] + ([['page_views', '_session_']] if kind == 'session' else []) %}
            {% for table, prefix in places if table in tables and (name != 'platform' or sql | trim | lower not in ['platform', 'ev.platform']) %}
                {% set present = footfall.column_names(tables[table]) %}
                {% if prefix ~ name in present and prefix ~ alias not in present %}
                    {% do run_query('alter table ' ~ tables[table] ~ ' rename column ' ~ prefix ~ name ~ ' to ' ~ prefix ~ alias) %}
                {% endif %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
{% endmacro %}

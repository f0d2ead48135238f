{# Replaces a table's rows for the sessions of `spans`. `values` is each column's SQL over `rows`. #}
{% macro store_imported(name, values, rows, spans) %}
    {% set table, columns = footfall.existing_table(name), [] %}
    {% set values = dict(values, model_tstamp=footfall.run_stamp()) %}
    {% for column, sql in values.items() %}
        {% do columns.append(sql ~ ' as ' ~ column) %}
    {% endfor %}
    {% set staged = '(select ' ~ columns | join(', ') ~ ' from ' ~ rows ~ ') as imported' %}
    {% do footfall.commit(footfall.swap_rows(table, staged, values | list, 'session_id', 'select session_id from ' ~ spans, 'true')) %}
    {% do footfall.record_imported(name) %}
{% endmacro %}


{# The entry has no notes, so the tables that are derived from this one rebuild. #}
{% macro record_imported(name) %}
    {% set id, progress = footfall.model_id(name), footfall.read_progress() %}
    {% if id in progress %}
        {% do footfall.record_write(progress, {'id': id, 'relation': footfall.existing_table(id)}, footfall.without(progress[id].details, ['notes_from'])) %}
    {% endif %}
{% endmacro %}


{# These come first, since they are what makes a refresh stop. #}
{% macro store_old_facts(old, rows, spans) %}
    {% set conversions = footfall.old_conversion_columns(old) %}
    {% do footfall.add_columns(footfall.existing_table('footfall_imported_sessions'), conversions) %}
    {% set values = {'session_id': 'session_id', 'start_tstamp': 'min(event_tstamp)', 'end_tstamp': 'max(coalesce(last_ping_tstamp, event_tstamp))'} %}
    {% for name in ['total_events', 'event_counts'] + conversions | list %}
        {% do values.update({name: 'max(' ~ name ~ ')'}) %}
    {% endfor %}
    {% do footfall.store_imported('footfall_imported_sessions', values, rows ~ ' group by session_id', spans) %}

    {# An hour with no rows dates the session, so that an event that comes with its id cannot replace it. #}
    {% set hours = {
        'session_id': 'session_id',
        'collector_hour': footfall.hour_of('collector_tstamp'),
        'outcome': footfall.cast_to("'eligible'", 'id'),
        'collector_date': footfall.utc_date('collector_tstamp'),
        'first_collector_tstamp': 'collector_tstamp',
        'last_collector_tstamp': 'collector_tstamp',
    } %}
    {% do hours.update(dict.fromkeys(['events', 'distinct_events', 'events_present', 'checksum', 'entity_rows', 'batch'], footfall.cast_to(0, 'bigint'))) %}
    {% do footfall.store_imported('footfall_session_hours', hours, spans ~ ' where not ' ~ footfall.is_old_login(), spans) %}
{% endmacro %}


{% macro store_old_views(old, views, spans) %}
    {% set passthroughs = footfall.old_passthroughs(old) %}
    {% set columns = footfall.declared_columns().footfall_page_views.names + passthroughs | map(attribute='stored_as') | list %}
    {% do footfall.store_imported('footfall_page_views', dict(zip(columns, columns)), views ~ ' where is_view', spans) %}

    {% set table = footfall.existing_table('footfall_page_views') %}
    {% set renumbered = footfall.renumbered_views(table, 'select user_snowplow_domain_id from ' ~ views) %}
    {% do footfall.commit(footfall.update_rows(table, renumbered, ['session_id', 'page_view_id'], {'page_view_index': 'corrections.page_view_index'})) %}

    {% set stored = footfall.column_names(footfall.existing_table('footfall_session_openers')) %}
    {% set columns = footfall.opener_columns() + passthroughs | selectattr('table', 'eq', 'session') | map(attribute='stored_as') | select('in', stored) | list %}
    {% set values = dict(zip(columns, columns), _entry_host='page_url_host', _entry_query='page_url_query') %}
    {% do footfall.store_imported('footfall_session_openers', values, views ~ ' where not is_view', spans) %}
{% endmacro %}


{% macro store_old_state(pairs, spans, batch) %}
    {% set logins %}
        (
            select
                session_id,
                user_identifier,
                {{ footfall.cast_to("''", 'id') if footfall.is_omitted('user_id') else 'user_id' }} as kept_user_id,
                case when is_owner then 1 else 0 end as owns,
                first_seen_tstamp,
                last_collector_tstamp,
                last_event_tstamp
            from {{ pairs }}
            where session_id in (select session_id from {{ spans }})
        ) as logins
        where user_identifier <> '' or kept_user_id <> ''
        group by session_id, user_identifier, kept_user_id
    {% endset %}
    {% do footfall.store_imported('footfall_session_users', {
        'session_id': 'session_id',
        'user_identifier': 'user_identifier',
        'user_id': 'kept_user_id',
        'is_current': 'true',
        'is_owner': 'max(owns) = 1',
        'first_seen_tstamp': 'min(first_seen_tstamp)',
        'last_collector_tstamp': 'max(last_collector_tstamp)',
        'last_event_tstamp': 'max(last_event_tstamp)',
        'last_event_key': footfall.cast_to("''", 'id'),
    }, logins, spans) %}

    {# With no events of its own, the row stays out of the audit. #}
    {% do footfall.store_imported('footfall_session_outcomes', {
        'session_id': 'session_id',
        'collector_date': footfall.utc_date('spans.collector_tstamp'),
        'outcome': footfall.cast_to("'imported'", 'id'),
        'events': footfall.cast_to(0, 'bigint'),
        'distinct_events': 'spans.events',
        'events_in_views': footfall.cast_to(0, 'bigint'),
        'first_collector_tstamp': 'least(spans.collector_tstamp, start_tstamp)',
        'last_collector_tstamp': footfall.run_stamp(),
        'starts_by': 'spans.collector_tstamp',
        'ends_from': 'end_tstamp',
        'is_frozen': 'false',
        'batch': footfall.cast_to(batch, 'bigint'),
    }, spans ~ ' as spans', spans) %}
{% endmacro %}

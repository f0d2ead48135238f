{% macro is_omitted(column) %}
    {{ return(column in footfall.setting('snowplow__omit_columns')) }}
{% endmacro %}


{# Whether a user's SQL names an omitted column. #}
{% macro reads_omitted(sql) %}
    {{ return(modules.re.findall('[a-z0-9_]+', sql | lower) | select('in', footfall.setting('snowplow__omit_columns')) | list | length > 0) }}
{% endmacro %}


{# SQL as it is or, if it names an omitted column, a null of its type. #}
{% macro unless_omitted(sql) %}
    {{ return('case when false then (' ~ sql ~ ') end' if footfall.reads_omitted(sql) else sql) }}
{% endmacro %}


{# Stops on a column that is misspelt, or without which there would be no rows or measures. #}
{% macro check_omitted(events) %}
    {% set needed = ['event_id', 'event', 'event_name', 'collector_tstamp', 'derived_tstamp', 'load_tstamp'] + footfall.fields_read().footfall_events_this_run | list %}
    {% for identifier in footfall.setting('snowplow__session_identifiers') + footfall.setting('snowplow__user_identifiers') %}
        {% do needed.append(identifier.field) %}
    {% endfor %}
    {% for entity in events.entities.values() %} {% do needed.extend(entity.columns) %} {% endfor %}
    {% for column in footfall.setting('snowplow__omit_columns') %}
        {% if column in needed %}
            {% do footfall.stop('snowplow__omit_columns names ' ~ column ~ ', which footfall needs to place or measure events. Take it off the list.') %}
        {% elif column not in events.columns and column not in footfall.made_from() %}
            {% do footfall.stop(
                'snowplow__omit_columns names ' ~ column ~ ', which is not a column of ' ~ events.relation ~ '.'
                ~ footfall.suggestion(footfall.nearest_name(column, events.columns | list))
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{#
    Clears what is stored of the newly omitted columns, and of them all in the `restored` tables.
    It gives the entries of progress that make the derived tables follow.
#}
{% macro clear_omitted(state, progress, restored) %}
    {% set omitted = footfall.setting('snowplow__omit_columns') %}
    {% set added = omitted | reject('in', state.get('omitted', [])) | list %}
    {% set due = omitted if restored else added %}
    {% set sessions = footfall.existing_table('footfall_sessions') or footfall.existing_table('footfall_run_log') %}
    {% if flags.EMPTY or not sessions %} {{ return({}) }} {% endif %}

    {% set values = {} %}
    {% for column in due %}
        {% for table, cleared in footfall.made_from().get(column, {}).items() %}
            {% do values.setdefault(table, {}).update(cleared) %}
        {% endfor %}
        {% do values.setdefault('footfall_base_events_this_run', {}).update({column: 'null'}) %}
    {% endfor %}
    {# The run log also remembers the passthroughs that have since been removed. #}
    {% for name, sql in state.settings.items() if due and '_passthroughs: ' in name and footfall.reads_omitted(sql) %}
        {% set alias = name.split(': ')[1] %}
        {% set places = {'page_views': '_session_', 'session_openers': '_session_', 'sessions': '', 'events_this_run': '_session_'}
            if name.startswith('snowplow__session') else {'page_views': '', 'events_this_run': '_page_view_'} %}
        {% for table, prefix in places.items() %}
            {% do values.setdefault('footfall_' ~ table, {}).update({prefix ~ alias: 'null'}) %}
        {% endfor %}
    {% endfor %}

    {% for name, cleared in values.items() if added or footfall.model_id(name) in restored %}
        {# A table that is switched off for now is no model, but it still holds its rows. #}
        {% set table = footfall.existing_table(name) or adapter.get_relation(sessions.database, sessions.schema, name) %}
        {% set present, assignments = footfall.column_names(table) if table and not table.is_view else [], [] %}
        {% for column, value in cleared.items() if column in present %}
            {% do assignments.append(column ~ ' = ' ~ value) %}
        {% endfor %}
        {% if assignments %}
            {% do footfall.commit('update ' ~ table ~ ' set ' ~ assignments | join(', ') ~ ' where true') %}
            {% do footfall.this_run().altered.append(name) %}
        {% endif %}
    {% endfor %}
    {% set entries = footfall.clear_logins(progress) if 'user_id' in due else {} %}
    {% for id, entry in progress.items() if added and id not in entries and 'notes_from' in entry.details and id in footfall.consumers() %}
        {% do entries.update({id: footfall.forget(progress, id, entry.batch)}) %}
    {% endfor %}
    {% if omitted or 'omitted' in state %} {% do state.update({'omitted': omitted}) %} {% endif %}
    {{ return(entries) }}
{% endmacro %}


{# `user_id` is in the key of two tables, so there rows merge or go. #}
{% macro clear_logins(progress) %}
    {% set pairs, mapping = footfall.existing_table('footfall_session_users'), footfall.existing_table('footfall_user_mapping') %}
    {% if pairs %}
        {% set logins %}
            select session_id, user_identifier, user_id
            from (
                select *, row_number() over (
                    partition by session_id, user_identifier order by is_owner desc, is_current desc, first_seen_tstamp, user_id
                ) as place
                from {{ pairs }}
            ) as ranked
            where place > 1 or user_identifier = ''
        {% endset %}
        {% set key = "session_id || '|' || user_identifier || '|' || user_id" %}
        {% do footfall.commit('delete from ' ~ pairs ~ ' where ' ~ key ~ ' in (select ' ~ key ~ ' from (' ~ logins ~ ') as logins)') %}
        {% do footfall.commit('update ' ~ pairs ~ " set user_id = '' where user_id <> ''") %}
        {% do footfall.this_run().altered.append('footfall_session_users') %}
    {% endif %}
    {% if mapping %} {% do footfall.commit('delete from ' ~ mapping ~ ' where true') %} {% endif %}
    {% if footfall.existing_table('footfall_changes') %}
        {% do footfall.commit('delete from ' ~ footfall.existing_table('footfall_changes') ~ " where column_name = 'user_id' and model_id = '" ~ footfall.model_id('footfall_session_users') ~ "'") %}
    {% endif %}
    {% set entries = {} %}
    {% for name, table in {'footfall_session_users': pairs, 'footfall_user_mapping': mapping}.items() if table and footfall.model_id(name) in progress %}
        {% set id = footfall.model_id(name) %}
        {% do entries.update({id: footfall.forget(progress, id, progress[id].batch, newest_write=footfall.newest_write(table))}) %}
    {% endfor %}
    {{ return(entries) }}
{% endmacro %}

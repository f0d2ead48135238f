{#
    The name, type and SQL of each field that our models read from every event. The SQL is none
    where the warehouse lacks the field.
#}
{% macro gathered_fields(events) %}
    {% set fields = [] %}
    {% for name, sql in {
        'event_name': footfall.cast_to(footfall.event_name(events), 'id'),
        'web_page_id': footfall.web_page_id(events),
        'user_identifier': footfall.first_id(events, footfall.setting('snowplow__user_identifiers')),
        'user_id': footfall.first_id(events, [] if footfall.is_omitted('user_id') else [{'schema': 'atomic', 'field': 'user_id'}]),
    }.items() %}
        {% do fields.append({'name': name, 'type': 'id', 'sql': sql}) %}
    {% endfor %}
    {# URLs are long, and only these events need theirs to find their view. #}
    {% set needs_url = footfall.is_named(events, ['page_view']) ~ ' or ' ~ fields[1].sql ~ ' is null' %}
    {% set url = footfall.event_value(events, 'page_url') %}
    {% set url = 'case when ' ~ needs_url ~ ' then ' ~ (footfall.digest(url) if footfall.is_omitted('page_url') else url) ~ ' end' %}
    {% do fields.append({'name': 'view_url', 'type': 'text', 'sql': url if 'page_url' in events.columns else none}) %}
    {{ return(fields + footfall.declared_fields(events, 'footfall_events_this_run')) }}
{% endmacro %}


{# The same for the fields that a table's columns declare. A list comes as JSON text. #}
{% macro declared_fields(events, table) %}
    {% set fields, entities, omitted = [], footfall.declared_entities(), footfall.setting('snowplow__omit_columns') %}
    {% for name, read in footfall.fields_read()[table].items() %}
        {% if read is string %}
            {% set sql = footfall.event_value(events, name, read) if name in events.columns and name not in omitted else none %}
            {% do fields.append({'name': name, 'type': read, 'sql': sql}) %}
        {% else %}
            {% set entity, key, type = read %}
            {% set is_on = not entities[entity].enabled_by or footfall.setting(entities[entity].enabled_by) %}
            {% set sql = footfall.typed_field(events, entities[entity].name, key, type) if is_on else none %}
            {% do fields.append({'name': name, 'type': type, 'sql': sql}) %}
        {% endif %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}


{# A session is built from its first view or event, so those store its passthroughs too. #}
{% macro passthroughs() %}
    {{ return(adapter.dispatch('passthroughs', 'footfall')()) }}
{% endmacro %}


{% macro default__passthroughs() %}
    {% set all = [] %}
    {% for table, prefix in {'page_view': '', 'session': '_session_'}.items() %}
        {% for passthrough in footfall.setting('snowplow__' ~ table ~ '_passthroughs') %}
            {# Redshift leaves a bare literal without a type, and then cannot sort or compare it. #}
            {% set is_literal = modules.re.fullmatch("'([^']|'')*'", passthrough.sql | trim) %}
            {% do all.append(dict(
                passthrough,
                sql=footfall.cast_to(passthrough.sql, 'text') if is_literal else footfall.unless_omitted(passthrough.sql),
                table=table,
                read_as='_' ~ table ~ '_' ~ passthrough.alias,
                stored_as=prefix ~ passthrough.alias,
            )) %}
        {% endfor %}
    {% endfor %}
    {{ return(all) }}
{% endmacro %}

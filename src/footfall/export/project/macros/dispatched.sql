{#
    dbt looks in this project before the package for a macro that the package dispatches. Those
    that are not here are forwarded to dialect_macro().
#}
{% macro dialect_macro(name) %}
    {% set dialect = var('export').dialect %}
    {% for prefix in [dialect, 'postgres' if dialect == 'redshift' else dialect, 'default'] %}
        {% if prefix ~ '__' ~ name in footfall %}
            {{ return(footfall[prefix ~ '__' ~ name]) }}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# The assumed source, which also has every field and column that the settings name. #}
{% macro default__list_columns(relation, names) %}
    {% set assumed = fromjson(tojson(var('export').source)) %}
    {% set events, entities = assumed.events, assumed.entities %}
    {% for passthrough in footfall.passthroughs() if passthrough.is_column %}
        {% do events.setdefault(passthrough.alias, 'text') %}
    {% endfor %}
    {% for id in footfall.setting('snowplow__session_identifiers') + footfall.setting('snowplow__user_identifiers') %}
        {% set fields = events if id.schema == 'atomic' else entities.setdefault(id.schema, {}) %}
        {% do fields.update({footfall.snake_case(id.field): 'text'}) %}
    {% endfor %}

    {% set rows = [] %}
    {% for entity, fields in entities.items() %}
        {% if assumed.has_entity_tables and entity not in assumed.named_columns %}
            {% for name, type in dict(fields, root_id='text', root_tstamp=assumed.timestamp).items() %}
                {% do rows.append([entity, name, type]) %}
            {% endfor %}
        {% else %}
            {% set record = fields.items() | map('join', ' ') | join(', ') %}
            {% set prefix, shape = ['unstruct_event_', 'struct<{}>'] if entity in assumed.self_describing else ['contexts_', 'array<struct<{}>>'] %}
            {% set type = shape.format(record) if var('export').dialect == 'bigquery' else 'text' %}
            {% do events.update(dict.fromkeys(assumed.named_columns.get(entity, [prefix ~ entity]), type)) %}
        {% endif %}
    {% endfor %}
    {% for name, type in events.items() %}
        {% do rows.append([relation.identifier, name, type]) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}


{# The warehouse is not at hand to say. #}
{% macro default__partitioning(relation) %} {{ return(none) }} {% endmacro %}


{# When the files are run, not when they were written. Those that need it set the zone to UTC. #}
{% macro default__run_stamp() %}
    {% set clocks = {'snowflake': 'sysdate()', 'bigquery': 'current_timestamp()', 'redshift': 'getdate()'} %}
    {{ return(clocks.get(var('export').dialect, 'cast(current_timestamp as timestamp)')) }}
{% endmacro %}


{% macro default__ping_setting(name) %}
    {% set placeholder = var('export').placeholders.get(name) %}
    {{ return(verbatim(placeholder) if placeholder else footfall.setting(name)) }}
{% endmacro %}


{# An export reads every row each time, so it leaves those before the start date out of its audit. #}
{% macro default__all_hours() %}
    {% set hours, start = footfall.default__all_hours(), footfall.first_date() %}
    {{ return(dict(hours, collected=[[footfall.epoch_hour(start), hours.collected[-1][1]]]) if start else hours) }}
{% endmacro %}


{% macro default__is_loaded_since(events, horizon) %}
    {{ return(footfall.event_bounds(events, footfall.all_hours())) }}
{% endmacro %}


{# Marks SQL that the formatter must leave alone. It lowers keys, and misreads some escapes. #}
{% macro verbatim(sql) %}
    {% set mark = var('export').verbatim_mark %} {{ return(mark ~ sql | replace(mark, '') ~ mark) }}
{% endmacro %}


{% macro default__text_literal(value) %}
    {{ return(verbatim(dialect_macro('text_literal')(value))) }}
{% endmacro %}


{% macro default__passthroughs() %}
    {% set all = [] %}
    {% for passthrough in footfall.default__passthroughs() %}
        {% do all.append(dict(passthrough, sql=verbatim(passthrough.sql))) %}
    {% endfor %}
    {{ return(all) }}
{% endmacro %}


{# As a paragraph, where the formatter would give each of hundreds of zones its own lines. #}
{% macro default__known_timezone(name) %}
    {% set words = footfall.default__known_timezone(name).split() | join(' ') %}
    {{ return(verbatim(words | wordwrap(92, false, '\n        ', false))) }}
{% endmacro %}


{% macro default__channel_rules() %}
    {% set rules = [] %}
    {% for rule in footfall.default__channel_rules() %}
        {% do rules.append(dict(rule, where=verbatim(rule.where))) %}
    {% endfor %}
    {{ return(rules) }}
{% endmacro %}

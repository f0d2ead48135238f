{#
    The config that lays a table out for its warehouse. `key` is its grain, or none for a table
    that each run replaces. `lookups` are the other columns by which runs find its rows.
#}
{% macro storage(key, lookups=[], dated_by=none) %}
    {% set common = {
        'materialized': 'incremental', 'unique_key': key, 'on_schema_change': 'append_new_columns',
    } if key else {'materialized': 'table'} %}
    {{ return(dict(common, **adapter.dispatch('storage', 'footfall')(key, lookups, dated_by))) }}
{% endmacro %}


{% macro default__storage(key, lookups, dated_by) %} {{ return({}) }} {% endmacro %}


{% macro postgres__storage(key, lookups, dated_by) %}
    {% if not key %} {{ return({}) }} {% endif %}
    {% set indexes = [] %}
    {% for column in key[:1] + lookups %}
        {% do indexes.append({'columns': [column]}) %}
    {% endfor %}
    {{ return({'indexes': indexes}) }}
{% endmacro %}


{# Statistics for a table that was just written, where the planner would otherwise guess. #}
{% macro analyze(columns) %}
    {{ return(adapter.dispatch('analyze', 'footfall')(columns)) }}
{% endmacro %}


{% macro default__analyze(columns) %} {{ return('') }} {% endmacro %}


{% macro postgres__analyze(columns) %}
    {{ return('analyze ' ~ this ~ ' (' ~ columns | join(', ') ~ ')') }}
{% endmacro %}


{# Marks a CTE to be read afresh at each use, so that each use takes only its own columns. #}
{% macro inlined() %} {{ return(adapter.dispatch('inlined', 'footfall')()) }} {% endmacro %}


{% macro default__inlined() %} {{ return('') }} {% endmacro %}


{# Postgres has no statistics for a CTE that it stores. #}
{% macro postgres__inlined() %} {{ return('not materialized') }} {% endmacro %}


{% macro duckdb__inlined() %} {{ return('not materialized') }} {% endmacro %}

{#
    Sort keys that order copies of an event by their content, so that storage order never picks
    one. A field without a type, and each of the `others`, can be of any type, JSON included.
#}
{% macro tie_breakers(fields, others=[]) %}
    {% set columns = {} %}
    {% for field in fields if field.sql %}
        {% do columns.update({field.name: field.get('type')}) %}
    {% endfor %}
    {% for name in others %} {% do columns.update({name: none}) %} {% endfor %}
    {{ return(adapter.dispatch('tie_breakers', 'footfall')(columns)) }}
{% endmacro %}


{% macro default__tie_breakers(columns) %}
    {% set keys = [] %}
    {% for name, type in columns.items() %}
        {% do keys.append(name if type and type != 'text' else footfall.cast_to(name, 'id')) %}
    {% endfor %}
    {{ return(keys | join(' nulls last, ') ~ ' nulls last') }}
{% endmacro %}


{# DuckDB copies every key into its sort, even those that it never needs to compare. #}
{% macro duckdb__tie_breakers(columns) %}
    {{ return('hash(' ~ columns | join(', ') ~ ')') }}
{% endmacro %}


{# Redshift cannot cast a boolean to text, and sorts text bytewise as it is. #}
{% macro redshift__tie_breakers(columns) %}
    {{ return(columns | join(' nulls last, ') ~ ' nulls last') }}
{% endmacro %}


{# BigQuery cannot cast a record to text. #}
{% macro bigquery__tie_breakers(columns) %}
    {% set keys = {} %}
    {% for name, type in columns.items() %}
        {% do keys.update({name if type else 'to_json_string(' ~ name ~ ')': type}) %}
    {% endfor %}
    {{ return(footfall.default__tie_breakers(keys)) }}
{% endmacro %}

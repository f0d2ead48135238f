{# `timestamp` is a UTC time and `clock` a wall-clock time. An `id` is text that sorts bytewise. #}
{% macro cast_to(value, type) -%}
    {{ return(adapter.dispatch('cast_to', 'footfall')(value, type)) }}
{%- endmacro %}


{% macro default__cast_to(value, type) %}
    {% set names = {'id': 'text', 'float': 'double precision', 'clock': 'timestamp'} %}
    {{ return('cast(' ~ value ~ ' as ' ~ names.get(type, type) ~ ')') }}
{% endmacro %}


{% macro postgres__cast_to(value, type) %}
    {% set cast = footfall.default__cast_to(value, type) %}
    {{ return(footfall.bytewise(cast) if type == 'id' else cast) }}
{% endmacro %}


{# Text as a sort key that orders the same everywhere. #}
{% macro bytewise(text) %}
    {{ return(adapter.dispatch('bytewise', 'footfall')(text)) }}
{% endmacro %}


{% macro default__bytewise(text) %} {{ return(text) }} {% endmacro %}


{# Postgres otherwise follows the database's locale, which is also much slower. #}
{% macro postgres__bytewise(text) %} {{ return('(' ~ text ~ ' collate "C")') }} {% endmacro %}

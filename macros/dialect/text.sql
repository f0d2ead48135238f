{% macro text_literal(value) %}
    {{ return(adapter.dispatch('text_literal', 'footfall')(value | string)) }}
{% endmacro %}


{% macro default__text_literal(value) %}
    {{ return("'" ~ value | replace("'", "''") ~ "'") }}
{% endmacro %}


{% macro text_literals(values) %}
    {% set literals = [] %}
    {% for value in values %} {% do literals.append(footfall.text_literal(value)) %} {% endfor %}
    {{ return(literals | join(', ')) }}
{% endmacro %}


{# Patterns keep to what POSIX, RE2 and Java share: no lookaround and no backslash classes. #}
{% macro has_match(text, pattern) %}
    {{ return(adapter.dispatch('has_match', 'footfall')(text, footfall.text_literal(pattern))) }}
{% endmacro %}


{% macro default__has_match(text, pattern) %}
    {{ return('(' ~ text ~ ' ~ ' ~ pattern ~ ')') }}
{% endmacro %}


{# DuckDB's ~ must match the whole text. #}
{% macro duckdb__has_match(text, pattern) %}
    {{ return('regexp_matches(' ~ text ~ ', ' ~ pattern ~ ')') }}
{% endmacro %}


{% macro strip_leading(text, characters) %}
    {{ return(adapter.dispatch('strip_leading', 'footfall')(text, "'" ~ characters ~ "'")) }}
{% endmacro %}


{% macro default__strip_leading(text, characters) %}
    {{ return('ltrim(' ~ text ~ ', ' ~ characters ~ ')') }}
{% endmacro %}


{# The part of a dotted version at a position from 1, or null. #}
{% macro version_part(version, position) %}
    {{ return("nullif(" ~ adapter.dispatch('version_part', 'footfall')(version, position) ~ ", '')") }}
{% endmacro %}


{% macro default__version_part(version, position) %}
    {{ return("split_part(" ~ version ~ ", '.', " ~ position ~ ")") }}
{% endmacro %}

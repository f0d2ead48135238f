{#
    A field of the first entity in a `contexts_*` column, as text, or none if the column's type
    lacks it. `keys` are the field's spellings.
#}
{% macro entity_field(column, data_type, keys) %}
    {{ return(adapter.dispatch('entity_field', 'footfall')(column, data_type, keys)) }}
{% endmacro %}


{% macro default__entity_field(column, data_type, keys) %}
    {% set entities = column if 'json' in data_type else "cast(nullif(" ~ column ~ ", '') as json)" %}
    {% set values = [] %}
    {% for key in keys %}
        {% do values.append('(' ~ entities ~ " -> 0 ->> '" ~ key ~ "')") %}
    {% endfor %}
    {{ return(footfall.first_of(values)) }}
{% endmacro %}


{% macro duckdb__entity_field(column, data_type, keys) %}
    {% set values = [] %}
    {% for key in keys %}
        {% if not data_type.startswith('struct') %}
            {% do values.append("(nullif(cast(" ~ column ~ " as text), '') ->> '$[0]." ~ key ~ "')") %}
        {% elif modules.re.search('[(,] ?"?' ~ key | lower ~ '"? ', data_type) %}
            {% do values.append('cast(' ~ column ~ '[1]."' ~ key ~ '" as text)') %}
        {% endif %}
    {% endfor %}
    {{ return(footfall.first_of(values)) }}
{% endmacro %}


{% macro first_of(values) %}
    {% if values | length > 1 %} {{ return('coalesce(' ~ values | join(', ') ~ ')') }} {% endif %}
    {{ return(values[0] if values else none) }}
{% endmacro %}

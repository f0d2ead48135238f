{#
    A field of the first entity in a `contexts_*` column, or none if the column's type lacks it.
    `keys` are the field's spellings. It is text, or may be a number if `is_number`.
#}
{% macro entity_field(events, column, keys, is_number) %}
    {% set read = adapter.dispatch('entity_field', 'footfall') %}
    {% set values = [] %}
    {% for key in keys %} {% do values.append(read(events, column, key, is_number)) %} {% endfor %}
    {{ return(footfall.first_of(values | select | list)) }}
{% endmacro %}


{% macro default__entity_field(events, column, key, is_number) %}
    {% set json = 'ev.%s' if 'json' in events.columns[column] else "cast(nullif(ev.%s, '') as json)" %}
    {{ return('(' ~ json | format(column) ~ " -> 0 ->> '" ~ key ~ "')") }}
{% endmacro %}


{% macro duckdb__entity_field(events, column, key, is_number) %}
    {% set data_type = events.columns[column] %}
    {% if not data_type.startswith('struct') %}
        {% do events.parsed.setdefault(column, {}).update({key: 'double' if is_number else 'text'}) %}
        {{ return('ev.parsed_' ~ column ~ '."' ~ key ~ '"') }}
    {% endif %}
    {% set value = 'ev.' ~ column ~ '[1]."' ~ key ~ '"' %}
    {% if modules.re.search('[(,] ?"?' ~ key | lower ~ '"? ', data_type) %}
        {{ return(value if is_number else 'cast(' ~ value ~ ' as text)') }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# The events table. DuckDB would parse a JSON column again for each field, so this does it once. #}
{% macro with_parsed_entities(events) %}
    {% if not events.parsed %} {{ return(events.relation) }} {% endif %}
    (
        select
            *
            {% for column, types in events.parsed.items() %}
                ,
                from_json(nullif(cast({{ column }} as text), ''), '{{ tojson([types]) }}')[
                    1
                ] as parsed_{{ column }}
            {% endfor %}
        from {{ events.relation }}
    )
{% endmacro %}


{% macro first_of(values) %}
    {% if values | length > 1 %} {{ return('coalesce(' ~ values | join(', ') ~ ')') }} {% endif %}
    {{ return(values[0] if values else none) }}
{% endmacro %}

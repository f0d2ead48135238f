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
        {{ return('ev."' ~ column ~ ' ' ~ key ~ '"') }}
    {% endif %}
    {% set value = 'ev.' ~ column ~ '[1]."' ~ key ~ '"' %}
    {% if footfall.has_field(data_type, key) %}
        {{ return(value if is_number else 'cast(' ~ value ~ ' as text)') }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{% macro snowflake__entity_field(events, column, key, is_number) %}
    {{ return('cast(ev.' ~ column ~ "[0]['" ~ key ~ "'] as " ~ ('double' if is_number else 'varchar') ~ ')') }}
{% endmacro %}


{% macro bigquery__entity_field(events, column, key, is_number) %}
    {% set value = 'ev.' ~ column ~ '[safe_offset(0)].`' ~ key ~ '`' %}
    {% if not footfall.has_field(events.columns[column], key) %} {{ return(none) }} {% endif %}
    {{ return(value if is_number else 'cast(' ~ value ~ ' as string)') }}
{% endmacro %}


{% macro spark__entity_field(events, column, key, is_number) %}
    {% set entity = 'try_element_at(ev.' ~ column ~ ', 1)' %}
    {% if footfall.has_field(events.columns[column], key) %}
        {{ return(footfall.cast_to(entity ~ '.`' ~ key ~ '`', 'float' if is_number else 'text')) }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}


{# Whether the structs in a list have a field. Fields of the structs within them do not count. #}
{% macro has_field(data_type, key) %}
    {% set fields = modules.re.sub('^(array<)?struct[<(]', ',', data_type) %}
    {% set own_fields = modules.re.sub('struct[<(][^<>()]*[>)]', '', fields) %}
    {{ return(modules.re.search(', ?["`]?' ~ key | lower ~ '["`]?[ :]', own_fields)) }}
{% endmacro %}


{#
    More columns for the source. DuckDB would parse JSON again for each field, so these do it once.
    Each field gets a column, because every condition on a struct's field copies the whole struct.
#}
{% macro parsed_entities(events) %}
    {% for column, types in events.parsed.items() %}
        {% set entity = "from_json(nullif(cast(" ~ column ~ " as text), ''), '" ~ tojson([types]) ~ "')[1]" %}
        ,
        {{ entity }} as parsed_{{ column }}
        {% for key in types %}
            , (parsed_{{ column }})."{{ key }}" as "{{ column ~ ' ' ~ key }}"
        {% endfor %}
    {% endfor %}
{% endmacro %}


{% macro first_of(values) %}
    {% if values | length > 1 %} {{ return('coalesce(' ~ values | join(', ') ~ ')') }} {% endif %}
    {{ return(values[0] if values else none) }}
{% endmacro %}

{#
    A field of an `unstruct_event_*` column or of the first entity in a `contexts_*` column, or none
    if the column's type lacks it. `keys` are the field's spellings. It is text, and JSON text if it
    is a list, or may be a number if `is_number`.
#}
{% macro entity_field(events, column, keys, is_number) %}
    {% set read = adapter.dispatch('entity_field', 'footfall') %}
    {% set values = [] %}
    {% for key in keys %} {% do values.append(read(events, column, key, is_number)) %} {% endfor %}
    {{ return(footfall.first_of(values | select | list)) }}
{% endmacro %}


{# Some exports wrap an event's body in a list. #}
{% macro default__entity_field(events, column, key, is_number) %}
    {% set json = ('ev.%s' if 'json' in events.columns[column] else "cast(nullif(cast(ev.%s as text), '') as json)") | format(column) %}
    {% set listed = '(' ~ json ~ " -> 0 ->> '" ~ key ~ "')" %}
    {{ return(listed if column.startswith('contexts_') else 'coalesce((' ~ json ~ " ->> '" ~ key ~ "'), " ~ listed ~ ')') }}
{% endmacro %}


{% macro duckdb__entity_field(events, column, key, is_number) %}
    {% set data_type = events.columns[column] %}
    {% if data_type.startswith('struct') %}
        {% set type = footfall.struct_field_type(data_type, key) %}
        {% set value = 'ev.' ~ column ~ ('[1]."' if data_type.endswith(']') else '."') ~ key ~ '"' %}
        {% set text = 'cast(' ~ ('to_json(' ~ value ~ ')' if type.endswith(']') else value) ~ ' as text)' %}
        {{ return((value if is_number else text) if type else none) }}
    {% elif not column.startswith('contexts_') %}
        {{ return(footfall.default__entity_field(events, column, key, is_number)) }}
    {% endif %}
    {% do events.parsed.setdefault(column, {}).update({key: 'double' if is_number else 'text'}) %}
    {{ return('ev."' ~ events.prefix ~ column ~ ' ' ~ key ~ '"') }}
{% endmacro %}


{% macro snowflake__entity_field(events, column, key, is_number) %}
    {% set entity = 'ev.' ~ column ~ ('[0]' if column.startswith('contexts_') else '') %}
    {{ return('cast(' ~ entity ~ "['" ~ key ~ "'] as " ~ ('double' if is_number else 'varchar') ~ ')') }}
{% endmacro %}


{% macro bigquery__entity_field(events, column, key, is_number) %}
    {% set type = footfall.struct_field_type(events.columns[column], key) %}
    {% set value = 'ev.' ~ column ~ ('[safe_offset(0)]' if events.columns[column].startswith('array') else '') ~ '.`' ~ key ~ '`' %}
    {# An absent list would be the text `null` or `[]`, and hide another version's. #}
    {% set text = 'case when array_length(' ~ value ~ ') > 0 then to_json_string(' ~ value ~ ') end' if type.startswith('array') else 'cast(' ~ value ~ ' as string)' %}
    {{ return((value if is_number else text) if type else none) }}
{% endmacro %}


{# A time would otherwise become text on the session's clock, with nothing to say so. #}
{% macro spark__entity_field(events, column, key, is_number) %}
    {% set type = footfall.struct_field_type(events.columns[column], key) %}
    {% set entity = 'try_element_at(ev.' ~ column ~ ', 1)' if events.columns[column].startswith('array') else 'ev.' ~ column %}
    {% set value = entity ~ '.`' ~ key ~ '`' %}
    {% if type.startswith('array') %} {% set value = 'to_json(' ~ value ~ ')' %}
    {% elif type.startswith('timestamp') %} {% set value = footfall.to_utc(value, type) %}
    {% endif %}
    {{ return(footfall.cast_to(value, 'float' if is_number else 'text') if type else none) }}
{% endmacro %}


{# The start of a field's type in a struct or a list of them, or ''. Inner structs' fields do not count. #}
{% macro struct_field_type(data_type, key) %}
    {% set fields = modules.re.sub('^(array<)?struct[<(]', ',', data_type) %}
    {% set own_fields = modules.re.sub('struct[<(][^<>()]*[>)]', 'struct', fields) %}
    {% set found = modules.re.search(', ?["`]?' ~ key | lower ~ '["`]?[ :]+([^,<>()]+)', own_fields) %}
    {{ return(found.group(1) if found else '') }}
{% endmacro %}


{#
    More columns for the source. DuckDB would parse JSON again for each field, so these do it once.
    Each field gets a column, because every condition on a struct's field copies the whole struct.
#}
{% macro parsed_entities(events) %}
    {% for column, types in events.parsed.items() %}
        {% set entity = "from_json(nullif(cast(" ~ column ~ " as text), ''), '" ~ tojson([types]) ~ "')[1]" %}
        ,
        {{ entity }} as {{ events.prefix }}parsed_{{ column }}
        {% for key in types %}
            ,
            (
                {{ events.prefix }}parsed_{{ column }}
            )."{{ key }}" as "{{ events.prefix ~ column ~ ' ' ~ key }}"
        {% endfor %}
    {% endfor %}
{% endmacro %}


{% macro first_of(values) %}
    {% if values | length > 1 %} {{ return('coalesce(' ~ values | join(', ') ~ ')') }} {% endif %}
    {{ return(values[0] if values else none) }}
{% endmacro %}

{# An aggregate: the distinct values on the rows that meet a condition, sorted, as a native array. #}
{% macro sorted_list(value, condition='true') %}
    {% set text = footfall.cast_to(value, 'id') %}
    {% set kept = 'case when ' ~ condition ~ ' then ' ~ text ~ ' end' %}
    {{ return(footfall.dialect('list_functions').collect.format(kept, text)) }}
{% endmacro %}


{# An aggregate: JSON texts as the text of one array, sorted. #}
{% macro json_array_of(item) %}
    {% set joined = footfall.dialect('list_functions').joined.format(footfall.bytewise(item)) %}
    {{ return(footfall.cast_to("'[' || coalesce(" ~ joined ~ ", '') || ']'", 'long_text')) }}
{% endmacro %}


{# An aggregate: members such as `"a":1` as the text of one JSON object, sorted. #}
{% macro json_object_of(member) %}
    {% set joined = footfall.dialect('list_functions').joined.format(footfall.bytewise(member)) %}
    {{ return(footfall.cast_to("'{' || coalesce(" ~ joined ~ ", '') || '}'", 'long_text')) }}
{% endmacro %}


{# Well-formed JSON text in the warehouse's own type for it, if it has one. #}
{% macro native_json(text) %}
    {{ return(footfall.dialect('list_functions').json.format(text)) }}
{% endmacro %}


{# An aggregate: values that are never null, in some order, as a native array. #}
{% macro list_in_order(value, order) %}
    {{ return(footfall.dialect('list_functions').ordered.format(value, order)) }}
{% endmacro %}


{% macro empty_list(type='text') %}
    {{ return(footfall.dialect('list_functions').empty.format(footfall.type_name(type))) }}
{% endmacro %}


{# A JSON array of texts as a native one. Anything else is an empty one. #}
{% macro json_list(text) %}
    {% set array = 'case when ' ~ text ~ " like '[%' then " ~ text ~ " else '[]' end" %}
    {{ return(footfall.dialect('list_functions').parse.format(array)) }}
{% endmacro %}


{% macro default__list_functions() %}
    {{ return({
        'collect': 'array_agg(distinct {0} order by {0}) filter (where {0} is not null)',
        'joined': "string_agg({0}, ',' order by {0})",
        'ordered': 'array_agg({0} order by {1})',
        'json': 'cast({0} as jsonb)',
        'empty': 'cast(array[] as {0}[])',
        'parse': 'array(select json_array_elements_text(cast({0} as json)))',
    }) }}
{% endmacro %}


{% macro duckdb__list_functions() %}
    {{ return(dict(footfall.default__list_functions(), json='cast({0} as json)', parse="from_json({0}, '[\"text\"]')")) }}
{% endmacro %}


{#
    All of a query's listagg() calls must have one order, so it leaves out the condition. An item's
    own `|` is `|!` until the text is split, so that no item can hold the separator.
#}
{% macro redshift__list_functions() %}
    {% set joined = "listagg(distinct replace({0}, '|', '|!'), '|~') within group (order by {1})" %}
    {{ return({
        'collect': 'json_parse(replace(json_serialize(split_to_array(' ~ joined ~ ", '|~')), '|!', '|'))",
        'joined': "listagg(distinct {0}, ',') within group (order by {0})",
        'ordered': "json_parse(replace(json_serialize(split_to_array(listagg(replace(cast({0} as varchar(1024)), '|', '|!'), '|~') within group (order by {1}), '|~')), '|!', '|'))",
        'json': 'json_parse({0})',
        'empty': "json_parse('[]')",
        'parse': 'json_parse({0})',
    }) }}
{% endmacro %}


{% macro snowflake__list_functions() %}
    {{ return({
        'collect': 'array_agg(distinct {0}) within group (order by {0})',
        'joined': "listagg({0}, ',') within group (order by {0})",
        'ordered': 'array_agg({0}) within group (order by {1})',
        'json': 'parse_json({0})',
        'empty': 'array_construct()',
        'parse': 'cast(parse_json({0}) as array)',
    }) }}
{% endmacro %}


{% macro bigquery__list_functions() %}
    {{ return({
        'collect': 'array_agg(distinct {0} ignore nulls order by {0})',
        'joined': "string_agg({0}, ',' order by {0})",
        'ordered': 'array_agg({0} order by {1})',
        'json': 'parse_json({0})',
        'empty': 'array<{0}>[]',
        'parse': 'json_value_array({0})',
    }) }}
{% endmacro %}


{% macro spark__list_functions() %}
    {{ return({
        'collect': 'sort_array(collect_set({0}))',
        'joined': "array_join(sort_array(collect_list({0})), ',')",
        'ordered': 'transform(sort_array(collect_list(struct({1}, {0} as item))), listed -> listed.item)',
        'json': '{0}',
        'empty': 'cast(array() as array<{0}>)',
        'parse': "from_json({0}, 'array<string>')",
    }) }}
{% endmacro %}

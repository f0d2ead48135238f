{# JSON text as a value for json_text(). Text that is not JSON never fails the run. #}
{% macro parse_json(text) %} {{ return(footfall.json_function('parse', text)) }} {% endmacro %}


{# A top-level key's value as text. #}
{% macro json_text(json, key) %}
    {{ return(footfall.json_function('field', json, key)) }}
{% endmacro %}


{# The number of items in JSON text, or null or 0 if it is not an array. #}
{% macro json_length(text) %} {{ return(footfall.json_function('length', text)) }} {% endmacro %}


{# Follows `table` in `from`: a row for each item of an array that is known to be well formed. #}
{% macro join_items(text, table) %}
    {{ return(footfall.json_function('join_items', text, table)) }}
{% endmacro %}


{# A column that may be JSON or nested, in a form whose cast to text is its JSON or its bare scalar. #}
{% macro serialized(value, data_type) %}
    {% if modules.re.match('(array<|struct[<(]|map[<(])|.*[]]$', data_type) %}
        {{ return(footfall.json_function('nested_text', value)) }}
    {% elif data_type in ['json', 'jsonb', 'super'] %}
        {{ return(footfall.json_function('text', value)) }}
    {% endif %}
    {{ return(value) }}
{% endmacro %}


{# An item's key whose value is an array, as JSON text. #}
{% macro item_array(text, key) %}
    {{ return(footfall.json_function('nested_item', footfall.json_function('item', text), key)) }}
{% endmacro %}


{# Text as a JSON string, or as JSON's null. #}
{% macro json_string(text) %}
    {{ return('coalesce(' ~ footfall.json_function('quoted', text) ~ ", 'null')") }}
{% endmacro %}


{% macro item_text(text, key) %}
    {{ return(footfall.json_text(footfall.json_function('item', text), key)) }}
{% endmacro %}


{# ISO 8601 text with an offset as a UTC time, or null. #}
{% macro parse_time(text) %} {{ return(footfall.json_function('time', text)) }} {% endmacro %}


{# The same for text that is known to be well formed, which needs no postgres_try_function(). #}
{% macro parse_valid_time(text) %}
    {% set functions = footfall.dialect('json_functions') %}
    {{ return(functions.get('valid_time', functions.time).format(text)) }}
{% endmacro %}


{% macro json_function(name) %}
    {% set functions = footfall.dialect('json_functions') %}
    {# Most warehouses give a nested array as JSON text, just as they give a scalar. #}
    {{ return(functions.get(name, functions.field).format(*varargs)) }}
{% endmacro %}


{% macro default__json_functions() %}
    {{ return({
        'parse': 'try_cast({0} as json)',
        'text': "({0} ->> '$')",
        'nested_text': 'to_json({0})',
        'quoted': 'cast(to_json({0}) as text)',
        'field': "({0} ->> '{1}')",
        'length': 'json_array_length(try_cast({0} as json))',
        'join_items': "cross join unnest(from_json({0}, '[\"json\"]')) as items(item)",
        'item': 'items.item',
        'time': "(try_cast({0} as timestamptz) at time zone 'UTC')",
    }) }}
{% endmacro %}


{% macro postgres__json_functions() %}
    {{ return(dict(
        footfall.default__json_functions(),
        parse='pg_temp.footfall_try({0}, cast(null as jsonb))',
        text="({0} #>> '{{}}')",
        length="jsonb_array_length(jsonb_path_query_first(pg_temp.footfall_try({0}, cast(null as jsonb)), 'strict $ ? (@.type() == \"array\")'))",
        join_items='cross join lateral jsonb_array_elements(cast({0} as jsonb)) as items(item)',
        valid_time="(cast({0} as timestamptz) at time zone 'UTC')",
        time="(pg_temp.footfall_try({0}, cast(null as timestamptz)) at time zone 'UTC')",
    )) }}
{% endmacro %}


{#
    Redshift has no table function, so the items' positions come from a join of digits. Five are
    enough for any array that fits in a varchar, and only those that the longest needs are joined.
#}
{% macro redshift__json_functions() %}
    {% set digits = '(select ' ~ range(10) | join(' as digit union all select ') ~ ')' %}
    {% set places = 'select a.digit * 10000 + b.digit * 1000 + c.digit * 100 + d.digit * 10 + e.digit as place from '
        ~ digits ~ ' as ' ~ 'abcde' | join(' cross join ' ~ digits ~ ' as ') %}
    {{ return({
        'parse': '{0}',
        'text': 'case when is_scalar({0}) then cast({0} as varchar(65535)) else json_serialize({0}) end',
        'quoted': "'\"' || replace(replace({0}, chr(92), chr(92) || chr(92)), '\"', chr(92) || '\"') || '\"'",
        'field': "json_extract_path_text({0}, '{1}', true)",
        'length': 'json_array_length({0}, true)',
        'join_items': 'inner join (select place from (' ~ places ~ ') as places'
            ~ ' where place < (select max(json_array_length({0}, true)) from {1})) as items'
            ~ ' on items.place < json_array_length({0}, true)',
        'item': 'json_extract_array_element_text({0}, items.place, true)',
        'time': "(try_cast({0} as timestamptz) at time zone 'UTC')",
    }) }}
{% endmacro %}


{% macro snowflake__json_functions() %}
    {{ return({
        'parse': 'try_parse_json({0})',
        'text': '{0}',
        'nested_text': 'to_json(cast({0} as variant))',
        'quoted': 'to_json(to_variant({0}))',
        'field': "cast({0}['{1}'] as varchar)",
        'length': 'array_size(try_parse_json({0}))',
        'join_items': ', lateral flatten(input => parse_json({0})) as items',
        'item': 'items.value',
        'time': "cast(convert_timezone('UTC', try_cast({0} as timestamp_tz)) as timestamp_ntz)",
    }) }}
{% endmacro %}


{# BigQuery reads no time with a space before its offset, or with more than six decimals. #}
{% macro bigquery__json_functions() %}
    {{ return({
        'parse': "safe.parse_json({0}, wide_number_mode => 'round')",
        'text': "if(json_type({0}) in ('array', 'object'), to_json_string({0}), json_value({0}))",
        'nested_text': "nullif(to_json_string({0}), 'null')",
        'quoted': 'to_json_string({0})',
        'field': "json_value({0}, '$.{1}')",
        'nested_field': "to_json_string(json_query({0}, '$.{1}'))",
        'nested_item': "json_query({0}, '$.{1}')",
        'length': "array_length(json_query_array(safe.parse_json({0}, wide_number_mode => 'round')))",
        'join_items': 'cross join unnest(json_query_array({0})) as item',
        'item': 'item',
        'time': "safe_cast(regexp_replace({0}, r'(?:([.][0-9]{{6}})[0-9]+)? ?(Z|[+-][0-9:]+)$', r'\\1\\2') as timestamp)",
    }) }}
{% endmacro %}


{% macro spark__json_functions() %}
    {{ return({
        'parse': '{0}',
        'nested_text': 'to_json({0})',
        'quoted': "regexp_extract(to_json(array({0})), '^.(.*).$', 1)",
        'field': "get_json_object({0}, '$.{1}')",
        'length': 'json_array_length({0})',
        'join_items': "lateral view explode(from_json({0}, 'array<string>')) items as item",
        'item': 'items.item',
        'time': footfall.to_utc('try_cast({0} as timestamp)', 'timestamp'),
    }) }}
{% endmacro %}


{# Before version 16, Postgres cannot try a cast. The function lasts as long as the connection. #}
{% macro postgres_try_function() %}
    -- fmt: off
    create or replace function pg_temp.footfall_try(input text, inout result anyelement)
    language plpgsql as $$
    begin
        if input is null then return; end if;
        begin
            result := input;
        exception when data_exception or statement_too_complex then
            result := null;
        end;
    end $$
    -- fmt: on
{% endmacro %}

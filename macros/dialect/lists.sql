{# An aggregate: the distinct values on the rows that meet a condition, sorted, as a native array. #}
{% macro sorted_list(value, condition='true') %}
    {% set text = footfall.cast_to(value, 'id') %}
    {% set kept = 'case when ' ~ condition ~ ' then ' ~ text ~ ' end' %}
    {{ return(adapter.dispatch('list_functions', 'footfall')().collect.format(kept, text)) }}
{% endmacro %}


{% macro empty_list() %}
    {{ return(adapter.dispatch('list_functions', 'footfall')().empty) }}
{% endmacro %}


{% macro default__list_functions() %}
    {{ return({
        'collect': 'array_agg(distinct {0} order by {0}) filter (where {0} is not null)',
        'empty': 'cast(array[] as text[])',
    }) }}
{% endmacro %}


{# All of a query's listagg() calls must have one order, so it leaves out the condition. #}
{% macro redshift__list_functions() %}
    {{ return({
        'collect': "split_to_array(listagg(distinct {0}, '|~|') within group (order by {1}), '|~|')",
        'empty': "json_parse('[]')",
    }) }}
{% endmacro %}


{% macro snowflake__list_functions() %}
    {{ return({'collect': 'array_agg(distinct {0}) within group (order by {0})', 'empty': 'array_construct()'}) }}
{% endmacro %}


{% macro bigquery__list_functions() %}
    {{ return({'collect': 'array_agg(distinct {0} ignore nulls order by {0})', 'empty': 'array<string>[]'}) }}
{% endmacro %}


{% macro spark__list_functions() %}
    {{ return({'collect': 'sort_array(collect_set({0}))', 'empty': 'cast(array() as array<string>)'}) }}
{% endmacro %}

{# A CTE's rows, each with its `copy_number` among those that have the same `id` and other keys. #}
{% macro number_copies(rows, id, keys, order) %}
    {{ return(adapter.dispatch('number_copies', 'footfall')(rows, id, keys, order)) }}
{% endmacro %}


{% macro default__number_copies(rows, id, keys, order) -%}
    select
        {{ rows }}.*,
        row_number() over (
            partition by {{ id }}, {{ keys | join(', ') }} order by {{ order }}
        ) as copy_number
    from {{ rows }}
{%- endmacro %}


{# Sorting wide rows costs DuckDB more than reading them again, so it sorts only those with a copy. #}
{% macro duckdb__number_copies(rows, id, keys, order) -%}
    with repeated as (select {{ id }} from {{ rows }} group by {{ id }} having count(*) > 1)

    select *, 1 as copy_number
    from {{ rows }}
    anti join repeated using ({{ id }})
    union all
    {{ footfall.default__number_copies(rows, id, keys, order) }}
    semi join repeated using ({{ id }})
{%- endmacro %}

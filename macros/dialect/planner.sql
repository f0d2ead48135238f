{# Statistics for a table that was just written, where the planner would otherwise guess. #}
{% macro analyze(columns=[], table=none) %}
    {{ return(adapter.dispatch('analyze', 'footfall')(table or this, columns)) }}
{% endmacro %}


{% macro default__analyze(table, columns) %} {{ return('') }} {% endmacro %}


{% macro postgres__analyze(table, columns) %}
    {{ return('analyze ' ~ table ~ (' (' ~ columns | join(', ') ~ ')' if columns else '')) }}
{% endmacro %}


{# Redshift analyzes a table as it creates it. #}
{% macro redshift__analyze(table, columns) %} {{ return('') }} {% endmacro %}


{# Marks a CTE to be read afresh at each use, so that each use takes only its own columns. #}
{% macro inlined() %} {{ return(adapter.dispatch('inlined', 'footfall')()) }} {% endmacro %}


{% macro default__inlined() %} {{ return('') }} {% endmacro %}


{% macro duckdb__inlined() %} {{ return('not materialized') }} {% endmacro %}


{# Postgres has no statistics for a CTE that it stores. #}
{% macro postgres__inlined() %} {{ return('not materialized') }} {% endmacro %}


{% macro redshift__inlined() %} {{ return('') }} {% endmacro %}


{#
    What stands before a target's column in an incremental predicate, or none where a query to
    find literal bounds would cost more than they save.
#}
{% macro merge_target() %}
    {{ return(adapter.dispatch('merge_target', 'footfall')()) }}
{% endmacro %}


{% macro default__merge_target() %} {{ return('DBT_INTERNAL_DEST.') }} {% endmacro %}


{% macro duckdb__merge_target() %} {{ return(none) }} {% endmacro %}


{% macro postgres__merge_target() %} {{ return(none) }} {% endmacro %}


{# Redshift deletes and inserts, and its delete takes no alias. #}
{% macro redshift__merge_target() %} {{ return('') }} {% endmacro %}

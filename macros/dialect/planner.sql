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


{# Ends a CTE whose columns are used many times, so that each is still computed once. #}
{% macro computed_once() %}
    {{ return(adapter.dispatch('computed_once', 'footfall')()) }}
{% endmacro %}


{% macro default__computed_once() %} {{ return('') }} {% endmacro %}


{% macro postgres__computed_once() %} {{ return('offset 0') }} {% endmacro %}


{% macro redshift__computed_once() %} {{ return('') }} {% endmacro %}


{# Whether a stored table's column is among a query's values, in a way that uses its index. #}
{% macro is_in(column, query) %}
    {{ return(adapter.dispatch('is_in', 'footfall')(column, query)) }}
{% endmacro %}


{% macro default__is_in(column, query) %}
    {{ return(column ~ ' in (' ~ query ~ ')') }}
{% endmacro %}


{# This probes the index without a nested loop, and so whatever the planner expects of the query. #}
{% macro postgres__is_in(column, query) %}
    {{ return(column ~ ' = any(array(select distinct * from (' ~ query ~ ') as wanted))') }}
{% endmacro %}


{% macro redshift__is_in(column, query) %}
    {{ return(footfall.default__is_in(column, query)) }}
{% endmacro %}


{#
    Settings for the transaction that builds a model. Postgres has no statistics on the newest rows,
    expects one of them, and so picks nested loops that take quadratic time. Compiling our long
    select lists also takes longer than it saves.
#}
{% macro postgres_header() -%}
    set local enable_nestloop = off
    ;
    set local jit = off
    ;
    select set_config('work_mem', '64MB', true)
    where pg_size_bytes(current_setting('work_mem')) < pg_size_bytes('64MB')
    ;
{%- endmacro %}


{# A left join for a view, which cannot bring settings. Its `where` must drop unmatched rows. #}
{% macro view_join() %} {{ return(adapter.dispatch('view_join', 'footfall')()) }} {% endmacro %}


{% macro default__view_join() %} {{ return('left join') }} {% endmacro %}


{# Postgres cannot run this one as a nested loop. #}
{% macro postgres__view_join() %} {{ return('full join') }} {% endmacro %}


{% macro redshift__view_join() %} {{ return('left join') }} {% endmacro %}


{#
    How a scan of our tables is kept short: by literal `days`, which take a query to find, or by an
    `index`. `alias` stands before a target's column in an incremental predicate.
#}
{% macro pruning() %} {{ return(adapter.dispatch('pruning', 'footfall')()) }} {% endmacro %}


{% macro default__pruning() %}
    {{ return({'by': 'days', 'alias': 'DBT_INTERNAL_DEST.'}) }}
{% endmacro %}


{% macro duckdb__pruning() %} {{ return({'by': none}) }} {% endmacro %}


{% macro postgres__pruning() %} {{ return({'by': 'index'}) }} {% endmacro %}


{# Redshift deletes and inserts, and its delete takes no alias. #}
{% macro redshift__pruning() %} {{ return({'by': 'days', 'alias': ''}) }} {% endmacro %}

{#
    Nulls, each after a comma, for the columns of this table that the model no longer gives, such
    as a passthrough that was removed. They are needed where dbt merges with `insert *`.
#}
{% macro retired_columns(passthroughs) %}
    {% if not is_incremental() or not adapter.dispatch('merges_every_column', 'footfall')() %}
        {{ return('') }}
    {% endif %}
    {% set given = footfall.declared_columns()[model.name].names + passthroughs %}
    {% set nulls = [] %}
    {% for column in adapter.get_columns_in_relation(this) if column.name | lower not in given %}
        {% do nulls.append(', null as ' ~ column.quoted) %}
    {% endfor %}
    {{ return(nulls | join) }}
{% endmacro %}


{% macro default__merges_every_column() %} {{ return(false) }} {% endmacro %}


{% macro spark__merges_every_column() %} {{ return(true) }} {% endmacro %}


{% macro databricks__merges_every_column() %} {{ return(false) }} {% endmacro %}


{# Whether an incremental model that names no strategy appends, whatever its unique_key. #}
{% macro appends_by_default() %}
    {{ return(adapter.dispatch('appends_by_default', 'footfall')()) }}
{% endmacro %}


{% macro default__appends_by_default() %} {{ return(false) }} {% endmacro %}


{% macro spark__appends_by_default() %} {{ return(true) }} {% endmacro %}


{% macro databricks__appends_by_default() %} {{ return(false) }} {% endmacro %}


{# Deletes this table's rows that meet a condition and whose `column` is in a query. #}
{% macro delete_listed(column, query, condition) %}
    {{ return(adapter.dispatch('delete_listed', 'footfall')(column, query, condition)) }}
{% endmacro %}


{% macro default__delete_listed(column, query, condition) %}
    {{ return('delete from ' ~ this ~ ' where ' ~ condition ~ ' and ' ~ footfall.is_in(column, query)) }}
{% endmacro %}


{# A delete on Databricks takes no subquery within a subquery. #}
{% macro spark__delete_listed(column, query, condition) %}
    {% set listed = 'select distinct listed_value from (' ~ query ~ ') as found(listed_value)' %}
    {{ return(
        'merge into ' ~ this ~ ' using (' ~ listed ~ ') as listed'
        ~ ' on ' ~ column ~ ' = listed.listed_value and ' ~ condition ~ ' when matched then delete'
    ) }}
{% endmacro %}

{# Stores a query's rows for a step of the calling model's work, until the model has been written. #}
{% macro work_table(name, query) %}
    {% if not execute %} {{ return(name) }} {% endif %}
    {% set table, create = adapter.dispatch('work_table', 'footfall')(name, query, this) %}
    {% if footfall.is_writing() %}
        {% set made = footfall.this_step().setdefault('work_tables', []) %}
        {% if not made %} {% do footfall.apply_settings() %} {% endif %}
        {% do made.append(table) %} {% do run_query(create) %}
    {% endif %}
    {{ return(table) }}
{% endmacro %}


{# The same outside a model, beside the table `owner`. The caller drops it. #}
{% macro operation_table(name, query, owner) %}
    {% set table, create = adapter.dispatch('work_table', 'footfall')(name, query, owner) %}
    {% do footfall.commit(create) %}
    {{ return(table) }}
{% endmacro %}


{% macro drop_work_tables() %}
    {% for table in footfall.this_run().steps.get(model.unique_id, {}).pop('work_tables', []) %}
        {% do footfall.unstage(table) %}
    {% endfor %}
{% endmacro %}


{# A name that no other run or model has, and by which a table that was left behind is known. #}
{% macro private_table(name, owner) %}
    {% set own = run_started_at.strftime('%Y%m%d') ~ '_' ~ local_md5(invocation_id ~ owner ~ name)[:12] %}
    {{ return(owner.incorporate(type='table', path={'identifier': owner.identifier ~ '__footfall_staged_' ~ own})) }}
{% endmacro %}


{# dbt's own macros would give it the calling model's layout, whose columns it lacks. #}
{% macro default__work_table(name, query, owner) %}
    {% set table = name ~ '_' ~ local_md5(invocation_id ~ owner)[:12] %}
    {{ return([table, 'create temporary table ' ~ table ~ ' as ' ~ query]) }}
{% endmacro %}


{% macro postgres__work_table(name, query, owner) %}
    {% set table, create = footfall.default__work_table(name, query, owner) %}
    {{ return([table, create ~ '; ' ~ footfall.analyze([], table)]) }}
{% endmacro %}


{% macro redshift__work_table(name, query, owner) %}
    {{ return(footfall.default__work_table(name, query, owner)) }}
{% endmacro %}


{% macro snowflake__work_table(name, query, owner) %}
    {% set table = footfall.private_table(name, owner) %}
    {{ return([table, 'create temporary table ' ~ table ~ ' as ' ~ query]) }}
{% endmacro %}


{% macro bigquery__work_table(name, query, owner) %}
    {% set table, expiry = footfall.private_table(name, owner), 'timestamp_add(current_timestamp(), interval 12 hour)' %}
    {{ return([table, 'create table ' ~ table ~ ' options (expiration_timestamp = ' ~ expiry ~ ') as ' ~ query]) }}
{% endmacro %}


{# Spark's temporary relations are views, which would compute the rows again at each use. #}
{% macro spark__work_table(name, query, owner) %}
    {% set table = footfall.private_table(name, owner) %}
    {% set format = 'delta' if adapter.type() == 'databricks' else (config if owner == this else footfall.spark__relation_options()).get('file_format') %}
    {{ return([table, 'create table ' ~ table ~ ' using ' ~ format ~ ' as ' ~ query]) }}
{% endmacro %}

{# Whether a unique index can make two writers of one key wait for each other. #}
{% macro has_unique_indexes() %} {{ return(adapter.type() == 'postgres') }} {% endmacro %}


{# Runs an insert, and gives whether it added all its rows. The caller commits. #}
{% macro insert_new(insert, rows) %}
    {% call statement('footfall') %}
        {{ insert }} {{ 'on conflict do nothing' if footfall.has_unique_indexes() }}
    {% endcall %}
    {% set result = load_result('footfall') %}
    {{ return(not footfall.has_unique_indexes() or result.response.rows_affected == rows) }}
{% endmacro %}


{# Hooks and operations have no transaction of their own. #}
{% macro commit(sql) %}
    {% call statement('footfall') %} {{ sql }} {% endcall %} {% do adapter.commit() %}
{% endmacro %}


{# Makes any other run that would replace this relation wait until the transaction ends. #}
{% macro lock_name(relation) %}
    {% if adapter.type() == 'postgres' %}
        {% call statement('lock') %}
            select pg_advisory_xact_lock(hashtext({{ footfall.text_literal(relation) }}))
        {% endcall %}
    {% endif %}
{% endmacro %}


{# What dbt's own materializations do first on each warehouse. Pass its result to end_model(). #}
{% macro begin_model() %}
    {% set query_tag = set_query_tag() if adapter.type() == 'snowflake' %}
    {% if footfall.has_transactions() %}
        {% do run_hooks(pre_hooks, inside_transaction=false) %}
    {% endif %}
    {% do run_hooks(pre_hooks) %}
    {% do footfall.apply_settings() %}
    {{ return(query_tag or none) }}
{% endmacro %}


{% macro apply_settings() %}
    {% if adapter.type() == 'postgres' %}
        {% do run_query(footfall.postgres_settings() ~ (footfall.postgres_try_function() if 'shop' in model.fqn else '')) %}
    {% endif %}
{% endmacro %}


{% macro end_model(query_tag) %}
    {% if footfall.has_transactions() %}
        {% do run_hooks(post_hooks, inside_transaction=false) %}
    {% endif %}
    {% if adapter.type() == 'snowflake' %} {% do unset_query_tag(query_tag) %} {% endif %}
    {% if adapter.type() == 'databricks' %} {% do optimize(this) %} {% endif %}
{% endmacro %}


{% macro has_transactions() %}
    {{ return(adapter.type() in ['postgres', 'redshift', 'duckdb']) }}
{% endmacro %}


{# Where a table's new version is built, or none where `create or replace` swaps it in one step. #}
{% macro table_to_rename(target) %}
    {{ return(target.incorporate(path={'identifier': target.identifier[:45] ~ '__' ~ local_md5(invocation_id ~ target)[:12]}) if footfall.has_transactions() else none) }}
{% endmacro %}


{# Whether `create or replace table` can take the place of an existing relation. #}
{% macro is_replaceable(existing) %}
    {% if adapter.type() == 'bigquery' and not existing.is_view %}
        {# It refuses a table that is partitioned or clustered otherwise than the old one. #}
        {{ return(adapter.is_replaceable(existing, adapter.parse_partition_by(config.get('partition_by')), config.get('cluster_by'))) }}
    {% elif adapter.type() != 'databricks' %} {{ return(not existing.is_view) }}
    {% endif %}
    {# `dbt clone` makes shallow clones, and dbt's cache does not say which tables they are. #}
    {% set found = adapter.get_relation(existing.database, existing.schema, existing.identifier, needs_information=true) %}
    {{ return(found.is_table and found.can_be_replaced and not found.is_shallow_clone and adapter.resolve_file_format(config) == 'delta') }}
{% endmacro %}


{# What dbt's own materializations add to a table that they have just created. #}
{% macro finish_table(target) %}
    {% do create_indexes(target) %}
    {% if adapter.type() == 'databricks' and config.get('databricks_tags') %}
        {% do run_query(alter_set_tags(target, config.get('databricks_tags'))) %}
    {% endif %}
{% endmacro %}


{# Stores the calling model's rows where no other run sees them, until unstage(). #}
{% macro stage(query, purpose='new') %}
    {% set staged, create = adapter.dispatch('stage', 'footfall')(query, purpose) %}
    {% call statement('main' if purpose == 'new' else purpose) %} {{ create }} {% endcall %}
    {{ return(staged) }}
{% endmacro %}


{% macro default__stage(query, purpose) %}
    {% set staged = make_temp_relation(this, '__' ~ purpose).incorporate(type='table') %}
    {{ return([staged, create_table_as(true, staged, query)]) }}
{% endmacro %}


{# dbt would cluster the corrections as the model is, by columns that they lack. #}
{% macro bigquery__stage(query, purpose) %}
    {{ return(footfall.bigquery__work_table(purpose, query) if purpose == 'corrected' else footfall.default__stage(query, purpose)) }}
{% endmacro %}


{% macro spark__stage(query, purpose) %}
    {{ return(footfall.spark__work_table(purpose, query, this)) }}
{% endmacro %}


{# How many rows the model's main statement has staged. Postgres has said so already. #}
{% macro staged_rows(staged) %}
    {% if adapter.type() != 'postgres' %}
        {{ return(run_query('select count(*) as staged_rows from ' ~ staged).rows[0][0]) }}
    {% endif %}
    {% set response = load_result('main').response %}
    {# Loading a result takes it from dbt, which reports it. #}
    {% do store_result('main', response) %}
    {{ return(response.rows_affected) }}
{% endmacro %}


{# On Postgres and Redshift, it goes when the model's connection closes. #}
{% macro unstage(staged) %}
    {% if adapter.type() not in ['postgres', 'redshift'] %}
        {% do run_query('drop table if exists ' ~ staged) %}
    {% endif %}
{% endmacro %}


{# Drops the staged tables that a run left when it died, once no run can still be using them. #}
{% macro drop_abandoned_stages(neighbour) %}
    {% if neighbour and adapter.type() in ['spark', 'databricks'] %}
        {% set yesterday = (run_started_at - modules.datetime.timedelta(days=1)).strftime('%Y%m%d') %}
        {% for _, name, _ in run_query('show tables in ' ~ neighbour.without_identifier() ~ " like '*__footfall_staged_*'").rows %}
            {% if name.split('_')[-2] < yesterday %}
                {% do run_query('drop table if exists ' ~ neighbour.replace_path(identifier=name)) %}
            {% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{# Whether an incremental model that names no strategy appends, whatever its unique_key. #}
{% macro appends_by_default() %} {{ return(adapter.type() == 'spark') }} {% endmacro %}

{#
    The config that lays a table out for its warehouse. `key` is its grain: empty for a table that
    is only appended to, and none for one that each run replaces. Runs also find its rows by
    `lookups`, and `dated_by` is the time or date by which a scan of it can be bounded.
#}
{% macro storage(key, lookups=[], dated_by=none) %}
    {% set common = {'materialized': 'table' if key is none else 'incremental'} %}
    {% if key %} {% do common.update({'unique_key': key}) %} {% endif %}
    {% set layout = adapter.dispatch('storage', 'footfall')(key, lookups, dated_by) %}
    {{ return(dict(footfall.relation_options(), **dict(common, **layout))) }}
{% endmacro %}


{% macro default__storage(key, lookups, dated_by) %} {{ return({}) }} {% endmacro %}


{% macro postgres__storage(key, lookups, dated_by) %}
    {% set indexes = [] %}
    {% for column in ([] if key is none else key[:1] + lookups) %}
        {% do indexes.append({'columns': [column]}) %}
    {% endfor %}
    {{ return({'indexes': indexes, 'sql_header': footfall.postgres_header()}) }}
{% endmacro %}


{# On Postgres, indexes each of some columns that has no index yet, and gives those. The caller commits. #}
{% macro add_indexes(relation, columns) %}
    {% if adapter.type() != 'postgres' %} {{ return([]) }} {% endif %}
    {% set indexed %}
        select attname
        from pg_index
        inner join pg_attribute on attrelid = indrelid and attnum = indkey[0]
        where indrelid = cast({{ footfall.text_literal(relation) }} as regclass) and indisvalid and indpred is null
    {% endset %}
    {% set added = columns | unique | reject('in', run_query(indexed).columns[0].values()) | list %}
    {% for column in added %}
        {% call statement('index') %} create index on {{ relation }} ({{ column }}) {% endcall %}
    {% endfor %}
    {{ return(added) }}
{% endmacro %}


{% macro redshift__storage(key, lookups, dated_by) %}
    {% set dist = (key or lookups or ['auto'])[0] %}
    {{ return(dict({'dist': dist}, **({'sort': dated_by} if dated_by else {}))) }}
{% endmacro %}


{# Tables that may outlive their raw events keep Snowflake's fail-safe. #}
{% macro snowflake__storage(key, lookups, dated_by) %}
    {% set layout = {'cluster_by': ['to_date(' ~ dated_by ~ ')']} if dated_by else {} %}
    {{ return(dict(layout, transient=key is none)) }}
{% endmacro %}


{% macro bigquery__storage(key, lookups, dated_by) %}
    {% set layout = {'cluster_by': (key[:1] + lookups)[:4]} if key else {} %}
    {% if dated_by %}
        {% do layout.update({'partition_by': {'field': dated_by, 'data_type': footfall.dated_type(dated_by)}}) %}
    {% endif %}
    {{ return(layout) }}
{% endmacro %}


{# Iceberg keeps the statistics by which it skips files only for the first 100 columns. #}
{% macro spark__storage(key, lookups, dated_by) %}
    {% set layout = {'incremental_strategy': 'merge' if key else 'append'} %}
    {% if dated_by %}
        {% do layout.update({'tblproperties': {'write.metadata.metrics.column.model_tstamp': 'full'}}) %}
    {% endif %}
    {% if dated_by %}
        {% do layout.update({'partition_by': ['days(' ~ dated_by ~ ')']}) %}
    {% endif %}
    {{ return(layout) }}
{% endmacro %}


{# A clustering key needs statistics, which by default only the first 32 columns get. #}
{% macro databricks__storage(key, lookups, dated_by) %}
    {% set layout = {'incremental_strategy': 'merge' if key else 'append'} %}
    {% if dated_by %}
        {% set searched = ([dated_by] + (key or [])[:1] + lookups + ['model_tstamp']) | unique | join(',') %}
        {% do layout.update({
            'liquid_clustered_by': [dated_by],
            'tblproperties': {'delta.dataSkippingStatsColumns': searched},
        }) %}
    {% endif %}
    {{ return(layout) }}
{% endmacro %}


{% macro dated_type(column) %}
    {{ return('date' if column.endswith('_date') else 'timestamp') }}
{% endmacro %}


{# The config that every model needs on its warehouse, views included. #}
{% macro relation_options() %}
    {{ return(dict(adapter.dispatch('relation_options', 'footfall')(), **footfall.sample_location())) }}
{% endmacro %}


{% macro default__relation_options() %} {{ return({}) }} {% endmacro %}


{# A bound view would stop the loader from widening a column. #}
{% macro redshift__relation_options() %} {{ return({'bind': false}) }} {% endmacro %}


{% macro snowflake__relation_options() %}
    {{ return({'query_tag': footfall.parsed_setting('snowplow__query_tag')}) }}
{% endmacro %}


{# Open-source Delta cannot delete by a subquery. #}
{% macro spark__relation_options() %} {{ return({'file_format': 'iceberg'}) }} {% endmacro %}


{% macro databricks__relation_options() %} {{ return({}) }} {% endmacro %}

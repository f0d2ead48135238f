{#
    Adds the indexes that let a run on Postgres read only new rows. The loader makes none, and
    footfall never changes your tables unless you call this. Loading waits while it builds them.
#}
{% macro index_source() %}
    {% if adapter.type() != 'postgres' %}
        {% do footfall.stop('index_source is for Postgres. Other warehouses need no indexes.') %}
    {% endif %}
    {% set wanted = [] %}
    {% if footfall.setting('snowplow__enabled') %}
        {% set events = footfall.read_source() %}
        {% for column in ['collector_tstamp', 'load_tstamp'] if column in events.columns %}
            {% do wanted.append([events.relation, column]) %}
        {% endfor %}
        {% for name, entity in events.entities.items() if entity.table %}
            {% do wanted.append([events.relation.replace_path(identifier=name), 'root_tstamp']) %}
        {% endfor %}
    {% endif %}
    {% if footfall.setting('shopify__enabled') %}
        {% for table in footfall.read_shop() if 'uuid_ts' in table.columns %}
            {% do wanted.append([table.relation, 'uuid_ts']) %}
        {% endfor %}
    {% endif %}

    {% for relation, column in wanted %}
        {% set is_new = footfall.add_indexes(relation, [column]) %}
        {% if is_new %} {% do adapter.commit() %} {% endif %}
        {% do log('footfall: ' ~ relation ~ (' now has' if is_new else ' already has') ~ ' an index on ' ~ column ~ '.', info=true) %}
    {% endfor %}
{% endmacro %}

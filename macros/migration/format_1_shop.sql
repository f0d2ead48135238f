{#
    Gives format 1's copy of the shop's rows its new columns, and returns the details with which its
    first step reads again every row that the source still has. Each part can be repeated.
#}
{% macro upgrade_copy() %}
    {% set copy = footfall.existing_table('footfall_shop_events') %}
    {% if 'batch' not in footfall.column_names(copy) %} {{ return({}) }} {% endif %}
    {% do log('footfall: upgrading footfall_shop_events to format 2, from the rows that the source still has.', info=true) %}
    {% do footfall.add_columns(copy, footfall.declared_types().footfall_shop_events) %}
    {# A webhook's row in `tracks` has its id. #}
    {% set webhooks = 'select message_id from ' ~ copy ~ ' where message_id is not null and ' ~ footfall.is_from('order', 'cart') %}
    {% set tracked %}
        select distinct row_key from {{ copy }} where source_table = 'tracks' and is_server is null and message_id in ({{ webhooks }})
    {% endset %}
    {% do run_query(footfall.update_rows(copy, tracked, ['row_key'], {'is_server': 'true'})) %}
    {% do run_query('update ' ~ copy ~ ' set is_server = ' ~ footfall.is_from('order', 'cart') ~ ' where is_server is null') %}
    {% do run_query(
        'update ' ~ copy ~ ' set row_group = ' ~ footfall.row_group() ~ ', message_key = '
        ~ footfall.message_key('source_table', 'message_id', 'loaded_tstamp', 'row_key') ~ ' where message_key is null'
    ) %}
    {% do footfall.add_indexes(copy, config.get('indexes', []) | map(attribute='columns.0') | list) %}

    {# Its links are derived anew. #}
    {% set links = adapter.get_relation(copy.database, copy.schema, copy.identifier | lower | replace('shop_events', 'shop_links')) %}
    {% if links and links.identifier != copy.identifier %}
        {% do adapter.drop_relation(links) %}
    {% endif %}
    {% set paths = [] %}
    {% for name in footfall.copied_loads() if footfall.read_shop() | map(attribute='relation.schema') | unique | list | length == 1 %}
        {% do paths.append(footfall.read_shop()[0].relation.schema ~ '.' ~ name) %}
    {% endfor %}
    {{ return({'tables': paths, 'reprocess': [['0001-01-01', '9999-12-31']]}) }}
{% endmacro %}

{# Deletes the raw rows that the list of erasures covers. The package itself never changes a source. #}
{% macro delete_raw_rows() %}
    {% set progress = footfall.read_progress() %}
    {% if footfall.setting('snowplow__enabled') %} {% do delete_events(progress) %} {% endif %}
    {% for table in (footfall.read_shop() if footfall.setting('shopify__enabled') else []) %}
        {% do delete_shop_rows(table, progress) %}
    {% endfor %}
    {# Until then, the rows are still in the write-ahead log. #}
    {% do run_query('checkpoint') %}
{% endmacro %}


{% macro delete_events(progress) %}
    {% set events = footfall.read_source() %}
    {% set files = adapter.get_relation(events.relation.database, events.relation.schema, 'footfall_loaded_files') %}
    {% set name = footfall.text_literal(events.relation.identifier | lower) %}
    {% if not (files and run_query('select 1 as found from ' ~ files ~ ' where events_table = ' ~ name).rows) %}
        {% do footfall.say('footfall did not load ' ~ events.relation ~ ', so their events are still there.') %}
        {{ return('') }}
    {% endif %}
    {% set erasure = footfall.erased_events(events, progress=progress) %}
    {% set numbered = dict(events, relation='(select rowid as footfall_row, * from ' ~ events.relation ~ ')') %}
    {% set query %}
        create temporary table erased_events as
        select ev.footfall_row, ev.event_id, ev.collector_tstamp
        from {{ footfall.source_rows(numbered, footfall.all_hours()) }} {{ erasure.join }}
        where {{ erasure.is_erased }}
    {% endset %}
    {% do run_query(query) %}

    {% set entity_tables %}
        select table_name
        from information_schema.columns
        inner join information_schema.tables using (table_catalog, table_schema, table_name)
        where
            table_catalog = current_database()
            and table_schema = {{ footfall.text_literal(events.relation.schema) }}
            and table_type = 'BASE TABLE'
            and column_name in ('root_id', 'root_tstamp')
        group by table_name
        having count(*) = 2
    {% endset %}
    {% for table in run_query(entity_tables).columns[0].values() %}
        {% do delete_from(
            events.relation.replace_path(identifier=table),
            'exists (select 1 from erased_events where event_id = cast(root_id as text) and collector_tstamp = root_tstamp)',
        ) %}
    {% endfor %}
    {% do delete_from(events.relation, 'rowid in (select footfall_row from erased_events)') %}
    {% do adapter.commit() %}
{% endmacro %}


{% macro delete_shop_rows(table, progress) %}
    {% set erasure = footfall.erased_shop_rows(footfall.erasure_list(progress)) %}
    {% set has_body = 'context_shopify_details' in table.columns %}
    {% set erased %}
        select footfall_row
        from (
            select ev.footfall_row
            {% for name in footfall.declared_tables().footfall_shop_events.holds | list + ['message_id', 'event_tstamp', 'loaded_tstamp'] %}
                , {{ footfall.shop_field(table, name) }} as {{ name }}
            {% endfor %}
            from (
                select ev.rowid as footfall_row, ev.* {% if has_body %}, {{ footfall.shop_details(table) }} as footfall_details {% endif %}
                from {{ table.relation }} as ev
            ) as ev
        ) as shop_rows {{ erasure.join }}
        where {{ erasure.is_erased }}
    {% endset %}
    {% do delete_from(table.relation, 'rowid in (' ~ erased ~ ')') %} {% do adapter.commit() %}
{% endmacro %}


{# The caller commits. #}
{% macro delete_from(relation, condition) %}
    {% call statement('deleted', fetch_result=true) %} delete from {{ relation }} where {{ condition }} {% endcall %}
    {% set deleted = load_result('deleted').table.rows[0][0] %}
    {% if deleted %}
        {% do footfall.say('deleted ' ~ footfall.count_of(deleted, 'raw row') ~ ' from ' ~ relation.schema ~ '.' ~ relation.identifier ~ '.') %}
    {% endif %}
{% endmacro %}

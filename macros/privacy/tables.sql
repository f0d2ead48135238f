{# One of our tables, also if a setting has switched its model off since it was built. #}
{% macro stored_table(name) %}
    {% set home = footfall.existing_table('footfall_erasures') %}
    {% if footfall.model_id(name) in graph.nodes or not home %}
        {{ return(footfall.existing_table(name)) }}
    {% endif %}
    {% set relation = adapter.get_relation(home.database, home.schema, name) %}
    {{ return(relation if relation and not relation.is_view else none) }}
{% endmacro %}


{# Each table that holds ids, with its declaration: ours, base events, and users' tagged models. #}
{% macro tables_with_ids() %}
    {% set run = footfall.this_run() %}
    {% if 'tables_with_ids' in run %} {{ return(run.tables_with_ids) }} {% endif %}
    {% set candidates, tables = [], [] %}
    {% for name, declared in footfall.declared_tables().items() if declared.holds %}
        {# A `unit` may be an hour, in which other people have rows too. #}
        {% set found_by = dict(declared.found_by, session='session_id') if declared.found_by.session == 'unit' else declared.found_by %}
        {% do candidates.append(dict(
            declared, found_by=found_by, name=name, id=footfall.model_id(name), relation=footfall.stored_table(name), is_by_session=declared.grain == 'session' and not declared.touched_by,
        )) %}
    {% endfor %}
    {% for id, node in graph.nodes.items() if id == footfall.base_events_id() or node.resource_type == 'model' and 'footfall_incremental' in node.tags and not footfall.is_ours(id) %}
        {% do candidates.append({'name': node.name, 'id': id, 'relation': footfall.existing_table(id), 'holds': {'session_id': ['session']}, 'found_by': {}}) %}
    {% endfor %}

    {% for table in candidates if table.relation %}
        {% set columns = footfall.describe_tables(table.relation, [table.relation.identifier]).values() | first %}
        {% set holds = dict(table.holds.items() | selectattr(0, 'in', columns)) %}
        {% if holds %}
            {% do tables.append(dict(table, holds=holds, is_outdated=table.kind and (table.holds | list + table.key) | reject('in', columns) | list)) %}
        {% endif %}
    {% endfor %}
    {% do run.update({'tables_with_ids': tables}) %}
    {{ return(tables) }}
{% endmacro %}


{# Whether a stored row is to go. #}
{% macro is_erased(table, scope) %}
    {% if table.kind == 'copy' %}
        {{ return(footfall.is_listed(footfall.hashes_of('row_key', 'row'), scope)) }}
    {% elif not table.kind %}
        {{ return(footfall.is_listed(footfall.hashes_of(footfall.cast_to('session_id', 'id'), 'session'), scope)) }}
    {% elif not table.is_by_session %}
        {{ return(footfall.is_listed(footfall.hashes_in(table.holds, footfall.owning_kinds()), scope)) }}
    {% endif %}
    {# The same id in a later session is a new visitor's, so it counts only on a row that has none. #}
    {% set session = table.found_by.session %}
    {% set hashes = footfall.hashes_of(session, 'session') %}
    {% for hash in footfall.hashes_in(table.holds, footfall.id_types()) if table.kind == 'public' %}
        {% do hashes.append('case when ' ~ session ~ ' is null then ' ~ hash ~ ' end') %}
    {% endfor %}
    {{ return(footfall.is_listed(hashes, scope)) }}
{% endmacro %}


{# Whether a row shows their login, which it may have from another session on a shared device. #}
{% macro is_stitched(table, scope) %}
    {{ return(footfall.is_listed(footfall.hashes_in(table.holds, ['stitched']), scope)) }}
{% endmacro %}


{# For each table with rows to change, how many are `erased` and how many `stitched`. #}
{% macro count_erased(erasure) %}
    {% set queries, counts = [], {} %}
    {% for table in erasure.tables %}
        {% for change in ['erased', 'stitched'] %}
            {% set test = footfall['is_' ~ change](table, erasure.scope) %}
            {% if test != 'false' %}
                {% do queries.append(
                    'select ' ~ footfall.cast_to(footfall.text_literal(table.name), 'id') ~ ' as table_name, ' ~ footfall.cast_to("'" ~ change ~ "'", 'id')
                    ~ ' as change_name, count(*) as changed_rows from ' ~ table.relation ~ ' where ' ~ test
                ) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% for name, change, number in (run_query(queries | join('\nunion all\n')).rows if queries else []) | sort(attribute=0) if number %}
        {% do counts.setdefault(name, {}).update({change: number | int}) %}
    {% endfor %}
    {{ return(counts) }}
{% endmacro %}

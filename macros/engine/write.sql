{# The one writer of footfall's tables. Hooks, grants and docs work as in dbt's own. #}
{% materialization footfall, default %}
    {% set existing = load_cached_relation(this) %}
    {% set target = this.incorporate(type='table') %}
    {% set table = footfall.declared_tables()[model.name] %}
    {% set step = {'rebuilds': not footfall.existing_table(model.unique_id)} if table.kind == 'log' else footfall.this_step() %}
    {% set takes = table.kind != 'log' and footfall.is_new() != 'false' %}
    {% set is_busy = step.rebuilds or takes or step.passes or pre_hooks or post_hooks or config.get('grants') or config.get('persist_docs') %}
    {% set session = footfall.begin_model() if is_busy %}

    {% if table.kind == 'log' and step.rebuilds %}
        {% do footfall.create_log(target, existing, sql) %}
    {% elif step.rebuilds or (takes and table.kind == 'scratch') %}
        {% set outcome = footfall.replace_table(step, target, existing, sql) %}
    {% elif takes %} {% set outcome = footfall.replace_rows(step, table, target, sql) %}
    {% elif is_busy %}
        {% call statement('main') %} select 1 as nothing_new
        {% endcall %}
        {% set outcome = ('written' if footfall.claim(step) else 'overtaken') if step.passes %}
    {% else %} {% do store_raw_result('main', message='nothing new', code='OK', rows_affected=0) %}
    {% endif %}

    {% if is_busy %}
        {% do apply_grants(target, config.get('grants'), should_revoke(existing, step.rebuilds)) %}
        {% do persist_docs(target, model) %}
        {% do run_hooks(post_hooks) %}
        {% do adapter.commit() %}
        {% if outcome == 'written' and not flags.EMPTY and not footfall.has_unique_indexes() %}
            {% do footfall.settle(step) %} {% do adapter.commit() %}
        {% elif outcome == 'overtaken' %}
            {% do log('footfall: another run is ahead of this one, so it leaves ' ~ model.name ~ ' alone.', info=true) %}
        {% endif %}
        {% do footfall.end_model(session) %}
    {% endif %}
    {% do footfall.drop_work_tables() %}
    {{ return({'relations': [target]}) }}
{% endmaterialization %}


{% macro create_log(target, existing, query) %}
    {% do footfall.lock_name(target) %}
    {% if existing %} {% do adapter.drop_relation(existing) %} {% endif %}
    {% do footfall.check_is_absent(model.unique_id) %}
    {% if model.name == 'footfall_progress' %} {% do footfall.upgrade_tables() %} {% endif %}
    {% call statement('main') %} {{ create_table_as(false, target, query) }} {% endcall %}
    {% do footfall.finish_table(target) %}
{% endmacro %}


{% macro replace_table(step, target, existing, query) %}
    {% set fresh = footfall.table_to_rename(target) %}
    {% if fresh %}
        {% call statement('main') %} {{ create_table_as(false, fresh, query) }} {% endcall %}
        {% do footfall.count_batches(step, fresh) %}
    {% endif %}
    {% do step.update({'newest_write': footfall.newest_write(footfall.first_row(fresh if footfall.has_unique_indexes() else target))}) %}
    {% if not flags.EMPTY and not footfall.claim(step) %}
        {% call statement('discard' if fresh else 'main') %}
            {{ 'drop table ' ~ fresh if fresh else 'select 1 as overtaken' }}
        {% endcall %}
        {% if not existing %}
            {% do footfall.stop('another run is building ' ~ model.name ~ '. Try again when it has ended.') %}
        {% endif %}
        {{ return('overtaken') }}
    {% endif %}
    {% if existing and (fresh or not footfall.is_replaceable(existing)) %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}
    {% if fresh %}
        {% if not existing %} {% do footfall.check_is_absent(model.unique_id) %} {% endif %}
        {% do adapter.rename_relation(fresh, target) %}
    {% else %}
        {% call statement('main') %} {{ create_table_as(false, target, query) }}
        {% endcall %}
        {% do footfall.count_batches(step, target) %}
    {% endif %}
    {% do footfall.finish_table(target) %}
    {% set table = footfall.declared_tables()[model.name] %}
    {% set analyze = footfall.analyze((table.key[:1] + table.lookups) | unique | list, target) %}
    {% if analyze %} {% do run_query(analyze) %} {% endif %}
    {% do footfall.this_run().gathered.extend(step.details.get('ranges', [])) %}
    {{ return('written') }}
{% endmacro %}


{# Replaces all rows of the touched sessions, users or dates with those that the SELECT gives. #}
{% macro replace_rows(step, table, target, query) %}
    {% set staged = footfall.stage(query) %}
    {% do footfall.count_batches(step, staged) %}
    {% if step.makes_batches and step.until == step.since and step.details == footfall.entry_of(step.progress, step.id).details %}
        {% do footfall.unstage(staged) %} {{ return('unchanged') }}
    {% endif %}
    {% set column = table.found_by[table.grain] %}
    {# The engine's own tables give a row for all that they touch, so there the SELECT says it all. #}
    {% set values = 'select ' ~ column ~ ' from ' ~ staged
        ~ (' union all ' ~ footfall.touched_values(table.grain) if table.kind in ['public', 'derived'] else '')
        ~ (' union all ' ~ footfall[table.also_touched]() if table.also_touched else '') %}
    {% set is_replaced = footfall.is_in(column, values) %}
    {% set effect = footfall.effect_of_write(step, table, target, staged, is_replaced) %}
    {% set is_claimed = footfall.claim(step) %}
    {% if is_claimed %}
        {% set columns, retired = footfall.fit_columns(target, staged) if table.takes_source_types else [model.columns | list, []] %}
    {% endif %}
    {% if is_claimed and effect.changes_rows %}
        {% if effect.witness %}
            {% do footfall.correct(target, table, 'model_tstamp', effect.witness) %}
        {% endif %}
        {% set days = footfall.find_days(table, target, staged, values) %}
        {% set is_stored = is_replaced ~ ' and ' ~ days.format(alias='') %}
        {% if 'notes_from' in step %}
            {% do footfall.note_changes(step.id, step.read[step.id] + 1, target ~ ' where ' ~ is_stored, staged) %}
        {% endif %}
        {% set rows = footfall.stage(footfall.with_retired(staged, target, table.key, retired, is_stored), 'kept') if retired else staged %}
        {% do run_query(footfall.swap_rows(target, rows, columns + retired, column, values, days)) %}
        {% if retired %} {% do footfall.unstage(rows) %} {% endif %}
    {% endif %}
    {% if is_claimed and (effect.changes_rows or footfall.redoes_survivors()) %}
        {% for name, macro in table.corrections.items() %}
            {% do footfall.correct(target, table, name, footfall[macro]()) %}
        {% endfor %}
    {% endif %}
    {% do footfall.unstage(staged) %}
    {{ return('written' if is_claimed else 'overtaken') }}
{% endmacro %}


{#
    Whether a write changes any row, and the step's `newest_write` after it. One that only deletes
    stamps a row that stays, its `witness`, so that a restore cannot undo it unseen.
#}
{% macro effect_of_write(step, table, target, staged, is_replaced) %}
    {% set stamp = footfall.epoch_micros(footfall.run_stamp()) %}
    {% if footfall.staged_rows(staged) %}
        {% do step.update({'newest_write': stamp}) %} {{ return({'changes_rows': true}) }}
    {% elif not run_query('select 1 as found from ' ~ target ~ ' where ' ~ is_replaced ~ ' limit 1').rows %}
        {{ return({}) }}
    {% endif %}
    {% set witness %}
        select {{ (table.key + [table.dated_by]) | select | unique | join(', ') }}, {{ footfall.run_stamp() }} as model_tstamp
        from {{ target }}
        where not ({{ is_replaced }}) and {{ table.key | join(' is not null and ') }} is not null
        limit 1
    {% endset %}
    {% do step.update({'newest_write': stamp if run_query(witness).rows else 0}) %}
    {{ return({'changes_rows': true, 'witness': witness}) }}
{% endmacro %}


{# A row that is redone keeps its values in columns that the SELECT no longer gives. #}
{% macro with_retired(staged, target, key, retired, condition) %}
    select staged.*, stored.{{ retired | join(', stored.') }}
    from {{ staged }} as staged
    left join
        (select * from {{ target }} where {{ condition }}) as stored
        on {% for name in key %}
            {{ 'and' if not loop.first }} stored.{{ name }} = staged.{{ name }}
        {% endfor %}
{% endmacro %}


{# Sets one column of the stored rows for which a query gives a key, a date and a new value. #}
{% macro correct(target, table, column, query) %}
    {# Where it takes a query to find their days, the corrections are computed once for both. #}
    {% set staged = footfall.work_table('corrected_' ~ column, query) if footfall.prunes_by_days() %}
    {% set days = footfall.days_of(staged, table.dated_by, 'true') %}
    {% if not days.endswith(' is null') %}
        {% set values = {column: 'corrections.' ~ column, 'model_tstamp': footfall.run_stamp()} %}
        {% do run_query(footfall.update_rows(target, 'select * from ' ~ staged if staged else query, table.key, values, days)) %}
    {% endif %}
{% endmacro %}


{# All that newest_write() needs of a table whose rows were all written at once. #}
{% macro first_row(table) %}
    {{ return('(select model_tstamp from ' ~ table ~ ' limit 1) as first_row') }}
{% endmacro %}


{# When a table's newest row was written, in microseconds. If that falls, the table has lost rows. #}
{% macro newest_write(table, condition='true') %}
    {{ return('(select coalesce(' ~ footfall.epoch_micros('max(model_tstamp)') ~ ', 0) from ' ~ table ~ ' where ' ~ condition ~ ')') }}
{% endmacro %}


{# dbt lists a schema's tables once, as it starts, so it may not know of one that is just built. #}
{% macro check_is_absent(id) %}
    {% set node = graph.nodes[id] %}
    {% if footfall.describe_tables(api.Relation.create(node.database, node.schema, node.alias), [node.alias]) %}
        {% do footfall.stop('another run has just built ' ~ node.name ~ '. Try again when it has ended.') %}
    {% endif %}
{% endmacro %}

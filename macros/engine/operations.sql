{# Makes the next run read these UTC collector dates again, both included. #}
{% macro reprocess(start_date=none, end_date=none) %}
    {% set first = footfall.read_date('start_date', start_date, {}) %}
    {% set last = footfall.read_date('end_date', end_date or start_date, {}) %}
    {% if last < first %}
        {% do footfall.stop('end_date ' ~ last ~ ' is before start_date ' ~ first ~ '.') %}
    {% endif %}
    {% do footfall.check_is_built() %}
    {% set progress, entries = footfall.read_progress(), {} %}
    {% for name in footfall.source_readers() %}
        {% set entry = footfall.entry_of(progress, footfall.model_id(name)) %}
        {% set details = dict(entry.details, reprocess=entry.details.get('reprocess', []) + [[first, last]]) %}
        {% do entries.update({footfall.model_id(name): dict(footfall.set_back(progress, footfall.model_id(name), entry.batch), details=details)}) %}
    {% endfor %}
    {% do footfall.change_progress(entries) %}
    {% set note = 'the next run reprocesses the events collected ' ~ footfall.date_span(first, last) ~ '.' %}
    {% do footfall.save_state(note) %}
    {% do log('footfall: ' ~ note, info=true) %}
{% endmacro %}


{# Keeps history as it is, and applies the current settings from now on. #}
{% macro accept_settings() %}
    {% do footfall.check_settings() %}
    {% do footfall.check_is_built() %}
    {% set state = footfall.this_run().state %}
    {% set changes = footfall.changed_definitions(state) %}
    {% set note = 'accepted ' ~ changes ~ '.' if changes else 'no setting has changed.' %}
    {% if changes %}
        {% do footfall.check_source(footfall.read_source()) %}
        {% set query %}
            select max({{ footfall.epoch_seconds('last_collector_tstamp') }}) as newest
            from {{ footfall.existing_table('footfall_arrival_ledger') }}
            where last_collector_tstamp <= {{ footfall.run_stamp() }}
        {% endset %}
        {% set newest = (run_query(query).rows[0][0] or 0) | int %}
        {% set until = modules.datetime.datetime(1970, 1, 1) + modules.datetime.timedelta(seconds=newest + 1) %}
        {% do state.eras.append({'until': until.isoformat(' '), 'settings': state.settings}) %}
        {% do state.update({'settings': footfall.definitions()}) %}
        {% do footfall.save_state(note) %}
    {% endif %}
    {% do log('footfall: ' ~ note, info=true) %}
{% endmacro %}


{# The tables that find the new rows of a source, as far as they have been built. #}
{% macro source_readers() %}
    {% set names = ['footfall_arrival_ledger'] if footfall.existing_table('footfall_arrival_ledger') else [] %}
    {% set is_copied = footfall.model_id('footfall_shop_events') in footfall.read_progress() %}
    {{ return(names + (['footfall_shop_events'] if is_copied else [])) }}
{% endmacro %}


{% macro check_is_built() %}
    {% if not (footfall.existing_table('footfall_run_log') and footfall.source_readers()) %}
        {% do footfall.stop('nothing has been built in this target yet. Use `dbt run` first.') %}
    {% endif %}
{% endmacro %}


{# Records an operation's write to a table. That also turns away any write that a run planned before. #}
{% macro record_write(progress, table, details) %}
    {% set entry = footfall.set_back(progress, table.id, progress[table.id].batch, newest_write=footfall.newest_write_in(table.relation)) %}
    {% do footfall.change_progress({table.id: dict(entry, details=details)}) %}
{% endmacro %}


{# The same for a table whose values were changed in place, so that a restore cannot undo that unseen. #}
{% macro record_alteration(name) %}
    {% set table = dict(footfall.declared_tables().get(name, {}), id=footfall.model_id(name), relation=footfall.existing_table(name)) %}
    {% set progress = footfall.read_progress() if footfall.existing_table('footfall_progress') else {} %}
    {% if table.relation and table.id in progress and table.id in footfall.consumers() %}
        {% do footfall.stamp_witness(table) %}
        {% do footfall.record_write(progress, table, progress[table.id].details) %}
    {% endif %}
{% endmacro %}


{# Stamps a row that stays, so that a removal is not taken for a loss, and a restore that undoes a change is. #}
{% macro stamp_witness(table, is_removed=none) %}
    {% set witness %}
        select {{ table.key | join(', ') }}
        from {{ table.relation }}
        where
            {{ table.key | join(' is not null and ') }} is not null
            {% if is_removed %} and case when {{ is_removed }} then 1 else 0 end = 0 {% endif %}
        order by {{ table.key | join(', ') }}
        limit 1
    {% endset %}
    {% do footfall.commit(footfall.update_rows(table.relation, witness, table.key, {'model_tstamp': footfall.run_stamp()})) %}
{% endmacro %}


{% macro newest_write_in(relation) %}
    {{ return(run_query('select ' ~ footfall.newest_write(relation) ~ ' as newest_write').rows[0][0] | int) }}
{% endmacro %}


{# The ledger's next entry, with a `batch` that has no source row, for work that an operation leaves. #}
{% macro empty_batch(progress) %}
    {% set id, ledger = footfall.model_id('footfall_arrival_ledger'), footfall.stored_table('footfall_arrival_ledger') %}
    {% set newest = run_query('select coalesce(max(batch), 0) as newest_batch from ' ~ ledger).rows[0][0] | int %}
    {% set batch = ([newest] + progress.values() | map(attribute='batch') | list) | max + 1 %}
    {{ return(dict(footfall.set_back(progress, id, batch), batch=batch)) }}
{% endmacro %}

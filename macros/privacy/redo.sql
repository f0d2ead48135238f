{#
    Moves the erased sessions' counts to their hours' `erased` cells, in one write. Any other hour
    with a row of theirs gets an empty one. No count has a negative checksum, so each is counted again.
#}
{% macro merge_erased_hours(erasure, lost) %}
    {% set table = erasure.tables | selectattr('name', 'eq', 'footfall_session_hours') | first %}
    {% if not table %} {{ return('') }} {% endif %}
    {% set hours, visitors, is_erased = table.relation, erasure.visitors, footfall.is_erased(table, erasure.scope) %}
    {% set changed = footfall.erasure_table(erasure, 'hours',
        'select collector_hour from ' ~ hours ~ ' where ' ~ is_erased ~ ' union all select collector_hour from ' ~ visitors.relation
        ~ ' where collector_hour is not null and ' ~ footfall.is_listed(footfall.hashes_in(visitors.holds, footfall.owning_kinds()), erasure.scope)
    ) %}
    {% set values = 'select collector_hour from ' ~ changed %}
    {% set is_merged = "case when outcome = 'erased' or " ~ is_erased ~ ' then 1 else 0 end' %}
    {% set cell = {
        'session_id': footfall.cast_to("''", 'id'),
        'collector_hour': 'changed.collector_hour',
        'outcome': footfall.cast_to("'erased'", 'id'),
        'collector_date': footfall.utc_date('changed.collector_hour'),
        'first_collector_tstamp': 'coalesce(min(first_collector_tstamp), changed.collector_hour)',
        'last_collector_tstamp': 'coalesce(max(last_collector_tstamp), changed.collector_hour)',
        'last_load_tstamp': 'max(last_load_tstamp)',
        'checksum': '-1',
        'batch': 'coalesce(max(batch), 0)',
        'model_tstamp': footfall.time_literal(footfall.hour_text(0)) if table.id in lost else footfall.run_stamp(),
    } %}
    {% for name in ['events', 'distinct_events', 'events_present', 'entity_rows'] %}
        {% do cell.update({name: footfall.cast_to('coalesce(sum(' ~ name ~ '), 0)', 'bigint')}) %}
    {% endfor %}
    {% set query %}
        select {{ cell | join(', ') }} from {{ hours }} where collector_hour in ({{ values }}) and {{ is_merged }} = 0
        union all
        select {{ cell.values() | join(', ') }}
        from (select distinct collector_hour from {{ changed }}) as changed
        left join (select * from {{ hours }} where {{ is_merged }} = 1) as merged on merged.collector_hour = changed.collector_hour
        group by changed.collector_hour
    {% endset %}
    {% do footfall.commit(footfall.swap_rows(hours, footfall.erasure_table(erasure, 'cells', query), cell | list, 'collector_hour', values, 'true')) %}
    {% set progress = footfall.read_progress() %}
    {% if table.id in progress and table.id not in lost %}
        {% do footfall.record_write(progress, table, progress[table.id].details) %}
    {% endif %}
{% endmacro %}


{# Whether a cell of footfall_session_hours was erased, and has not been counted since. #}
{% macro is_newly_erased() %} {{ return("outcome = 'erased' and checksum < 0") }} {% endmacro %}


{#
    A survivor is a user who loses rows and may have others, as a shared laptop does. No touched
    session leads to them, so they are noted, and schedule_redoing() gives the notes a batch.
#}
{% macro note_survivors(table, is_changed) %}
    {% if 'user' in table.found_by and not table.touched_by %}
        {% set insert %}
            insert into {{ footfall.existing_table('footfall_changes') }} (model_id, entry, column_name, noted_value, model_tstamp)
            select distinct
                {{ footfall.cast_to(footfall.text_literal(footfall.erasures_id()), 'id') }}, 0, {{ footfall.cast_to("'user_identifier'", 'id') }}, {{ table.found_by.user }}, {{ footfall.run_stamp() }}
            from {{ table.relation }}
            where {{ table.found_by.user }} <> '' and ({{ is_changed }})
        {% endset %}
        {% do footfall.commit(insert) %}
    {% endif %}
{% endmacro %}


{# Whether the calling model takes a batch that may have survivors. #}
{% macro redoes_survivors() %}
    {% set step = footfall.this_step() %}
    {{ return(footfall.entry_of(step.progress, footfall.erasures_id()).details.get('batch', 0) > step.since) }}
{% endmacro %}


{% macro survivors() -%}
    select noted_value
    from {{ footfall.existing_table('footfall_changes') }}
    where model_id = '{{ footfall.erasures_id() }}' and {{ footfall.is_new('entry') }}
{%- endmacro %}


{# Makes the next run find a batch in the erased hours, whether or not their raw events still exist. #}
{% macro schedule_redoing(erasure) %}
    {% set ledger, hours = footfall.stored_table('footfall_arrival_ledger'), footfall.stored_table('footfall_session_hours') %}
    {% set progress, entries = footfall.read_progress(), {} %}
    {% if ledger and hours %}
        {% do footfall.commit(
            'update ' ~ ledger ~ ' set checksum = -1, events = greatest(events, 1) where not of_entities and collector_hour in '
            ~ '(select collector_hour from ' ~ hours ~ ' where ' ~ footfall.is_newly_erased() ~ ')'
        ) %}
        {# Imported sessions have no hours in the ledger, so survivors get a batch of their own. #}
        {% set counted, listed = footfall.empty_batch(progress), footfall.set_back(progress, footfall.erasures_id(), 0) %}
        {% do footfall.commit(
            'update ' ~ footfall.existing_table('footfall_changes') ~ ' set entry = ' ~ counted.batch ~ " where model_id = '" ~ footfall.erasures_id() ~ "' and entry = 0"
        ) %}
        {% do entries.update({
            footfall.erasures_id(): dict(listed, details=dict(listed.details, batch=counted.batch)),
            footfall.model_id('footfall_arrival_ledger'): dict(counted, details=dict(counted.details, reprocess=counted.details.get('reprocess', []))),
        }) %}
    {% endif %}

    {% for name, table in footfall.declared_tables().items() if table.touched_by and footfall.model_id(name) in progress %}
        {% set entry = footfall.set_back(progress, footfall.model_id(name), 0) %}
        {% if table.kind == 'copy' %}
            {# A run that planned its copying before there was a list must not write. #}
            {% do entries.update({footfall.model_id(name): entry}) %}
        {% elif erasure.is_replay %}
            {# Later rows with the same ids may have gone too, and no note says so. It rebuilds. #}
            {% do entries.update({footfall.model_id(name): dict(entry, details=footfall.without(entry.details, ['notes_from', 'settings']))}) %}
        {% endif %}
    {% endfor %}
    {% if entries %} {% do footfall.change_progress(entries) %} {% endif %}
{% endmacro %}

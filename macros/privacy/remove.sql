{# Removes what an erasure has found, and leaves the next run what it must redo. Each step can be repeated. #}
{% macro apply_erasure(erasure, counts) %}
    {% set progress = footfall.read_progress() %}
    {% set lost = footfall.find_losses(progress, footfall.newest_writes(progress)) %}
    {% do footfall.merge_erased_hours(erasure, lost) %}
    {% do footfall.remove_counted(erasure, counts, lost) %}
    {# A run that is under way may have passed some of the rows on meanwhile. #}
    {% do footfall.remove_counted(erasure, footfall.count_erased(erasure), lost) %}
    {% do footfall.purge_notes(erasure) %}
    {% do footfall.purge_conversion_notes(erasure) %}
    {% do footfall.schedule_redoing(erasure) %}
    {% do footfall.commit(
        'update ' ~ footfall.existing_table('footfall_erasures') ~ ' set is_pending = false, model_tstamp = ' ~ footfall.run_stamp()
        ~ ' where is_pending and id_hash in (select id_hash from ' ~ erasure.scope ~ ')'
    ) %}
{% endmacro %}


{# A table that had `lost` rows keeps its progress, so that the next run still notices. #}
{% macro remove_counted(erasure, counts, lost) %}
    {% do footfall.note_lost_touches(erasure, counts, lost) %}
    {% set progress = footfall.read_progress() if counts %}
    {% for table in erasure.tables if table.name in counts %}
        {% set is_changed = footfall.is_erased(table, erasure.scope) ~ ' or ' ~ footfall.is_stitched(table, erasure.scope) %}
        {% set is_recorded = table.kind and table.id in progress and table.id not in lost %}
        {% set entry = footfall.entry_of(progress, table.id) %}
        {% set is_noted = is_recorded and 'notes_from' in entry.details and table.id in graph.nodes %}
        {% do footfall.note_survivors(table, is_changed) %}
        {% if is_noted %}
            {% do footfall.note_changes(table.id, entry.entry + 1, table.relation ~ ' where ' ~ is_changed) %}
        {% endif %}
        {% if is_recorded and table.key %}
            {% do footfall.stamp_witness(table, footfall.is_erased(table, erasure.scope)) %}
        {% endif %}
        {% do footfall.remove_rows(table, erasure.scope) %}
        {% if is_recorded %}
            {% do footfall.record_write(progress, table, entry.details if is_noted else footfall.without(entry.details, ['notes_from'])) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro remove_rows(table, scope) %}
    {% do footfall.commit('delete from ' ~ table.relation ~ ' where ' ~ footfall.is_erased(table, scope)) %}
    {# The next run gives it the login of whoever else used the device. #}
    {% for column, kinds in table.holds.items() if 'stitched' in kinds %}
        {% do footfall.commit(
            'update ' ~ table.relation ~ ' set ' ~ column ~ ' = ' ~ table.found_by.get('user', 'null')
            ~ ' where ' ~ footfall.is_listed(footfall.hashes_of(column, 'stitched'), scope)
        ) %}
    {% endfor %}
{% endmacro %}


{# Notes hold ids too. No reader needs these, since its own rows for them are gone. #}
{% macro purge_notes(erasure) %}
    {% set changes, session_users = footfall.existing_table('footfall_changes'), footfall.stored_table('footfall_session_users') %}
    {% set columns = {} %}
    {% for name, table in footfall.declared_tables().items() %}
        {% for column in table.notes %}
            {% for kind in table.holds.get(column, []) if kind != 'hash' %}
                {% do columns.setdefault(kind, []).append(footfall.model_id(name) ~ '.' ~ column) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {% for kind, names in columns.items() %}
        {% do footfall.commit(
            'delete from ' ~ changes ~ " where model_id || '.' || column_name in (" ~ footfall.text_literals(names) ~ ') and '
            ~ footfall.is_listed(footfall.hashes_of('noted_value', kind), erasure.scope)
        ) %}
    {% endfor %}
    {% if session_users %}
        {% do footfall.commit(
            'delete from ' ~ changes ~ " where model_id = '" ~ footfall.erasures_id() ~ "' and "
            ~ footfall.is_listed(footfall.hashes_of('noted_value', 'domain_userid'), erasure.scope)
            ~ ' and noted_value not in (select user_identifier from ' ~ session_users ~ ')'
        ) %}
    {% endif %}
{% endmacro %}


{# A table that is restored from a backup has the people back who were erased since. #}
{% macro erase_again(progress, losses, entries) %}
    {% if not (losses and footfall.erasure_list(progress) and footfall.existing_table('footfall_erasures')) %}
        {{ return('') }}
    {% endif %}
    {% for table in footfall.tables_with_ids() if table.id in losses and losses[table.id].newest_write %}
        {% set erasure = footfall.begin_erasure(footfall.epoch_micros('model_tstamp') ~ ' > ' ~ losses[table.id].newest_write) %}
        {% if table.kind == 'copy' %} {% do footfall.find_shop_rows(erasure) %} {% endif %}
        {% do footfall.remove_rows(table, erasure.scope) %}
        {% do footfall.end_erasure(erasure) %}
        {% do entries[table.id].update({'newest_write': footfall.newest_write_in(table.relation)}) %}
    {% endfor %}
{% endmacro %}

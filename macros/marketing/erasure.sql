{# An erased session may be a touch of someone else's conversion. A note has the next run credit that anew. #}
{% macro note_lost_touches(erasure, counts, lost) %}
    {% set conversions = erasure.tables | selectattr('name', 'eq', 'footfall_conversions') | first %}
    {% if not conversions or conversions.id in lost or 'footfall_attribution' not in counts %}
        {{ return('') }}
    {% endif %}
    {% set credited = erasure.tables | selectattr('name', 'eq', 'footfall_attribution') | first %}
    {% set progress = footfall.read_progress() %}
    {% set entry = footfall.entry_of(progress, conversions.id) %}
    {% if 'notes_from' in entry.details and conversions.id in graph.nodes %}
        {% set ids = 'select conversion_id from ' ~ credited.relation ~ ' where ' ~ footfall.is_erased(credited, erasure.scope) %}
        {% do footfall.note_changes(conversions.id, entry.entry + 1, conversions.relation ~ ' where conversion_id in (' ~ ids ~ ')') %}
        {% do footfall.record_write(progress, conversions, entry.details) %}
    {% elif conversions.id in progress %}
        {% do footfall.record_write(progress, conversions, footfall.without(entry.details, ['notes_from'])) %}
    {% endif %}
{% endmacro %}


{# A transaction's or event's id can lead to its buyer, and no reader needs the note of one that no table holds. #}
{% macro purge_conversion_notes(erasure) %}
    {% set changes = footfall.existing_table('footfall_changes') %}
    {% for column in ['conversion_id', 'event_key'] %}
        {% set held = [] %}
        {% for table in erasure.tables if table.found_by.get('key') == 'conversion_id' and column in table.key %}
            {% do held.append('select ' ~ column ~ ' as held_id from ' ~ table.relation) %}
        {% endfor %}
        {% set delete %}
            delete from {{ changes }}
            where column_name = '{{ column }}' and noted_value in (
                select noted_value
                from {{ changes }} as notes
                left join ({{ held | join(' union all ') }}) as held on held.held_id = notes.noted_value
                where column_name = '{{ column }}' and held.held_id is null
            )
        {% endset %}
        {% if held %} {% do footfall.commit(delete) %} {% endif %}
    {% endfor %}
{% endmacro %}

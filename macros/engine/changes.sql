{#
    A derived table is built from footfall's own tables, and redoes what changed in them. Their
    writes note that in footfall_changes, under the entry of progress that records the write.
#}
{% macro derived_tables() %}
    {% set run = footfall.this_run() %}
    {% if 'derived' not in run %}
        {% set derived = {} %}
        {% for name, table in footfall.declared_tables().items() if table.touched_by and footfall.model_id(name) in graph.nodes %}
            {% do derived.update({footfall.model_id(name): table}) %}
        {% endfor %}
        {% do run.update({'derived': derived}) %}
    {% endif %}
    {{ return(run.derived) }}
{% endmacro %}


{# A query for the values, old and new, that some columns have on a parent's changed rows. #}
{% macro changed(parent) -%}
    {% set since, until = footfall.this_step().taken.get(footfall.model_id(parent), [0, 0]) -%}
    select noted_value
    from {{ footfall.existing_table('footfall_changes') }}
    where
        model_id = '{{ footfall.model_id(parent) }}'
        and entry between {{ since + 1 }} and {{ until }}
        and column_name in ('{{ varargs | join("', '") }}')
{%- endmacro %}


{#
    A step's `notes_from`: the entry after which the notes are complete. Those that every reader has
    taken are given up. A table that nothing reads notes nothing, so a later reader rebuilds.
#}
{% macro plan_notes(step) %}
    {% set name, taken = graph.nodes[step.id].name, [] %}
    {% for id, table in footfall.derived_tables().items() if name in table.needs and table.touched_by != 'everything' %}
        {% do taken.append(footfall.entry_of(step.progress, id).details.get('taken', {}).get(step.id, step.read[step.id])) %}
    {% endfor %}
    {% if taken %}
        {% set own = footfall.entry_of(step.progress, step.id) %}
        {% set complete_from = own.entry + 1 if step.rebuilds else own.details.get('notes_from', own.entry) %}
        {% do step.update({'notes_from': [complete_from, taken | min] | max}) %}
    {% endif %}
{% endmacro %}


{# Notes the rows that differ between two relations, in the columns that readers watch. #}
{% macro note_changes(id, entry, old, new=none) %}
    {% set table = footfall.declared_tables()[graph.nodes[id].name] %}
    {% set watched = (table.notes + table.watched if table.watched else graph.nodes[id].columns) | reject('eq', 'model_tstamp') | unique | join(', ') %}
    {% set insert %}
        insert into {{ footfall.existing_table('footfall_changes') }} (model_id, entry, column_name, noted_value, model_tstamp)
        select distinct {{ footfall.cast_to(footfall.text_literal(id), 'id') }}, {{ entry }}, column_name, noted_value, {{ footfall.run_stamp() }}
        from (
            select
                column_name,
                case column_name
                    {% for name in table.notes %} when '{{ name }}' then {{ footfall.cast_to(name, 'id') }} {% endfor %}
                end as noted_value
            from (
                select {{ table.notes | join(', ') }}
                from (
                    select {{ watched }}, -1 as side from {{ old }}
                    {% if new %} union all select {{ watched }}, 1 from {{ new }} {% endif %}
                ) as sides
                group by {{ watched }}
                having sum(side) <> 0
            ) as changed_rows
            cross join (
                {% for name in table.notes %}
                    select {{ footfall.cast_to("'" ~ name ~ "'", 'id') }} as column_name {{ 'union all' if not loop.last }}
                {% endfor %}
            ) as noted
        ) as notes
        where noted_value <> ''
    {% endset %}
    {% do run_query(insert) %}
{% endmacro %}


{# Now and then, deletes the notes that have been given up. #}
{% macro prune_changes(progress, succeeded) %}
    {% set given_up, due = [], [] %}
    {% for id, entry in progress.items() if 'notes_from' in entry.details %}
        {% do given_up.append("model_id = '" ~ id ~ "' and entry <= " ~ entry.details.notes_from) %}
        {% do due.append(id in succeeded and entry.entry % 20 == 0) %}
    {% endfor %}
    {% if true in due %}
        {% do footfall.commit('delete from ' ~ footfall.existing_table('footfall_changes') ~ ' where ' ~ given_up | join(' or ')) %}
    {% endif %}
{% endmacro %}

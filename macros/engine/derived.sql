{#
    The step of a derived table. Beside what this_step() lists, it has:

    taken  for each parent, the entries after the first and up to the second, whose notes it takes
    clock  for a table that applies the as-of time, that of its last write

    It rebuilds if notes are missing, a setting has changed, or the as-of time has gone back.
#}
{% macro plan_derived(id, progress) %}
    {% set table, own = footfall.derived_tables()[id], footfall.entry_of(progress, id) %}
    {% set details = dict(footfall.basis(table), taken={}) %}
    {% set step = {
        'id': id, 'since': 0, 'until': 0, 'ranges': [], 'read': {id: own.entry}, 'details': details,
        'progress': progress, 'unready': [], 'taken': {}, 'clock': own.details.get('clock'),
    } %}
    {% set gaps = [] %}
    {% for name in table.needs if footfall.declared_tables()[name].kind != 'log' and footfall.model_id(name) in graph.nodes %}
        {% set parent = footfall.model_id(name) %}
        {% set entry, taken = footfall.entry_of(progress, parent), own.details.get('taken', {}).get(parent, -1) %}
        {% do step.read.update({parent: entry.entry}) %} {% do details.taken.update({parent: entry.entry}) %}
        {% do step.taken.update({parent: [taken, entry.entry]}) %}
        {% do gaps.append(taken != entry.entry and (table.touched_by == 'everything' or not entry.details.get('notes_from', entry.entry) <= taken < entry.entry)) %}
        {% if not entry.entry or entry.awaits %} {% do step.unready.append(parent) %}
        {% elif parent in footfall.derived_tables() %}
            {% do footfall.check_basis(parent, entry.details) %}
        {% endif %}
    {% endfor %}

    {% set went_back = step.clock and details.clock and details.clock < step.clock %}
    {% set is_other = details.settings != own.details.get('settings') or (not details.as_of) != (not own.details.as_of) %}
    {% set is_stale = is_other or true in gaps or own.details.get('taken', {}) | sort != details.taken | sort or went_back and details.as_of %}
    {# Without an as-of time, the clock goes back only for a run that a later one has overtaken. #}
    {% set is_ready = not (step.unready or flags.EMPTY or went_back and not (details.as_of or is_stale)) %}
    {% set rebuilds = (own.awaits is not none) if table.kind == 'copy' else is_stale %}
    {{ return(dict(step, is_ready=is_ready, rebuilds=is_ready and rebuilds)) }}
{% endmacro %}


{# What a derived table's rows depend on, other than its parents' rows. #}
{% macro basis(table) %}
    {% set settings = {} %}
    {% for name in table.settings %}
        {% do settings.update({name: footfall.setting(name) if '__' in name else footfall[name]()}) %}
    {% endfor %}
    {% set basis = {'settings': local_md5(tojson(settings, sort_keys=true))} %}
    {{ return(dict(basis, as_of=footfall.setting('footfall__as_of'), clock=footfall.as_of_text()) if table.is_clocked else basis) }}
{% endmacro %}


{% macro check_basis(parent, details) %}
    {% set basis = footfall.basis(footfall.derived_tables()[parent]) %}
    {% if footfall.is_building() and details.settings and (details.settings != basis.settings or details.get('as_of') != basis.get('as_of')) %}
        {% do footfall.stop(
            graph.nodes[parent].name ~ ' was built with other settings than this run has. Use `--select +' ~ model.name ~ '`.'
        ) %}
    {% endif %}
{% endmacro %}


{# Stores what a derived table redoes, as the column `touched` of a work table. #}
{% macro find_touched(step) %}
    {% set table, last = footfall.derived_tables()[step.id], footfall.entry_of(step.progress, step.id).details %}
    {% if step.is_ready and not step.rebuilds and (step.details != footfall.without(last, ['notes_from']) or table.kind == 'copy') %}
        {% do step.update({'ranges': [[0, 1]]}) %}
        {% set touched = footfall.work_table('touched', footfall[table.touched_by]()) %}
        {% if run_query('select 1 as found from ' ~ touched ~ ' limit 1').rows %}
            {% do step.update({'touched': touched}) %}
        {% else %}
            {# Time passing with nothing due is not worth an entry, which children would look at. #}
            {% do step.update({'ranges': [], 'passes': footfall.without(step.details, ['clock']) != footfall.without(last, ['clock', 'notes_from'])}) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro without(mapping, keys) %}
    {{ return(dict(mapping.items() | rejectattr(0, 'in', keys))) }}
{% endmacro %}


{# One query for the distinct values, not null, of several queries of one column. #}
{% macro any_of(queries) -%}
    select distinct touched
    from
        (
            select {{ footfall.cast_to('null', 'id') }} as touched
            {% for query in queries if query %}
                union all
                {{ query }}
            {% endfor %}
        ) as listed
    where touched is not null
{%- endmacro %}


{# The same, computed once for a step that reads it several times. #}
{% macro stored_values(name, queries) %}
    {{ return('select touched from ' ~ footfall.work_table(name, footfall.any_of(queries))) }}
{% endmacro %}


{#
    A derived table's entry when it must be rebuilt, and any other's when its readers must be.
    The shop's copy then looks at the whole source.
#}
{% macro forget(progress, id, batch=0) %}
    {% set entry = footfall.set_back(progress, id, batch, **kwargs) %}
    {{ return(dict(entry, details=footfall.without(entry.details, ['notes_from'] + (['settings'] if id in footfall.derived_tables() else [])))) }}
{% endmacro %}


{# The entries for the derived tables that are refreshed, or whose parents' notes are lost. #}
{% macro plan_derived_rebuilds(progress) %}
    {% set entries = {} %}
    {% for id, table in footfall.derived_tables().items() if id in progress %}
        {% set config = graph.nodes[id].config %}
        {% if id in selected_resources and (flags.FULL_REFRESH if config.full_refresh is none else config.full_refresh) %}
            {% do entries.update({id: footfall.forget(progress, id, awaits='discard' if table.kind == 'copy' else none)}) %}
        {% elif table.kind != 'copy' and not footfall.existing_table('footfall_changes') %}
            {% do entries.update({id: footfall.forget(progress, id)}) %}
        {% endif %}
    {% endfor %}
    {{ return(entries) }}
{% endmacro %}

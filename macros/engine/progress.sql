{# Each model's newest entry in footfall_progress, whose columns are described in base.yml. #}
{% macro read_progress() %}
    {% set table = footfall.existing_table('footfall_progress') %}
    {% if not table %} {{ return(dict(footfall.this_run().state.get('progress', {}))) }} {% endif %}
    {# A window would sort every entry, which takes Postgres three times as long. #}
    {% set query %}
        select model_id, entry, since_batch, batch, awaits, newest_write, details
        from {{ table }} as entries
        inner join (select model_id as newest_id, max(entry) as newest_entry from {{ table }} group by model_id) as newest
            on newest_id = model_id and newest_entry = entry
    {% endset %}
    {% set progress = {} %}
    {% for id, entry, since, batch, awaits, newest_write, details in run_query(query).rows %}
        {% set found = {
            'entry': entry | int,
            'since': since | int,
            'batch': batch | int,
            'awaits': awaits,
            'newest_write': (newest_write or 0) | int,
            'details': fromjson(details),
        } %}
        {# Two entries with one number come from two runs that wrote at once, so neither counts. #}
        {% if id in progress %}
            {% set since = [found.since, progress[id].since] | min %}
            {% do found.update({'since': since, 'batch': since, 'awaits': awaits or progress[id].awaits, 'details': {}}) %}
        {% endif %}
        {% do progress.update({id: found}) %}
    {% endfor %}
    {{ return(progress) }}
{% endmacro %}


{# The entries that a run planned before there was a table for them. #}
{% macro first_entries() %}
    {% set entries = {} %}
    {% for id, entry in footfall.this_run().state.get('progress', {}).items() if footfall.setting('snowplow__enabled') or id == footfall.erasures_id() %}
        {% set table = footfall.existing_table(id) if footfall.is_ours(id) %}
        {% do entries.update({id: dict(entry, newest_write=footfall.newest_write(table) if table else 0)}) %}
    {% endfor %}
    {{ return(entries) }}
{% endmacro %}


{% macro entry_of(progress, id) %}
    {{ return(progress.get(id, {'entry': 0, 'since': 0, 'batch': 0, 'awaits': none, 'newest_write': 0, 'details': {}})) }}
{% endmacro %}


{# A model's next entry, which makes it take the batches after `batch` again. #}
{% macro set_back(progress, id, batch) %}
    {% set last = footfall.entry_of(progress, id) %}
    {% set batch = [batch, last.batch] | min %}
    {% set details = {} if id in footfall.gatherers() else last.details %}
    {{ return(dict(last, entry=last.entry + 1, since=batch, batch=batch, details=details, **kwargs)) }}
{% endmacro %}


{% macro progress_rows(entries) %}
    {% for id, entry in entries.items() %}
        select
            {{ footfall.cast_to(footfall.text_literal(id), 'id') }} as model_id,
            {{ footfall.cast_to(entry.entry, 'bigint') }} as entry,
            {{ footfall.cast_to(entry.since, 'bigint') }} as since_batch,
            {{ footfall.cast_to(entry.batch, 'bigint') }} as batch,
            {{ footfall.cast_to(footfall.text_literal(entry.awaits) if entry.awaits else 'null', 'id') }}
            as awaits,
            {{ footfall.cast_to(entry.newest_write, 'bigint') }} as newest_write,
            {{ footfall.cast_to(footfall.text_literal(tojson(entry.details)), 'long_text') }}
            as details,
            {{ footfall.run_stamp() }} as model_tstamp
            {{ 'union all' if not loop.last }}
    {% endfor %}
{% endmacro %}


{# Gives whether they were added. The caller commits. #}
{% macro add_progress(entries, condition='true') %}
    {% set insert %}
        insert into {{ footfall.existing_table('footfall_progress') }}
            (model_id, entry, since_batch, batch, awaits, newest_write, details, model_tstamp)
        select * from ({{ footfall.progress_rows(entries) }}) as entries
        where {{ condition }}
    {% endset %}
    {% set is_added = footfall.insert_new(insert, entries | length) %}
    {% if is_added %} {% do footfall.this_run().seen.update(entries) %} {% endif %}
    {{ return(is_added) }}
{% endmacro %}


{# Adds entries outside a model, as the start of a run and the operations do. #}
{% macro change_progress(entries) %}
    {% if not footfall.existing_table('footfall_progress') %}
        {% do footfall.this_run().state.setdefault('progress', {}).update(entries) %}
    {% elif footfall.add_progress(entries) %} {% do adapter.commit() %}
    {% else %}
        {% do footfall.stop('another run is changing this schema. Try again when it has ended.') %}
    {% endif %}
{% endmacro %}


{% macro finished_entry(step) %}
    {{ return({step.id: {
        'entry': step.read[step.id] + 1,
        'since': step.since,
        'batch': step.until,
        'awaits': none,
        'newest_write': step.get('newest_write', footfall.entry_of(step.progress, step.id).newest_write),
        'details': dict(step.details, notes_from=step.notes_from) if 'notes_from' in step else step.details,
    }}) }}
{% endmacro %}


{# The models, of a step's own and its parents, for which another run has added an entry since. #}
{% macro overtaken(step, progress) %}
    {% set ids = [] %}
    {% for id, entry in step.read.items() if footfall.entry_of(progress, id).entry != entry %}
        {% do ids.append(id) %}
    {% endfor %}
    {{ return(ids) }}
{% endmacro %}


{#
    Whether a step may write: only if no other run has overtaken it. Where the warehouse can, the
    check is the new entry itself, which commits with the write and makes a second writer wait.
#}
{% macro claim(step) %}
    {% if not footfall.has_unique_indexes() %}
        {{ return(not footfall.overtaken(step, footfall.read_progress())) }}
    {% endif %}
    {% set is_first %}
        not exists (
            select 1 from {{ footfall.existing_table('footfall_progress') }}
            where
                {% for id, entry in step.read.items() %}
                    {{ 'or' if not loop.first }} model_id = {{ footfall.text_literal(id) }} and entry > {{ entry }}
                {% endfor %}
        )
    {% endset %}
    {{ return(footfall.add_progress(footfall.finished_entry(step), is_first)) }}
{% endmacro %}


{#
    Records a write that was not claimed in its own transaction. If another run got in meanwhile,
    either may have overwritten the other, so the model and all that read it take the batches again.
#}
{% macro settle(step) %}
    {% set progress = footfall.read_progress() %}
    {% set overtaken = footfall.overtaken(step, progress) %}
    {% set go_back = footfall.forget if step.id in overtaken or step.rebuilds else footfall.set_back %}
    {% set entries = {step.id: go_back(progress, step.id, step.since)} if overtaken
        else footfall.finished_entry(step) %}
    {% for id, entry in progress.items() if step.id in overtaken and entry.batch > step.since and id in graph.nodes %}
        {% if step.id in footfall.engine_inputs(id).ancestors %}
            {% do entries.update({id: footfall.set_back(progress, id, step.since)}) %}
        {% endif %}
    {% endfor %}
    {% if not footfall.add_progress(entries) %} {% do footfall.settle(step) %} {% endif %}
{% endmacro %}

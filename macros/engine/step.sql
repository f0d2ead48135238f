{#
    What the calling model does in this run.

    since, until  it takes the batches after `since`, up to and including `until`
    ranges        the same as a list, since a gatherer may hold several such ranges
    rebuilds      it makes its table anew, so it reads none of its own rows
    read          the entries of progress, its own and its parents', on which this plan rests
    details       what its next entry will remember
#}
{% macro this_step() %}
    {% set steps = footfall.this_run().steps %}
    {% set id = model.unique_id %}
    {% set is_derived = execute and id in footfall.derived_tables() %}
    {% if not execute or not (footfall.is_building() or footfall.existing_table('footfall_progress') and not is_derived) %}
        {# Compiled before anything is built, a model shows how it builds from all events. #}
        {{ return({'since': 0, 'until': 0, 'ranges': none, 'rebuilds': true, 'details': {}, 'progress': {}}) }}
    {% elif id not in steps %}
        {% if footfall.is_building() %} {% do footfall.prepare_run() %}
        {% endif %}
        {% set step = (footfall.plan_derived if is_derived else footfall.plan_step)(id, footfall.read_progress()) %}
        {% set is_cleared = id == footfall.scratch_id() and step.is_ready and not footfall.entry_of(step.progress, id).details %}
        {% if is_cleared or not footfall.existing_table(id) %}
            {% do step.update({'rebuilds': true}) %}
        {% endif %}
        {% if footfall.is_building() and not flags.EMPTY %} {% do footfall.check_parents(step) %}
        {% endif %}
        {% do footfall.plan_notes(step) %} {% do steps.update({id: step}) %}
        {% if is_derived %} {% do footfall.find_touched(step) %}
        {% endif %}
    {% endif %}
    {{ return(steps[id]) }}
{% endmacro %}


{# A model takes the batches after its own, up to the least of its parents'. #}
{% macro plan_step(id, progress) %}
    {% set own = footfall.entry_of(progress, id) %}
    {% set step = {'id': id, 'since': own.batch, 'read': {id: own.entry}, 'details': {}, 'progress': progress, 'unready': []} %}
    {% set reaches = [] %}
    {% for parent in footfall.engine_inputs(id).parents %}
        {% set entry = footfall.entry_of(progress, parent) %}
        {% do step.read.update({parent: entry.entry}) %}
        {# A gatherer helps only if it holds this model's very next batch. #}
        {% set ends = entry.details.get('ranges', []) | selectattr(0, 'le', own.batch) | map('last') | list
            if parent in footfall.gatherers() else [entry.batch] %}
        {% if ends and entry.entry and not entry.awaits %} {% do reaches.append(ends | max) %}
        {% else %} {% do step.unready.append(parent) %}
        {% endif %}
    {% endfor %}

    {% set is_ready = not (step.unready or flags.EMPTY) %}
    {% set until = reaches | min if reaches and is_ready else own.batch %}
    {% if id in footfall.gatherers() %}
        {% set ranges = footfall.ranges_to_gather(id, progress, until) if is_ready else [] %}
        {% do step.update({'since': ranges[0][0] if ranges else 0, 'until': until, 'details': {'ranges': ranges}}) %}
    {% else %}
        {% if id == footfall.model_id('footfall_session_hours') %}
            {% set until = footfall.limit_backfill(progress, own.batch, until) %}
        {% endif %}
        {% set ranges = [[own.batch, until]] %}
        {% do step.update({'until': [own.batch, until] | max}) %}
    {% endif %}
    {{ return(dict(step, ranges=ranges, is_ready=is_ready, rebuilds=is_ready and own.awaits is not none)) }}
{% endmacro %}


{# Another target's tables have other batches, so with them a model would come out partial. #}
{% macro check_parents(step) %}
    {% set makes_table = step.rebuilds and step.id != footfall.base_events_id() %}
    {% set absent, seen = step.unready | list if makes_table else [], footfall.this_run().seen %}
    {% for id in absent if id in seen and id in step.progress and step.progress[id].entry > seen[id].entry %}
        {% do footfall.stop('another run has just changed ' ~ graph.nodes[id].name ~ '. Try again when it has ended.') %}
    {% endfor %}
    {% if not footfall.existing_table('footfall_progress') %}
        {% do absent.append(footfall.model_id('footfall_progress')) %}
    {% endif %}
    {% for id in model.depends_on.nodes if footfall.is_ours(id) and 'sample' not in graph.nodes[id].fqn and graph.nodes[id].config.materialized != 'ephemeral' %}
        {% set table, read = footfall.existing_table(id), ref(graph.nodes[id].name) %}
        {% if not table or (table.database ~ table.schema) | lower != (read.database ~ read.schema) | lower %}
            {% do absent.append(id) %}
        {% endif %}
    {% endfor %}
    {% if absent %}
        {% do footfall.stop(
            model.name ~ ' needs ' ~ footfall.model_names(absent) ~ ' to be built in this target, not '
            ~ 'deferred or cloned as views. Use `--select +' ~ model.name ~ '`.'
        ) %}
    {% elif makes_table and step.since and step.id in footfall.consumers() %}
        {% do footfall.stop('another run has just built ' ~ model.name ~ '. Try again when it has ended.') %}
    {% endif %}
{% endmacro %}


{# A range for each batch that a reader is at, so that one that backfills holds no other back. #}
{% macro ranges_to_gather(id, progress, newest) %}
    {% set readers = [] %}
    {% for consumer in footfall.consumers() if id in footfall.engine_inputs(consumer).parents %}
        {% do readers.append(consumer) %}
    {% endfor %}
    {% set wanted = footfall.unshown_ranges(progress) if id == footfall.base_events_id() else [] %}
    {# A reader that every run leaves out must not make each run gather more than the last. #}
    {% for reader in readers | select('in', selected_resources) | list or readers %}
        {% set since = footfall.entry_of(progress, reader).batch %}
        {% do wanted.append([since, footfall.limit_backfill(progress, since, newest)]) %}
    {% endfor %}
    {% set ranges = footfall.joined_spans(wanted | selectattr(0, 'le', newest)) %}
    {{ return(ranges[:-1] + [[ranges[-1][0], [ranges[-1][1], newest] | min]] if ranges else []) }}
{% endmacro %}


{# The furthest batch within snowplow__backfill_limit_days dates of data. A rebuild is whole. #}
{% macro limit_backfill(progress, since, until) %}
    {% set days = footfall.setting('snowplow__backfill_limit_days') %}
    {% set is_refresh = flags.FULL_REFRESH or progress.values() | selectattr('awaits') | list %}
    {% if not days or until - since <= days or is_refresh %} {{ return(until) }} {% endif %}
    {% set query %}
        select min(batch) as first_batch
        from {{ footfall.existing_table('footfall_arrival_ledger') }}
        where batch > {{ since }} and events > 0 and {{ footfall.is_after_start('collector_date') }}
        group by collector_date
        order by first_batch
        limit {{ days + 1 }}
    {% endset %}
    {% set dates = run_query(query).rows %}
    {{ return([dates[days][0] | int - 1, until] | min if dates | length > days else until) }}
{% endmacro %}


{# Whether the calling model's SELECT is going to run. #}
{% macro is_writing() %}
    {{ return(footfall.is_building() and (footfall.this_step().rebuilds or footfall.is_new() != 'false')) }}
{% endmacro %}


{# Whether a batch is one that the calling model takes. #}
{% macro is_new(batch='batch', ranges=none) %}
    {% set ranges = footfall.this_step().ranges if ranges is none else ranges %}
    {% if ranges is none %} {{ return('true') }} {% endif %}
    {% set tests = [] %}
    {% for since, until in ranges if until > since %}
        {% do tests.append(batch ~ ' between ' ~ (since + 1) ~ ' and ' ~ until) %}
    {% endfor %}
    {{ return('(' ~ tests | join(' or ') ~ ')' if tests else 'false') }}
{% endmacro %}

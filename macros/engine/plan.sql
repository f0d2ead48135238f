{#
    What a model does in this run. It follows from the run log, the ledger and the selection
    alone, so the models and the hook that records their progress agree without talking.

    since, until  it takes the batches after `since`, up to and including `until`
    rebuilds      it writes everything again, and drops what it did not write
    is_waiting    it still awaits a rebuild after this run, so its children must wait too
    ranges        for a gatherer, the ranges of batches that it holds
#}
{% macro plan_step(run, id) %}
    {% if id not in run.steps %}
        {% set inputs = footfall.engine_inputs(run, id) %}
        {% set parents = [] %}
        {% for parent in inputs.parents %}
            {% do parents.append(footfall.plan_step(run, parent)) %}
        {% endfor %}
        {% set can_advance = (
            id in selected_resources
            and not flags.EMPTY
            and not parents | selectattr('is_waiting') | list
            and not inputs.between | reject('in', selected_resources) | list
        ) %}
        {% set plan = footfall.plan_gatherer if id in footfall.gatherers() else footfall.plan_consumer %}
        {% do run.steps.update({id: plan(run, id, parents, can_advance)}) %}
    {% endif %}
    {{ return(run.steps[id]) }}
{% endmacro %}


{% macro plan_consumer(run, id, parents, can_advance) %}
    {% set since = run.state.batches.get(id, 0) %}

    {# How far each parent can take it. A gatherer can only if it holds the very next batch. #}
    {% set reaches = [] %}
    {% for parent in parents %}
        {% if 'ranges' in parent %}
            {% set ends = parent.ranges | selectattr(0, 'le', since) | map('last') | list %}
            {% do reaches.append(ends | max if ends else none) %}
        {% else %} {% do reaches.append(parent.until) %}
        {% endif %}
    {% endfor %}
    {% set advances = can_advance and none not in reaches %}

    {% set until = since %}
    {% if id == footfall.model_id('footfall_arrival_ledger') %} {% set until = run.newest_batch %}
    {% elif advances and reaches %} {% set until = reaches | min %}
    {% endif %}
    {% if id == footfall.model_id('footfall_session_hours') %}
        {% set until = footfall.limit_backfill(run, since, until) %}
    {% endif %}

    {{ return({
        'since': since,
        'until': [since, until] | max,
        'rebuilds': id in run.state.rebuild and advances,
        'is_waiting': id in run.state.rebuild and not advances,
    }) }}
{% endmacro %}


{% macro plan_gatherer(run, id, parents, can_advance) %}
    {% if not can_advance %}
        {{ return({'ranges': [] if id in selected_resources else run.state.gathered.get(id, [])}) }}
    {% endif %}

    {# Base events also hold what our own models take, so that they show the whole run. #}
    {% set starts = [] %}
    {% set consumers = footfall.consumers() %}
    {% for gatherer in [footfall.gatherers()[0], id] | unique %}
        {% set readers = [] %}
        {% for consumer in consumers if gatherer in footfall.engine_inputs(run, consumer).parents %}
            {% do readers.append(consumer) %}
        {% endfor %}
        {# Some schedulers run each model in a dbt call of its own. #}
        {% for reader in readers | select('in', selected_resources) | list or readers %}
            {% do starts.append(run.state.batches.get(reader, 0)) %}
        {% endfor %}
    {% endfor %}

    {# A range for each start, so that a model that backfills in steps holds no other back. #}
    {% set newest = parents | map(attribute='until') | min %}
    {% set ranges = [] %}
    {% for since in starts | unique | select('le', newest) | sort %}
        {% set until = footfall.limit_backfill(run, since, newest) %}
        {% if ranges and since <= ranges[-1][1] %} {% do ranges.append([ranges.pop()[0], until]) %}
        {% else %} {% do ranges.append([since, until]) %}
        {% endif %}
    {% endfor %}
    {{ return({'ranges': ranges}) }}
{% endmacro %}


{# The furthest batch within snowplow__backfill_limit_days dates of data. A rebuild is whole. #}
{% macro limit_backfill(run, since, until) %}
    {% set days = footfall.setting('snowplow__backfill_limit_days') %}
    {% set is_refresh = flags.FULL_REFRESH or run.state.rebuild | select('in', footfall.consumers()) | list %}
    {% if not days or until - since <= days or is_refresh %} {{ return(until) }} {% endif %}
    {% set query %}
        select min(batch) as first_batch
        from {{ footfall.existing_table('footfall_arrival_ledger') }}
        where batch > {{ since }} and {{ footfall.is_after_start(run, 'collector_date') }}
        group by collector_date
        order by first_batch
        limit {{ days + 1 }}
    {% endset %}
    {% set dates = run_query(query).rows %}
    {{ return([dates[days][0] | int - 1, until] | min if dates | length > days else until) }}
{% endmacro %}

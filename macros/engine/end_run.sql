{#
    Records the progress of the models that succeeded, and says what the run took. If the run dies
    before this, the next one repeats its work, which is harmless.
#}
{% macro end_run(results) %}
    {% if not execute or flags.EMPTY %} {{ return('') }} {% endif %}
    {% set consumers = footfall.consumers() %}
    {% set succeeded = results | selectattr('status', 'eq', 'success') | map(attribute='node.unique_id')
        | select('in', consumers + footfall.gatherers()) | list %}
    {% if not footfall.builds_any(succeeded) %} {{ return('') }} {% endif %}

    {% set run = footfall.read_run() %}
    {% for id in succeeded %} {% do footfall.plan_step(run, id) %} {% endfor %}

    {% set state = run.state %}
    {% set taken = [] %}
    {% for id in succeeded %}
        {% set step = run.steps[id] %}
        {% if 'ranges' in step %}
            {% do state.gathered.update({id: step.ranges}) %} {% do taken.extend(step.ranges) %}
        {% else %}
            {% do state.batches.update({id: step.until}) %}
            {% if step.rebuilds %} {% do state.rebuild.remove(id) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {% if footfall.model_id('footfall_arrival_ledger') in succeeded %}
        {% do state.update({'reprocess': []}) %}
    {% endif %}

    {% set behind = [] %}
    {% for id in consumers if state.batches.get(id, 0) < run.newest_batch or id in state.rebuild %}
        {% do behind.append(id) %}
    {% endfor %}
    {% set note = 'took ' ~ footfall.describe_batches(taken) ~ '; ' ~ (
        'not caught up: ' ~ footfall.model_names(behind) ~ ' must run again.' if behind else 'caught up.'
    ) %}
    {% do footfall.save_state(run, note) %}
    {% do log('footfall: ' ~ note, info=true) %}
{% endmacro %}


{% macro describe_batches(ranges) %}
    {% set manifest = footfall.existing_table('footfall_sessions_lifecycle_manifest') %}
    {% set query %}
        select
            count(*) as sessions,
            sum(readable_events) as events,
            min({{ footfall.utc_date('first_collector_tstamp') }}) as first_date,
            max({{ footfall.utc_date('readable_until') }}) as last_date
        from {{ manifest }}
        where {{ footfall.is_new({'ranges': ranges}) }}
    {% endset %}
    {% for sessions, events, first, last in (run_query(query).rows if manifest else []) if sessions %}
        {{ return(footfall.count_of(events, 'event') ~ ' in ' ~ footfall.count_of(sessions, 'session')
            ~ ', collected ' ~ footfall.date_span(first, last)) }}
    {% endfor %}
    {{ return('no sessions') }}
{% endmacro %}


{% macro count_of(number, noun) %}
    {{ return('{:,} {}{}'.format(number | int, noun, '' if number == 1 else 's')) }}
{% endmacro %}

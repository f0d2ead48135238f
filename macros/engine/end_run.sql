{# Records the progress of users' tagged models, and says what the run took. #}
{% macro end_run(results) %}
    {% if not footfall.is_building() or flags.EMPTY %} {{ return('') }} {% endif %}
    {% set succeeded = results | selectattr('status', 'eq', 'success') | map(attribute='node.unique_id') | list %}
    {% set run = graph.get('footfall', {}).get(invocation_id) %}
    {% if not (run and run.is_prepared) %} {{ return('') }} {% endif %}
    {% do footfall.record_tagged_models(succeeded) %}

    {% set progress = footfall.read_progress() %}
    {% do footfall.prune_changes(progress, succeeded) %}
    {% set newest = progress.values() | map(attribute='batch') | max | default(0) %}
    {% set behind = [] %}
    {% for id in footfall.consumers() %}
        {% set entry = footfall.entry_of(progress, id) %}
        {% if entry.batch < newest or entry.awaits or not progress %}
            {% do behind.append(id) %}
        {% endif %}
    {% endfor %}
    {# Old entries are kept only to place a table that is restored from a backup. #}
    {% for id, entry in progress.items() if entry.entry > 1000 and entry.entry % 100 == 0 and id in succeeded %}
        {% do footfall.commit(
            'delete from ' ~ footfall.existing_table('footfall_progress')
            ~ ' where model_id = ' ~ footfall.text_literal(id) ~ ' and entry < ' ~ (entry.entry - 1000)
        ) %}
    {% endfor %}
    {% if not succeeded | select('in', footfall.consumers() + footfall.gatherers()) | list %}
        {{ return('') }}
    {% endif %}
    {% do log('footfall: took ' ~ footfall.describe_batches(run.gathered) ~ '; ' ~ (
        'not caught up: ' ~ footfall.model_names(behind) ~ ' must run again.' if behind else 'caught up.'
    ), info=true) %}
{% endmacro %}


{% macro describe_batches(ranges) %}
    {% set is_taken = footfall.is_new('batch', ranges) %}
    {% set query %}
        select
            count(*) as sessions,
            sum(readable_events) as events,
            min({{ footfall.utc_date('first_collector_tstamp') }}) as first_date,
            max({{ footfall.utc_date('readable_until') }}) as last_date
        from {{ footfall.existing_table('footfall_sessions_lifecycle_manifest') }}
        where {{ is_taken }}
    {% endset %}
    {% for sessions, events, first, last in (run_query(query).rows if is_taken != 'false' else []) if sessions %}
        {{ return(footfall.count_of(events, 'event') ~ ' in ' ~ footfall.count_of(sessions, 'session')
            ~ ', collected ' ~ footfall.date_span(first, last)) }}
    {% endfor %}
    {{ return('no sessions') }}
{% endmacro %}


{% macro count_of(number, noun) %}
    {{ return('{:,} {}{}'.format(number | int, noun, '' if number == 1 else 's')) }}
{% endmacro %}


{% macro date_span(first, last) %}
    {% set first, last = (first | string)[:10], (last | string)[:10] %}
    {{ return('on ' ~ first if first == last else 'from ' ~ first ~ ' to ' ~ last) }}
{% endmacro %}

{# Records the progress of users' tagged models, and says what the run took. #}
{% macro end_run(results) %}
    {% if not footfall.is_building() or flags.EMPTY %} {{ return('') }} {% endif %}
    {% set succeeded = results | selectattr('status', 'eq', 'success') | map(attribute='node.unique_id') | list %}
    {% set run = graph.get('footfall', {}).get(invocation_id) %}
    {% if not (run and run.is_prepared) %} {{ return('') }} {% endif %}
    {% do footfall.record_tagged_models(succeeded) %}

    {% set progress = footfall.read_progress() %}
    {% do footfall.prune_changes(progress, succeeded) %}
    {# Old entries are kept only to place a table that is restored from a backup. #}
    {% for id, entry in progress.items() if entry.entry > 1000 and entry.entry % 100 == 0 and id in succeeded %}
        {% do footfall.commit(
            'delete from ' ~ footfall.existing_table('footfall_progress')
            ~ ' where model_id = ' ~ footfall.text_literal(id) ~ ' and entry < ' ~ (entry.entry - 1000)
        ) %}
    {% endfor %}

    {% set taken, behind = footfall.count_taken(run.gathered), footfall.models_behind(progress) %}
    {% set failed = results | selectattr('status', 'eq', 'error') | map(attribute='node.unique_id') | list %}
    {% set has_failed = failed | select('in', footfall.consumers()) | list or 'model.footfall.' in failed | join(' ') %}
    {% do footfall.record_run('failed' if has_failed else 'behind' if behind else 'caught_up', taken, behind, progress) %}
    {% if succeeded | select('in', footfall.consumers() + footfall.gatherers()) | list %}
        {% set what = footfall.count_of(taken.events, 'event') ~ ' in ' ~ footfall.count_of(taken.sessions, 'session')
            ~ ', collected ' ~ taken.dates if taken.sessions else 'no sessions' %}
        {% do footfall.say('took ' ~ what ~ '; ' ~ ('not caught up: ' ~ footfall.model_names(behind) ~ ' must run again.' if behind else 'caught up.')) %}
    {% endif %}
{% endmacro %}


{# The models that have a batch, or a change in a parent, still to take. #}
{% macro models_behind(progress) %}
    {% set newest, behind = progress.values() | map(attribute='batch') | max | default(0), [] %}
    {% for id in footfall.consumers() %}
        {% set entry = footfall.entry_of(progress, id) %}
        {% if entry.batch < newest or entry.awaits or not progress %}
            {% do behind.append(id) %}
        {% endif %}
    {% endfor %}
    {% for id in footfall.derived_tables() %}
        {% set details = footfall.entry_of(progress, id).details %}
        {% for parent, entry in details.get('taken', {}).items() if footfall.entry_of(progress, parent).entry != entry %}
            {% do behind.append(id) %}
        {% endfor %}
        {% if 'settings' not in details %} {% do behind.append(id) %} {% endif %}
    {% endfor %}
    {{ return(behind) }}
{% endmacro %}


{# The sessions that some batches touched, with all their readable events. #}
{% macro count_taken(ranges) %}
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
        {{ return({'sessions': sessions | int, 'events': events | int, 'dates': footfall.date_span(first, last)}) }}
    {% endfor %}
    {{ return({'sessions': 0, 'events': 0}) }}
{% endmacro %}


{% macro count_of(number, noun) %}
    {{ return('{:,} {}{}'.format(number | int, noun, '' if number == 1 else 's')) }}
{% endmacro %}


{% macro date_span(first, last) %}
    {% set first, last = (first | string)[:10], (last | string)[:10] %}
    {{ return('on ' ~ first if first == last else 'from ' ~ first ~ ' to ' ~ last) }}
{% endmacro %}

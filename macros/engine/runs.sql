{# Writes this run's row of footfall_runs: as it starts, so that a killed run shows, and as it ends. #}
{% macro record_run(status) %}
    {% set runs = footfall.existing_table('footfall_runs') %}
    {% if runs and not flags.EMPTY %}
        {% set row = '(' ~ footfall.run_row(status, *varargs) ~ ') as run_row' %}
        {% set columns = footfall.declared_types().footfall_runs | list %}
        {% do footfall.commit(footfall.swap_rows(runs, row, columns, 'run_id', 'select run_id from ' ~ row, 'true')) %}
    {% endif %}
{% endmacro %}


{% macro run_row(status, taken={}, behind=[], progress={}) %}
    {% set now = footfall.time_literal(modules.datetime.datetime.now(run_started_at.tzinfo).strftime('%Y-%m-%d %H:%M:%S.%f')) %}
    {# Until there is a table of progress, the ledger may still have an older format. #}
    {% set ledger = footfall.existing_table('footfall_arrival_ledger') if taken and footfall.existing_table('footfall_progress') %}
    {% set batch = footfall.entry_of(progress, footfall.model_id('footfall_sessions')).batch %}
    select
        {{ footfall.cast_to(footfall.text_literal(invocation_id), 'id') }} as run_id,
        {{ footfall.run_stamp() }} as start_tstamp,
        {{ now if taken else footfall.cast_to('null', 'timestamp') }} as end_tstamp,
        {{ footfall.cast_to(footfall.text_literal(status), 'id') }} as status,
        {{ footfall.cast_to(taken.get('events', 'null'), 'bigint') }} as events,
        {{ footfall.cast_to(taken.get('sessions', 'null'), 'bigint') }} as sessions,
        {{ footfall.cast_to(footfall.text_literal(footfall.model_names(behind)) if behind else 'null', 'long_text') }}
        as models_behind,
        {{ footfall.run_stamp() }} as model_tstamp,
    {% if ledger %}
            max(last_collector_tstamp) as newest_collector_tstamp
        from {{ ledger }}
        where batch <= {{ batch }} and not of_entities and last_collector_tstamp <= {{ now }}
        {% else %} {{ footfall.cast_to('null', 'timestamp') }} as newest_collector_tstamp
        {% endif %}
{% endmacro %}

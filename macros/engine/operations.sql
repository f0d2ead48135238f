{# Makes the next run read these UTC collector dates again, both included. #}
{% macro reprocess(start_date=none, end_date=none) %}
    {% set first = footfall.read_date('start_date', start_date, {}) %}
    {% set last = footfall.read_date('end_date', end_date or start_date, {}) %}
    {% if last < first %}
        {% do footfall.stop('end_date ' ~ last ~ ' is before start_date ' ~ first ~ '.') %}
    {% endif %}
    {% set run = footfall.read_logged_run() %}
    {% do run.state.reprocess.append([first, last]) %}
    {% set note = 'the next run reprocesses the events collected ' ~ footfall.date_span(first, last) ~ '.' %}
    {% do footfall.save_state(run, note) %}
    {% do log('footfall: ' ~ note, info=true) %}
{% endmacro %}


{# Keeps history as it is, and applies the current settings from now on. #}
{% macro accept_settings() %}
    {% do footfall.check_settings() %}
    {% set run = footfall.read_logged_run() %}
    {% set changes = footfall.changed_definitions(run.state) %}
    {% set note = 'accepted ' ~ changes ~ '.' if changes else 'no setting has changed.' %}
    {% if changes %}
        {% do footfall.check_source(footfall.read_source(run)) %}
        {% set query %}
            select max({{ footfall.epoch_seconds('last_collector_tstamp') }}) as newest
            from {{ footfall.existing_table('footfall_arrival_ledger') }}
            where last_collector_tstamp <= {{ footfall.run_stamp() }}
        {% endset %}
        {% set newest = (run_query(query).rows[0][0] or 0) | int %}
        {% set until = modules.datetime.datetime(1970, 1, 1) + modules.datetime.timedelta(seconds=newest + 1) %}
        {% do run.state.eras.append({'until': until.isoformat(' '), 'settings': run.state.settings}) %}
        {% do run.state.update({'settings': footfall.definitions()}) %}
        {% do footfall.save_state(run, note) %}
    {% endif %}
    {% do log('footfall: ' ~ note, info=true) %}
{% endmacro %}


{% macro read_logged_run() %}
    {% set run = footfall.read_run() %}
    {% if not (run.log and footfall.existing_table('footfall_arrival_ledger')) %}
        {% do footfall.stop('nothing has been built in this target yet. Use `dbt run` first.') %}
    {% endif %}
    {{ return(run) }}
{% endmacro %}

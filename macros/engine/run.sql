{# The format of the engine's state, and of the tables that it describes. #}
{% macro format_version() %} {{ return(2) }} {% endmacro %}


{#
    What this dbt call knows: the run log's newest `state`, and whatever its hooks and models have
    looked up so far. It is kept in `graph`, the one object that they all share.
#}
{% macro this_run() %}
    {% set runs = graph.setdefault('footfall', {}) if execute else {} %}
    {% if invocation_id not in runs %}
        {% do runs.setdefault(invocation_id, dict(footfall.read_run_log(), steps={}, inputs={}, seen={}, written={}, gathered=[], altered=[])) %}
    {% endif %}
    {{ return(runs[invocation_id]) }}
{% endmacro %}


{#
    settings  the settings that define results, as the tables were built
    eras      earlier settings, each with the collector time until which it screens rows
    progress  only while the progress table is missing: the entries that it will start with
#}
{% macro read_run_log() %}
    {% set table = footfall.existing_table('footfall_run_log') %}
    {% set query = 'select entry, format_version, state from ' ~ table ~ ' order by entry desc limit 1' %}
    {% for entry, version, state in (run_query(query).rows if table else []) %}
        {% if version > footfall.format_version() %}
            {% do footfall.stop(table ~ ' has format ' ~ version ~ ', from a newer release. Upgrade footfall.') %}
        {% endif %}
        {% set current = footfall.upgraded_state(fromjson(state)) if version == 1 else fromjson(state) %}
        {{ return({'entry': entry | int, 'state': current, 'saved': fromjson(state)}) }}
    {% endfor %}
    {{ return({'entry': 0, 'state': {'settings': footfall.definitions(), 'eras': []}}) }}
{% endmacro %}


{% macro log_entry(entry, note, state) %}
    select
        {{ footfall.cast_to(entry, 'bigint') }} as entry,
        {{ footfall.run_stamp() }} as model_tstamp,
        {{ footfall.cast_to(footfall.format_version(), 'integer') }} as format_version,
        {{ footfall.cast_to(footfall.text_literal(note), 'long_text') }} as note,
        {{ footfall.cast_to(footfall.text_literal(tojson(state)), 'long_text') }} as state
{% endmacro %}


{% macro save_state(note) %}
    {% set run = footfall.this_run() %}
    {% set table = footfall.existing_table('footfall_run_log') %}
    {% if table and run.state != run.saved %}
        {% do run.update({'entry': run.entry + 1, 'saved': fromjson(tojson(run.state))}) %}
        {% do footfall.commit(
            'insert into ' ~ table ~ ' (entry, model_tstamp, format_version, note, state) '
            ~ footfall.log_entry(run.entry, note, run.state)
        ) %}
    {% endif %}
{% endmacro %}


{% macro run_stamp() %} {{ return(adapter.dispatch('run_stamp', 'footfall')()) }} {% endmacro %}


{% macro default__run_stamp() %}
    {{ return(footfall.time_literal(run_started_at.strftime('%Y-%m-%d %H:%M:%S.%f'))) }}
{% endmacro %}


{# Hooks and models are also rendered by `dbt compile`, `test` and `docs`, which must change nothing. #}
{% macro is_building() %} {{ return(execute and flags.WHICH in ['run', 'build']) }} {% endmacro %}

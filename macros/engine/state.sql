{# The format of the run log's state, and of the tables that it describes. #}
{% macro format_version() %} {{ return(1) }} {% endmacro %}


{% macro model_id(name) %} {{ return('model.footfall.' ~ name) }} {% endmacro %}


{# A model's table in this target, or none. Unlike ref(), it never defers to another target. #}
{% macro existing_table(name) %}
    {% set node = graph.nodes.get(name if '.' in name else footfall.model_id(name)) if execute else none %}
    {{ return(adapter.get_relation(node.database, node.schema, node.alias) if node else none) }}
{% endmacro %}


{#
    settings   the settings that define results, as the tables were built
    eras       earlier settings, each with the collector time until which it screens rows
    batches    the last batch that each model consumed
    gathered   the ranges of batches that each this-run model holds
    rebuild    the models that must be written again from nothing
    discards   whether that rebuild may discard history whose raw events are gone
    reprocess  the ranges of dates that the ledger must take again
#}
{% macro initial_state() %}
    {{ return({
        'settings': footfall.definitions(),
        'eras': [],
        'batches': {},
        'gathered': {},
        'rebuild': [],
        'discards': true,
        'reprocess': [],
    }) }}
{% endmacro %}


{# The newest state in the run log, and the ledger's newest batch. #}
{% macro read_run() %}
    {% set log = footfall.existing_table('footfall_run_log') %}
    {% set ledger = footfall.existing_table('footfall_arrival_ledger') %}
    {% set run = {'log': log, 'entry': 0, 'newest_batch': 0, 'steps': {}, 'inputs': {}} %}
    {% set newest_batch = '(select max(batch) from ' ~ ledger ~ ')' if ledger else 0 %}
    {% set query %}
        select entry, format_version, state, {{ newest_batch }} as newest_batch
        from {{ log }}
        order by entry desc
        limit 1
    {% endset %}
    {% for entry, version, state, newest_batch in (run_query(query).rows if log else []) %}
        {% if version > footfall.format_version() %}
            {% do footfall.stop(
                log ~ ' has format ' ~ version ~ ', from a newer release. Upgrade footfall.'
            ) %}
        {% endif %}
        {% do run.update({
            'entry': entry | int,
            'state': fromjson(state),
            'newest_batch': (newest_batch or 0) | int,
        }) %}
    {% endfor %}
    {% if 'state' not in run %} {% do run.update({'state': footfall.initial_state()}) %} {% endif %}
    {{ return(run) }}
{% endmacro %}


{% macro run_stamp() %}
    {{ return(footfall.time_literal(run_started_at.strftime('%Y-%m-%d %H:%M:%S.%f'))) }}
{% endmacro %}


{% macro log_entry(entry, note, state) %}
    select
        {{ footfall.cast_to(entry, 'bigint') }} as entry,
        {{ footfall.run_stamp() }} as model_tstamp,
        {{ footfall.cast_to(footfall.format_version(), 'integer') }} as format_version,
        {{ footfall.cast_to(footfall.text_literal(note), 'long_text') }} as note,
        {{ footfall.cast_to(footfall.text_literal(tojson(state)), 'long_text') }} as state
{% endmacro %}


{# One row holds the whole state, so it changes atomically on every warehouse. #}
{% macro save_state(run, note) %}
    {% if run.log %}
        {% set insert %}
            insert into {{ run.log }} (entry, model_tstamp, format_version, note, state)
            {{ footfall.log_entry(run.entry + 1, note, run.state) }}
        {% endset %}
        {% do footfall.commit(insert) %}
        {% if run.entry % 100 == 99 %}
            {% do footfall.commit('delete from ' ~ run.log ~ ' where entry < ' ~ (run.entry - 200)) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# Hooks and operations have no transaction of their own. #}
{% macro commit(sql) %}
    {% call statement('footfall', auto_begin=true) %} {{ sql }} {% endcall %}
    {% do adapter.commit() %}
{% endmacro %}

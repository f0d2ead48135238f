{# Whether this dbt call builds any of the given models. Hooks also fire on compile and test. #}
{% macro builds_any(ids) %}
    {{ return(flags.WHICH in ['run', 'build'] and ids | select('in', selected_resources) | list) }}
{% endmacro %}


{# `dbt retry` hides its selection. A model would take nothing, and a refresh would empty it. #}
{% macro check_selection() %}
    {% if execute and flags.WHICH in ['run', 'build'] and not selected_resources %}
        {% do footfall.stop(
            '`dbt retry` does not tell a package which models it runs. Use `dbt run` or '
            ~ '`dbt build`, which does only the work that is left.'
        ) %}
    {% endif %}
{% endmacro %}


{#
    Checks everything before any table changes, then logs what this run is about to invalidate,
    so that the log is true wherever the run dies.
#}
{% macro start_run() %}
    {% if not execute %} {{ return('') }} {% endif %}
    {% set consumers = footfall.consumers() %}
    {% set ours = modules.re.findall('(?m)^model[.]footfall[.].+', selected_resources | join('\n')) %}
    {% if footfall.builds_any(consumers + ours) %}
        {% do footfall.check_settings() %} {% do footfall.check_legacy_views() %}
    {% endif %}
    {# The sample's source tables are built later in this very run. #}
    {% if footfall.is_sample() %}
        {% do footfall.check_sample_is_apart() %}
        {% if not footfall.existing_table('footfall_sample_events') %} {{ return('') }} {% endif %}
    {% elif footfall.builds_any([footfall.model_id('footfall_shop_events')]) %}
        {% do footfall.read_shop() %}
    {% endif %}
    {% set log_id = footfall.model_id('footfall_run_log') %}
    {% if not footfall.builds_any(consumers + footfall.gatherers() + [log_id]) %}
        {{ return('') }}
    {% endif %}

    {% set run = footfall.read_run() %}
    {% set events = footfall.read_source(run) %}
    {% if not footfall.is_sample() %} {% do footfall.check_source(events) %} {% endif %}

    {% set missing, refreshed = [], [] %}
    {% for id in consumers if id in selected_resources %}
        {% set node = graph.nodes[id] %}
        {% if not node.config.unique_key %}
            {% do footfall.stop(
                node.name ~ ' has the tag footfall_incremental, so it needs a unique_key: '
                ~ 'a session comes again whenever it gets another event.'
            ) %}
        {% endif %}
        {% if not node.config.incremental_strategy and footfall.appends_by_default() %}
            {% do footfall.stop(
                node.name ~ ' has the tag footfall_incremental, but this adapter would ignore its '
                ~ "unique_key and append. Set incremental_strategy='merge' and file_format='iceberg'."
            ) %}
        {% endif %}
        {% set table = footfall.existing_table(id) %}
        {% set always = node.config.full_refresh %}
        {% if not table or table.is_view %} {% do missing.append(id) %}
        {% elif always or (always is none and flags.FULL_REFRESH) %} {% do refreshed.append(id) %}
        {% endif %}
    {% endfor %}

    {% set state = run.state %}
    {% do footfall.check_unfinished_refresh(run, events, missing) %}
    {% set rebuild = footfall.plan_refresh(run, events, refreshed, missing) %}
    {% set has_history = run.newest_batch or state.batches.values() | select | list %}
    {% if footfall.model_id('footfall_arrival_ledger') in rebuild or not has_history %}
        {% do state.update({'settings': {}, 'eras': []}) %}
    {% endif %}
    {% do footfall.check_definitions(state) %}
    {% do state.settings.update(footfall.definitions()) %}

    {# One of our tables that was dropped comes back whole, because its children rely on it. #}
    {% for id in missing if state.batches.get(id) and graph.nodes[id].package_name == 'footfall' %}
        {% do rebuild.append(id) %}
    {% endfor %}
    {# The ledger keeps its batch, so that no number is ever used twice. #}
    {% for id in rebuild + missing if id != footfall.model_id('footfall_arrival_ledger') %}
        {% do state.batches.pop(id, none) %}
    {% endfor %}
    {% for id in footfall.gatherers() if id in selected_resources or rebuild %}
        {% do state.gathered.pop(id, none) %}
    {% endfor %}
    {% do state.update({'rebuild': (state.rebuild + rebuild) | unique | list}) %}
    {% do footfall.save_state(run, 'started') %}
{% endmacro %}


{% macro changed_definitions(state) %}
    {% set changes = [] %}
    {% for name, value in footfall.definitions().items() if state.settings.get(name, value) != value %}
        {% do changes.append(name ~ ' from ' ~ tojson(state.settings[name]) ~ ' to ' ~ tojson(value)) %}
    {% endfor %}
    {{ return(changes | join('; ')) }}
{% endmacro %}


{% macro check_definitions(state) %}
    {% set changes = footfall.changed_definitions(state) %}
    {% if changes %}
        {% do footfall.stop(
            'a setting that defines results has changed: ' ~ changes ~ '. Change it back; or rebuild '
            ~ 'history with `dbt run --full-refresh --select package:footfall+`; or keep history and '
            ~ 'accept it from now on with `dbt run-operation footfall.accept_settings`.'
        ) %}
    {% endif %}
{% endmacro %}

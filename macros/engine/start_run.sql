{# Checks everything before any table changes. #}
{% macro start_run() %}
    {% if not footfall.is_building() %} {{ return('') }} {% endif %}
    {% if not selected_resources %}
        {# `dbt retry` hides its selection, so the first of our models that runs does the checks. #}
        {% do footfall.this_run().seen.update(footfall.read_progress()) %} {{ return('') }}
    {% endif %}
    {% set ours = [] %}
    {% for id in selected_resources if footfall.is_ours(id) or 'footfall_incremental' in graph.nodes.get(id, {}).get('tags', []) %}
        {% do ours.append(id) %}
    {% endfor %}
    {% if not ours %} {{ return('') }} {% endif %}
    {% do footfall.check_settings() %} {% do footfall.check_legacy_views() %}
    {% set is_engine_run = ours | select('in', footfall.consumers() + footfall.gatherers() + footfall.derived_tables() | list) | list %}

    {% if footfall.is_sample() %}
        {# Its source tables are built later in this very run. #}
        {% do footfall.check_sample_is_apart() %} {{ return('') }}
    {% elif footfall.model_id('footfall_shop_events') in selected_resources %}
        {% do footfall.read_shop() %}
    {% endif %}
    {% if is_engine_run and footfall.is_enabled('footfall_progress') %}
        {% do footfall.prepare_run() %}
    {% endif %}
{% endmacro %}


{# Makes progress true of the tables as they are, and of what this run is about to invalidate. #}
{% macro prepare_run() %}
    {% set run = footfall.this_run() %}
    {% if run.is_prepared %} {{ return('') }} {% endif %}
    {% set has_web = footfall.setting('snowplow__enabled') %}
    {% if has_web %}
        {% do footfall.check_source(footfall.read_source()) %} {% do footfall.upgrade_late() %}
    {% endif %}
    {% set progress = footfall.follow_erasures(footfall.read_progress()) %}
    {% set writes = footfall.newest_writes(progress) %}
    {% set losses = footfall.find_losses(progress, writes) %}
    {% set entries = dict(footfall.prepare_web(progress, writes, losses) if has_web else losses, **footfall.plan_derived_rebuilds(progress)) %}

    {% do run.seen.update(progress) %}
    {% if entries and not flags.EMPTY %}
        {% do footfall.erase_again(progress, losses, entries) %}
        {% do footfall.change_progress(entries) %}
    {% endif %}
    {# Only now, since a stamp would hide any loss that progress has not recorded. #}
    {% for name in run.altered | unique %} {% do footfall.record_alteration(name) %} {% endfor %}
    {% if has_web %}
        {% if footfall.existing_table('footfall_progress') %}
            {% do run.state.pop('progress', none) %} {% do run.state.pop('upgrades_from', none) %}
        {% endif %}
        {% do run.state.settings.update(footfall.definitions()) %}
        {% do footfall.save_state('started') %}
    {% endif %}
    {% do footfall.drop_abandoned_stages(footfall.existing_table('footfall_progress')) %}
    {% do run.update({'is_prepared': true}) %}
    {% do footfall.record_run('running') %}
{% endmacro %}


{# Checks the web model's settings against its tables, and gives the entries that it needs. #}
{% macro prepare_web(progress, writes, losses) %}
    {% set state, events = footfall.this_run().state, footfall.read_source() %}
    {% for id in footfall.consumers() if id in selected_resources and not footfall.is_ours(id) %}
        {% do footfall.check_tagged_model(graph.nodes[id]) %}
    {% endfor %}
    {% set entries = footfall.plan_rebuilds(events, progress, losses) %}
    {% if not footfall.without(writes, footfall.derived_tables()).values() | select | list %}
        {% do state.update({'settings': {}, 'eras': []}) %}
    {% endif %}
    {% do footfall.check_definitions(state) %}
    {% do footfall.check_entity_tables(events, state) %}
    {% do footfall.report_new_columns(state) %}
    {% do entries.update(dict(footfall.follow_conversion_settings(state, progress), **entries)) %}
    {% set restored = losses.items() | selectattr('1.newest_write') | map('first') | select('in', footfall.consumers()) | list %}
    {# A model that has an entry already keeps its batch, and loses its notes either way. #}
    {% for id, entry in dict(footfall.clear_omitted(state, progress, restored), **footfall.follow_channel_settings(state, progress, restored)).items() %}
        {% do entries.update({id: dict(entries.get(id, entry), details=entry.details, newest_write=entry.newest_write)}) %}
    {% endfor %}
    {{ return(entries) }}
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


{% macro report_new_columns(state) %}
    {% set added = [] %}
    {% for name in footfall.definitions() if state.settings and ': ' in name and 'conversion_events' not in name and name not in state.settings %}
        {% do added.append(name.split(': ')[1]) %}
    {% endfor %}
    {% if added %}
        {% do log(
            'footfall: ' ~ added | unique | join(', ') ~ ' will be null on the rows that are already built. To fill them from '
            ~ "the raw events that still exist, use `dbt run-operation footfall.reprocess --args '{start_date: 2000-01-01, end_date: "
            ~ run_started_at.strftime('%Y-%m-%d') ~ "}'`, then `dbt run`.",
            info=true,
        ) %}
    {% endif %}
{% endmacro %}

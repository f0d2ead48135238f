{#
    The entries for the models that have lost rows, and for those that a refresh rebuilds. It stops
    instead if one would come out partial. The engine's own tables ignore --full-refresh unless all
    of footfall is refreshed, because they alone remember which sessions have expired.
#}
{% macro plan_rebuilds(events, progress, losses) %}
    {% set refreshed, kept, unfinished, state = [], [], [], [] %}
    {% for id in footfall.consumers() %}
        {% set node = graph.nodes[id] %}
        {% set is_asked = id in selected_resources and (flags.FULL_REFRESH if node.config.full_refresh is none else node.config.full_refresh) %}
        {% if is_asked and footfall.existing_table(id) %} {% do refreshed.append(id) %}
        {% elif node.package_name == 'footfall' and not is_asked %} {% do kept.append(id) %}
        {% endif %}
        {% if 'footfall_state' in node.tags %} {% do state.append(id) %} {% endif %}
        {% if footfall.entry_of(progress, id).awaits == 'rebuild' and footfall.existing_table(id) %}
            {% do unfinished.append(id) %}
        {% endif %}
    {% endfor %}
    {% set refreshed = refreshed | reject('in', state if kept else []) | list %}
    {% do footfall.check_refresh(progress, refreshed) %}

    {% set redone = dict(losses) %}
    {% set mark = 'discard' if footfall.setting('snowplow__allow_refresh') else 'rebuild' %}
    {% for id in refreshed + (unfinished if mark == 'discard' else []) %}
        {% do redone.update({id: footfall.set_back(progress, id, 0, awaits=mark if footfall.is_ours(id) else none)}) %}
    {% endfor %}
    {% if refreshed and not kept %}
        {% do footfall.this_run().state.update({'settings': {}, 'eras': []}) %}
    {% endif %}

    {# With events deleted or settings accepted, rows come out different, so children follow. #}
    {% set expired = footfall.check_expiry(events, losses, refreshed, unfinished) %}
    {% set altered = [] %}
    {% for id, entry in redone.items() if not entry.batch and id in footfall.consumers() %}
        {% do altered.append(id) %}
    {% endfor %}
    {% for id in footfall.consumers() if (expired or footfall.this_run().state.eras) and footfall.is_ours(id) %}
        {% set inputs = footfall.engine_inputs(id) %}
        {% if not inputs.reads_events and id not in state and inputs.ancestors | select('in', altered) | list %}
            {% do redone.update({id: footfall.set_back(progress, id, 0, awaits=mark)}) %}
        {% endif %}
    {% endfor %}
    {# What the gatherers hold may have been gathered under other settings. #}
    {% for id in footfall.gatherers() if refreshed and id in progress %}
        {% do redone.update({id: footfall.set_back(progress, id, 0)}) %}
    {% endfor %}
    {{ return(redone) }}
{% endmacro %}


{% macro check_refresh(progress, refreshed) %}
    {% if refreshed and flags.EMPTY %}
        {% do footfall.stop(
            '--empty with --full-refresh would wipe ' ~ footfall.model_names(refreshed) ~ '. '
            ~ 'Use another schema for that. snowplow__allow_refresh does not permit it.'
        ) %}
    {% endif %}
    {% for id in refreshed %}
        {% set inputs = footfall.engine_inputs(id) %}
        {% for ancestor in inputs.ancestors if ancestor not in selected_resources %}
            {% if inputs.reads_events or footfall.entry_of(progress, ancestor).awaits %}
                {% do footfall.stop(
                    'refreshing ' ~ graph.nodes[id].name ~ ' without its parents would leave it partial. '
                    ~ 'Use `--select +' ~ graph.nodes[id].name ~ '`. If old raw events have been deleted, '
                    ~ 'that also takes snowplow__allow_refresh.'
                ) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{# Stops, unless that is allowed, if a model must be written from raw events that are gone. #}
{% macro check_expiry(events, losses, refreshed, unfinished) %}
    {% set at_risk, starts = [], [] %}
    {% for id in footfall.consumers() if id in refreshed + unfinished or (id in losses and footfall.is_ours(id)) %}
        {% if footfall.engine_inputs(id).reads_events or id == footfall.model_id('footfall_session_hours') %}
            {% do at_risk.append(id) %}
            {% do starts.append(0 if id in refreshed + unfinished else losses[id].batch) %}
        {% endif %}
    {% endfor %}
    {% set expired = footfall.expired_dates(events, starts | min) if at_risk else none %}
    {% if expired and not footfall.setting('snowplow__allow_refresh') %}
        {% set gone = 'raw events collected ' ~ expired ~ ' have been deleted' ~ (
            ', or their sessions were imported' if footfall.this_run().state.has_imported else ''
        ) ~ ', so ' %}
        {% set names = footfall.model_names(at_risk) %}
        {% do footfall.stop((
            gone ~ 'refreshing ' ~ names ~ ' would discard their history for good. Run without --full-refresh'
            if at_risk | select('in', refreshed) | list else
            gone ~ 'the unfinished refresh of ' ~ names ~ ' would discard their history for good. Restore them'
            if at_risk | select('in', unfinished) | list else
            gone ~ 'the rows that are missing from ' ~ names ~ ' cannot all be built again. Restore a newer backup of the table'
        ) ~ ', or set snowplow__allow_refresh: true to go on without that history.') %}
    {% endif %}
    {{ return(expired) }}
{% endmacro %}

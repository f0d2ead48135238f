{#
    The models that a refresh rebuilds. It stops instead if one would come out partial, or lose
    history. The engine's own tables ignore --full-refresh unless all of footfall is refreshed,
    because they alone remember which sessions have expired.
#}
{% macro plan_refresh(run, events, refreshed, missing) %}
    {% if not refreshed %} {{ return([]) }} {% endif %}
    {% if flags.EMPTY %}
        {% do footfall.stop(
            '--empty with --full-refresh would wipe ' ~ footfall.model_names(refreshed) ~ '. '
            ~ 'Use another schema for that. snowplow__allow_refresh does not permit it.'
        ) %}
    {% endif %}

    {% set ours, kept = [], [] %}
    {% for id in footfall.consumers() if graph.nodes[id].package_name == 'footfall' %}
        {% do ours.append(id) %}
        {% set is_state = 'footfall_state' in graph.nodes[id].tags %}
        {% if id not in (selected_resources if is_state else refreshed + missing) %}
            {% do kept.append(id) %}
        {% endif %}
    {% endfor %}

    {% set from_events = [] %}
    {% for id in refreshed %}
        {% set reads_events = footfall.engine_inputs(run, id).parents | select('in', footfall.gatherers()) | list %}
        {% if reads_events %} {% do from_events.append(id) %} {% endif %}
        {% set left_out = footfall.engine_ancestors(run, id) | reject('in', selected_resources) | list %}
        {% if left_out and (reads_events or left_out | select('in', run.state.rebuild) | list) %}
            {% do footfall.stop(
                'refreshing ' ~ graph.nodes[id].name ~ ' without its parents would leave it partial. '
                ~ 'Use `--select +' ~ graph.nodes[id].name ~ '`. If old raw events have been deleted, '
                ~ 'that also takes snowplow__allow_refresh.'
            ) %}
        {% endif %}
    {% endfor %}

    {% set expired = footfall.expired_dates(events) if from_events or not kept else none %}
    {% if expired and not footfall.setting('snowplow__allow_refresh') %}
        {% do footfall.stop(
            'raw events collected ' ~ expired ~ ' have been deleted, so refreshing '
            ~ footfall.model_names(from_events or refreshed) ~ ' would discard their history for good. '
            ~ 'Run without --full-refresh, or set snowplow__allow_refresh: true to discard it.'
        ) %}
    {% endif %}

    {% if from_events or not kept %}
        {% do run.state.update({'discards': footfall.setting('snowplow__allow_refresh')}) %}
    {% endif %}

    {# With events deleted or settings accepted, rows come out different, so children follow. #}
    {% set altered = refreshed if expired or run.state.eras else [] %}
    {% set rebuild = refreshed | list %}
    {% for id in ours %}
        {% if not kept or footfall.engine_ancestors(run, id) | select('in', altered) | list %}
            {% do rebuild.append(id) %}
        {% endif %}
    {% endfor %}
    {{ return(rebuild) }}
{% endmacro %}


{# A refresh that died is finished by a later run, and events may have been deleted in between. #}
{% macro check_unfinished_refresh(run, events, missing) %}
    {% set allowed = footfall.setting('snowplow__allow_refresh') %}
    {% if allowed or not run.state.rebuild %}
        {% do run.state.update({'discards': true}) %}
    {% endif %}
    {% set at_risk = [] %}
    {% for id in footfall.consumers() if id in run.state.rebuild and id not in missing %}
        {% set node = graph.nodes[id] %}
        {% set gatherers = footfall.engine_inputs(run, id).parents | select('in', footfall.gatherers()) | list %}
        {% if node.package_name == 'footfall' and (gatherers or 'footfall_state' in node.tags) %}
            {% do at_risk.append(id) %}
        {% endif %}
    {% endfor %}
    {% set expired = footfall.expired_dates(events) if at_risk and not run.state.discards else none %}
    {% if expired %}
        {% do footfall.stop(
            'raw events collected ' ~ expired ~ ' were deleted during an unfinished refresh of '
            ~ footfall.model_names(at_risk) ~ '. Restore them, or set snowplow__allow_refresh: true '
            ~ 'to discard their history.'
        ) %}
    {% endif %}
{% endmacro %}


{# The first and last dates on which the source has lost rows that we saw, as text, or none. #}
{% macro expired_dates(events) %}
    {% set session_hours = footfall.existing_table('footfall_session_hours') %}
    {% if not session_hours %} {{ return(none) }} {% endif %}
    {% set query %}
        with
            collected as {{ footfall.inlined() }} (
                select {{ footfall.event_value(events, 'collector_tstamp', 'timestamp') }} as collector_tstamp
                from {{ events.relation }} as ev
                where {{ footfall.event_bounds(events, footfall.source_hours('true')) }}
            ),

            present as (
                select {{ footfall.hour_of('collector_tstamp') }} as collector_hour, count(*) as events
                from collected
                group by 1
            ),

            {# Late rows can make up an hour's count, so look for each session's first row too. #}
            expired as (
                select seen.collector_date
                from {{ session_hours }} as seen
                left join present on present.collector_hour = seen.collector_hour
                group by seen.collector_date, seen.collector_hour
                having sum(seen.events) > coalesce(max(present.events), 0)
                union all
                select seen.collector_date
                from {{ session_hours }} as seen
                left join collected on collected.collector_tstamp = seen.first_collector_tstamp
                where collected.collector_tstamp is null
            )

        select min(collector_date) as first_date, max(collector_date) as last_date
        from expired
    {% endset %}
    {% set first, last = run_query(query).rows[0] %}
    {{ return(footfall.date_span(first, last) if first else none) }}
{% endmacro %}


{% macro date_span(first, last) %}
    {% set first, last = (first | string)[:10], (last | string)[:10] %}
    {{ return('on ' ~ first if first == last else 'from ' ~ first ~ ' to ' ~ last) }}
{% endmacro %}

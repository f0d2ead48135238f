{#
    The settings under which rows are screened, oldest first. Accepting a change starts a new era
    at a collector time, so that counting an old hour again never moves its rows.
#}
{% macro eras() %}
    {% set run = footfall.this_run() %}
    {% if 'definitions' not in run %}
        {% do run.update({'definitions': footfall.definitions()}) %}
    {% endif %}
    {{ return(run.state.eras + [{'settings': run.definitions}]) }}
{% endmacro %}


{# What a row alone decides: its session id, and whether it is `eligible` or why it is not. #}
{% macro screening(events, is_erased=none) %}
    {% set collected = footfall.event_value(events, 'collector_tstamp', 'timestamp') %}
    {% set cases = {'session_id': [], 'outcome': []} %}
    {% for era in footfall.eras() %}
        {% set session_id = footfall.first_id(events, era.settings.snowplow__session_identifiers) %}
        {% set values = {
            'session_id': 'coalesce(' ~ session_id ~ ', ' ~ footfall.lone_event_id(events) ~ ')',
            'outcome': footfall.screening_outcome(events, era.settings, session_id, is_erased),
        } %}
        {% if loop.length == 1 %} {{ return(values) }} {% endif %}
        {% set test = 'else ' if loop.last
            else 'when ' ~ collected ~ ' < ' ~ footfall.time_literal(era.until) ~ ' then ' %}
        {% for name, value in values.items() %}
            {% do cases[name].append(test ~ value) %}
        {% endfor %}
    {% endfor %}
    {{ return({
        'session_id': 'case ' ~ cases.session_id | join(' ') ~ ' end',
        'outcome': 'case ' ~ cases.outcome | join(' ') ~ ' end',
    }) }}
{% endmacro %}


{# A visitor who refuses cookies has no session, and their choice must still count. #}
{% macro needs_no_session(events) %}
    {{ return(footfall.is_named(events, ['consent_preferences', 'cmp_visible'])) }}
{% endmacro %}


{# Such an event passes through the engine, with its copies, as a session of its own under this id. #}
{% macro lone_event_id(events) -%}
    {% set id = footfall.first_id(events, [{'schema': 'atomic', 'field': 'event_id'}]) -%}
    {% set time = footfall.epoch_micros(footfall.event_value(events, 'collector_tstamp', 'timestamp')) -%}
    case
        when {{ footfall.needs_no_session(events) }}
        then '~event/' || coalesce({{ id }}, {{ footfall.cast_to(time, 'id') }})
    end
{%- endmacro %}


{% macro is_lone_event(session_id='session_id') %}
    {{ return(session_id ~ " like '~event/%'") }}
{% endmacro %}


{% macro screening_outcome(events, settings, session_id, is_erased) -%}
    case
        {% if settings.snowplow__start_date -%}
            when
                {{ footfall.event_value(events, 'collector_tstamp', 'timestamp') }}
                < {{ footfall.time_literal(settings.snowplow__start_date ~ ' 00:00:00') }}
            then 'out_of_scope'
        {% endif -%}
        {% if settings.snowplow__app_id -%}
            when
                coalesce({{ footfall.event_value(events, 'app_id') }}, '')
                not in ({{ footfall.text_literals(settings.snowplow__app_id) }})
            then 'out_of_scope'
        {% endif -%}
        {% if is_erased -%} when {{ is_erased }} then 'erased' {% endif -%}
        when {{ session_id }} is null
        then
            case
                when {{ footfall.needs_no_session(events) }} then 'eligible' else 'no_session_id'
            end
        {% if settings.snowplow__days_late_allowed is not none -%}
            when
                {{ footfall.is_days_after(
                footfall.event_value(events, 'dvce_sent_tstamp', 'timestamp'),
                footfall.event_value(events, 'dvce_created_tstamp', 'timestamp'),
                settings.snowplow__days_late_allowed,
            ) }}
            then 'sent_too_late'
        {% endif -%}
        else 'eligible'
    end
{%- endmacro %}


{# Whether a date can hold rows that are in scope. Earlier ones are counted, but never read. #}
{% macro is_after_start(date) %}
    {{ return(date ~ " >= date '" ~ footfall.first_date() ~ "'" if footfall.first_date() else 'true') }}
{% endmacro %}


{% macro first_date() %}
    {% set starts = footfall.eras() | map(attribute='settings.snowplow__start_date') | list %}
    {{ return(none if none in starts else starts | min) }}
{% endmacro %}


{#
    The session id that a row has until its rows in entities' own tables arrive, and whether that can
    be another session's. None if no identifier is in such a table.
#}
{% macro former_session(events) %}
    {% set own, apart, overruled = [], [], [] %}
    {% for identifier in footfall.setting('snowplow__session_identifiers') %}
        {% if events.entities.get(identifier.schema, {}).get('table') %}
            {% do apart.append(identifier) %}
        {% else %} {% do own.append(identifier) %} {% do overruled.extend(apart) %}
        {% endif %}
    {% endfor %}
    {{ return({'id': footfall.first_id(events, own), 'may_be_another': overruled | length > 0} if apart else none) }}
{% endmacro %}

{# The source's rows that meet a condition, counted by the hours of collection and arrival. #}
{% macro count_arrivals(events, condition) %}
    {% set collected = footfall.event_value(events, 'collector_tstamp', 'timestamp') %}
    {% set loaded = footfall.event_value(events, 'load_tstamp', 'timestamp') %}
    select
        {{ footfall.hour_of(collected) }} as collector_hour,
        {{ footfall.hour_of('coalesce(' ~ loaded ~ ', ' ~ collected ~ ')') }} as arrival_hour,
        {{ loaded }} is not null as has_load_tstamp,
        {{ footfall.fingerprint(collected) }}
    from {{ events.relation }} as ev
    where {{ condition }}
    group by 1, 2, 3
{% endmacro %}


{# A count alone would not change when one row is deleted and another arrives. #}
{% macro fingerprint(collected) -%}
    count(*) as events,
    min({{ collected }}) as first_collector_tstamp,
    max({{ collected }}) as last_collector_tstamp,
    {{ footfall.cast_to('sum(' ~ footfall.second_in_hour(collected) ~ ')', 'bigint') }} as checksum
{%- endmacro %}


{% macro second_in_hour(tstamp) %}
    {{ return('mod(' ~ footfall.epoch_seconds(tstamp) ~ ', 3600)') }}
{% endmacro %}


{#
    The load time, as text, from which the ledger counts again; none if it counts everything.
    A time that was in the future when it was counted says nothing of how far loading has come.
#}
{% macro recount_horizon(events) %}
    {% set ledger = footfall.existing_table('footfall_arrival_ledger') %}
    {% if not ledger or 'load_tstamp' not in events.columns %} {{ return(none) }} {% endif %}
    {% set query %}
        select {{ footfall.epoch_seconds('max(arrival_hour)') }} as newest
        from {{ ledger }}
        where has_load_tstamp and arrival_hour <= model_tstamp
    {% endset %}
    {% set newest = run_query(query).rows[0][0] %}
    {% if newest is none %} {{ return(none) }} {% endif %}
    {{ return(footfall.hour_text(newest | int // 3600 - footfall.setting('snowplow__lookback_window_hours'))) }}
{% endmacro %}


{#
    Widens some source hours to every load time from the horizon on. A row that arrived after the
    ledger was built may already be counted in its session, which would seem to have lost it.
#}
{% macro include_recent_loads(events, hours) %}
    {% set horizon = footfall.recount_horizon(events) if hours.loaded else none %}
    {% if horizon %}
        {% set hour = footfall.epoch_hour(horizon) %}
        {% set start = ([hour] + hours.loaded | selectattr(1, 'ge', hour) | map('first') | list) | min %}
        {% do hours.update({'loaded': hours.loaded | selectattr(1, 'lt', hour) | list + [[start, 2 ** 31]]}) %}
    {% endif %}
{% endmacro %}


{# The source rows that this run counts. Lateness has no bound for a row without a load time. #}
{% macro is_recounted(events, step, horizon) %}
    {% if flags.EMPTY %} {{ return('false') }} {% endif %}
    {% if not horizon %} {{ return('true') }} {% endif %}
    {% set hour = footfall.epoch_hour(horizon) %}
    {% set recent = [] %}
    {% for name in ['load_tstamp', 'load_tstamp_date'] if name in events.columns %}
        {% set bound = footfall.column_bounds(events, name, [[hour, 2 ** 31]]) %}
        {% do recent.append('(' ~ bound ~ ' or ev.' ~ name ~ ' is null)') %}
    {% endfor %}
    {% set reprocessed = footfall.is_reprocessed(step, 'ev.collector_tstamp', events.columns.collector_tstamp) %}
    {{ return('(' ~ recent | join(' and ') ~ ('' if reprocessed == 'false' else ' or ' ~ reprocessed) ~ ')') }}
{% endmacro %}


{% macro is_reprocessed(step, column, data_type='') %}
    {% set tests = [] %}
    {% for first, last in step.run.state.reprocess %}
        {% set span = [footfall.epoch_hour(first), footfall.epoch_hour(last) + 24] %}
        {% do tests.append(footfall.within_hours(column, data_type, [span])) %}
    {% endfor %}
    {{ return('(' ~ tests | join(' or ') ~ ')' if tests else 'false') }}
{% endmacro %}


{% macro epoch_hour(text) %}
    {% set since_1970 = modules.datetime.datetime.fromisoformat(text) - modules.datetime.datetime(1970, 1, 1) %}
    {{ return(since_1970.days * 24 + since_1970.seconds // 3600) }}
{% endmacro %}

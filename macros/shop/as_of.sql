{# The as-of time, less some days of 24 hours, as a literal. #}
{% macro as_of(days_before=0) %}
    {% set text = footfall.setting('footfall__as_of') or run_started_at.strftime('%Y-%m-%d %H:%M:%S.%f') %}
    {% set time = modules.datetime.datetime.fromisoformat(text) - modules.datetime.timedelta(days=days_before) %}
    {{ return(footfall.time_literal(time.isoformat(' '))) }}
{% endmacro %}


{% macro in_past_days(tstamp, days) -%}
    ({{ tstamp }} > {{ footfall.as_of(days) }} and {{ tstamp }} <= {{ footfall.as_of() }})
{%- endmacro %}


{% macro reporting_date(tstamp) %}
    {{ return(footfall.cast_to(footfall.reporting_clock(tstamp), 'date')) }}
{% endmacro %}


{# Calendar days on the reporting clock from a time to the as-of time. #}
{% macro days_since(tstamp) %}
    {% set days = footfall.time_function(
        'days_between', footfall.reporting_date(tstamp), footfall.reporting_date(footfall.as_of())
    ) %}
    {{ return(footfall.cast_to(days, 'integer')) }}
{% endmacro %}

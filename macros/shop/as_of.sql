{% macro as_of_text() %}
    {{ return(footfall.setting('footfall__as_of') or run_started_at.strftime('%Y-%m-%d %H:%M:%S.%f')) }}
{% endmacro %}


{# The as-of time, or another, less some days of 24 hours, as a literal. #}
{% macro as_of(days_before=0, text=none) %}
    {% set time = modules.datetime.datetime.fromisoformat(text or footfall.as_of_text()) - modules.datetime.timedelta(days=days_before) %}
    {{ return(footfall.time_literal(time.isoformat(' '))) }}
{% endmacro %}


{% macro in_past_days(tstamp, days) -%}
    ({{ tstamp }} > {{ footfall.as_of(days) }} and {{ tstamp }} <= {{ footfall.as_of() }})
{%- endmacro %}


{# Whether the as-of time, less some days, has passed a time since the calling model last wrote. #}
{% macro came_due(tstamp, days=0) -%}
    (
        {{ tstamp }} > {{ footfall.as_of(days, footfall.this_step().clock) }}
        and {{ tstamp }} <= {{ footfall.as_of(days) }}
    )
{%- endmacro %}


{# The as-of date on the reporting clock. #}
{% macro as_of_date() %}
    {% set time = modules.pytz.utc.localize(modules.datetime.datetime.fromisoformat(footfall.as_of_text())) %}
    {{ return(time.astimezone(modules.pytz.timezone(footfall.setting('footfall__timezone'))).date().isoformat()) }}
{% endmacro %}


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

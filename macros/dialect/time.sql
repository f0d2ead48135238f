{# A source column as a UTC `timestamp`, whatever the connection's time zone. #}
{% macro to_utc(column, data_type) %}
    {{ return(adapter.dispatch('to_utc', 'footfall')(column, data_type)) }}
{% endmacro %}


{% macro default__to_utc(column, data_type) %}
    {% if 'with time zone' in data_type %}
        {{ return('(' ~ column ~ " at time zone 'UTC')") }}
    {% endif %}
    {{ return(column if data_type.startswith('timestamp ') else footfall.cast_to(column, 'timestamp')) }}
{% endmacro %}


{# A UTC time, given as text. With a source column's type, one that compares with it uncast. #}
{% macro time_literal(text, data_type='') %}
    {{ return(adapter.dispatch('time_literal', 'footfall')(text, data_type)) }}
{% endmacro %}


{% macro default__time_literal(text, data_type) %}
    {% if 'with time zone' in data_type %} {{ return("timestamptz '" ~ text ~ "+00'") }} {% endif %}
    {{ return("timestamp '" ~ text ~ "'") }}
{% endmacro %}


{% macro hour_of(tstamp) %}
    {{ return(adapter.dispatch('hour_of', 'footfall')(tstamp)) }}
{% endmacro %}


{% macro default__hour_of(tstamp) %}
    {{ return("date_trunc('hour', " ~ tstamp ~ ")") }}
{% endmacro %}


{# Whole seconds since 1970, rounded down. #}
{% macro epoch_seconds(tstamp) %}
    {{ return(adapter.dispatch('epoch_seconds', 'footfall')(tstamp)) }}
{% endmacro %}


{% macro default__epoch_seconds(tstamp) %}
    {{ return("cast(floor(date_part('epoch', " ~ tstamp ~ ")) as bigint)") }}
{% endmacro %}


{# Whether one time is more than some days of 24 hours after another. Null if either is null. #}
{% macro is_days_after(later, earlier, days) %}
    {{ return('(' ~ adapter.dispatch('is_days_after', 'footfall')(later, earlier, days) ~ ')') }}
{% endmacro %}


{% macro default__is_days_after(later, earlier, days) %}
    {{ return(later ~ ' > ' ~ earlier ~ " + interval '" ~ days ~ " days'") }}
{% endmacro %}


{# A UTC time on the clock of a zone that the warehouse knows. #}
{% macro to_local_time(tstamp, zone) %}
    {{ return(adapter.dispatch('to_local_time', 'footfall')(tstamp, zone)) }}
{% endmacro %}


{% macro default__to_local_time(tstamp, zone) %}
    {{ return('timezone(' ~ zone ~ ", timezone('UTC', " ~ tstamp ~ '))') }}
{% endmacro %}

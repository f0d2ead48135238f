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


{% macro snowflake__to_utc(column, data_type) %}
    {% set has_zone = data_type.startswith(('timestamp_tz', 'timestamp_ltz')) %}
    {{ return(footfall.cast_to("convert_timezone('UTC', " ~ column ~ ')' if has_zone else column, 'timestamp')) }}
{% endmacro %}


{% macro bigquery__to_utc(column, data_type) %}
    {{ return(column if data_type == 'timestamp' else 'timestamp(' ~ column ~ ", 'UTC')") }}
{% endmacro %}


{# Any cast would pass through the session's zone, and lose an hour where its clocks go back. #}
{% macro spark__to_utc(column, data_type) %}
    {% if data_type != 'timestamp' %}
        {{ return(footfall.cast_to(column, 'timestamp')) }}
    {% endif %}
    {{ return("(timestamp_ntz '1970-01-01 00:00:00' + unix_micros(" ~ column ~ ") * interval '0.000001' second)") }}
{% endmacro %}


{# A UTC time, given as text. With a source column's type, one that compares with it uncast. #}
{% macro time_literal(text, data_type='') %}
    {{ return(adapter.dispatch('time_literal', 'footfall')(text, data_type)) }}
{% endmacro %}


{% macro default__time_literal(text, data_type) %}
    {% if 'with time zone' in data_type %}
        {{ return("cast('" ~ text ~ "+00' as timestamptz)") }}
    {% endif %}
    {{ return("timestamp '" ~ text ~ "'") }}
{% endmacro %}


{% macro snowflake__time_literal(text, data_type) %}
    {% if data_type.startswith(('timestamp_tz', 'timestamp_ltz')) %}
        {{ return("cast('" ~ text ~ "+00:00' as timestamp_tz)") }}
    {% endif %}
    {{ return("cast('" ~ text ~ "' as timestamp_ntz)") }}
{% endmacro %}


{% macro bigquery__time_literal(text, data_type) %}
    {{ return(("datetime '%s'" if data_type == 'datetime' else "timestamp '%s+00'") | format(text)) }}
{% endmacro %}


{% macro spark__time_literal(text, data_type) %}
    {{ return(("timestamp '%sZ'" if data_type == 'timestamp' else "timestamp_ntz '%s'") | format(text)) }}
{% endmacro %}


{# The start of a UTC time's hour. #}
{% macro hour_of(tstamp) %} {{ return(footfall.time_function('hour_of', tstamp)) }} {% endmacro %}


{% macro utc_date(tstamp) %} {{ return(footfall.time_function('utc_date', tstamp)) }} {% endmacro %}


{% macro utc_clock(tstamp) %}
    {{ return(footfall.time_function('utc_clock', tstamp)) }}
{% endmacro %}


{# Whole seconds since 1970, rounded down. #}
{% macro epoch_seconds(tstamp) %}
    {{ return(footfall.time_function('epoch_seconds', tstamp)) }}
{% endmacro %}


{% macro epoch_micros(tstamp) %}
    {{ return(footfall.time_function('epoch_micros', tstamp)) }}
{% endmacro %}


{# A UTC time on the clock of a zone that the warehouse knows. #}
{% macro to_local_time(tstamp, zone) %}
    {{ return(footfall.time_function('to_local_time', tstamp, zone)) }}
{% endmacro %}


{# Whether one time is more than some days of 24 hours after another. Null if either is null. #}
{% macro is_days_after(later, earlier, days) %}
    {{ return(footfall.time_function('is_days_after', later, earlier, days)) }}
{% endmacro %}


{% macro time_function(name) %}
    {{ return(footfall.dialect('time_functions')[name].format(*varargs)) }}
{% endmacro %}


{# An epoch is a float, which would round a far time's last microsecond up to the next second. #}
{% macro default__time_functions() %}
    {{ return({
        'hour_of': "date_trunc('hour', {0})",
        'utc_date': 'cast({0} as date)',
        'utc_clock': '{0}',
        'epoch_seconds': "cast(date_part('epoch', date_trunc('second', {0})) as bigint)",
        'epoch_micros': 'cast(extract(epoch from {0}) * 1000000 as bigint)',
        'days_between': '({1} - {0})',
        'to_local_time': "timezone({1}, timezone('UTC', {0}))",
        'is_days_after': "({0} > {1} + interval '{2} days')",
    }) }}
{% endmacro %}


{# These are plain arithmetic, where the defaults go through the calendar for each row. #}
{% macro postgres__time_functions() %}
    {{ return(dict(
        footfall.default__time_functions(),
        hour_of="date_bin('1 hour', {0}, timestamp '0001-01-01')",
        epoch_seconds="cast(date_part('epoch', date_bin('1 second', {0}, timestamp '0001-01-01')) as bigint)",
        is_days_after="({0} > {1} + {2} * interval '24 hours')",
    )) }}
{% endmacro %}


{% macro duckdb__time_functions() %}
    {{ return(dict(footfall.default__time_functions(), epoch_micros='epoch_us({0})')) }}
{% endmacro %}


{% macro redshift__time_functions() %}
    {{ return(dict(
        footfall.default__time_functions(),
        epoch_micros="datediff(microsecond, timestamp '1970-01-01 00:00:00', {0})",
        epoch_seconds="datediff(second, timestamp '1970-01-01 00:00:00', {0})",
        to_local_time="convert_timezone('UTC', {1}, {0})",
    )) }}
{% endmacro %}


{% macro snowflake__time_functions() %}
    {{ return(dict(
        footfall.default__time_functions(),
        epoch_micros="datediff(microsecond, cast('1970-01-01' as timestamp_ntz), {0})",
        epoch_seconds="datediff(second, cast('1970-01-01' as timestamp_ntz), {0})",
        to_local_time="convert_timezone('UTC', {1}, {0})",
    )) }}
{% endmacro %}


{# A project can change the default zone, so each function names UTC. #}
{% macro bigquery__time_functions() %}
    {{ return({
        'hour_of': "timestamp_trunc({0}, hour, 'UTC')",
        'utc_date': "date({0}, 'UTC')",
        'utc_clock': "datetime({0}, 'UTC')",
        'epoch_seconds': 'unix_seconds({0})',
        'epoch_micros': 'unix_micros({0})',
        'days_between': 'date_diff({1}, {0}, day)',
        'to_local_time': 'datetime({0}, {1})',
        'is_days_after': '(unix_micros({0}) - unix_micros({1}) > {2} * 86400000000)',
    }) }}
{% endmacro %}


{# date_trunc() and unix_seconds() would pass through the session's zone. #}
{% macro spark__time_functions() %}
    {{ return(dict(
        footfall.default__time_functions(),
        hour_of='make_timestamp_ntz(year({0}), month({0}), day({0}), hour({0}), 0, 0)',
        days_between='datediff({1}, {0})',
        epoch_micros="timestampdiff(microsecond, timestamp_ntz '1970-01-01 00:00:00', {0})",
        epoch_seconds='(unix_date(cast({0} as date)) * 86400L + hour({0}) * 3600 + minute({0}) * 60 + second({0}))',
        to_local_time="convert_timezone('UTC', {1}, {0})",
    )) }}
{% endmacro %}

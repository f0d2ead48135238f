{# A wall-clock time as one of the buckets in the column reference. #}
{% macro time_bucket(clock, bucket) %}
    {% set parts = adapter.dispatch('clock_parts', 'footfall')(clock) %}
    {# Cutting one fixed-width text keeps the warehouses' format languages out of it. #}
    {% set slices = {
        'time': [parts.text, 1, 19],
        'minute': [parts.text, 1, 16],
        'hour': [parts.text, 1, 13],
        'date': [parts.text, 1, 10],
        'month': [parts.text, 1, 7],
        'time_of_day': [parts.text, 12, 5],
        'week': [parts.monday_text, 1, 10],
        'quarter': [parts.quarter_text, 1, 7],
    } %}
    {% if bucket in slices %}
        {{ return(footfall.cast_to('substring(' ~ slices[bucket] | join(', ') ~ ')', 'text')) }}
    {% endif %}
    {% set number = footfall.cast_to({
        'year': 'extract(year from ' ~ clock ~ ')',
        'hour_of_day': 'extract(hour from ' ~ clock ~ ')',
        'day_of_week': parts.days_since_sunday,
        'day_of_week_index': parts.days_since_sunday,
    }[bucket], 'integer') %}
    {% if bucket == 'day_of_week' %}
        {{ return(footfall.cast_to(number ~ ' + 1', 'text')) }}
    {% endif %}
    {% if bucket == 'day_of_week_index' %} {{ return('mod(' ~ number ~ ' + 6, 7)') }} {% endif %}
    {{ return(number) }}
{% endmacro %}


{% macro default__clock_parts(clock) %}
    {{ return({
        'text': "to_char(" ~ clock ~ ", 'YYYY-MM-DD HH24:MI:SS')",
        'monday_text': "to_char(date_trunc('week', " ~ clock ~ "), 'YYYY-MM-DD')",
        'quarter_text': "to_char(date_trunc('quarter', " ~ clock ~ "), 'YYYY-MM')",
        'days_since_sunday': 'extract(dow from ' ~ clock ~ ')',
    }) }}
{% endmacro %}


{% macro duckdb__clock_parts(clock) %}
    {{ return({
        'text': 'cast(' ~ clock ~ ' as text)',
        'monday_text': "cast(date_trunc('week', " ~ clock ~ ') as text)',
        'quarter_text': "cast(date_trunc('quarter', " ~ clock ~ ') as text)',
        'days_since_sunday': 'extract(dow from ' ~ clock ~ ')',
    }) }}
{% endmacro %}


{# Snowflake's plain week functions follow the account's WEEK_START. #}
{% macro snowflake__clock_parts(clock) %}
    {{ return(dict(
        footfall.default__clock_parts(clock),
        monday_text='to_char(dateadd(day, 1 - dayofweekiso(' ~ clock ~ '), ' ~ clock ~ "), 'YYYY-MM-DD')",
        days_since_sunday='mod(dayofweekiso(' ~ clock ~ '), 7)',
    )) }}
{% endmacro %}


{% macro bigquery__clock_parts(clock) %}
    {{ return({
        'text': 'cast(' ~ clock ~ ' as string)',
        'monday_text': 'cast(date_trunc(date(' ~ clock ~ '), isoweek) as string)',
        'quarter_text': 'cast(date_trunc(date(' ~ clock ~ '), quarter) as string)',
        'days_since_sunday': 'extract(dayofweek from ' ~ clock ~ ') - 1',
    }) }}
{% endmacro %}


{# date_format() would pass through the session's zone. #}
{% macro spark__clock_parts(clock) %}
    {{ return({
        'text': 'cast(' ~ clock ~ ' as string)',
        'monday_text': 'cast(trunc(cast(' ~ clock ~ " as date), 'week') as string)",
        'quarter_text': 'cast(trunc(cast(' ~ clock ~ " as date), 'quarter') as string)",
        'days_since_sunday': 'dayofweek(cast(' ~ clock ~ ' as date)) - 1',
    }) }}
{% endmacro %}

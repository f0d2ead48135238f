{#
    CTEs that end in `gathered`: every event of the sessions that a step takes, with its outcome,
    less those past the session's limit. A session that has lost rows from the source is left out
    whole, which freezes it. `extras` maps more column names to SQL over the source row.
#}
{% macro gather_events(step, events, extras={}, join='left join') %}
    {% set manifest = ref('footfall_sessions_lifecycle_manifest').render() %}
    {% set session_hours = ref('footfall_session_hours').render() %}
    {% set is_backfill = not (step.ranges and step.ranges[0][0]) %}
    {% set is_touched = 'true' if is_backfill else footfall.is_in('session_id', footfall.touched_sessions(step)) %}
    {% set periods %}
        select first_collector_tstamp as first_tstamp, last_collector_tstamp as last_tstamp
        from (select * from {{ session_hours }} where {{ is_touched }} and outcome = 'eligible') as hours
        {{ footfall.hash_join() }}
            (select session_id, readable_until from {{ manifest }} where {{ footfall.is_new(step) }}) as touched
            on touched.session_id = hours.session_id
        where coalesce(hours.collector_hour <= touched.readable_until, false)
    {% endset %}
    {% set hours = footfall.source_minutes(periods, step, 'footfall_sessions_lifecycle_manifest') %}
    {% do footfall.include_recent_loads(events, hours) %}
    {% set screening = footfall.screening(events, step.run) %}
    {% set collected = footfall.event_value(events, 'collector_tstamp', 'timestamp') %}
    {% set fields = footfall.gathered_fields(events) %}
    {% set timing = footfall.timing_marks(events) %}
    {% set robots = footfall.robot_test(events, hours, join) %}
    {% set max_days = footfall.setting('snowplow__max_session_days') %}

    collected as (
        select
            touched.touched_session_id as session_id,
            touched.touched_batch as batch,
            touched.readable_events,
            touched.readable_from,
            {{ footfall.event_id(events) }} as event_id,
            {{ collected }} as collector_tstamp,
            {{ footfall.event_time(events) }} as event_tstamp,
            {% for field in fields if field.sql %} {{ field.sql }} as {{ field.name }}, {% endfor %}
            {% for name, sql in extras.items() %} {{ sql }} as {{ name }}, {% endfor %}
            {% for name, sql in timing.inputs.items() %} {{ sql }} as {{ name }}, {% endfor %}
            {{ robots.is_robot }} as is_robot
        from
            {{ footfall.source_rows(events, hours, join) }} {{ robots.join }}
            {{ join }}
            (
                select
                    session_id as touched_session_id,
                    batch as touched_batch,
                    readable_events,
                    first_collector_tstamp as readable_from,
                    readable_until
                from {{ manifest }}
                where {{ footfall.is_new(step) }}
            ) as touched
            on touched.touched_session_id = {{ screening.session_id }}
        where
            coalesce(
                {{ collected }} between touched.readable_from and touched.readable_until
                and {{ screening.outcome }} = 'eligible',
                false
            )
    ),

    timed as (
        select
            session_id,
            batch,
            readable_events,
            readable_from,
            event_id,
            collector_tstamp,
            event_tstamp,
            {% for field in fields if field.sql %} {{ field.name }}, {% endfor %}
            {% for field in timing.fields if field.sql %}
                {{ field.sql }} as {{ field.name }},
            {% endfor %}
            {% for name in extras %} {{ name }}, {% endfor %}
            is_robot
        from (select collected.*, {{ timing.source }} as timing_source from collected) as sourced
    ),

    {# One order for all, so that the rows are sorted once. #}
    {% set fields = fields + timing.fields %}
    {% set in_order %}
        partition by session_id
        order by event_id, collector_tstamp, event_tstamp, is_robot, {{ footfall.tie_breakers(fields, extras) }}
    {% endset %}
    {% set whole_session = in_order ~ ' rows between unbounded preceding and unbounded following' %}
    {% set in_order = whole_session if footfall.shares_frames() else in_order %}
    compared as (
        select
            timed.*,
            lag(event_id) over ({{ in_order }}) as previous_event_id,
            row_number() over ({{ in_order }}) as place,
            count(*) over (
                {{ whole_session if footfall.shares_frames() else 'partition by session_id' }}
            ) as found_events
        from timed
    ),

    gathered as (
        select
            session_id,
            batch,
            {# An event without an id, here `~`, is numbered to tell it from the others. #}
            case
                when event_id = '~' then '~' || {{ footfall.cast_to('place', 'id') }} else event_id
            end as event_key,
            case when event_name = 'page_view' then nullif(event_id, '~') end as event_id,
            collector_tstamp,
            event_tstamp,
            {% for field in fields %}
                {{ field.name if field.sql else footfall.cast_to('null', field.type) }}
                as {{ field.name }},
            {% endfor %}
            {% for name in extras %} {{ name }}, {% endfor %}
            {% set outcome %}
                case
                    when event_id = previous_event_id and event_id <> '~' then 'duplicate'
                    when is_robot then 'bot'
                    else 'modelled'
                end
            {% endset %}
            {{ footfall.cast_to(outcome | trim, 'id') }} as outcome
        from compared
        where
            found_events >= readable_events
            {% if max_days %}
                and not {{ footfall.is_days_after('collector_tstamp', 'readable_from', max_days) }}
            {% endif %}
    )
{% endmacro %}

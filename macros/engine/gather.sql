{#
    CTEs that end in `gathered`: every event of the sessions that a step takes, with its outcome,
    less those past the session's limit. A session that has lost rows from the source is left out
    whole, which freezes it. `extras` maps more column names to SQL over the source row.
#}
{% macro gather_events(step, events, extras={}) %}
    {% set manifest = ref('footfall_sessions_lifecycle_manifest').render() %}
    {% set session_hours = ref('footfall_session_hours').render() %}
    {% set needed_hours %}
        collector_hour in (
            select hours.collector_hour
            from {{ manifest }} as manifest
            inner join {{ session_hours }} as hours on hours.session_id = manifest.session_id
            where
                {{ footfall.is_new(step, 'manifest.batch') }}
                and hours.outcome = 'eligible'
                and hours.collector_hour <= manifest.readable_until
        )
    {% endset %}
    {% set has_work = footfall.is_new(step) != 'false' and footfall.existing_table('footfall_sessions_lifecycle_manifest') %}
    {% set hours = footfall.source_hours(needed_hours if has_work else none) %}
    {% set screening = footfall.screening(events, step.run) %}
    {% set collected = footfall.event_value(events, 'collector_tstamp', 'timestamp') %}
    {% set event_id = footfall.first_id(events, [{'schema': 'atomic', 'field': 'event_id'}]) %}
    {% set fields = footfall.gathered_fields(events) %}
    {% set max_days = footfall.setting('snowplow__max_session_days') %}

    collected as {{ footfall.inlined() }} (
        select
            touched.touched_session_id as session_id,
            touched.touched_batch as batch,
            touched.readable_events,
            touched.readable_from,
            coalesce({{ event_id }}, '~') as event_id,
            {{ collected }} as collector_tstamp,
            {{ footfall.event_time(events) }} as event_tstamp,
            {{ footfall.is_robot(events) }} as is_robot
            {%- for field in fields if field.sql %}
                , {{ field.sql }} as {{ field.name }}
            {% endfor %}
            {%- for name, sql in extras.items() %}, {{ sql }} as {{ name }} {% endfor %}
        from
            {{ events.relation }} as ev
            {{ footfall.entity_joins(events, hours) }}
            {{ footfall.robot_join(events, hours) }}
        inner join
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
            and {{ collected }} between touched.readable_from and touched.readable_until
        where {{ footfall.event_bounds(events, hours) }} and {{ screening.outcome }} = 'eligible'
    ),

    expired_sessions as (
        select session_id from collected group by session_id having count(*) < max(readable_events)
    ),

    {# Only these need sorting. Events without an id, here `~`, are numbered to tell them apart. #}
    repeated_ids as (
        select session_id, event_id
        from collected
        group by session_id, event_id
        having count(*) > 1 or event_id = '~'
    ),

    numbered as (
        select collected.*, 1 as copy_number
        from collected
        left join
            repeated_ids
            on repeated_ids.session_id = collected.session_id
            and repeated_ids.event_id = collected.event_id
        where repeated_ids.session_id is null
        union all
        select
            collected.*,
            row_number() over (
                partition by collected.session_id, collected.event_id
                order by
                    collector_tstamp,
                    event_tstamp,
                    is_robot
                    {#- Copies can differ in anything, and storage order must not pick one. #}
                    {%- for field in fields if field.sql %}
                        , {{ footfall.sort_key(field.name, field.type) }} nulls last
                    {%- endfor %}
                    {%- for name in extras %}, {{ footfall.sortable(name) }} nulls last{% endfor %}
            ) as copy_number
        from collected
        inner join
            repeated_ids
            on repeated_ids.session_id = collected.session_id
            and repeated_ids.event_id = collected.event_id
    ),

    gathered as (
        select
            numbered.session_id,
            batch,
            case
                when event_id = '~'
                then '~' || {{ footfall.cast_to('copy_number', 'id') }}
                else event_id
            end as event_key,
            nullif(event_id, '~') as event_id,
            collector_tstamp,
            event_tstamp,
            {{ footfall.cast_to("case
                when copy_number > 1 and event_id <> '~' then 'duplicate'
                when is_robot then 'bot'
                else 'modelled'
            end", 'id') }} as outcome
            {%- for field in fields %}
                ,
                {% if not field.sql %}
                    {{ footfall.cast_to('null', field.type) }} as
                {% endif %} {{ field.name }}
            {%- endfor %}
            {%- for name in extras %}, {{ name }}{% endfor %}
        from numbered
        left join expired_sessions on expired_sessions.session_id = numbered.session_id
        where
            expired_sessions.session_id is null
            {% if max_days %}
                and not {{ footfall.is_days_after('collector_tstamp', 'readable_from', max_days) }}
            {% endif %}
    )
{% endmacro %}


{% macro sort_key(column, type) %}
    {% if not type %} {{ return(footfall.sortable(column)) }} {% endif %}
    {{ return(footfall.bytewise(column) if type == 'text' else column) }}
{% endmacro %}

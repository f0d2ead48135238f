{# The source hours that hold the touched sessions' rows. #}
{% macro gathered_hours() %}
    {% set step = footfall.this_step() %}
    {% set ours = footfall.entry_of(step.progress, footfall.scratch_id()).details %}
    {% if step.ranges is none or footfall.is_new() == 'false' %}
        {{ return(footfall.counted_hours('false')) }}
    {% endif %}
    {# Models that read the gathered rows again must find every one of them. #}
    {% if step.id != footfall.scratch_id() and (step.id not in footfall.gatherers() or step.ranges == ours.ranges) %}
        {{ return(ours.hours) }}
    {% endif %}

    {% set manifest = ref('footfall_sessions_lifecycle_manifest').render() %}
    {% set touched = 'select session_id from ' ~ manifest ~ ' where ' ~ footfall.is_new() %}
    {% set periods %}
        select first_collector_tstamp as first_tstamp, last_collector_tstamp as last_tstamp
        from (
            select * from {{ ref('footfall_session_hours').render() }}
            where {{ footfall.is_in('session_id', touched) if step.since else 'true' }} and outcome = 'eligible'
                and {{ footfall.in_session_days() }}
        ) as hours
        {{ footfall.hash_join() }}
            (select session_id, readable_until from {{ manifest }} where {{ footfall.is_new() }}) as touched
            on touched.session_id = hours.session_id
        where coalesce(hours.collector_hour <= touched.readable_until, false)
    {% endset %}
    {% set minutes, whole_hours = footfall.source_minutes(periods), [] %}
    {% for start, end in minutes %} {% do whole_hours.append([start // 1, end]) %} {% endfor %}
    {% set hours = dict(footfall.counted_hours(footfall.within_hours('collector_hour', '', whole_hours)), collected=minutes) %}
    {% do step.details.update({'hours': hours}) %}
    {{ return(hours) }}
{% endmacro %}


{#
    CTEs that end in `gathered`: the readable rows of the touched sessions, each with its outcome.
    A session is left out whole, or frozen, while the source lacks some of the events that it was
    last modelled from. `extras` maps more column names to SQL over the source row.
#}
{% macro gather_events(events, extras={}, join='left join') %}
    {% set manifest = ref('footfall_sessions_lifecycle_manifest').render() %}
    {% set touched = 'select session_id from ' ~ manifest ~ ' where ' ~ footfall.is_new() %}
    {% set progress = footfall.entry_of(footfall.this_step().progress, footfall.model_id('footfall_session_outcomes')) %}
    {% set outcomes = footfall.existing_table('footfall_session_outcomes') if progress.entry and not progress.awaits %}
    {% set remembered = ['known_events', 'known_in_views', 'known_from', 'known_until', 'starts_by', 'ends_from'] if outcomes else [] %}
    {% set hours = footfall.gathered_hours() %}
    {% set erasure = footfall.erased_events(events, join) %}
    {% set screening = footfall.screening(events, erasure.is_erased) %}
    {# A row that an entity has taken to another session still shows that its former one is whole. #}
    {% set former = footfall.former_session(events) if outcomes %}
    {% set may_move = former and former.may_be_another %}
    {% set collected = footfall.event_value(events, 'collector_tstamp', 'timestamp') %}
    {% set fields = footfall.gathered_fields(events) %}
    {% set timing = footfall.timing_marks(events) %}
    {% set robots = footfall.robot_test(events, hours, join) %}
    {% set max_days = footfall.setting('snowplow__max_session_days') %}

    touched as (
        select
            manifest.session_id as touched_session_id,
            manifest.batch as touched_batch,
            {% for name in remembered %} known.{{ name }}, {% endfor %}
            manifest.first_collector_tstamp as readable_from,
            manifest.readable_until
        from
            (select * from {{ manifest }} where {{ footfall.is_new() }}) as manifest
            {% if outcomes %}
                {{ join }} (
                    select
                        session_id,
                        sum(distinct_events) as known_events,
                        sum(events_in_views) as known_in_views,
                        min(first_collector_tstamp) as known_from,
                        max(last_collector_tstamp) as known_until,
                        min(starts_by) as starts_by,
                        max(ends_from) as ends_from
                    from {{ outcomes }}
                    where
                        {{ footfall.is_in('session_id', touched) }}
                        and {{ footfall.in_session_days() }}
                    group by session_id
                ) as known
                on known.session_id = manifest.session_id
            {% endif %}
    ),

    collected as (
        select
            touched.touched_session_id as session_id,
            touched.touched_batch as batch,
            touched.readable_from,
            {% for name in remembered %} touched.{{ name }}, {% endfor %}
            {{ footfall.event_id(events) }} as event_id,
            {{ collected }} as collector_tstamp,
            {{ footfall.event_time(events) }} as event_tstamp,
            {% for field in fields if field.sql %} {{ field.sql }} as {{ field.name }}, {% endfor %}
            {% for name, sql in dict(extras, **timing.inputs).items() %}
                {{ sql }} as {{ name }},
            {% endfor %}
            {{ 'roles.has_moved' if may_move else 'false' }} as has_moved,
            {{ robots.is_robot }} as is_robot
        from {{ footfall.source_rows(events, hours, join) }} {{ robots.join }} {{ erasure.join }}
        {% if may_move %}
            cross join
                (
                    select false as has_moved
                    union all
                    select true
                ) as roles
        {% endif %}
            {{ join }} touched
            on touched.touched_session_id
            = {% if may_move %}
                case
                    when roles.has_moved
                    then nullif({{ former.id }}, {{ screening.session_id }})
                    else {{ screening.session_id }}
                end
            {% else %} {{ screening.session_id }}
            {% endif %}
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
            readable_from,
            event_id,
            collector_tstamp,
            event_tstamp,
            {% for name in remembered + fields | selectattr('sql') | map(attribute='name') | list + extras | list %}
                {{ name }},
            {% endfor %}
            {% for field in timing.fields if field.sql %}
                {{ field.sql }} as {{ field.name }},
            {% endfor %}
            has_moved,
            is_robot
        from (select collected.*, {{ timing.source }} as timing_source from collected) as sourced
    ),

    {# One order for all, so that the rows are sorted once. `~` is no id, and so has no copies. #}
    {% set fields = fields + timing.fields %}
    {% set in_order %}
        partition by session_id
        order by event_id, {{ 'has_moved,' if may_move }} collector_tstamp, event_tstamp, {{ 'is_robot,' if robots.is_robot != 'false' }} {{ footfall.tie_breakers(fields, extras) }}
    {% endset %}
    compared as (
        select
            timed.*,

            coalesce(
                lead(event_id) over ({{ in_order }}) = event_id and event_id <> '~', false
            ) as has_later_copy,
            lag(event_id) over ({{ in_order }}) as previous_id,
            lag(collector_tstamp) over ({{ in_order }}) as previous_tstamp,
            row_number() over ({{ in_order }}) as place
        from timed
    ),

    {# Rows with no id are each modelled, but those of one moment may be copies that someone deletes. #}
    {% set repeats = "coalesce(previous_id = event_id and (event_id <> '~' or previous_tstamp = collector_tstamp), false)" %}
    {% if outcomes %}
        {% set in_span = 'collector_tstamp between known_from and known_until' %}
        checked as (
            select
                compared.*,
                count(
                    case
                        when {{ in_span }} and (not {{ repeats }} or previous_tstamp < known_from)
                        then 1
                    end
                ) over (partition by session_id) as found_events,
                count(case when {{ in_span }} then web_page_id end) over (
                    partition by session_id
                ) as found_in_views,
                min(case when {{ in_span }} then collector_tstamp end) over (
                    partition by session_id
                ) as found_from,
                max(case when {{ in_span }} then collector_tstamp end) over (
                    partition by session_id
                ) as found_until
            from compared
        ),
    {% endif %}

    gathered as (
        select
            session_id,
            batch,
            {# An event without an id is numbered to tell it from the others. #}
            case
                when event_id = '~' then '~' || {{ footfall.cast_to('place', 'id') }} else event_id
            end as event_key,
            collector_tstamp,
            event_tstamp,
            {{ repeats }} as is_repeat,
            has_later_copy,
            {% for field in fields %}
                {{ field.name if field.sql else footfall.cast_to('null', field.type) }}
                as {{ field.name }},
            {% endfor %}
            {% for name in extras %} {{ name }}, {% endfor %}
            {% set outcome %}
                case
                    when has_moved then 'moved'
                    {% if max_days %}
                        when {{ footfall.is_days_after('collector_tstamp', 'readable_from', max_days) }} then 'session_too_long'
                    {% endif %}
                    when previous_id = event_id and event_id <> '~' then 'duplicate'
                    when is_robot then 'bot'
                    when {{ footfall.is_lone_event() }} then 'sessionless'
                    else 'modelled'
                end
            {% endset %}
            {{ footfall.cast_to(outcome | trim, 'id') }} as outcome
        {% if outcomes %}
            from checked
            where
                known_from is null
                or found_events >= known_events
                and found_in_views >= known_in_views
                and found_from <= coalesce(starts_by, known_until)
                and found_until >= ends_from
        {% else %} from compared
        {% endif %}
    )
{% endmacro %}

{{ config(**footfall.table_config()) }}

-- depends_on: {{ ref('footfall_session_outcomes') }}
with
    identified as {{ footfall.inlined() }} (
        select
            session_id,
            coalesce(user_identifier, '') as user_identifier,
            coalesce(user_id, '') as user_id,
            collector_tstamp,
            event_tstamp,
            event_key
        from {{ ref('footfall_events_this_run').render() }}
        where
            {{ footfall.is_new() }}
            and outcome in ('modelled', 'sessionless')
            and coalesce(user_identifier, user_id) is not null
    ),

    {# These narrow the events to a few for each session before anything is sorted. #}
    extremes as (
        select
            session_id,
            user_identifier,
            user_id,
            min(event_tstamp) as first_seen_tstamp,
            max(collector_tstamp) as last_collector_tstamp
        from identified
        group by session_id, user_identifier, user_id
    ),

    {% set in_session %}
        partition by identified.session_id
        order by case when identified.user_identifier = '' then 1 else 0 end, event_tstamp, event_key
        rows between unbounded preceding and current row
    {% endset %}
    ranked as (
        select
            identified.*,
            extremes.first_seen_tstamp,
            first_value(identified.user_identifier) over ({{ in_session }}) as first_identifier,
            first_value(identified.user_id) over ({{ in_session }}) as first_user_id,
            row_number() over (
                partition by identified.session_id, identified.user_identifier, identified.user_id
                order by collector_tstamp desc, event_tstamp desc, event_key desc
            ) as recency
        from identified
        inner join
            extremes
            on extremes.session_id = identified.session_id
            and extremes.user_identifier = identified.user_identifier
            and extremes.user_id = identified.user_id
        where
            identified.event_tstamp = extremes.first_seen_tstamp
            or identified.collector_tstamp = extremes.last_collector_tstamp
    )

select
    session_id,
    user_identifier,
    user_id,
    not {{ footfall.is_lone_event() }} as is_current,
    user_identifier = first_identifier
    and user_id = first_user_id
    and user_identifier <> '' as is_owner,
    first_seen_tstamp,
    collector_tstamp as last_collector_tstamp,
    event_tstamp as last_event_tstamp,
    event_key as last_event_key,
    {{ footfall.run_stamp() }} as model_tstamp
from ranked
where recency = 1

{% if not footfall.this_step().rebuilds %}
    {# A user who has left a session stays, marked, so that models know whose rows to redo. #}
    union all
    select
        earlier.session_id,
        earlier.user_identifier,
        earlier.user_id,
        false as is_current,
        false as is_owner,
        earlier.first_seen_tstamp,
        earlier.last_collector_tstamp,
        earlier.last_event_tstamp,
        earlier.last_event_key,
        {{ footfall.run_stamp() }} as model_tstamp
    from {{ this }} as earlier
    left join
        extremes
        on extremes.session_id = earlier.session_id
        and extremes.user_identifier = earlier.user_identifier
        and extremes.user_id = earlier.user_id
    where
        {{ footfall.is_in('earlier.session_id', footfall.touched_values('session')) }}
        and extremes.session_id is null
{% endif %}

{{ config(
    enabled=footfall.parsed_setting('snowplow__enabled'),
    tags=['footfall_incremental', 'footfall_state'],
    full_refresh=false,
    post_hook="{{ footfall.finish_step() }}",
    **footfall.storage(['session_id', 'user_identifier'], ['user_identifier'], 'first_seen_tstamp')
) }}

{% set step = footfall.this_step() %}
{% set is_gathered = 'session_id in (' ~ footfall.gathered_sessions(step) ~ ')' %}
{% do footfall.bound_merge(step, 'first_seen_tstamp', is_gathered) %}

with
    identified as {{ footfall.inlined() }} (
        select session_id, user_identifier, user_id, collector_tstamp, event_tstamp, event_key
        from {{ ref('footfall_events_this_run').render() }}
        where {{ footfall.is_new(step) }} and outcome = 'modelled' and user_identifier is not null
    ),

    {# These narrow the events to a few for each session before anything is sorted. #}
    extremes as (
        select
            session_id,
            user_identifier,
            min(event_tstamp) as first_seen_tstamp,
            max(case when user_id is not null then collector_tstamp end) as login_collector_tstamp
        from identified
        group by session_id, user_identifier
    ),

    ranked as (
        select
            identified.*,
            extremes.first_seen_tstamp,
            extremes.login_collector_tstamp,
            first_value(identified.user_identifier) over (
                partition by identified.session_id
                order by event_tstamp, event_key
                rows between unbounded preceding and current row
            ) as session_user_identifier,
            row_number() over (
                partition by identified.session_id, identified.user_identifier
                order by
                    case when user_id is null then 1 else 0 end,
                    collector_tstamp desc,
                    event_tstamp desc,
                    event_key desc
            ) as login_recency
        from identified
        inner join
            extremes
            on extremes.session_id = identified.session_id
            and extremes.user_identifier = identified.user_identifier
        where
            identified.event_tstamp = extremes.first_seen_tstamp
            or identified.collector_tstamp = extremes.login_collector_tstamp
    )

select
    session_id,
    user_identifier,
    user_identifier = session_user_identifier as is_owner,
    first_seen_tstamp,
    user_id,
    login_collector_tstamp,
    case when user_id is not null then event_tstamp end as login_tstamp,
    case when user_id is not null then event_key end as login_event_key,
    {{ footfall.run_stamp() }} as model_tstamp
from ranked
where login_recency = 1

{% if step.keeps_rows %}
    {# A user who has left a session stays, blank, so that models know whose rows to redo. #}
    union all
    select
        earlier.session_id,
        earlier.user_identifier,
        false as is_owner,
        earlier.first_seen_tstamp,
        null as user_id,
        null as login_collector_tstamp,
        null as login_tstamp,
        null as login_event_key,
        {{ footfall.run_stamp() }} as model_tstamp
    from {{ this }} as earlier
    left join
        extremes
        on extremes.session_id = earlier.session_id
        and extremes.user_identifier = earlier.user_identifier
    where earlier.{{ is_gathered }} and extremes.session_id is null
{% endif %}

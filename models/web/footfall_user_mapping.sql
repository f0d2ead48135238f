{{ config(
    enabled=footfall.parsed_setting('snowplow__enabled'),
    tags=['footfall_incremental'],
    post_hook="{{ footfall.finish_step('domain_userid', 'touched_users') }}",
    **footfall.storage(['domain_userid'], [], 'end_tstamp')
) }}

{% set step = footfall.this_step() %}
{% set touched_users = footfall.touched_users(step) %}
{% do footfall.bound_merge(step, 'end_tstamp', footfall.is_in('domain_userid', touched_users)) %}

with
    logins as (
        select
            user_identifier,
            user_id,
            last_collector_tstamp,
            row_number() over (
                partition by user_identifier
                order by
                    last_collector_tstamp desc,
                    last_event_tstamp desc,
                    last_event_key desc,
                    session_id desc
            ) as recency
        from {{ ref('footfall_session_users').render() }}
        where
            is_current and user_id <> ''
            {% if step.keeps_rows %}
                and {{ footfall.is_in('user_identifier', touched_users) }}
            {% endif %}
    )

select
    user_identifier as domain_userid,
    user_id,
    last_collector_tstamp as end_tstamp,
    {{ footfall.run_stamp() }} as model_tstamp
from logins
where recency = 1

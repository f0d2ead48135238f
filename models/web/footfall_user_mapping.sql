{{ config(**footfall.table_config()) }}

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
        from {{ footfall.touched(ref('footfall_session_users')) }}
        where is_current and user_identifier <> '' and user_id <> ''
    )

select
    user_identifier as domain_userid,
    user_id,
    last_collector_tstamp as end_tstamp,
    {{ footfall.run_stamp() }} as model_tstamp
from logins
where recency = 1

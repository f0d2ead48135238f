{{ config(**footfall.table_config()) }}

select
    visits.start_date,
    app_id,
    channel,
    traffic_source,
    traffic_medium,
    marketing_campaign,
    device_type,
    count(*) as sessions,
    count(case when visits.page_views + visits.screen_views > 0 then 1 end) as sessions_with_views,
    count(case when user_bounced then 1 end) as bounced_sessions,
    count(case when user_engaged then 1 end) as engaged_sessions,
    count(totals.first_session_id) as new_users,
    {% for name in ['page_views', 'screen_views', 'time_engaged_in_s'] %}
        {{ footfall.cast_to('sum(visits.' ~ name ~ ')', 'bigint') }} as {{ name }},
    {% endfor %}
    {{ footfall.run_stamp() }} as model_tstamp
from {{ footfall.touched(ref('footfall_sessions'), 'visits') }}
left join
    {{ footfall.touched(ref('footfall_user_totals'), 'totals') }}
    on totals.first_session_id = visits.session_id
group by
    visits.start_date,
    app_id,
    channel,
    traffic_source,
    traffic_medium,
    marketing_campaign,
    device_type

{{ config(**footfall.table_config()) }}

{% set conversions = footfall.read_once('conversions', footfall.owned_conversions()) %}
{% set owners = footfall.rows_if_enabled('footfall_session_customers', 'customer_id', 'select customer_id from ' ~ conversions ~ ' as owned', 'owners') %}
{% set session_ids = 'select session_id from ' ~ owners ~ ' union all select session_id from ' ~ conversions ~ ' as owned' %}
{% set in_conversion = 'partition by conversion_name, conversion_id' %}

with
    conversions as (select * from {{ conversions }} as owned),

    visits as (
        select
            visits.session_id,
            owners.customer_id,
            start_tstamp,
            channel,
            traffic_source,
            traffic_medium,
            marketing_campaign
        from {{ footfall.rows_of(ref('footfall_sessions'), 'session_id', session_ids, 'visits') }}
        left join {{ owners }} on owners.session_id = visits.session_id
        where page_views + screen_views > 0
    ),

    touches as (
        select conversion_name, conversion_id, visits.*
        from conversions
        inner join visits on visits.customer_id = conversions.customer_id
        where
            {{ footfall.is_in_window('visits.start_tstamp', 'conversion_tstamp') }}
            and visits.session_id <> coalesce(conversions.session_id, '')
        union all
        {# Its own session is a touch wherever it starts, and whoever's it is. #}
        select conversion_name, conversion_id, visits.*
        from conversions
        inner join visits on visits.session_id = conversions.session_id
    ),

    numbered as (
        select
            touches.*,
            row_number() over (
                {{ in_conversion }} order by start_tstamp, session_id
            ) as touch_index,
            count(*) over ({{ in_conversion }}) as touch_count,
            {# Only ratios matter, and counting from the last touch keeps the weights from vanishing. #}
            power(
                2,
                greatest(
                    {{ footfall.cast_to(footfall.epoch_micros('start_tstamp') ~ ' - ' ~ footfall.epoch_micros('max(start_tstamp) over (' ~ in_conversion ~ ')'), 'float') }}
                    / 86400000000
                    / {{ footfall.setting('footfall__attribution_half_life_days') }},
                    -200
                )
            ) as weight
        from touches
    ),

    weighed as (
        select
            numbered.*,
            sum(weight) over ({{ in_conversion }}) as total_weight,
            max(case when channel <> 'Direct' then touch_index end) over (
                {{ in_conversion }}
            ) as last_non_direct
        from numbered
    )

select
    conversions.conversion_name,
    conversions.conversion_id,
    conversions.conversion_tstamp,
    conversions.conversion_value,
    conversions.currency,
    conversions.conversion_date,
    conversions.customer_id,
    weighed.session_id,
    coalesce(touch_index, 1) as touch_index,
    coalesce(touch_count, 0) as touches,
    coalesce(channel, 'Unattributed') as channel,
    traffic_source,
    traffic_medium,
    marketing_campaign,
    {% set one = footfall.cast_to(1, 'float') %}
    {# A conversion with no touch has one row, which gets every share whole. #}
    case when touch_index > 1 then 0 else {{ one }} end as first_touch_credit,
    case when touch_index < touch_count then 0 else {{ one }} end as last_touch_credit,
    case
        when touch_index <> coalesce(last_non_direct, touch_count) then 0 else {{ one }}
    end as last_non_direct_credit,
    {{ one }} / coalesce(touch_count, 1) as linear_credit,
    case
        when touch_count > 2 and touch_index in (1, touch_count)
        then {{ footfall.cast_to(0.4, 'float') }}
        when touch_count > 2
        then {{ footfall.cast_to(0.2, 'float') }} / (touch_count - 2)
        else {{ one }} / coalesce(touch_count, 1)
    end as position_based_credit,
    coalesce(weight / total_weight, 1) as time_decay_credit,
    conversions.session_id as _converting_session_id,
    conversions.user_custom_id as _user_id,
    conversions.user_snowplow_domain_id as _domain_userid,
    {{ footfall.run_stamp() }} as model_tstamp
from conversions
left join
    weighed
    on weighed.conversion_name = conversions.conversion_name
    and weighed.conversion_id = conversions.conversion_id

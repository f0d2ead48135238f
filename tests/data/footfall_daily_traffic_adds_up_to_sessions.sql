{#
    Fails for each date whose totals are not those of its sessions. Old sessions may have been deleted
    on purpose, so up to the first date that has any, the daily table may hold more.
#}
{{ config(enabled=footfall.is_enabled('footfall_daily_traffic')) }}

{% set measures = ['sessions', 'page_views', 'screen_views', 'time_engaged_in_s'] %}
{% set visits = ref('footfall_sessions').render() %}

with
    amounts as (
        select start_date, {{ measures | join(', ') }}
        from {{ ref('footfall_daily_traffic').render() }}
        union all
        select start_date, -1, 0 - {{ measures[1:] | join(', 0 - ') }}
        from {{ visits }}
    ),

    dates as (
        select
            start_date
            {%- for name in measures %}, sum({{ name }}) as excess_{{ name }} {% endfor %}
        from amounts
        group by start_date
    )

select dates.*
from dates
cross join (select min(start_date) as first_date from {{ visits }}) as oldest
where
    (excess_{{ measures | join(' <> 0 or excess_') }} <> 0)
    and (excess_sessions <= 0 or dates.start_date > oldest.first_date)

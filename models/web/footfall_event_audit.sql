{{ config(
    enabled=footfall.parsed_setting('snowplow__enabled'),
    tags=['footfall_incremental'],
    post_hook="{{ footfall.finish_step('collector_date', 'touched_dates') }}",
    **footfall.storage(['collector_date', 'outcome'], [], 'collector_date')
) }}

{% set step = footfall.this_step() %}
{% set is_touched = footfall.is_in('collector_date', footfall.touched_dates(step)) %}
{% do footfall.bound_merge(step, 'collector_date', is_touched) %}

with
    counts as (
        select collector_date, outcome, events
        from {{ ref('footfall_session_hours').render() }}
        where outcome <> 'eligible'
        union all
        select collector_date, outcome, events
        from {{ ref('footfall_session_outcomes').render() }}
    )

select
    collector_date,
    outcome,
    {{ footfall.cast_to('sum(events)', 'bigint') }} as events,
    {{ footfall.run_stamp() }} as model_tstamp
from counts
{% if step.keeps_rows %} where {{ is_touched }} {% endif %}
group by collector_date, outcome

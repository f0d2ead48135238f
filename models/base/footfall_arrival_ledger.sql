{{ config(
    enabled=footfall.parsed_setting('snowplow__enabled'),
    tags=['footfall_incremental', 'footfall_state'],
    full_refresh=false,
    post_hook="{{ footfall.finish_step() }}",
    **footfall.storage(['collector_hour', 'arrival_hour', 'has_load_tstamp'], ['batch'], 'collector_date')
) }}

-- depends_on: {{ ref('footfall_run_log') }}
{% do footfall.wait_for_sample(['events'] + footfall.sample_entity_tables()) %}
{% set step = footfall.this_step() %}
{% set events = footfall.read_source(step.run) %}
{% set horizon = footfall.recount_horizon(events) if step.keeps_rows else none %}
{% set is_recent = 'arrival_hour >= ' ~ footfall.time_literal(horizon) if horizon else 'true' %}
{% do footfall.bound_merge(
    step,
    'collector_date',
    is_recent ~ ' or not has_load_tstamp or ' ~ footfall.is_reprocessed(step, 'collector_hour'),
) %}

with
    counted as (
        {{ footfall.count_arrivals(events, footfall.is_recounted(events, step, horizon)) }}
    ),

    changed as (
        select
            counted.*,
            {{ footfall.utc_date('counted.collector_hour') }} as collector_date,
            {% if step.keeps_rows %} known.reprocessed_in_batch
            {% else %} 0
            {% endif %} as reprocessed_in_batch
        from counted
        {% if step.keeps_rows %}
            left join
                {{ this }} as known
                on known.collector_hour = counted.collector_hour
                and known.arrival_hour = counted.arrival_hour
                and known.has_load_tstamp = counted.has_load_tstamp
        {% endif %}
        where
            counted.collector_hour is not null
            {% if step.keeps_rows %}
                and (
                    known.events is null
                    or known.events <> counted.events
                    or known.checksum <> counted.checksum
                    or known.first_collector_tstamp <> counted.first_collector_tstamp
                    or known.last_collector_tstamp <> counted.last_collector_tstamp
                    or {{ footfall.is_reprocessed(step, 'counted.collector_hour') }}
                )
            {% endif %}
    ),

    {# A batch for each date lets a backfill stop between any two dates. #}
    batched as (
        select changed.*, {{ step.until }} + dense_rank() over (order by collector_date) as batch
        from changed
    )

select
    collector_hour,
    arrival_hour,
    has_load_tstamp,
    collector_date,
    events,
    first_collector_tstamp,
    last_collector_tstamp,
    checksum,
    {{ footfall.cast_to('batch', 'bigint') }} as batch,
    {{ footfall.cast_to(
        'case when ' ~ footfall.is_reprocessed(step, 'collector_hour')
        ~ ' then batch else coalesce(reprocessed_in_batch, 0) end',
        'bigint',
    ) }} as reprocessed_in_batch,
    {{ footfall.run_stamp() }} as model_tstamp
from batched

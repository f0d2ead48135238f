{#
    Fails for each date on which the audit does not account for the source's rows. To mend it:
    dbt run-operation footfall.reprocess --args '{start_date: ..., end_date: ...}', then dbt run.

    Rows that the next run will find by itself are not lost, and neither are deleted ones.
#}
{{ config(enabled=footfall.parsed_setting('snowplow__enabled')) }}

{% set run = footfall.read_run() %}
{% set events = footfall.read_source(run) %}
{% set horizon = footfall.recount_horizon(events) %}
{% set audited_batch = footfall.plan_step(run, footfall.model_id('footfall_event_audit')).until if execute else 0 %}
{% set ledger = ref('footfall_arrival_ledger').render() %}

{% set unreconciled_dates %}
with
    in_source as ({{ footfall.count_arrivals(events, 'true') }}),

    counts as (
        select
            {{ footfall.utc_date('in_source.collector_hour') }} as collector_date,
            case
                when in_source.collector_hour is null
                {% if horizon %}
                    or in_source.has_load_tstamp and in_source.arrival_hour < {{ footfall.time_literal(horizon) }}
                {% endif %}
                then greatest(in_source.events - coalesce(ledger.events, 0), 0)
                else 0
            end as missed,
            least(in_source.events, coalesce(ledger.events, 0)) as counted,
            0 as seen,
            0 as audited
        from in_source
        left join
            {{ ledger }} as ledger
            on ledger.collector_hour = in_source.collector_hour
            and ledger.arrival_hour = in_source.arrival_hour
            and ledger.has_load_tstamp = in_source.has_load_tstamp
        union all
        select collector_date, 0, 0, events, 0
        from {{ ref('footfall_session_hours').render() }}
        union all
        select collector_date, 0, 0, 0, events
        from {{ ref('footfall_event_audit').render() }}
    ),

    {# During a backfill, or after a failed run, these still await the audit. #}
    pending as (
        select collector_date
        from {{ ledger }}
        where batch > {{ audited_batch }}
        union all
        select collector_date
        from {{ ref('footfall_session_hours').render() }}
        where session_id in (
            select session_id
            from {{ ref('footfall_sessions_lifecycle_manifest').render() }}
            where last_seen_batch > {{ audited_batch }}
        )
    ),

    dates as (
        select
            collector_date,
            greatest(sum(seen), sum(counted)) + sum(missed) as source_events,
            sum(audited) as audited_events
        from counts
        where collector_date is null or collector_date not in (select collector_date from pending)
        group by collector_date
    )

select collector_date, source_events, audited_events
from dates
where source_events <> audited_events
{% endset %}

{{ footfall.report_unreconciled(unreconciled_dates) }}

{{ config(
    enabled=footfall.parsed_setting('snowplow__enabled'),
    tags=['footfall_incremental', 'footfall_state'],
    full_refresh=false,
    post_hook="{{ footfall.finish_step() }}",
    **footfall.storage(['session_id', 'collector_hour', 'outcome'], ['batch', 'collector_hour', 'collector_date'], 'collector_date')
) }}

{% set ledger = ref('footfall_arrival_ledger').render() %}
{% set step = footfall.this_step() %}
{% set events = footfall.read_source(step.run) %}
{% set is_read = footfall.is_after_start(step.run, 'collector_date') %}
{% set is_changed = footfall.is_in('collector_hour', 'select collector_hour from ' ~ ledger ~ ' where ' ~ footfall.is_new(step)) %}
{% set hours = footfall.source_hours(is_changed ~ ' and ' ~ is_read, step) %}
{% set screening = footfall.screening(events, step.run) %}
{% set collected = footfall.event_value(events, 'collector_tstamp', 'timestamp') %}
{% set rewritten_days = footfall.bound_merge(step, 'collector_date', is_changed) %}

with
    changed_hours as (
        select
            collector_hour,
            collector_date,
            max(batch) as batch,
            max(reprocessed_in_batch) as reprocessed_in_batch
        from {{ ledger }}
        where {{ footfall.is_new(step) }}
        group by collector_hour, collector_date
    ),

    screened as (
        select
            {{ screening.session_id }} as session_id,
            {{ footfall.hour_of(collected) }} as collector_hour,
            {{ footfall.cast_to(screening.outcome, 'id') }} as outcome,
            {{ collected }} as collector_tstamp
        from {{ footfall.source_rows(events, hours) }}
    ),

    keyed as (
        select
            case
                when outcome in ('eligible', 'sent_too_late') then session_id else ''
            end as session_id,
            collector_hour,
            outcome,
            collector_tstamp
        from screened
        {% if is_read != 'true' %}
                {# Rows before the start date are counted, with no other column read. #}
                {% set early_hours = footfall.source_hours(is_changed ~ ' and not ' ~ is_read, step) %}
            union all
            select
                '' as session_id,
                {{ footfall.hour_of(collected) }} as collector_hour,
                'out_of_scope' as outcome,
                {{ collected }} as collector_tstamp
            from {{ events.relation }} as ev
            where {{ footfall.event_bounds(events, early_hours) }}
        {% endif %}
    ),

    {% if step.keeps_rows %}
        known as (
            select *
            from {{ this }}
            where {{ is_changed }} and {{ rewritten_days.format(alias='') }}
        ),

        {# What is left of the rows that were there last time: those within their span. #}
        remains as (
            select
                known.session_id,
                known.collector_hour,
                known.outcome,
                {{ footfall.fingerprint('keyed.collector_tstamp') }}
            from known
            inner join
                keyed
                on keyed.session_id = known.session_id
                and keyed.collector_hour = known.collector_hour
                and keyed.outcome = known.outcome
                and keyed.collector_tstamp
                between known.first_collector_tstamp and known.last_collector_tstamp
            group by known.session_id, known.collector_hour, known.outcome
        ),

        {# People delete old rows. Those that survived are not new, and all others are. #}
        survivors as (
            select
                known.session_id,
                known.collector_hour,
                known.outcome,
                known.events,
                known.batch,
                case
                    when
                        remains.first_collector_tstamp = known.first_collector_tstamp
                        and remains.last_collector_tstamp = known.last_collector_tstamp
                        and (
                            remains.events > known.events_present
                            or remains.checksum = known.checksum
                        )
                    then least(remains.events, known.events_present)
                    when
                        remains.first_collector_tstamp = known.first_collector_tstamp
                        or remains.last_collector_tstamp = known.last_collector_tstamp
                    then least(remains.events, known.events_present - 1)
                    else 0
                end as events_left
            from known
            left join
                remains
                on remains.session_id = known.session_id
                and remains.collector_hour = known.collector_hour
                and remains.outcome = known.outcome
        ),
    {% endif %}

    counted as (
        select session_id, collector_hour, outcome, {{ footfall.fingerprint('collector_tstamp') }}
        from keyed
        group by session_id, collector_hour, outcome
    )

select
    counted.session_id,
    counted.collector_hour,
    counted.outcome,
    changed_hours.collector_date,
    counted.events
    {% if step.keeps_rows %}
        + coalesce(survivors.events - survivors.events_left, 0)
    {% endif %} as events,
    counted.events as events_present,
    counted.first_collector_tstamp,
    counted.last_collector_tstamp,
    counted.checksum,
    changed_hours.batch,
    {{ footfall.run_stamp() }} as model_tstamp
from counted
inner join changed_hours on changed_hours.collector_hour = counted.collector_hour
{% if step.keeps_rows %}
    left join
        survivors
        on survivors.session_id = counted.session_id
        and survivors.collector_hour = counted.collector_hour
        and survivors.outcome = counted.outcome
    where
        counted.events > coalesce(survivors.events_left, 0)
        or changed_hours.reprocessed_in_batch > survivors.batch
{% endif %}

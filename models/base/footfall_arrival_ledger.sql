{{ config(**footfall.table_config()) }}

-- depends_on: {{ ref('footfall_progress') }}
{% do footfall.wait_for_sample(['events'] + footfall.sample_entity_tables()) %}
{% set events = footfall.read_source() %}
{% set step = footfall.ledger_step(events) %}
{% set is_recent = footfall.partition_bounds(events, step.partitions) if step.partitions else footfall.is_loaded_since(events, step.horizon) %}
{% set arrivals = footfall.count_arrivals(events, 'false' if flags.EMPTY else is_recent) %}
{% if step.horizon and footfall.entity_tables(events) and footfall.is_building() %}
    {# The counts also say in which hours to count entities' rows, so they are made once for both. #}
    {% set arrivals = 'select * from ' ~ footfall.work_table('footfall_arrival_ledger_counts', arrivals) %}
{% endif %}
{% set frozen = footfall.frozen_sessions() if step.is_due %}
{% set key = ['collector_hour', 'arrival_hour', 'has_load_tstamp', 'of_entities', 'partition_date'] %}
{% set counts = ['events', 'first_collector_tstamp', 'last_collector_tstamp', 'checksum'] %}

with
    counted as (
        {{ arrivals }}
        {% if footfall.entity_tables(events) and not flags.EMPTY %}
            union all
            {{ footfall.count_entity_rows(events, footfall.source_hours(arrivals) if step.horizon else footfall.all_hours()) }}
        {% endif %}
    ),

    changed as (
        {% if step.rebuilds %}
            select {{ (key + counts) | join(', ') }}, 0 as reprocessed_in_batch
            from counted
            where collector_hour is not null
        {% else %}
            select
                counted.{{ (key + counts) | join(', counted.') }},
                coalesce(known.reprocessed_in_batch, 0) as reprocessed_in_batch
            from counted
            left join
                {{ this }} as known
                on {% for name in key %}
                    {{ 'and' if not loop.first }} known.{{ name }} = counted.{{ name }}
                {% endfor %}
            where
                counted.collector_hour is not null
                and (
                    known.events is null
                    {% for name in counts %} or known.{{ name }} <> counted.{{ name }}
                    {% endfor %} or {{ footfall.is_reprocessed(step, 'counted.collector_hour') }}
                    {% if frozen %}
                        {# Rows that were deleted and put back between two recounts show no change. #}
                        or counted.collector_hour in (
                            select {{ footfall.hour_of('first_collector_tstamp') }}
                            from ({{ frozen }}) as frozen
                        )
                    {% endif %}
                )
            union all
            {# Rows that are all gone have no count, which is a change too. #}
            select
                known.{{ key | join(', known.') }},
                0 as events,
                known.first_collector_tstamp,
                known.last_collector_tstamp,
                0 as checksum,
                known.reprocessed_in_batch
            from {{ this }} as known
            left join
                counted
                on {% for name in key %}
                    {{ 'and' if not loop.first }} known.{{ name }} = counted.{{ name }}
                {% endfor %}
            where
                counted.events is null and known.events > 0 and not known.of_entities
                {% if step.partitions %}
                    and {{ footfall.within_hours('known.partition_date', 'date', step.partitions) }}
                {% elif step.horizon %}
                    and (
                        known.arrival_hour >= {{ footfall.time_literal(step.horizon) }}
                        or not known.has_load_tstamp
                    )
                {% endif %}
        {% endif %}
    ),

    {# A batch for each date lets a backfill stop between any two dates. #}
    batched as (
        select
            changed.*,
            {{ footfall.utc_date('collector_hour') }} as collector_date,
            {{ step.until }}
            + dense_rank() over (order by {{ footfall.utc_date('collector_hour') }}) as batch
        from changed
    )

select
    {{ (key + counts) | join(', ') }},
    collector_date,
    {{ footfall.cast_to('batch', 'bigint') }} as batch,
    {{ footfall.cast_to(
        'case when ' ~ footfall.is_reprocessed(step, 'collector_hour') ~ ' then batch else reprocessed_in_batch end',
        'bigint',
    ) }}
    as reprocessed_in_batch,
    {{ footfall.run_stamp() }} as model_tstamp
from batched

{% if not step.rebuilds %}
    {# An hour is written whole, so its other counts come along as they are. #}
    union all
    select
        known.{{ (key + counts) | join(', known.') }},
        known.collector_date,
        known.batch,
        known.reprocessed_in_batch,
        known.model_tstamp
    from {{ this }} as known
    left join
        changed
        on {% for name in key %}
            {{ 'and' if not loop.first }} known.{{ name }} = changed.{{ name }}
        {% endfor %}
    where changed.events is null and known.collector_hour in (select collector_hour from changed)
{% endif %}

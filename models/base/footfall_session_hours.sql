{{ config(**footfall.table_config()) }}

{% set ledger = ref('footfall_arrival_ledger').render() %}
{% set step = footfall.this_step() %}
{% set events = footfall.read_source() %}
{% set is_read = footfall.is_after_start('collector_date') %}
{% set is_changed = footfall.is_in('collector_hour', 'select collector_hour from ' ~ ledger ~ ' where ' ~ footfall.is_new()) %}
{% set hours = footfall.counted_hours(is_changed ~ ' and ' ~ is_read) %}
{% set erasure = footfall.erased_events(events) %}
{% set screening = footfall.screening(events, erasure.is_erased) %}
{% set former = footfall.former_session(events) %}
{% set collected = footfall.event_value(events, 'collector_tstamp', 'timestamp') %}
{% set loaded = footfall.event_value(events, 'load_tstamp', 'timestamp') %}
{% set start = footfall.time_literal(footfall.first_date() ~ ' 00:00:00') if footfall.first_date() %}
{% set frozen = footfall.frozen_sessions() %}
{% set partition_date = footfall.lasting_partition_date(events, hours) %}

with
    changed_hours as (
        select
            collector_hour,
            collector_date,
            max(batch) as batch,
            max(reprocessed_in_batch) as reprocessed_in_batch
        from {{ ledger }}
        where {{ footfall.is_new() }}
        group by collector_hour, collector_date
    ),

    screened as {{ footfall.inlined() }} (
        select
            {{ screening.session_id }} as session_id,
            {{ footfall.cast_to(screening.outcome, 'id') }} as outcome,
            {{ footfall.root_id(events) }} as event_id,
            {% if erasure.is_erased %}
                {{ footfall.screening(events).outcome }} as unerased_outcome,
            {% endif %}
            {{ collected }} as collector_tstamp,
            {{ loaded }} as load_tstamp,
            {% if partition_date %} {{ partition_date }} as partition_date, {% endif %}
            {{ 'coalesce(' ~ former.id ~ ", '')" if former else footfall.cast_to('null', 'id') }}
            as former_session_id
        from {{ footfall.source_rows(events, hours) }} {{ erasure.join }}
        {% if start %}
            where {{ collected }} >= {{ start }}
            {# Rows before the start date are counted, with no other column read. #}
            union all
            select
                null,
                'out_of_scope',
                null,
                {{ 'null,' if erasure.is_erased }}
                {{ collected }},
                {{ loaded }},
                {{ partition_date ~ ',' if partition_date }} null
            from {{ events.relation }} as ev
            where
                {{ footfall.event_bounds(events, footfall.counted_hours(is_changed ~ ' and not ' ~ is_read)) }}
                and {{ collected }} < {{ start }}
        {% endif %}
    ),

    {# A row that the ledger has not counted yet waits, since later steps might not read its load hour. #}
    listed as {{ footfall.inlined() if step.rebuilds }} (
        select
            case
                when screened.outcome in ('eligible', 'sent_too_late')
                then screened.session_id
                else ''
            end as session_id,
            counts.collector_hour,
            screened.outcome,
            screened.event_id,
            {% if erasure.is_erased %}
                {# Erased sessions share a cell, in which an id still counts once for each of them. #}
                case
                    when screened.outcome = 'erased'
                    then coalesce(screened.session_id, '') || screened.unerased_outcome
                    else ''
                end
                || {{ footfall.cast_to('screened.event_id', 'id') }}
            {% else %} screened.event_id
            {% endif %} as copy_key,
            screened.collector_tstamp,
            screened.load_tstamp,
            case
                when
                    screened.session_id is null
                    or {{ footfall.is_lone_event('screened.session_id') }}
                then ''
                else screened.former_session_id
            end as former_session_id
        from screened
        left join
            (
                select distinct
                    collector_hour,
                    arrival_hour,
                    has_load_tstamp {{- ', partition_date' if partition_date }}
                from {{ ledger }}
                where {{ 'true' if step.rebuilds else is_changed }} and not of_entities
            ) as counts
            on counts.collector_hour = {{ footfall.hour_of('screened.collector_tstamp') }}
            and counts.arrival_hour
            = {{ footfall.hour_of('coalesce(screened.load_tstamp, screened.collector_tstamp)') }}
            and counts.has_load_tstamp = (screened.load_tstamp is not null)
            {% if partition_date %} and counts.partition_date = screened.partition_date {% endif %}
        {# Not an inner join, from which Postgres expects a few rows and plans for that. #}
        where coalesce(counts.collector_hour <= screened.collector_tstamp, false)
    ),

    cells as (
        select
            session_id,
            collector_hour,
            outcome,
            {{ footfall.fingerprint('collector_tstamp') }},
            count(distinct copy_key) as distinct_events,
            max(load_tstamp) as last_load_tstamp
        from listed
        group by session_id, collector_hour, outcome
    ),

    {# Entities' rows are counted apart, so that neither count has to wait for one process. #}
    counted as (
        {% if footfall.entity_tables(events) %}
            select cells.*, coalesce(entities.entity_rows, 0) as entity_rows
            from cells
            left join
                (
                    select session_id, collector_hour, outcome, count(root_tstamp) as entity_rows
                    from listed
                    left join
                        ({{ footfall.entity_rows(events, hours) }}) as entity_rows
                        on entity_rows.root_id = listed.event_id
                        and entity_rows.root_tstamp = listed.collector_tstamp
                    group by session_id, collector_hour, outcome
                ) as entities
                on entities.session_id = cells.session_id
                and entities.collector_hour = cells.collector_hour
                and entities.outcome = cells.outcome
        {% else %}select cells.*, {{ footfall.cast_to(0, 'bigint') }} as entity_rows from cells
        {% endif %}
    )

{% if step.rebuilds %}
    select
        counted.*,
        counted.events as events_present,
        changed_hours.collector_date,
        changed_hours.batch,
        {{ footfall.run_stamp() }} as model_tstamp
    from counted
    inner join changed_hours on changed_hours.collector_hour = counted.collector_hour
{% else %}
        ,
        known as (
            select *
            from {{ this }}
            where
                {{ is_changed }}
                and {{ footfall.days_of(ledger, 'collector_date', footfall.is_new()).format(alias='') if step.until > step.since else 'false' }}
        ),

        {# A row is not lost when it moves to another session, as when its entity arrives. #}
        witnesses as (
            select session_id, collector_hour, outcome, copy_key, collector_tstamp, 1 as is_own
            from listed
            union all
            select
                former_session_id,
                collector_hour,
                case when former_session_id = '' then 'no_session_id' else outcome end,
                copy_key,
                collector_tstamp,
                0
            from listed
            where former_session_id <> session_id and session_id <> ''
            {% if erasure.is_erased %}
                {# Nor is one that had no session, and is now erased. #}
                union all
                select
                    session_id,
                    collector_hour,
                    'no_session_id',
                    {{ footfall.cast_to('event_id', 'id') }},
                    collector_tstamp,
                    null
                from listed
                where outcome = 'erased' and former_session_id = ''
            {% endif %}
        ),

        {# Copies may be deleted freely. Otherwise the rows are whole if as many fill the same span. #}
        remains as (
            select
                known.session_id,
                known.collector_hour,
                known.outcome,
                sum(witnesses.is_own) as events,
                min(witnesses.is_own) = 0 as has_moved_rows,
                count(
                    distinct case when witnesses.is_own = 1 then witnesses.copy_key end
                ) as distinct_events,
                count(distinct witnesses.copy_key) >= max(known.distinct_events) as has_as_many,
                {# An erased cell is a sum of several, so its ends say nothing. #}
                case
                    when
                        known.outcome <> 'erased'
                        and min(witnesses.collector_tstamp) > max(known.first_collector_tstamp)
                    then 1
                    else 0
                end + case
                    when
                        known.outcome <> 'erased'
                        and max(witnesses.collector_tstamp) < max(known.last_collector_tstamp)
                    then 1
                    else 0
                end as lost_ends
            from known
            inner join
                witnesses
                on witnesses.session_id = known.session_id
                and witnesses.collector_hour = known.collector_hour
                and witnesses.outcome = known.outcome
                and witnesses.collector_tstamp
                between known.first_collector_tstamp and known.last_collector_tstamp
            group by known.session_id, known.collector_hour, known.outcome
        ),

        compared as (
            select
                coalesce(counted.session_id, known.session_id) as session_id,
                coalesce(counted.collector_hour, known.collector_hour) as collector_hour,
                coalesce(counted.outcome, known.outcome) as outcome,
                coalesce(counted.events, 0) as events_present,
                coalesce(counted.distinct_events, 0) as distinct_present,
                coalesce(
                    counted.first_collector_tstamp, known.first_collector_tstamp
                ) as first_present,
                coalesce(
                    counted.last_collector_tstamp, known.last_collector_tstamp
                ) as last_present,
                coalesce(counted.checksum, 0) as checksum,
                coalesce(counted.entity_rows, 0) as entity_rows,
                counted.last_load_tstamp,
                known.events is not null
                and not coalesce(
                    remains.has_as_many and remains.lost_ends = 0, false
                ) as has_lost_rows,
                greatest(
                    known.events - coalesce(remains.events, 0), coalesce(remains.lost_ends, 0)
                ) as lost_events,
                greatest(
                    known.distinct_events - coalesce(remains.distinct_events, 0), 0
                ) as lost_distinct,
                coalesce(remains.has_moved_rows, false) as has_moved_rows,
                known.first_collector_tstamp as first_known,
                known.last_collector_tstamp as last_known,
                known.batch as known_batch,
                known.events is null
                or coalesce(counted.events, 0) <> known.events_present
                or coalesce(counted.checksum, 0) <> known.checksum
                or counted.first_collector_tstamp < known.first_collector_tstamp
                or counted.last_collector_tstamp > known.last_collector_tstamp
                or counted.last_load_tstamp <> known.last_load_tstamp
                or counted.distinct_events > nullif(known.distinct_events, 0)
                or counted.entity_rows > known.entity_rows as has_changed
            from counted
            full join
                known
                on known.session_id = counted.session_id
                and known.collector_hour = counted.collector_hour
                and known.outcome = counted.outcome
            left join
                remains
                on remains.session_id = known.session_id
                and remains.collector_hour = known.collector_hour
                and remains.outcome = known.outcome
        )

    select
        compared.session_id,
        compared.collector_hour,
        compared.outcome,
        {{ footfall.cast_to('events_present + case when has_lost_rows then lost_events else 0 end', 'bigint') }}
        as events,
        case
            when has_lost_rows or has_moved_rows
            then least(first_known, first_present)
            else first_present
        end as first_collector_tstamp,
        case
            when has_lost_rows or has_moved_rows
            then greatest(last_known, last_present)
            else last_present
        end as last_collector_tstamp,
        compared.checksum,
        distinct_present + case when has_lost_rows then lost_distinct else 0 end as distinct_events,
        compared.entity_rows,
        compared.last_load_tstamp,
        compared.events_present,
        changed_hours.collector_date,
        case
            when
                has_changed
                or changed_hours.reprocessed_in_batch > known_batch
                and events_present > 0
                {% if frozen %} or frozen.session_id is not null and events_present > 0
                {% endif %}
            then changed_hours.batch
            else known_batch
        end as batch,
        {{ footfall.run_stamp() }} as model_tstamp
    from compared
    inner join changed_hours on changed_hours.collector_hour = compared.collector_hour
    {% if frozen %}
        left join
            (
                select distinct session_id
                from ({{ frozen }}) as frozen_rows
                where {{ footfall.is_in('session_id', 'select session_id from counted') }}
            ) as frozen
            on frozen.session_id = compared.session_id
    {% endif %}
{% endif %}

{{ config(**footfall.table_config()) }}

{% set step = footfall.this_step() %}
{% set manifest = ref('footfall_sessions_lifecycle_manifest').render() %}
{% set is_known = "outcome not in ('session_too_long', 'moved')" %}
{% set memory = ['distinct_events', 'events_in_views', 'first_collector_tstamp', 'last_collector_tstamp', 'starts_by', 'ends_from'] %}

with
    {# The sessions that were gathered whole, with what a later run must find of them again. #}
    redone as (
        select
            session_id,
            {{ footfall.utc_date('collector_tstamp') }} as collector_date,
            outcome,
            count(nullif(outcome, 'moved')) as events,
            count(case when {{ is_known }} and not is_repeat then 1 end) as distinct_events,
            count(
                case when {{ is_known }} and not is_repeat then web_page_id end
            ) as events_in_views,
            min(case when {{ is_known }} then collector_tstamp end) as first_collector_tstamp,
            max(case when {{ is_known }} then collector_tstamp end) as last_collector_tstamp,
            min(
                case when {{ is_known }} and not has_later_copy then collector_tstamp end
            ) as starts_by,
            max(
                case when {{ is_known }} and outcome <> 'duplicate' then collector_tstamp end
            ) as ends_from,
            max(batch) as batch
        from {{ ref('footfall_events_this_run').render() }}
        where {{ footfall.is_new() }}
        group by 1, 2, 3
    ),

    {# Those with rows that were not gathered: frozen ones, and those that outlast the limit. #}
    partly_read as (
        select
            manifest.session_id,
            manifest.readable_until,
            gathered.session_id is not null as is_redone,
            gathered.session_id is null and {{ footfall.is_new('manifest.batch') }} as is_frozen
        from {{ manifest }} as manifest
        left join
            (select distinct session_id from redone) as gathered
            on gathered.session_id = manifest.session_id
        where
            (
                {{ footfall.is_new('manifest.batch') }}
                or {{ footfall.is_new('manifest.last_seen_batch') }}
            )
            and (
                gathered.session_id is null
                or manifest.last_collector_tstamp > manifest.readable_until
            )
    ),

    {% if not step.rebuilds %}
        kept as (
            select *
            from {{ this }}
            where
                {{ footfall.is_in('session_id', 'select session_id from partly_read where not is_redone') }}
                and {{ footfall.in_session_days() }}
        ),
    {% endif %}

    {# What they were seen to have, less what has another outcome. #}
    unmodelled as (
        select hours.session_id, hours.collector_date, hours.events
        from
            (
                select *
                from {{ ref('footfall_session_hours').render() }}
                where
                    outcome = 'eligible'
                    and {{ footfall.is_in('session_id', 'select session_id from partly_read') }}
                    and {{ footfall.in_session_days() }}
            ) as hours
        inner join partly_read on partly_read.session_id = hours.session_id
        where not partly_read.is_redone or hours.collector_hour > partly_read.readable_until
        {% if not step.rebuilds %}
            union all
            select session_id, collector_date, 0 - events
            from kept
            where outcome <> 'session_too_long'
        {% endif %}
    ),

    parts as (
        select
            session_id,
            collector_date,
            outcome,
            events,
            {{ memory | join(', ') }},
            batch,
            0 as was_frozen
        from redone
        {% if not step.rebuilds %}
            union all
            select
                session_id,
                collector_date,
                outcome,
                case when outcome = 'session_too_long' then 0 else events end,
                {{ memory | join(', ') }},
                batch,
                case when is_frozen then 1 else 0 end
            from kept
        {% endif %}
        union all
        select
            session_id,
            collector_date,
            'session_too_long',
            events,
            0,
            0,
            null,
            null,
            null,
            null,
            0,
            0
        from unmodelled
    )

select
    parts.session_id,
    parts.collector_date,
    parts.outcome,
    {{ footfall.cast_to('greatest(sum(parts.events), 0)', 'bigint') }} as events,
    {% for name in memory + ['batch'] %} max(parts.{{ name }}) as {{ name }}, {% endfor %}
    max(case when partly_read.is_frozen then 1 else parts.was_frozen end) = 1 as is_frozen,
    {{ footfall.run_stamp() }} as model_tstamp
from parts
left join partly_read on partly_read.session_id = parts.session_id
group by parts.session_id, parts.collector_date, parts.outcome
{# A session whose rows have all moved keeps an empty row, which tells models to drop it. #}
having sum(parts.events) > 0 or parts.outcome = 'moved' or max(parts.distinct_events) > 0

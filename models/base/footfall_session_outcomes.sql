{{ config(
    enabled=footfall.parsed_setting('snowplow__enabled'),
    tags=['footfall_incremental', 'footfall_state'],
    full_refresh=false,
    post_hook="{{ footfall.finish_step('session_id', 'gathered_sessions') }}",
    **footfall.storage(['session_id', 'collector_date', 'outcome'], ['collector_date'], 'collector_date')
) }}

{% set step = footfall.this_step() %}
{% set max_days = footfall.setting('snowplow__max_session_days') %}
{% set manifest = ref('footfall_sessions_lifecycle_manifest').render() %}
{% set is_seen = '(' ~ footfall.is_new(step) ~ ' or ' ~ footfall.is_new(step, 'last_seen_batch') ~ ')' %}
{% set seen_sessions %}
    {{ footfall.gathered_sessions(step) }} union all select session_id from {{ manifest }} where {{ is_seen }}
{% endset %}
{% do footfall.bound_merge(step, 'collector_date', footfall.is_in('session_id', seen_sessions)) %}

with
    from_events as (
        select
            session_id,
            {{ footfall.utc_date('collector_tstamp') }} as collector_date,
            outcome,
            count(*) as events
        from {{ ref('footfall_events_this_run').render() }}
        where {{ footfall.is_new(step) }}
        group by 1, 2, 3
    ),

    {# Sessions with rows that were not gathered: frozen ones, and those that outlast the limit. #}
    partly_read as (
        select manifest.session_id, gathered.session_id is not null as is_gathered
        from {{ manifest }} as manifest
        left join
            (select distinct session_id from from_events) as gathered
            on gathered.session_id = manifest.session_id
        where
            {{ is_seen }}
            and (
                gathered.session_id is null
                {% if max_days %}
                    or {{ footfall.is_days_after('last_collector_tstamp', 'first_collector_tstamp', max_days) }}
                {% endif %}
            )
    ),

    {# What they were seen to have, less what has another outcome. #}
    balance as (
        select session_id, collector_date, events
        from {{ ref('footfall_session_hours').render() }}
        where
            outcome = 'eligible'
            and {{ footfall.is_in('session_id', 'select session_id from partly_read') }}
        union all
        select session_id, collector_date, 0 - events as events
        from from_events
        where session_id in (select session_id from partly_read)
        {% if step.keeps_rows %}
            union all
            select session_id, collector_date, 0 - events as events
            from {{ this }}
            where
                outcome <> 'session_too_long'
                and {{ footfall.is_in('session_id', 'select session_id from partly_read where not is_gathered') }}
        {% endif %}
    )

select session_id, collector_date, outcome, events, {{ footfall.run_stamp() }} as model_tstamp
from from_events
union all
select
    session_id,
    collector_date,
    'session_too_long' as outcome,
    {{ footfall.cast_to('sum(events)', 'bigint') }} as events,
    {{ footfall.run_stamp() }} as model_tstamp
from balance
group by session_id, collector_date
having sum(balance.events) > 0

{{ config(**footfall.table_config()) }}

{% set session_hours = ref('footfall_session_hours').render() %}
{% set step = footfall.this_step() %}
{% set max_days = footfall.setting('snowplow__max_session_days') %}
{% set changed_sessions %}
    select session_id from {{ session_hours }} where {{ footfall.is_new() }} and session_id <> ''
{% endset %}
{% set is_touched = footfall.is_in('session_id', changed_sessions) %}

with
    hours as (
        select
            *,
            min(case when outcome = 'eligible' then first_collector_tstamp end) over (
                partition by session_id
            ) as session_start
        from {{ session_hours }}
        where
            session_id <> ''
            and {{ ('false' if flags.EMPTY else 'true') if step.rebuilds else is_touched ~ ' and ' ~ footfall.in_session_days() }}
    ),

    {#
        Rows in hours past the limit are too long whatever they hold, so no run needs to read them.
        An hour that was once read stays readable, so that its deletion is noticed.
    #}
    judged as (
        select
            hours.*,
            hours.outcome = 'eligible'
            {% if max_days %}
                and (
                    not {{ footfall.is_days_after('hours.collector_hour', 'hours.session_start', max_days) }}
                    {% if not step.rebuilds %}
                        or hours.collector_hour <= known.readable_until
                    {% endif %}
                )
            {% endif %} as is_readable
        from hours
        {% if not step.rebuilds %}
            left join
                (
                    select session_id, readable_until
                    from {{ this }}
                    where
                        {{ is_touched }}
                        and {{ footfall.in_session_days('first_collector_tstamp') }}
                ) as known
                on known.session_id = hours.session_id
        {% endif %}
    )

select
    session_id,
    coalesce(min(session_start), min(first_collector_tstamp)) as first_collector_tstamp,
    max(last_collector_tstamp) as last_collector_tstamp,
    {{ footfall.cast_to('sum(events)', 'bigint') }} as events,
    {{ footfall.cast_to('sum(case when is_readable then events else 0 end)', 'bigint') }}
    as readable_events,
    max(case when is_readable then last_collector_tstamp end) as readable_until,
    max(case when is_readable then batch else 0 end) as batch,
    max(batch) as last_seen_batch,
    {{ footfall.run_stamp() }} as model_tstamp
from judged
group by session_id
{# A session that has expired whole needs no more work. #}
{% if step.since %} having sum(judged.events_present) > 0 or sum(judged.events) = 0 {% endif %}

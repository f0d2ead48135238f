{#
    Fails for each session whose total_events is not what the audit counted as modelled for it.
    Sessions that were imported or deleted on purpose, or that the next run will redo, are left aside.
#}
{{ config(enabled=footfall.parsed_setting('snowplow__enabled')) }}

{% set taken = footfall.entry_of(footfall.read_progress(), footfall.model_id('footfall_sessions')).batch %}

with
    audited as (
        select session_id, sum(case when outcome = 'modelled' then events else 0 end) as events
        from {{ ref('footfall_session_outcomes').render() }}
        group by session_id
        having max(batch) <= {{ taken }} and count(case when outcome = 'imported' then 1 end) = 0
    )

select sessions.session_id, sessions.total_events, audited.events as audited_events
from {{ ref('footfall_sessions').render() }} as sessions
inner join audited on audited.session_id = sessions.session_id
where coalesce(sessions.total_events, 0) <> audited.events

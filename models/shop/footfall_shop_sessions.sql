{{ config(**footfall.table_config()) }}

{% set browsers = footfall.owned(footfall.included_id('anonymous_id'), ['page']) %}
{% set is_wanted = "source_table = 'pages' and (" ~ footfall.is_in('anonymous_id', browsers) ~ ' or ' ~ footfall.has_touched_id() ~ ')' %}

with
    pages as (
        select
            {{ footfall.included_id('anonymous_id') }} as anonymous_id,
            usable_user_id,
            customer_id,
            id_strength,
            context_session_id,
            event_tstamp
        from ({{ footfall.shop_activity(is_wanted) }}) as activity
        where source_table = 'pages'
    ),

    {# A page with no anonymous id goes by its customer, and with neither it is in no session. #}
    visited as (
        select
            pages.*,
            coalesce(anonymous_id, customer_id) as visitor,
            {{ footfall.epoch_micros('event_tstamp') }} as micros
        from pages
        where coalesce(anonymous_id, customer_id) is not null
    ),

    paused as (
        select
            visited.*,
            micros - lag(micros) over (
                partition by visitor, context_session_id order by micros
            ) as idle_micros
        from visited
    ),

    {# Among pages of one instant the one after the pause sorts first, so that all join its session. #}
    split as (
        select
            paused.*,
            max(
                case
                    when context_session_id is null and coalesce(idle_micros > 1800000000, true)
                    then micros
                end
            ) over (
                partition by visitor, context_session_id
                order by micros, idle_micros desc nulls first
                rows between unbounded preceding and current row
            ) as resumed_micros
        from paused
    ),

    visits as (
        select
            {{ footfall.digest(
        "visitor || ':' || coalesce(context_session_id, '@' || " ~ footfall.cast_to('resumed_micros', 'id') ~ ')'
    ) }}
            as session_id,
            {{ footfall.best_customer() }} as customer_id,
            max(anonymous_id) as anonymous_id,
            {{ footfall.latest('usable_user_id', footfall.time_key('event_tstamp'), type='id') }}
            as user_id,
            min(event_tstamp) as session_start_time,
            max(event_tstamp) as session_end_time,
            {{ footfall.cast_to('floor((max(micros) - min(micros)) / 1e6)', 'bigint') }}
            as session_length
        from split
        group by visitor, context_session_id, resumed_micros
    )

select
    visits.*,
    coalesce(customer_id, anonymous_id) as _owner,
    {{ footfall.run_stamp() }} as model_tstamp
from visits
where {{ footfall.is_touched('coalesce(customer_id, anonymous_id)') }}

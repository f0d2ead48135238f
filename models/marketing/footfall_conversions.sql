{{ config(**footfall.table_config()) }}

{% set names = footfall.conversion_names() %}
{% set stored = ref('footfall_conversion_events') %}
{% set touched = footfall.touched(stored, 'events') %}

with
    {# With no session, an event counts once for its id, though its copies may come hours apart. #}
    copies as (
        select
            conversion_name,
            event_key,
            unit,
            row_number() over (
                partition by conversion_name, event_key order by conversion_tstamp, unit
            ) as copy_number
        from {{ footfall.rows_of(stored, 'event_key', 'select event_key from ' ~ touched) }}
        where session_id is null and event_key not like '~%'
    ),

    first_copies as (
        select events.*
        from {{ touched }}
        left join
            copies
            on copies.conversion_name = events.conversion_name
            and copies.event_key = events.event_key
            and copies.unit = events.unit
        where coalesce(copies.copy_number, 1) = 1
    ),

    {# A receipt page that is opened again sends its transaction again. #}
    occurrences as (
        select
            *,
            row_number() over (
                partition by conversion_name, conversion_id
                order by conversion_tstamp, event_key, session_id nulls last, unit
            ) as occurrence
        from first_copies
        where conversion_name in ({{ footfall.text_literals(names) }})
    )

select
    conversion_name,
    conversion_id,
    conversion_tstamp,
    conversion_value,
    currency,
    cast({{ footfall.reporting_clock('conversion_tstamp') }} as date) as conversion_date,
    session_id,
    user_snowplow_domain_id,
    user_custom_id,
    {{ footfall.login_value('user_custom_id') }} as _login,
    {{ footfall.cast_to('null', 'id') }} as _customer_id,
    {{ footfall.run_stamp() }} as model_tstamp
from occurrences
where occurrence = 1

{% if 'shopify_order' in names %}
    union all
    select
        'shopify_order',
        order_key,
        placed_tstamp,
        coalesce(net_value, 0),
        currency,
        cast({{ footfall.reporting_clock('placed_tstamp') }} as date),
        null,
        null,
        null,
        null,
        customer_id,
        {{ footfall.run_stamp() }}
    from {{ footfall.rows_of(ref('footfall_shop_orders'), 'order_key', footfall.touched_values()) }}
    where cancelled_tstamp is null
{% endif %}

{{ config(**footfall.table_config()) }}

{% set tokens = footfall.owned(footfall.included_id('cart_token'), ['cart']) %}
{% set is_wanted %}
    {{ footfall.is_from('cart', 'line', 'view') }}
    and ({{ footfall.is_in('cart_token', tokens) }} or {{ footfall.is_in('anonymous_id', footfall.touched_values()) }} or {{ footfall.has_touched_id() }})
{% endset %}
{% set orders = footfall.rows_of(ref('footfall_shop_orders'), ['customer_id', 'cart_token'], tokens) %}

with
    activity as (
        select *
        from ({{ footfall.shop_activity(is_wanted) }}) as activity
        where {{ footfall.is_from('cart', 'line', 'view') }}
    ),

    orders as (
        select
            customer_id,
            cart_token,
            order_key,
            placed_tstamp,
            cancelled_tstamp is null as is_live,
            case
                when fulfillment_status = 'fulfilled' then 'fulfilled' else financial_status
            end as status
        from {{ orders }}
    ),

    webhook_carts as (
        select
            cart_token,
            {{ footfall.best_customer() }} as customer_id,
            min(event_tstamp) as first_seen_tstamp,
            max(coalesce(updated_at, event_tstamp)) as updated_tstamp,
            {# An emptied cart has no products, and that is its state too. #}
            {{ footfall.latest("coalesce(products, '[]')", footfall.state_key(), 39, 'long_text') }}
            as products
        from activity
        where
            {{ footfall.is_from('cart') }} and {{ footfall.included_id('cart_token') }} is not null
        group by cart_token
    ),

    live_orders as (
        select
            cart_token,
            status,
            row_number() over (
                partition by cart_token order by placed_tstamp desc, order_key desc
            ) as order_recency
        from orders
        where is_live and cart_token is not null
    ),

    {{ footfall.browser_carts('activity', 'orders') }},

    {# A store that sends cart webhooks shows each cart in the browser too. A cart lasts 30 days. #}
    shown_twice as (
        select distinct browser_carts.cart_token
        from browser_carts
        inner join webhook_carts on webhook_carts.customer_id = browser_carts.customer_id
        where
            not {{ footfall.is_days_after('browser_carts.updated_tstamp', 'webhook_carts.updated_tstamp', 30) }}
            and coalesce(webhook_carts.first_seen_tstamp <= browser_carts.ended_tstamp, true)
    ),

    carts as (
        select
            webhook_carts.cart_token,
            customer_id,
            first_seen_tstamp,
            updated_tstamp,
            products,
            case
                when live_orders.cart_token is null then 'abandoned' else live_orders.status
            end as status,
            webhook_carts.cart_token as cart_source
        from webhook_carts
        left join
            live_orders
            on live_orders.cart_token = webhook_carts.cart_token
            and live_orders.order_recency <= 1
        union all
        select
            browser_carts.cart_token,
            customer_id,
            first_seen_tstamp,
            updated_tstamp,
            products,
            status,
            browser
        from browser_carts
        left join shown_twice on shown_twice.cart_token = browser_carts.cart_token
        where shown_twice.cart_token is null
    ),

    totals as (
        select cart_token, sum(coalesce(line_price, price * quantity)) as cart_value
        from ({{ footfall.product_lines('carts', ['cart_token']) }}) as cart_lines
        group by cart_token
    )

select
    carts.cart_token,
    customer_id,
    first_seen_tstamp,
    updated_tstamp,
    products,
    {{ footfall.cast_to('coalesce(totals.cart_value, 0)', 'decimal') }} as cart_value,
    status,
    row_number() over (
        partition by coalesce(customer_id, cart_source)
        order by updated_tstamp desc, carts.cart_token desc
    ) as recency,
    cart_source as _source,
    coalesce(customer_id, cart_source) as _owner,
    {{ footfall.run_stamp() }} as model_tstamp
from carts
left join totals on totals.cart_token = carts.cart_token
where {{ footfall.is_touched('coalesce(customer_id, cart_source)') }}

{{ config(enabled=footfall.parsed_setting('shopify__enabled'), post_hook="{{ footfall.analyze([]) }}", **footfall.storage(none, ['customer_id'])) }}

with
    webhooks as (
        select activity.*, {{ footfall.state_key() }} as state_key
        from {{ ref('footfall_shop_activity').render() }} as activity
        where
            source_table in ('cart_create', 'cart_update')
            and {{ footfall.included_id('cart_token') }} is not null
    ),

    carts as (
        select
            cart_token,
            {{ footfall.best_customer() }} as customer_id,
            min(event_tstamp) as first_seen_tstamp,
            max(coalesce(updated_at, event_tstamp)) as updated_tstamp,
            {# An emptied cart has no products, and that is its state too. #}
            {{ footfall.latest("coalesce(products, '[]')", 'state_key', 39, 'long_text') }}
            as products
        from webhooks
        group by cart_token
    ),

    totals as (
        select cart_token, sum(coalesce(line_price, price * quantity)) as cart_value
        from ({{ footfall.product_lines('carts', ['cart_token']) }}) as cart_lines
        group by cart_token
    ),

    live_orders as (
        select
            cart_token,
            case
                when fulfillment_status = 'fulfilled' then 'fulfilled' else financial_status
            end as status,
            row_number() over (
                partition by cart_token order by placed_tstamp desc, order_key desc
            ) as order_recency
        from {{ ref('footfall_shop_orders').render() }}
        where cancelled_tstamp is null and cart_token is not null
    )

select
    carts.cart_token,
    customer_id,
    first_seen_tstamp,
    updated_tstamp,
    products,
    {{ footfall.cast_to('coalesce(totals.cart_value, 0)', 'decimal') }} as cart_value,
    case when live_orders.cart_token is null then 'abandoned' else live_orders.status end as status,
    row_number() over (
        partition by customer_id order by updated_tstamp desc, carts.cart_token desc
    ) as recency
from carts
left join totals on totals.cart_token = carts.cart_token
left join live_orders on live_orders.cart_token = carts.cart_token and live_orders.order_recency = 1

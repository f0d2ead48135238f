{{ config(enabled=footfall.parsed_setting('shopify__enabled'), post_hook="{{ footfall.analyze([]) }}", **footfall.storage(none, ['customer_id'])) }}

with
    webhooks as (
        select *
        from {{ ref('footfall_shop_activity').render() }}
        where source_table in ('order_created', 'order_updated', 'order_cancelled')
    ),

    {# Not every webhook has the order's id, so it is found through the token, then the number. #}
    tokens as (
        select order_token, max(order_id) as order_id, max(order_number) as order_number
        from webhooks
        where order_token is not null
        group by order_token
    ),

    by_token as (
        select
            webhooks.*,
            coalesce(webhooks.order_id, tokens.order_id) as known_id,
            coalesce(webhooks.order_number, tokens.order_number) as known_number
        from webhooks
        left join tokens on tokens.order_token = webhooks.order_token
    ),

    numbers as (
        select known_number, max(known_id) as order_id
        from by_token
        where known_number is not null
        group by known_number
    ),

    keyed as (
        select
            by_token.*,
            coalesce(
                by_token.known_id,
                numbers.order_id,
                'number ' || by_token.known_number,
                'token ' || by_token.order_token,
                'message ' || coalesce(by_token.message_id, by_token.row_key)
            ) as order_key,
            {{ footfall.state_key() }} as state_key
        from by_token
        left join numbers on numbers.known_number = by_token.known_number
    ),

    orders as (
        select
            order_key,
            {{ footfall.best_customer() }} as customer_id,
            max(known_number) as order_number,
            coalesce(min(created_at), min(event_tstamp)) as placed_tstamp,
            coalesce(
                min(cancelled_at),
                min(case when source_table = 'order_cancelled' then event_tstamp end)
            ) as cancelled_tstamp,
            coalesce(
                {% for price in ['order_value', 'total_price', 'current_total_price', 'total_price_usd'] %}
                    {{ footfall.latest(price, 'state_key', 39, 'decimal') }}{{ ',' if not loop.last }}
                {% endfor %}
            ) as order_value,
            {{ footfall.latest('current_total_price', 'state_key', 39, 'decimal') }}
            as current_total_price,
            {{ footfall.latest('lower(financial_status)', 'state_key', 39) }} as financial_status,
            {{ footfall.latest('lower(fulfillment_status)', 'state_key', 39) }}
            as fulfillment_status,
            {{ footfall.latest('cart_token', 'state_key', 39, 'id') }} as cart_token,
            {{ footfall.latest('products', 'state_key', 39, 'long_text') }} as products,
            count(card_company) as card_webhooks
        from keyed
        group by order_key
    ),

    quantities as (
        select order_key, sum(quantity) as units
        from ({{ footfall.product_lines('orders', ['order_key']) }}) as order_lines
        group by order_key
    )

select
    orders.order_key,
    customer_id,
    order_number,
    placed_tstamp,
    cancelled_tstamp,
    order_value,
    current_total_price,
    financial_status,
    fulfillment_status,
    cancelled_tstamp is not null
    and coalesce(financial_status, '') in ('paid', 'refunded', 'partially_refunded') as is_refund,
    case when {{ footfall.shop_names_cards() }} then card_webhooks > 0 end as has_card,
    cart_token,
    products,
    {{ footfall.cast_to('quantities.units', 'decimal') }} as units,
    row_number() over (
        partition by customer_id order by placed_tstamp desc, orders.order_key desc
    ) as recency
from orders
left join quantities on quantities.order_key = orders.order_key

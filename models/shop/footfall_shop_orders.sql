{{ config(**footfall.table_config()) }}

{% set keys = ref('footfall_shop_order_keys') %}
{% set owned = footfall.owned('row_group', ['order']) %}
{% set wanted = owned ~ ' union all ' ~ footfall.look_for('order_key', 'footfall_shop_order_keys', 'row_group', owned) %}
{% set is_wanted = footfall.is_in('row_group', footfall.look_for('row_group', 'footfall_shop_order_keys', 'order_key', wanted)) %}

with
    webhooks as (
        select
            activity.*,
            order_keys.order_key,
            order_keys.order_number as known_number,
            {{ footfall.state_key() }} as state_key,
            lower(financial_status) as status,
            coalesce(
                total_price,
                order_value,
                {# Once money is given back, this is no longer what the order came to. #}
                case
                    when
                        coalesce(lower(financial_status), '') not like '%refunded'
                        and cancelled_at is null
                        and source_table <> 'order_cancelled'
                    then coalesce(current_total_price, total_price_usd)
                end
            ) as stated_total
        from ({{ footfall.shop_activity(is_wanted) }}) as activity
        inner join
            {{ footfall.rows_of(keys, 'order_key', wanted, 'order_keys') }}
            on order_keys.row_group = activity.row_group
        where {{ footfall.is_from('order') }}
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
                {% for price in ['stated_total', 'current_total_price', 'total_price_usd'] %}
                    {{ footfall.latest(price, 'state_key', 39, 'decimal') }}{{ ',' if not loop.last }}
                {% endfor %}
            ) as order_value,
            {{ footfall.latest('upper(order_currency)', 'state_key', 39) }} as currency,
            {{ footfall.latest('current_total_price', 'state_key', 39, 'decimal') }}
            as current_total_price,
            {{ footfall.latest('status', 'state_key', 39) }} as financial_status,
            {{ footfall.latest('lower(fulfillment_status)', 'state_key', 39) }}
            as fulfillment_status,
            {{ footfall.latest('cart_token', 'state_key', 39, 'id') }} as cart_token,
            {{ footfall.latest('products', 'state_key', 39, 'long_text') }} as products,
            count(card_company) as card_webhooks
        from webhooks
        group by order_key
        having count(case when is_test then 1 end) = 0
    ),

    {# A message that was loaded twice must not count its transactions twice. #}
    refund_lists as (
        select distinct order_key, {{ footfall.digest('refunds') }} as list_key, refunds
        from webhooks
        where status = 'partially_refunded' and refunds is not null
    ),

    refunds as (
        select
            parent.order_key,
            parent.list_key,
            {{ footfall.json_objects(footfall.item_array('parent.refunds', 'transactions')) }}
            as transactions
        from
            refund_lists
            as parent {{ footfall.join_items('parent.refunds', 'refund_lists as parent') }}
    ),

    listed_refunds as (
        select
            parent.order_key,
            parent.list_key,
            sum(
                case
                    when
                        lower({{ footfall.item_text('parent.transactions', 'status') }}) = 'success'
                    then {{ footfall.amount(footfall.item_text('parent.transactions', 'amount')) }}
                    else 0
                end
            ) as amount
        from refunds as parent {{ footfall.join_items('parent.transactions', 'refunds as parent') }}
        where lower({{ footfall.item_text('parent.transactions', 'kind') }}) = 'refund'
        group by parent.order_key, parent.list_key
    ),

    {# How much each webhook says has been given back so far. #}
    shown_refunds as (
        select
            webhooks.order_key,
            webhooks.state_key,
            webhooks.event_tstamp,
            orders.order_value,
            {{ footfall.cast_to(
                "case when webhooks.status = 'refunded' then orders.order_value"
                ~ ' else coalesce(listed_refunds.amount, orders.order_value - webhooks.current_total_price) end', 'decimal'
            ) }}
            as amount
        from webhooks
        inner join orders on orders.order_key = webhooks.order_key
        left join
            listed_refunds
            on listed_refunds.order_key = webhooks.order_key
            and listed_refunds.list_key = {{ footfall.digest('webhooks.refunds') }}
        where webhooks.status in ('refunded', 'partially_refunded')
    ),

    capped_refunds as (
        select
            order_key,
            state_key,
            event_tstamp,
            case when amount > order_value then order_value else amount end as amount
        from shown_refunds
        where amount is not null
    ),

    latest_refunds as (
        select
            order_key,
            amount,
            min(event_tstamp) as first_shown_tstamp,
            row_number() over (
                partition by order_key order by max(state_key) desc, amount desc
            ) as recency
        from capped_refunds
        group by order_key, amount
    ),

    settled as (
        select
            orders.*,
            case
                when coalesce(order_value, 0) <= 0
                then null
                when cancelled_tstamp is not null
                then
                    case
                        when financial_status in ('paid', 'refunded', 'partially_refunded')
                        then order_value
                    end
                when financial_status = 'refunded'
                then order_value
                when financial_status = 'partially_refunded' and latest_refunds.amount > 0
                then latest_refunds.amount
            end as refund_value,
            coalesce(cancelled_tstamp, latest_refunds.first_shown_tstamp) as refund_tstamp
        from orders
        left join
            latest_refunds
            on latest_refunds.order_key = orders.order_key
            and latest_refunds.recency <= 1
    ),

    quantities as (
        select order_key, sum(quantity) as units
        from ({{ footfall.product_lines('orders', ['order_key']) }}) as order_lines
        group by order_key
    )

select
    settled.order_key,
    customer_id,
    order_number,
    placed_tstamp,
    cancelled_tstamp,
    order_value,
    currency,
    current_total_price,
    financial_status,
    fulfillment_status,
    refund_value is not null as is_refund,
    refund_value,
    case when refund_value is not null then refund_tstamp end as refunded_tstamp,
    {{ footfall.cast_to('case when cancelled_tstamp is null then order_value - coalesce(refund_value, 0) else 0 end', 'decimal') }}
    as net_value,
    case when {{ footfall.shop_names_cards() }} then card_webhooks > 0 end as has_card,
    cart_token,
    products,
    {{ footfall.cast_to('quantities.units', 'decimal') }} as units,
    row_number() over (
        partition by coalesce(customer_id, settled.order_key)
        order by placed_tstamp desc, settled.order_key desc
    ) as recency,
    coalesce(customer_id, settled.order_key) as _owner,
    {{ footfall.run_stamp() }} as model_tstamp
from settled
left join quantities on quantities.order_key = settled.order_key
where {{ footfall.is_touched('coalesce(customer_id, settled.order_key)') }}

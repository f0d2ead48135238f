{#
    CTEs that end in `browser_carts`: what each browser's add, remove and view events leave in its
    cart, from one of its customer's orders to the next. A view shows the whole cart.
#}
{% macro browser_carts(activity, orders) %}
    cart_messages as (
        select
            {{ activity }}.*,
            coalesce({{ footfall.included_id('anonymous_id') }}, customer_id) as browser,
            row_number() over (
                partition by source_table, coalesce(message_id, row_key)
                order by event_tstamp, row_key
            ) as delivery
        from {{ activity }}
        where {{ footfall.is_from('line', 'view') }}
    ),

    endings as (
        select
            customer_id as buyer,
            placed_tstamp as ended_tstamp,
            lag(placed_tstamp) over (
                partition by customer_id order by placed_tstamp, order_key
            ) as begun_tstamp,
            case when is_live then status else 'abandoned' end as ending
        from {{ orders }}
        where customer_id is not null
    ),

    cart_events as (
        select
            cart_messages.*,
            endings.ended_tstamp,
            case when endings.buyer is null then 'abandoned' else endings.ending end as status,
            {{ footfall.digest(
                "browser || '|' || coalesce(customer_id, '') || '|' || coalesce(" ~ footfall.time_key('ended_tstamp') ~ ", '')"
            ) }}
            as cart_key
        from cart_messages
        left join
            endings
            on endings.buyer = cart_messages.customer_id
            and cart_messages.event_tstamp <= endings.ended_tstamp
            and coalesce(cart_messages.event_tstamp > endings.begun_tstamp, true)
        where delivery <= 1 and browser is not null
    ),

    last_views as (
        select
            cart_key,
            max(event_tstamp) as event_tstamp,
            {{ footfall.latest("coalesce(products, '[]')", footfall.time_key('event_tstamp'), type='long_text') }}
            as products
        from cart_events
        where source_table = 'cart_viewed'
        group by cart_key
    ),

    movements as (
        select cart_key, event_tstamp, product_id, sku, coalesce(quantity, 1) as quantity, price
        from
            (
                {{ footfall.product_lines('last_views', ['cart_key', 'event_tstamp']) }}
            ) as viewed_lines
        union all
        select
            cart_events.cart_key,
            cart_events.event_tstamp,
            product_id,
            sku,
            coalesce(quantity, 1) * case when source_table = 'product_removed' then -1 else 1 end,
            price
        from cart_events
        left join last_views on last_views.cart_key = cart_events.cart_key
        where
            source_table <> 'cart_viewed'
            and coalesce(cart_events.event_tstamp > last_views.event_tstamp, true)
    ),

    balances as (
        select
            movements.*,
            sum(quantity) over (
                partition by cart_key, product_id, sku
                order by event_tstamp, quantity desc
                rows between unbounded preceding and current row
            ) as balance
        from movements
        where coalesce(product_id, sku) is not null
    ),

    {# Taking out what was never seen to go in leaves none, not fewer than none. #}
    cart_lines as (
        select
            cart_key,
            product_id,
            sku,
            {{ footfall.cast_to('sum(quantity) - least(min(balance), 0)', 'decimal') }} as quantity,
            {{ footfall.latest('price', footfall.time_key('event_tstamp'), type='decimal') }}
            as price
        from balances
        group by cart_key, product_id, sku
    ),

    {% set line = [] %}
    {% for key in ['product_id', 'sku', 'quantity', 'price'] %}
        {% do line.append("'" ~ ('{' if loop.first else ',') ~ '"' ~ key ~ '":' ~ "' || " ~ footfall.json_string(footfall.cast_to(key, 'text'))) %}
    {% endfor %}
    contents as (
        select cart_key, {{ footfall.json_array_of(line | join(' || ') ~ " || '}'") }} as products
        from cart_lines
        where quantity > 0
        group by cart_key
    ),

    browser_carts as (
        select
            cart_events.cart_key as cart_token,
            max(browser) as browser,
            max(customer_id) as customer_id,
            min(event_tstamp) as first_seen_tstamp,
            max(event_tstamp) as updated_tstamp,
            max(ended_tstamp) as ended_tstamp,
            max(status) as status,
            coalesce(max(contents.products), '[]') as products
        from cart_events
        left join contents on contents.cart_key = cart_events.cart_key
        group by cart_events.cart_key
        {# Looking at an empty cart makes none. #}
        having
            count(
                case
                    when source_table <> 'cart_viewed' or cart_events.products is not null then 1
                end
            )
            > 0
    )
{% endmacro %}

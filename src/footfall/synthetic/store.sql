-- Defines a view store_<table> for each of RudderStack's tables, from the variables customers,
-- days, start, seed and has_site, and the table site_orders.

create or replace temp table store_visits as
with
    numbered as (
        select customer, unnest(range(1 + (chance(customer, 'comes back') < 0.4)::integer)) as visit
        from range(getvariable('customers')::bigint) as n(customer)
        -- Each of a site's orders is one more visit. The store then has no others.
        union all by name
        select *, 2 as visit from site_orders
    )
select
    customer,
    visit,
    coalesce(2 * getvariable('customers') + session, customer * 2 + visit) as visit_key,
    coalesce(order_id, 5000000000000 + visit_key) as shopify_id,
    (customer + chance(customer, 'joins')) / getvariable('customers') as joined,
    -- The last hour is left for the last visits to finish in.
    coalesce(order_ms - 180000, epoch_ms(getvariable('start')) + (
        (joined + visit * (1 - joined) * chance(customer, 'gap'))
        * (getvariable('days')::bigint * 86400000 - 3600000)
    )::bigint) as visit_ms,
    chance(customer, 'app') < 0.5 as is_pixel,
    if(is_pixel, '2.0.0', '1.0.0') as context_library_version,
    -- The web traffic's logins have the same form.
    'member-' || customer as user_id,
    -- One customer in a hundred uses a neighbour's browser, which then identifies neither.
    made_id(customer - (chance(customer, 'borrows') < 0.01)::integer, 'browser') as anonymous_id,
    1 + below(visit_key, 'pages', 3) as pages,
    coalesce(order_lines, if(
        chance(visit_key, 'fills') < if(getvariable('has_site'), 0.15, 0.5),
        1 + below(visit_key, 'lines', 2),
        0
    )) as lines,
    -- Most of the Pixel app's carts show only in the browser.
    not is_pixel or chance(visit_key, 'cart webhooks') < 0.25 as has_cart_webhooks,
    if(getvariable('has_site'), order_id is not null, lines > 0 and chance(visit_key, 'buys') < 0.7)
        as buys,
    coalesce(order_product, favourite(visit_key, 'product', 40)) as product,
    coalesce(order_quantity, 1 + below(visit_key, 'quantity', 3)) as quantity,
    replace(made_id(visit_key, 'cart'), '-', '') as cart_token
from numbered;

create or replace temp macro products(is_pixel, first_product, lines, quantity) as
    to_json([
        json_object(
            'product_id', if(is_pixel, to_json(product::varchar), to_json(product)),
            'sku', 'SKU-' || product,
            'price', if(is_pixel, to_json(price(product)), to_json(price(product)::varchar)),
            'quantity', quantity
        )
        for product in range(first_product, first_product + lines)
    ])::varchar;
-- RudderStack syncs every half hour.
create or replace temp macro synced(ms) as epoch_ms((ms // 1800000 + 1) * 1800000);
create or replace temp macro iso(ms) as strftime(epoch_ms(ms), '%Y-%m-%dT%H:%M:%SZ');

create or replace temp view store_identifies as
with
    people as (
        select
            *,
            user_id || '@example.com' as address,
            ['Ada', 'Bo', 'Chidi', 'Dana', 'Emil', 'Farah', 'Goro'][1 + below(customer, 'name', 7)] as name,
            ['US', 'GB', 'DE', 'IN', 'BR'][favourite(customer, 'country', 5)] as country
        from store_visits
        where visit = 0
    )
select
    made_id(customer, 'identify') as id,
    epoch_ms(visit_ms + 20000) as "timestamp",
    synced(visit_ms + 20000) as uuid_ts,
    context_library_version,
    user_id,
    anonymous_id,
    if(is_pixel, null, address) as email,
    if(is_pixel, null, name) as first_name,
    if(is_pixel, null, country) as address_country,
    if(is_pixel, null, 'enabled') as state,
    if(is_pixel, address, null) as context_traits_email,
    if(is_pixel, name, null) as context_traits_first_name,
    if(is_pixel, country, null) as context_traits_address_country,
    if(is_pixel, epoch_ms(visit_ms) - to_days(below(customer, 'account age', 700)), null)
        as context_traits_created_at
from people;

create or replace temp view store_pages as
select
    made_id(visit_key * 4 + page, 'shop page') as id,
    epoch_ms(visit_ms + page * 45000) as "timestamp",
    synced(visit_ms + page * 45000) as uuid_ts,
    context_library_version,
    anonymous_id,
    if(is_pixel, null, visit_ms) as context_session_id,
    if(page = 0, [null, 'google', 'newsletter'][favourite(visit_key, 'campaign', 3)], null)
        as context_campaign_source
from (select *, unnest(range(pages)) as page from store_visits);

create or replace temp view store_cart_update as
select
    made_id(visit_key * 4 + line, 'cart update') as id,
    epoch_ms(visit_ms + line * 50000) as "timestamp",
    synced(visit_ms + line * 50000) as uuid_ts,
    context_library_version,
    anonymous_id,
    if(is_pixel, null, cart_token) as token,
    if(is_pixel, null, "timestamp") as updated_at,
    if(is_pixel, json_object('token', cart_token, 'updated_at', iso(visit_ms + line * 50000)), null)
        as context_shopify_details,
    products(is_pixel, product, line, quantity) as products
from (select *, unnest(range(1, lines + 1)) as line from store_visits where has_cart_webhooks);

-- Each line is added. Some then add one more and take it out again, and some look at their cart.
create or replace temp view browser_cart_events as
select
    ['product_added', 'product_added', 'product_added', 'product_removed', 'cart_viewed'][step + 1]
        as event,
    made_id(visit_key * 5 + step, 'cart event') as id,
    epoch_ms(visit_ms + 45000 + step * 20000) as "timestamp",
    synced(visit_ms + 45000 + step * 20000) as uuid_ts,
    context_library_version,
    anonymous_id,
    (product + least(step, 2))::varchar as product_id,
    'SKU-' || product_id as sku,
    quantity,
    price(product + least(step, 2))::double as price,
    products(true, product, lines, quantity) as products
from (select *, unnest(range(5)) as step from store_visits where is_pixel and lines > 0)
where
    case
        when step < 2 then step < lines
        when step < 4 then chance(visit_key, 'changes mind') < 0.1
        else chance(visit_key, 'views cart') < 0.2
    end;

create or replace temp view store_product_added as
select * exclude (event, products) from browser_cart_events where event = 'product_added';

create or replace temp view store_product_removed as
select * exclude (event, products) from browser_cart_events where event = 'product_removed';

create or replace temp view store_cart_viewed as
select * exclude (event, product_id, sku, quantity, price)
from browser_cart_events
where event = 'cart_viewed';

-- Step 0 creates an order, 1 has it paid, and 2 fulfilled. Step 3 cancels, refunds or edits it.
create or replace temp view order_webhooks as
with
    steps as (select *, unnest(range(4)) as step from store_visits where buys),
    deliveries as (
        select
            *,
            visit_key * 4 + step as step_key,
            -- Shopify delivers some webhooks twice, and each delivery gets an id of its own.
            unnest(range(1 + (chance(step_key, 'redelivered') < 0.03)::integer)) as delivery,
            (visit_ms // 1000 + 180) * 1000 as placed_ms,
            placed_ms + step * 600000 as step_ms,
            1001 + visit_key as number,
            if(step = 3, ['cancel', 'refund', 'part', 'edit'][favourite(visit_key, 'ending', 4)], '')
                as ending,
            quantity + (ending = 'edit')::integer as units,
            order_total(product, lines, units) as amount,
            case ending when 'part' then 5 when 'cancel' then amount when 'refund' then amount end
                as given_back,
            amount::varchar as total,
            (amount - coalesce(given_back, 0))::varchar as current_total,
            if(given_back is null, null, to_json([{'transactions': [
                {'kind': 'refund', 'status': 'success', 'amount': given_back::varchar}
            ]}])) as refund_list,
            case
                when step = 0 then 'pending'
                when ending = 'part' then 'partially_refunded'
                when given_back is not null then 'refunded'
                else 'paid'
            end as financial,
            if(step = 2, 'fulfilled', null) as fulfillment,
            if(ending = 'cancel', step_ms, null) as cancelled_ms,
            visit < 2 and chance(visit_key, 'test') < 0.02 as is_test
        from steps
        where chance(visit_key * 4 + step, 'happens') < [1, 1, 0.5, 0.16][step + 1]
    )
select
    case when step = 0 then 'created' when ending = 'cancel' then 'cancelled' else 'updated' end
        as topic,
    made_id(step_key * 2 + delivery, 'order webhook') as id,
    epoch_ms(step_ms) as "timestamp",
    synced(step_ms + delivery * 3600000) as uuid_ts,
    context_library_version,
    user_id,
    anonymous_id,
    cart_token as context_cart_token,
    if(is_pixel or topic <> 'cancelled', shopify_id::varchar, null) as order_id,
    if(if(is_pixel, topic <> 'updated', topic <> 'cancelled'), total, null) as value,
    if(is_pixel or topic <> 'cancelled', null, total) as total_price,
    if(is_pixel, null, current_total) as current_total_price,
    if(is_pixel, null, refund_list::varchar) as refunds,
    if(is_pixel, null, is_test) as test,
    'USD' as currency,
    if(is_pixel, null, number) as order_number,
    if(is_pixel, null, financial) as financial_status,
    if(is_pixel, null, fulfillment) as fulfillment_status,
    if(is_pixel, null, epoch_ms(placed_ms)) as created_at,
    if(is_pixel, null, epoch_ms(step_ms)) as updated_at,
    if(is_pixel, null, epoch_ms(cancelled_ms)) as cancelled_at,
    if(is_pixel, json_object(
        'id', shopify_id, 'order_number', number, 'cart_token', cart_token,
        'total_price', total, 'current_total_price', current_total,
        'refunds', coalesce(refund_list, '[]'::json), 'test', is_test,
        'financial_status', financial, 'fulfillment_status', fulfillment,
        'created_at', iso(placed_ms), 'updated_at', iso(step_ms), 'cancelled_at', iso(cancelled_ms)
    ), null) as context_shopify_details,
    products(is_pixel, product, lines, units) as products
from deliveries;

create or replace temp view store_order_created as
select * exclude (topic, total_price, fulfillment_status, cancelled_at, refunds)
from order_webhooks
where topic = 'created';

create or replace temp view store_order_updated as
select * exclude (topic, total_price, cancelled_at) from order_webhooks where topic = 'updated';

create or replace temp view store_order_cancelled as
select * exclude (topic, fulfillment_status) from order_webhooks where topic = 'cancelled';

-- Each event is here too, without its properties. A fulfilment has a random anonymous id.
create or replace temp view store_tracks as
with
    events as (
        select
            made_id(visit_key, 'product viewed') as id,
            epoch_ms(visit_ms + 10000) as "timestamp",
            synced(visit_ms + 10000) as uuid_ts,
            context_library_version,
            null::varchar as user_id,
            anonymous_id,
            'product_viewed' as event,
            null::varchar as context_topic
        from store_visits
        union all
        select id, "timestamp", uuid_ts, context_library_version, null, anonymous_id, event, null
        from browser_cart_events
        union all
        select
            id, "timestamp", uuid_ts, context_library_version, null, anonymous_id,
            'cart_update', 'carts_update'
        from store_cart_update
        union all
        select
            id, "timestamp", uuid_ts, context_library_version, user_id, anonymous_id,
            'order_' || topic, 'orders_' || topic
        from order_webhooks
        union all
        select
            made_id(id, 'fulfilment'), "timestamp", uuid_ts, context_library_version, null,
            made_id(id, 'random'), 'fulfillments_create', 'fulfillments_create'
        from store_order_updated
        where coalesce(fulfillment_status, context_shopify_details ->> 'fulfillment_status') = 'fulfilled'
    )
select
    *,
    if(context_library_version = '2.0.0', if(context_topic is null, 'client', 'server'), null)
        as context_library_event_origin
from events;

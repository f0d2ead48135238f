{{ config(enabled=footfall.parsed_setting('shopify__enabled'), materialized='ephemeral') }}

{{ footfall.product_lines(
    ref('footfall_shop_orders').render(), ['customer_id', 'order_key', 'placed_tstamp', 'cancelled_tstamp']
) }}

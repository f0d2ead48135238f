{{ config(enabled=footfall.parsed_setting('shopify__enabled'), materialized='ephemeral') }}

{{ footfall.product_lines(ref('footfall_shop_carts').render(), footfall.line_columns().carts) }}

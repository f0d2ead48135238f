{{ config(enabled=footfall.parsed_setting('shopify__enabled'), materialized='ephemeral') }}

{{ footfall.shop_activity() }}

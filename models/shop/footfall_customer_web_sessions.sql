{{ config(enabled=footfall.parsed_setting('shopify__enabled'), materialized='ephemeral') }}

{{ footfall.customer_web_sessions(
    ref('footfall_id_graph').render(), ref('footfall_sessions').render() if footfall.is_enabled('footfall_sessions')
) }}

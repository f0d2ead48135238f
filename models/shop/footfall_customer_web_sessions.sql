{{ config(enabled=footfall.parsed_setting('shopify__enabled'), materialized='ephemeral') }}

{% set columns = footfall.web_session_columns() %}

{% if footfall.parsed_setting('snowplow__enabled') %}
    select
        cookies.customer_id,
        {% for name in columns %} web_sessions.{{ name }}, {% endfor %}
        row_number() over (
            partition by cookies.customer_id
            order by web_sessions.start_tstamp, web_sessions.session_id desc
        ) as visit_number
    from {{ ref('footfall_sessions').render() }} as web_sessions
    inner join
        {{ ref('footfall_id_graph').render() }} as cookies
        on cookies.id_type = 'domain_userid'
        and cookies.id_value = web_sessions.user_snowplow_domain_id
    where web_sessions.start_tstamp <= {{ footfall.as_of() }}
{% else %}
    select
        customer_id,
        {% for name, type in columns.items() %} {{ footfall.cast_to('null', type) }} as {{ name }},
        {% endfor %}
        1 as visit_number
    from {{ ref('footfall_id_graph').render() }}
    where false
{% endif %}

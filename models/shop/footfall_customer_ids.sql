{{ config(enabled=footfall.parsed_setting('shopify__enabled'), materialized='ephemeral') }}

{# An id that only the web model has seen is dated by its first sighting. #}
select customer_id, id_type, id_value, first_seen_at as seen_tstamp
from {{ ref('footfall_id_graph').render() }}
where id_type in ('user_id', 'email')
{% for type in ['user_id', 'email'] %}
    union all
    select ids.customer_id, ids.id_type, ids.id_value, max(shop_events.event_tstamp) as seen_tstamp
    from {{ ref('footfall_shop_events').render() }} as shop_events
    inner join
        {{ ref('footfall_id_graph').render() }} as ids
        on ids.id_type = '{{ type }}'
        and ids.id_value = shop_events.{{ type }}
    where shop_events.event_tstamp <= {{ footfall.as_of() }}
    group by ids.customer_id, ids.id_type, ids.id_value
{% endfor %}

{{ config(enabled=footfall.parsed_setting('shopify__enabled'), materialized='ephemeral') }}

{% set types = footfall.shop_id_types() %}

select
    shop_events.*,
    coalesce(
        {% for type in types %}by_{{ type }}.customer_id{{ ',' if not loop.last }} {% endfor %}
    ) as customer_id,
    case
        {% for type in types %}
            when by_{{ type }}.customer_id is not null then {{ loop.revindex }}
        {% endfor %}
    end as id_strength,
    by_user_id.id_value as usable_user_id
from {{ ref('footfall_shop_events').render() }} as shop_events
{% for type in types %}
    left join
        {{ ref('footfall_id_graph').render() }} as by_{{ type }}
        on by_{{ type }}.id_type = '{{ type }}'
        and by_{{ type }}.id_value = shop_events.{{ type }}
{% endfor %}
where shop_events.event_tstamp <= {{ footfall.as_of() }}

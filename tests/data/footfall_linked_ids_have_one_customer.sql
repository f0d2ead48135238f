{# Fails for each link whose usable ids belong to two customers, or one of which has none. #}
{{ config(enabled=footfall.parsed_setting('shopify__enabled')) }}

{% set graph_table = ref('footfall_id_graph').render() %}

select ends.id_type, ends.id_value, ends.linked_type, ends.linked_value
from ({{ footfall.link_ends(ref('footfall_id_links').render()) }}) as ends
left join {{ graph_table }} as own on own.id_type = ends.id_type and own.id_value = ends.id_value
left join
    {{ graph_table }} as other
    on other.id_type = ends.linked_type
    and other.id_value = ends.linked_value
left join
    {{ ref('footfall_shared_ids').render() }} as shared
    on shared.id_type = ends.id_type
    and shared.id_value = ends.id_value
where shared.id_type is null and (own.customer_id is null or own.customer_id <> other.customer_id)

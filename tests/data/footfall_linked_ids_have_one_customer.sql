{# Fails for each link whose usable ids belong to two customers, or one of which has none. #}
{{ config(enabled=footfall.parsed_setting('footfall__enable_identity')) }}

{% set graph_table, shared = ref('footfall_id_graph').render(), ref('footfall_shared_ids').render() %}

select ends.id_type, ends.id_value, ends.linked_type, ends.linked_value
from ({{ footfall.link_ends() }}) as ends
left join {{ graph_table }} as own on own.id_hash = ends.id_hash
left join {{ graph_table }} as other on other.id_hash = ends.linked_hash
left join {{ shared }} as own_shared on own_shared._id_hash = ends.id_hash
left join {{ shared }} as other_shared on other_shared._id_hash = ends.linked_hash
where
    own.customer_id <> other.customer_id
    or (
        own.customer_id is null
        and own_shared._id_hash is null
        {# A webhook's anonymous id may be random. #}
        and (
            ends.id_type <> 'anonymous_id'
            or ends.in_browser
            or (ends.linked_type <> 'anonymous_id' and other_shared._id_hash is null)
        )
    )

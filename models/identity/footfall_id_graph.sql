{{ config(
    enabled=footfall.parsed_setting('shopify__enabled'),
    pre_hook="{{ footfall.find_components(footfall.usable_edges()) }}",
    post_hook=["drop table {{ footfall.work_table('components') }}", "{{ footfall.analyze([]) }}"],
    **footfall.storage(none, ['id_value'])
) }}

with
    ids as (
        select ends.id_type, ends.id_value, min(ends.first_seen_at) as first_seen_at
        from ({{ footfall.link_ends(ref('footfall_id_links').render()) }}) as ends
        left join
            {{ ref('footfall_shared_ids').render() }} as shared
            on shared.id_type = ends.id_type
            and shared.id_value = ends.id_value
        where shared.id_type is null
        group by ends.id_type, ends.id_value
    ),

    nodes as (select ids.*, {{ footfall.id_hash('id_type', 'id_value') }} as node from ids)

select
    nodes.id_type,
    nodes.id_value,
    first_value(nodes.node) over (
        partition by coalesce(components.component, nodes.node)
        order by nodes.first_seen_at, nodes.id_type, nodes.id_value
        rows between unbounded preceding and current row
    ) as customer_id,
    nodes.first_seen_at
from nodes
left join {{ footfall.work_table('components') }} as components on components.node = nodes.node

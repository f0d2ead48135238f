{{ config(**footfall.table_config()) }}

{% set shared = ref('footfall_shared_ids').render() %}

{# A webhook's anonymous id may be random, so it counts only beside a browser's row or another kind of id. #}
{% set usable_ids %}
    select ends.id_type, ends.id_value, ends.id_hash, min(ends.first_seen_at) as first_seen_at
    from ({{ footfall.link_ends(footfall.touched_values()) }}) as ends
    left join {{ shared }} as own on own._id_hash = ends.id_hash
    left join {{ shared }} as other on other._id_hash = ends.linked_hash
    where own._id_hash is null
    group by ends.id_type, ends.id_value, ends.id_hash
    having
        ends.id_type <> 'anonymous_id'
        or count(case when ends.in_browser or ends.linked_type <> 'anonymous_id' and other._id_hash is null then 1 end) > 0
{% endset %}
{% set ids = footfall.work_table('ids', usable_ids) %}

{% set edges %}
    select ends.id_hash as node, ends.linked_hash as neighbour
    from ({{ footfall.link_ends(footfall.touched_values()) }}) as ends
    inner join {{ ids }} as own on own.id_hash = ends.id_hash
    inner join {{ ids }} as other on other.id_hash = ends.linked_hash
{% endset %}

select
    ids.id_type,
    ids.id_value,
    first_value(ids.id_hash) over (
        partition by coalesce(components.component, ids.id_hash)
        order by ids.first_seen_at, ids.id_type, ids.id_value
        rows between unbounded preceding and current row
    ) as customer_id,
    ids.first_seen_at,
    ids.id_hash,
    {{ footfall.run_stamp() }} as model_tstamp
from {{ ids }} as ids
left join ({{ footfall.find_components(edges) }}) as components on components.node = ids.id_hash

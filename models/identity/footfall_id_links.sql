{{ config(**footfall.table_config()) }}

with
    sightings as (
        select
            *,
            row_number() over (
                partition by link_key order by first_seen_at, source_table
            ) as sighting,
            min(case when is_server then 1 else 0 end) over (partition by link_key)
            = 0 as in_browser
        from {{ footfall.touched(ref('footfall_id_sightings')) }}
        where first_seen_at <= {{ footfall.as_of() }}
    )

select
    id_type,
    id_value,
    linked_type,
    linked_value,
    source_table,
    first_seen_at,
    link_key as _link_key,
    id_hash as _id_hash,
    linked_hash as _linked_hash,
    in_browser as _in_browser,
    {{ footfall.run_stamp() }} as model_tstamp
from sightings
where sighting = 1

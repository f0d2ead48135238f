{{ config(enabled=footfall.parsed_setting('shopify__enabled'), post_hook="{{ footfall.analyze([]) }}", **footfall.storage(none, ['id_value'])) }}

{% set login_type = footfall.setting('footfall__web_user_id_type') or 'web_user_id' %}

with
    sightings as (
        select id_type, id_value, linked_type, linked_value, source_table, first_seen_at
        from {{ ref('footfall_shop_links').render() }}
        {% if footfall.parsed_setting('snowplow__enabled') %}
            union all
            select
                'domain_userid' as id_type,
                user_identifier as id_value,
                case when user_id <> '' then '{{ login_type }}' end as linked_type,
                nullif(
                    {{ footfall.strip_spaces('lower(user_id)' if login_type == 'email' else 'user_id') }},
                    ''
                ) as linked_value,
                'web' as source_table,
                min(first_seen_tstamp) as first_seen_at
            from {{ ref('footfall_session_users').render() }}
            where is_current
            group by 2, 3, 4
        {% endif %}
    ),

    judged as (
        select
            sightings.*,
            not {{ footfall.is_excluded('id_type', 'id_value') }} as has_id,
            coalesce(
                not {{ footfall.is_excluded('linked_type', 'linked_value') }}, false
            ) as has_linked_id
        from sightings
        where first_seen_at <= {{ footfall.as_of() }}
    ),

    {# An id whose partner identifies nobody was still seen, so it stands alone. #}
    alone as (
        select
            case when has_id then id_type else linked_type end as id_type,
            case when has_id then id_value else linked_value end as id_value,
            source_table,
            first_seen_at
        from judged
        where has_id <> has_linked_id
    ),

    ranked as (
        select
            alone.*,
            row_number() over (
                partition by id_type, id_value order by first_seen_at, source_table
            ) as sighting
        from alone
    )

select
    {{ footfall.cast_to('id_type', 'id') }} as id_type,
    id_value,
    {{ footfall.cast_to('linked_type', 'id') }} as linked_type,
    linked_value,
    source_table,
    first_seen_at
from judged
where has_id and has_linked_id
union all
select
    {{ footfall.cast_to('id_type', 'id') }} as id_type,
    id_value,
    {{ footfall.cast_to('null', 'id') }} as linked_type,
    {{ footfall.cast_to('null', 'id') }} as linked_value,
    source_table,
    first_seen_at
from ranked
where sighting = 1

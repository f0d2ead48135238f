{{ config(**footfall.table_config()) }}

{% set types = footfall.shop_id_types() %}
{% set login_type = footfall.setting('footfall__web_user_id_type') or 'web_user_id' %}

with
    {% if footfall.is_enabled('footfall_shop_events') %}
        {% set keys = ref('footfall_shop_order_keys') %}
        {# The rows of one order count as one row. #}
        shop_rows as (
            select
                coalesce(order_key, shop_events.row_group) as origin,
                source_table,
                is_server,
                {{ types | join(', ') }},
                min(event_tstamp) as first_seen_at
            from
                {{ footfall.rows_of(ref('footfall_shop_events'), 'row_group', footfall.groups_of_origins()) }}
            left join
                {{ footfall.rows_of(keys, 'order_key', footfall.touched_values(), 'order_keys') }}
                on order_keys.row_group = shop_events.row_group
            where
                event_tstamp is not null
                and (order_key is not null or not {{ footfall.is_from('order') }})
            group by 1, source_table, is_server, {{ types | join(', ') }}
        ),
    {% endif %}

    {% if footfall.is_enabled('footfall_session_users') %}
        web_rows as (
            select
                coalesce(nullif(user_identifier, ''), user_id) as origin,
                user_identifier,
                user_id,
                min(first_seen_tstamp) as first_seen_at
            from
                {{ footfall.rows_of(ref('footfall_session_users'), ['user_identifier', 'user_id'], footfall.touched_values()) }}
            where is_current
            group by 1, 2, 3
        ),
    {% endif %}

    {# Each id, with what it was seen on. Its `strength` orders the two ends of a link. #}
    seen as (
        {% for type in types if footfall.is_enabled('footfall_shop_events') %}
            {{ 'union all' if not loop.first }}
            select
                origin,
                '' as login,
                {{ loop.index }} as strength,
                '{{ type }}' as id_type,
                {{ type }} as id_value,
                source_table,
                is_server,
                first_seen_at
            from shop_rows
        {% endfor %}
        {% if footfall.is_enabled('footfall_session_users') %}
                {{ 'union all' if footfall.is_enabled('footfall_shop_events') }}
            select
                origin,
                user_id as login,
                0 as strength,
                'domain_userid' as id_type,
                user_identifier as id_value,
                'web' as source_table,
                false as is_server,
                first_seen_at
            from web_rows
            union all
            select
                origin,
                user_id,
                1,
                '{{ login_type }}',
                {{ footfall.login_value('user_id') }},
                'web',
                false,
                first_seen_at
            from web_rows
        {% endif %}
    ),

    first_seen as (
        select
            seen.*,
            {{ footfall.id_hash('id_type', 'id_value') }} as id_hash,
            row_number() over (
                partition by origin, login, id_type, id_value order by first_seen_at, source_table
            ) as sighting
        from seen
        where
            id_value is not null
            and not {{ footfall.is_excluded('id_type', 'id_value') }}
            and {{ footfall.is_touched('origin') }}
    ),

    ids as (
        select
            first_seen.*,
            row_number() over (
                partition by origin, login order by first_seen_at, strength, id_value
            ) as place,
            lead(first_seen_at) over (
                partition by origin, login order by first_seen_at, strength, id_value
            ) as next_seen_at
        from first_seen
        where sighting <= 1
    )

select
    earlier.origin,
    {{ footfall.digest("least(earlier.id_hash, later.id_hash) || greatest(earlier.id_hash, later.id_hash)") }}
    as link_key,
    {% set in_order = 'earlier.strength < later.strength or earlier.strength = later.strength and earlier.id_value < later.id_value' %}
    {% for name, own, other in [['id', 'earlier', 'later'], ['linked', 'later', 'earlier']] %}
        {% for part in ['type', 'value', 'hash'] %}
            {{ footfall.cast_to('case when ' ~ in_order ~ ' then ' ~ own ~ '.id_' ~ part ~ ' else ' ~ other ~ '.id_' ~ part ~ ' end', 'id') }}
            as {{ name }}_{{ part }},
        {% endfor %}
    {% endfor %}
    {{ footfall.cast_to('later.source_table', 'id') }} as source_table,
    later.is_server,
    later.first_seen_at,
    {{ footfall.run_stamp() }} as model_tstamp
from ids as earlier
inner join
    ids as later
    on later.origin = earlier.origin
    and later.login = earlier.login
    and later.place > earlier.place
{# Each webhook of an order can bring a random id, and there may be thousands. #}
where earlier.id_type <> later.id_type or earlier.place <= 20

union all
select
    origin,
    id_hash,
    {{ footfall.cast_to('id_type', 'id') }},
    id_value,
    id_hash,
    null,
    null,
    null,
    {{ footfall.cast_to('source_table', 'id') }},
    is_server,
    first_seen_at,
    {{ footfall.run_stamp() }}
from ids
where place = 1 and coalesce(next_seen_at > first_seen_at, true)

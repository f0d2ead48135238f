{{ config(**footfall.table_config()) }}

{% set copy = ref('footfall_shop_events') %}

with
    {# Which order a webhook names can depend on others with its token or its number. #}
    named as (
        select distinct
            row_group,
            order_id,
            order_token,
            order_number,
            case
                when coalesce(order_id, order_token, order_number) is null
                then coalesce(message_id, row_key)
            end as message_id
        from
            {{ footfall.rows_of(copy, 'row_group', footfall.groups_near(footfall.touched_values())) }}
        where {{ footfall.is_from('order') }}
    ),

    tokens as (
        select order_token, max(order_id) as order_id, max(order_number) as order_number
        from named
        where order_token is not null
        group by order_token
    ),

    by_token as (
        select
            named.*,
            coalesce(named.order_id, tokens.order_id) as known_id,
            coalesce(named.order_number, tokens.order_number) as known_number
        from named
        left join tokens on tokens.order_token = named.order_token
    ),

    numbers as (
        select known_number, max(known_id) as order_id
        from by_token
        where known_number is not null
        group by known_number
    )

select
    by_token.row_group,
    by_token.known_number as order_number,
    coalesce(
        by_token.known_id,
        numbers.order_id,
        'number ' || by_token.known_number,
        'token ' || by_token.order_token,
        'message ' || by_token.message_id
    ) as order_key,
    {{ footfall.run_stamp() }} as model_tstamp
from by_token
left join numbers on numbers.known_number = by_token.known_number
where {{ footfall.is_touched('by_token.row_group') }}

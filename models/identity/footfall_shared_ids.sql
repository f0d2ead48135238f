{{ config(**footfall.table_config()) }}

with
    partners as (
        select
            id_type,
            id_value,
            id_hash,
            greatest(
                count(case when linked_type = 'user_id' then 1 end),
                count(case when linked_type = 'web_user_id' then 1 end)
            ) as user_ids,
            count(case when linked_type = 'email' then 1 end) as emails
        from ({{ footfall.link_ends(footfall.touched_values()) }}) as ends
        where linked_type in ('user_id', 'web_user_id', 'email')
        group by id_type, id_value, id_hash
    )

select
    id_type,
    id_value,
    user_ids,
    emails,
    id_hash as _id_hash,
    {{ footfall.run_stamp() }} as model_tstamp
from partners
where
    (id_type = 'email' and user_ids > {{ footfall.setting('footfall__max_user_ids_per_email') }})
    or (id_type = 'user_id' and emails > {{ footfall.setting('footfall__max_emails_per_user_id') }})
    or (
        id_type in ('anonymous_id', 'cart_token', 'domain_userid')
        and (
            user_ids > {{ footfall.setting('footfall__max_user_ids_per_device') }}
            or emails > {{ footfall.setting('footfall__max_emails_per_device') }}
        )
    )

{{ config(**footfall.table_config()) }}

{% set login_type = footfall.setting('footfall__web_user_id_type') or 'web_user_id' %}
{% set logins %}
    select session_id, {{ footfall.login_value('user_id') }} as login, last_collector_tstamp, last_event_tstamp, last_event_key
    from {{ footfall.touched(ref('footfall_session_users')) }}
    where is_current and user_id <> '' and first_seen_tstamp <= {{ footfall.as_of() }}
{% endset %}
{% set visits %}
    select session_id, user_snowplow_domain_id from {{ footfall.touched(ref('footfall_sessions')) }}
{% endset %}

with
    by_login as (
        select
            logins.session_id,
            ids.customer_id,
            row_number() over (
                partition by logins.session_id
                order by last_collector_tstamp desc, last_event_tstamp desc, last_event_key desc
            ) as recency
        from ({{ logins }}) as logins
        inner join
            {{ footfall.ids_among(logins, 'login', 'ids') }}
            on ids.id_type = '{{ login_type }}'
            and ids.id_value = logins.login
    )

select
    visits.session_id,
    coalesce(by_login.customer_id, cookies.customer_id) as customer_id,
    {{ footfall.run_stamp() }} as model_tstamp
from ({{ visits }}) as visits
left join by_login on by_login.session_id = visits.session_id and by_login.recency <= 1
left join
    {{ footfall.ids_among(visits, 'user_snowplow_domain_id', 'cookies') }}
    on cookies.id_type = 'domain_userid'
    and cookies.id_value = visits.user_snowplow_domain_id

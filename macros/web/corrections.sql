{# A view's position in its user's history, or in its session if it has no user. #}
{% macro page_view_index(user, session, start) -%}
    row_number() over (
        partition by {{ user }}, case when {{ user }} is null then {{ session }} end
        order by {{ start }}, event_id nulls last, {{ session }}, page_view_id
    )
{%- endmacro %}


{# A late or moved session renumbers its user's later views. #}
{% macro renumbered_views(views=none, users=none) %}
    select session_id, page_view_id, start_tstamp, right_index as page_view_index
    from
        (
            select
                session_id,
                page_view_id,
                start_tstamp,
                page_view_index as stored_index,
                {{ footfall.page_view_index('user_snowplow_domain_id', 'session_id', 'start_tstamp') }}
                as right_index
            from {{ views or this }}
            where
                {{ footfall.is_in('user_snowplow_domain_id', users or footfall.touched_values('user')) }}
        ) as numbered
    where stored_index <> right_index
{% endmacro %}


{# A login changes the stitched id of its user's other sessions. #}
{% macro restitched_sessions() %}
    {% set stitched_user_id = footfall.stitched_user_id('visits.user_snowplow_domain_id') %}
    select visits.session_id, visits.start_tstamp, {{ stitched_user_id }} as stitched_user_id
    from {{ this }} as visits
    left join
        {{ footfall.touched(ref('footfall_user_mapping'), 'mapping') }}
        on mapping.domain_userid = visits.user_snowplow_domain_id
    where
        {{ footfall.is_in('visits.user_snowplow_domain_id', footfall.touched_values('user')) }}
        and coalesce(visits.stitched_user_id, '') <> coalesce({{ stitched_user_id }}, '')
{% endmacro %}

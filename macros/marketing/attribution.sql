{% macro attribution_models() %}
    {{ return(['first_touch', 'last_touch', 'last_non_direct', 'linear', 'position_based', 'time_decay']) }}
{% endmacro %}


{# Whether a session that starts at one time can earn credit for a conversion at another. #}
{% macro is_in_window(start, conversion) -%}
    (
        {{ start }} <= {{ conversion }}
        and
        not {{ footfall.is_days_after(conversion, start, footfall.setting('footfall__attribution_window_days')) }}
    )
{%- endmacro %}


{# The touched conversions, each with its customer: its order's, its login's, its session's or its cookie's. #}
{% macro owned_conversions() %}
    {% set conversions = footfall.touched(ref('footfall_conversions'), 'conversions') %}
    {% set login_type = footfall.setting('footfall__web_user_id_type') or 'web_user_id' %}
    select
        conversions.*,
        coalesce(
            conversions._customer_id, logins.customer_id, visits.customer_id, cookies.customer_id
        ) as customer_id
    from {{ conversions }}
    left join
        {{ footfall.rows_if_enabled('footfall_id_graph', 'id_value', 'select _login from ' ~ conversions, 'logins') }}
        on logins.id_type = '{{ login_type }}'
        and logins.id_value = conversions._login
    left join
        {{ footfall.rows_if_enabled('footfall_session_customers', 'session_id', 'select session_id from ' ~ conversions, 'visits') }}
        on visits.session_id = conversions.session_id
    left join
        {{ footfall.rows_if_enabled('footfall_id_graph', 'id_value', 'select user_snowplow_domain_id from ' ~ conversions, 'cookies') }}
        on cookies.id_type = 'domain_userid'
        and cookies.id_value = conversions.user_snowplow_domain_id
{% endmacro %}


{# The conversions that have changed, or whose customer has, or that a changed session was or is a touch of. #}
{% macro reattributed_conversions() %}
    {% set has_graph = footfall.is_enabled('footfall_id_graph') %}
    {% set sessions = footfall.any_of([
        footfall.changed('footfall_sessions', 'session_id'), footfall.changed('footfall_session_customers', 'session_id') if has_graph,
    ]) %}
    {% set queries = [
        footfall.changed('footfall_conversions', 'conversion_id'),
        footfall.look_for('conversion_id', 'footfall_conversions', 'session_id', sessions),
        footfall.look_for('conversion_id', model.name, 'session_id', sessions),
    ] %}
    {% if has_graph %}
        {% set customers = footfall.look_for('customer_id', 'footfall_session_customers', 'session_id', sessions) %}
        {% set in_window %}
            select credited.conversion_id
            from {{ footfall.rows_of(this, 'customer_id', customers, 'credited') }}
            inner join {{ footfall.rows_of(ref('footfall_session_customers'), 'session_id', sessions, 'owners') }} on owners.customer_id = credited.customer_id
            inner join {{ footfall.rows_of(ref('footfall_sessions'), 'session_id', sessions, 'visits') }} on visits.session_id = owners.session_id
            where credited.touch_index = 1 and {{ footfall.is_in_window('visits.start_tstamp', 'credited.conversion_tstamp') }}
        {% endset %}
        {% do queries.extend([
            in_window,
            footfall.look_for('conversion_id', 'footfall_conversions', ['_login', 'user_snowplow_domain_id'], footfall.changed('footfall_id_graph', 'id_value')),
        ]) %}
    {% endif %}
    {{ return(footfall.any_of(queries)) }}
{% endmacro %}


{% macro touched_dates() -%}
    select distinct cast(noted_value as date) as touched
    from
        (
            {{ footfall.changed('footfall_sessions', 'start_date') }}
            union all
            {{ footfall.changed('footfall_user_totals', 'start_date') }}
        ) as dates
{%- endmacro %}

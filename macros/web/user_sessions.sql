{# The touched users' totals, which say which are their first and last sessions. #}
{% macro touched_totals() %}
    {% set totals = footfall.touched(ref('footfall_user_totals'), 'totals') %}
    {{ return(totals if footfall.this_step().rebuilds else footfall.read_once('totals', 'select * from ' ~ totals) ~ ' as totals') }}
{% endmacro %}


{#
    The touched users' first sessions. One that has not changed comes from the user's stored row,
    which is rewritten anyway, so that the sessions' wide columns are not read over all of history.
#}
{% macro first_sessions() %}
    {% set sessions, columns = ref('footfall_sessions'), footfall.first_session_columns() %}
    {% if footfall.this_step().rebuilds or footfall.is_new() == 'false' %}
        {{ return(sessions.render()) }}
    {% endif %}
    {% set unchanged %}
        select totals.first_session_id as session_id {%- for name, stored_as in columns.items() %}, stored.{{ stored_as }} as {{ name }} {% endfor %}
        from {{ footfall.touched_totals() }}
        inner join {{ footfall.touched(this, 'stored') }}
            on stored.user_snowplow_domain_id = totals.user_snowplow_domain_id and stored._first_session_id = totals.first_session_id
        left join (select distinct session_id from ({{ footfall.touched_values('session') }}) as listed) as redone
            on redone.session_id = totals.first_session_id
        where redone.session_id is null
    {% endset %}
    {% set unchanged = footfall.read_once('unchanged', unchanged) %}
    {% set changed %}
        select first_session_id as session_id, start_tstamp
        from {{ footfall.touched_totals() }}
        where first_session_id not in (select session_id from {{ unchanged }} as unchanged)
    {% endset %}
    (
        select session_id, {{ columns | join(', ') }}
        from {{ footfall.listed_sessions(sessions, changed) }} as changed
        union all
        select *
        from {{ unchanged }} as unchanged
    )
{% endmacro %}


{% macro last_sessions() %}
    {% set sessions = ref('footfall_sessions') %}
    {% if footfall.this_step().rebuilds or footfall.is_new() == 'false' %}
        {{ return(sessions.render()) }}
    {% endif %}
    {% set listed = 'select last_session_id as session_id, last_start_tstamp as start_tstamp from ' ~ footfall.touched_totals() %}
    {{ return(footfall.listed_sessions(sessions, listed)) }}
{% endmacro %}


{# The sessions whose `session_id` and `start_tstamp` a query gives, read from their own days only. #}
{% macro listed_sessions(sessions, listed) %}
    {% set days = footfall.days_of('(' ~ listed ~ ') as listed', 'start_tstamp', 'true') %}
    (
        select *
        from {{ sessions.render() }}
        where
            {{ footfall.is_in('session_id', 'select session_id from (' ~ listed ~ ') as listed') }}
            and {{ days.format(alias='') }}
    )
{% endmacro %}

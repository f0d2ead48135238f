{{ config(**footfall.table_config()) }}

-- depends_on: {{ ref('footfall_session_hours') }}
{% set entries = footfall.event_conversions() or [{'name': '', 'condition': 'false', 'default_value': 0}] %}
{% set needs_views = 'page_view_id' in footfall.conversion_words() %}
{% set stored = ['conversion_name', 'conversion_id', 'conversion_tstamp', 'conversion_value', 'currency', 'session_id', 'user_snowplow_domain_id', 'user_custom_id', 'unit', 'event_key'] %}

with
    events as {{ footfall.inlined() }} (
        select *
        from {{ footfall.touched(ref('footfall_events_this_run')) }}
        where outcome in ('modelled', 'sessionless')
    ),

    {% if needs_views %} {{ footfall.find_views('events') }}, {% endif %}

    {% set source = footfall.read_source() %}
    {% set columns = footfall.conversion_columns(source) %}
    in_sessions as (
        select
            {% for name in columns %} own.{{ name }}, {% endfor %}
            case when events.outcome = 'modelled' then events.session_id end as session_id,
            {{ 'events.page_view_id' if needs_views else 'events.web_page_id' }} as page_view_id,
            coalesce(owners.user_identifier, events.user_identifier) as user_snowplow_domain_id,
            events.event_tstamp,
            events.collector_tstamp as _collector_tstamp,
            events.user_id as _user_id,
            events.session_id as _unit,
            coalesce(
                {{ footfall.id_of('events.event_key') }},
                '~' || {{ footfall.cast_to(footfall.epoch_micros('events.event_tstamp'), 'id') }}
            ) as _event_key
        from
            (
                select
                    {% for name, sql in columns.items() %} {{ sql }} as {{ name }}, {% endfor %}
                    {{ footfall.screening(source).session_id }} as _session_id,
                    {{ footfall.event_id(source) }} as _event_id,
                    {{ footfall.event_value(source, 'collector_tstamp', 'timestamp') }}
                    as _collector_tstamp,
                    {{ footfall.event_time(source) }} as _event_tstamp
                from {{ footfall.source_rows(source, footfall.gathered_hours()) }}
            ) as own
        inner join
            {{ 'events_in_views as' if needs_views }} events
            on events.session_id = own._session_id
            and coalesce({{ footfall.id_of('events.event_key') }}, '~') = own._event_id
            and events.collector_tstamp = own._collector_tstamp
            and events.event_tstamp = own._event_tstamp
        left join
            {{ footfall.touched(ref('footfall_session_users'), 'owners') }}
            on owners.session_id = events.session_id
            and owners.is_owner
    ),

    {# A server's event has no session, so the engine has not gathered it. #}
    {% set source = footfall.read_source() %}
    {% set columns = footfall.conversion_columns(source) %}
    {% set changed_hours = 'select collector_hour from (' ~ footfall.sessionless_hours() ~ ') as hours' %}
    {% set hours = footfall.counted_hours(footfall.is_in('collector_hour', changed_hours)) %}
    {% set erasure, robots = footfall.erased_events(source), footfall.robot_test(source, hours, 'left join') %}
    {% set collected = footfall.event_value(source, 'collector_tstamp', 'timestamp') %}
    {% set hour = footfall.hour_of(collected) %}
    sessionless as (
        select
            {% for name, sql in columns.items() %} {{ sql }} as {{ name }}, {% endfor %}
            {{ footfall.cast_to('null', 'id') }} as session_id,
            {{ footfall.web_page_id(source) }} as page_view_id,
            {{ footfall.first_id(source, footfall.setting('snowplow__user_identifiers')) }}
            as user_snowplow_domain_id,
            {{ footfall.event_time(source) }} as event_tstamp,
            {{ collected }} as _collector_tstamp,
            {{ footfall.cast_to(footfall.unless_omitted(footfall.first_id(source, [{'schema': 'atomic', 'field': 'user_id'}])), 'id') }}
            as _user_id,
            {{ footfall.hour_unit(hour) }} as _unit,
            coalesce(
                nullif({{ footfall.event_id(source) }}, '~'),
                '~'
                || {{ footfall.cast_to(footfall.epoch_micros(footfall.event_time(source)), 'id') }}
            ) as _event_key
            {% set outcome = footfall.screening(source, erasure.is_erased).outcome %}
        from {{ footfall.source_rows(source, hours) }} {{ robots.join }} {{ erasure.join }}
        where
            {{ outcome }} = 'no_session_id'
            and not {{ robots.is_robot }}
            and {{ hour }} in ({{ changed_hours }})
    ),

    candidates as (
        select *
        from
            (
                select *
                from in_sessions
                union all
                select *
                from sessionless
            ) as ev
        where ({{ entries | map(attribute='condition') | join(') or (') }})
    ),

    matched as (
        {% for entry in entries %}
            select
                {{ footfall.cast_to(footfall.text_literal(entry.name), 'id') }} as conversion_name,
                {{ footfall.conversion_values(entry) }},
                {{ footfall.cast_to(entry.default_value, 'decimal') }} as default_value,
                session_id,
                user_snowplow_domain_id,
                event_tstamp,
                _collector_tstamp,
                _user_id,
                _unit,
                _event_key
            from candidates as ev
            where ({{ entry.condition }}) {{ 'union all' if not loop.last }}
        {% endfor %}
    ),

    found as (
        select
            conversion_name,
            {{ footfall.cast_to('coalesce(' ~ footfall.clean_id('id_text') ~ ', _event_key)', 'id') }}
            as conversion_id,
            event_tstamp as conversion_tstamp,
            coalesce(
                {{ footfall.conversion_amount('value_text') }}, default_value
            ) as conversion_value,
            {{ footfall.cast_to("nullif(upper(currency_text), '')", 'id') }} as currency,
            session_id,
            user_snowplow_domain_id,
            _user_id as user_custom_id,
            _unit as unit,
            _event_key as event_key,
            _collector_tstamp,
            0 as is_stored
        from matched
        {% if not footfall.this_step().rebuilds %}
            {# Where raw events have been deleted, what was read from them stays. #}
            union all
            select {{ stored | join(', ') }}, conversion_tstamp, 1
            from
                {{ footfall.rows_of(this, 'unit', footfall.sessionless_units() ~ ' where has_lost_rows') }}
        {% endif %}
    ),

    {# Redshift refuses a constant key, which any of these may be, so each goes behind a test that every row passes. #}
    {% set varying = "case when event_key <> '' then {} end" %}
    copies as (
        select
            found.*,
            row_number() over (
                {# With no event id, only the conversion's id tells apart two events of one moment. #}
                partition by
                    unit,
                    event_key,
                    {{ varying.format('conversion_name') }},
                    case when event_key like '~%' then conversion_id end
                order by
                    {% for name in ['is_stored', 'conversion_tstamp', '_collector_tstamp', 'conversion_id', 'conversion_value', 'currency', 'user_custom_id', 'user_snowplow_domain_id'] %}
                        {{ varying.format(name) }} nulls last{{ ',' if not loop.last }}
                    {% endfor %}
            ) as copy_number
        from found
    )

select {{ stored | join(', ') }}, {{ footfall.run_stamp() }} as model_tstamp
from copies
where copy_number = 1

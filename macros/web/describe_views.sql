{#
    CTEs that end in `described`: the rows of the CTE `new_views`, each with the many columns that
    only a page view's own event gives. They come straight from the source, so that the scratch
    table, where most rows are pings, stays narrow.
#}
{% macro describe_views(step) %}
    {% set events = footfall.read_source(step.run) %}
    {% set needed_hours %}
        collector_hour in (
            select {{ footfall.hour_of('collector_tstamp') }}
            from {{ ref('footfall_events_this_run').render() }}
            where {{ footfall.is_new(step) }} and event_name = 'page_view'
        )
    {% endset %}
    {% set hours = footfall.source_hours(needed_hours, step, 'footfall_events_this_run') %}
    {% set fields = footfall.view_fields(events) %}
    {% set keys = {
        'session_id': footfall.screening(events, step.run).session_id,
        'collector_tstamp': footfall.event_value(events, 'collector_tstamp', 'timestamp'),
        'event_tstamp': footfall.event_time(events),
    } %}
    {# An entity's own table cannot tell apart rows that agree in the other keys. #}
    {% if events.entities.get(footfall.entity_names().web_page, {}).get('columns') %}
        {% do keys.update({'page_view_id': footfall.page_view_id(events)}) %}
    {% endif %}
    {% set deleted_message = "'footfall: run dbt again; raw events were just deleted from session ' || session_id" %}

    view_rows as (
        select
            {% for name, sql in keys.items() %} {{ sql }} as {{ name }}, {% endfor %}
            {% for field in fields if field.sql %} {{ field.sql }} as {{ field.name }}, {% endfor %}
            {{ footfall.known_timezone(footfall.event_value(events, 'os_timezone')) }} as timezone,
            {{ footfall.event_id(events) }} as event_id
        from {{ footfall.source_rows(events, hours) }}
        where {{ footfall.event_name(events) }} = 'page_view'
    ),

    view_copies as (
        select
            new_views.*,
            {% for field in fields if field.sql %} view_rows.{{ field.name }}, {% endfor %}
            view_rows.event_id as found_event_id,
            view_rows.timezone,
            row_number() over (
                partition by new_views.session_id, new_views.page_view_id
                order by {{ footfall.tie_breakers(fields, ['timezone']) }}
            ) as copy_number
        from new_views
        left join
            view_rows on view_rows.event_id = coalesce(new_views.event_id, '~')
            {% for name in keys %} and view_rows.{{ name }} = new_views.{{ name }} {% endfor %}
    ),

    described as (
        select
            {% for field in fields if not field.sql %}
                {{ footfall.cast_to('null', field.type) }} as {{ field.name }},
            {% endfor %}
            view_copies.*
        from view_copies
        where copy_number <= {{ footfall.one_or_fail('found_event_id is null', deleted_message) }}
    )
{% endmacro %}

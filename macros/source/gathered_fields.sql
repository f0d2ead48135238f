{#
    The name, type and SQL of each field that our models read from an event. The SQL is none where
    the warehouse lacks the field. What only a page view needs is null on other events.
#}
{% macro gathered_fields(events) %}
    {% set entities = footfall.entity_names() %}
    {% set declared = footfall.event_fields() %}
    {% set event_name = 'coalesce(' ~ footfall.event_value(events, 'event_name', 'id') ~ ', '
        ~ footfall.event_value(events, 'event', 'id') ~ ')' %}

    {% set fields = [{'name': 'event_name', 'type': 'id', 'sql': event_name}] %}
    {% for name, identifiers in {
        'page_view_id': [{'schema': entities.web_page, 'field': 'id'}],
        'user_identifier': footfall.setting('snowplow__user_identifiers'),
        'user_id': [{'schema': 'atomic', 'field': 'user_id'}],
    }.items() %}
        {% do fields.append({'name': name, 'type': 'id', 'sql': footfall.first_id(events, identifiers)}) %}
    {% endfor %}

    {% for name, type in declared.of_every_event.items() %}
        {% set value = footfall.event_value(events, name, type) if name in events.columns else none %}
        {% do fields.append({'name': name, 'type': type, 'sql': value}) %}
    {% endfor %}
    {% do fields.extend(footfall.timing_fields(events, declared.marks)) %}

    {% set of_views = [] %}
    {% for name, type in declared.of_page_views.items() %}
        {% do of_views.append([name, type, name in events.columns and footfall.event_value(events, name, type)]) %}
    {% endfor %}
    {% for entity, entity_fields in declared.of_entities.items() %}
        {% for name, field in entity_fields.items() %}
            {% do of_views.append([name, 'text', footfall.entity_value(events, entities[entity], field)]) %}
        {% endfor %}
    {% endfor %}
    {% for passthrough in footfall.passthroughs() %}
        {% do of_views.append([passthrough.gathered_as, none, '(' ~ passthrough.sql ~ ')']) %}
    {% endfor %}
    {% for name, type, value in of_views %}
        {% set sql = 'case when ' ~ event_name ~ " = 'page_view' then " ~ value ~ ' end' if value else none %}
        {% do fields.append({'name': name, 'type': type, 'sql': sql}) %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}


{#
    An event's timing marks, all from one entity because the two count from different origins:
    `timing_source` 1 is PerformanceTiming and 2 is PerformanceNavigationTiming.
#}
{% macro timing_fields(events, marks) %}
    {% set entities = footfall.entity_names() %}
    {% set old, new = {}, {} %}
    {% for name, (old_field, new_field) in marks.items() %}
        {% do old.update({name: footfall.entity_value(events, entities.timing, old_field, true)}) %}
        {% do new.update({name: new_field and footfall.entity_value(events, entities.navigation_timing, new_field, true)}) %}
    {% endfor %}
    {% set old_marks = old.values() | select | list %}
    {% set new_marks = new.values() | select | list %}

    {% set sources = [] %}
    {% for values in [old_marks, new_marks] %}
        {% if values %}
            {% do sources.append('when ' ~ footfall.first_of(values) ~ ' is not null then ' ~ loop.index) %}
        {% endif %}
    {% endfor %}
    {% set fields = [{
        'name': 'timing_source',
        'type': 'integer',
        'sql': 'case ' ~ sources | join(' ') ~ ' end' if sources else none,
    }] %}
    {% for name in marks %}
        {% set values = [old[name]] | select | list %}
        {% if new[name] %}
            {% do values.append(
                'case when ' ~ footfall.first_of(old_marks) ~ ' is null then ' ~ new[name] ~ ' end'
                if old_marks else new[name]
            ) %}
        {% endif %}
        {% do fields.append({'name': name, 'type': 'float', 'sql': footfall.first_of(values)}) %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}


{# Sessions are built from page views, so a page view also stores its session's passthroughs. #}
{% macro passthroughs() %}
    {% set all = [] %}
    {% for table, prefix in {'page_view': '', 'session': '_session_'}.items() %}
        {% for passthrough in footfall.setting('snowplow__' ~ table ~ '_passthroughs') %}
            {% do all.append(dict(
                passthrough,
                table=table,
                gathered_as='_' ~ table ~ '_' ~ passthrough.alias,
                stored_as=prefix ~ passthrough.alias,
            )) %}
        {% endfor %}
    {% endfor %}
    {{ return(all) }}
{% endmacro %}

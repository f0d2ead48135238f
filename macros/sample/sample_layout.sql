{# Each entity's fields, and the columns of the flat seed that hold them. The first is required. #}
{% macro sample_entities() %}
    {{ return({
        'com_snowplowanalytics_snowplow_web_page_1': {'id': 'web_page_id'},
        'com_example_round_1': {'id': 'round_id'},
        'nl_basjes_yauaa_context_1': {
            'deviceClass': 'device_class', 'agentName': 'agent_name', 'agentVersion': 'agent_version',
        },
    }) }}
{% endmacro %}


{#
    How this warehouse's loader stores events. `entity` wraps its fields, and is none where entities
    have tables of their own. A `field` takes the camelCase name, the snake_case name and the value.
#}
{% macro sample_layout() %}
    {% set common = {'time': footfall.sample_clock('{0}'), 'types': {}, 'left_out': [], 'entity': none} %}
    {{ return(dict(common, **adapter.dispatch('sample_layout', 'footfall')())) }}
{% endmacro %}


{% macro default__sample_layout() %}
    {{ return({'entity': '[struct_pack({0})]', 'field': '{1} := {2}'}) }}
{% endmacro %}


{% macro postgres__sample_layout() %}
    {{ return({'types': {'event_id': 'uuid'}, 'left_out': ['load_tstamp']}) }}
{% endmacro %}


{% macro redshift__sample_layout() %}
    {{ return({'types': {'event_id': 'char(36)', 'domain_sessionid': 'char(128)'}}) }}
{% endmacro %}


{% macro snowflake__sample_layout() %}
    {{ return({'entity': 'array_construct(object_construct({0}))', 'field': "'{0}', {2}"}) }}
{% endmacro %}


{% macro bigquery__sample_layout() %}
    {{ return({'time': 'cast({0} as timestamp)', 'entity': '[struct({0})]', 'field': '{2} as {1}'}) }}
{% endmacro %}


{% macro spark__sample_layout() %}
    {{ return({'time': 'cast({0} as timestamp)', 'entity': 'array(named_struct({0}))', 'field': "'{1}', {2}"}) }}
{% endmacro %}


{# A seed's time as a wall clock. It is text, so that no connection's zone can shift it. #}
{% macro sample_clock(text) %}
    {{ return(footfall.cast_to('replace(replace(' ~ text ~ ", 'T', ' '), 'Z', '')", 'clock')) }}
{% endmacro %}


{% macro sample_column(layout, name) %}
    {% if name.endswith('_tstamp') %} {{ return(layout.time.format(name)) }} {% endif %}
    {{ return('cast(' ~ name ~ ' as ' ~ layout.types[name] ~ ')' if name in layout.types else name) }}
{% endmacro %}


{# The entities that have tables of their own in the sample. #}
{% macro sample_entity_tables() %}
    {{ return(footfall.sample_entities() | list if footfall.is_sample() and not footfall.sample_layout().entity else []) }}
{% endmacro %}


{# The whole of a model that is named after an entity. #}
{% macro sample_entity_table() %}
    {% set name = model.name | replace('footfall_sample_', '') %}
    {{ config(enabled=name in footfall.sample_entity_tables(), materialized='table', **footfall.relation_options()) }}
    {% set layout = footfall.sample_layout() %}
    {% set fields = footfall.sample_entities()[name] %}
    select
        {{ footfall.sample_column(layout, 'event_id') }} as root_id,
        {{ footfall.sample_column(layout, 'collector_tstamp') }} as root_tstamp
        {% for field, column in fields.items() %}
            , {{ column }} as {{ footfall.snake_case(field) }}
        {% endfor %}
    from {{ ref('footfall_sample_flat_events') }}
    where {{ fields.values() | first }} is not null
{% endmacro %}

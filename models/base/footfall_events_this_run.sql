{{ config(**footfall.table_config()) }}

-- depends_on: {{ ref('footfall_session_hours') }}
{% set events = footfall.read_source() %}
{% set is_view = footfall.is_named(events, ['page_view']) %}
{% set extras = {'zone_name': 'case when ' ~ is_view ~ ' then ' ~ footfall.unless_omitted(footfall.event_value(events, 'os_timezone')) ~ ' end'} %}
{% for passthrough in footfall.passthroughs() if passthrough.pick %}
    {% do footfall.add_fields(events) %} {% do extras.update({passthrough.read_as: '(' ~ passthrough.sql ~ ')'}) %}
{% endfor %}

with {{ footfall.gather_events(events, extras) }}

select
    gathered.*,
    {{ footfall.known_timezone('zone_name') }} as timezone,
    {{ footfall.run_stamp() }} as model_tstamp
from gathered

{{ config(
    enabled=footfall.parsed_setting('snowplow__enabled'),
    meta={'column_types': 'base_event_types'},
    post_hook="{% do footfall.record_base_events() %}",
    **footfall.relation_options()
) }}

-- depends_on: {{ ref('footfall_session_hours') }}, {{ ref('footfall_session_outcomes') }}
{# A view, so that the events' many columns cost nothing until a model reads them. #}
{% set events = footfall.read_source() %}
{% set columns = footfall.passed_columns(events) %}
{% set extras, omitted = {}, footfall.setting('snowplow__omit_columns') %}
{% for column in columns %}
    {% set value = footfall.source_column(events, column) %}
    {% do extras.update({'source_' ~ loop.index: footfall.unless_omitted(value) if column in omitted else value}) %}
{% endfor %}

{% set fields = footfall.setting('snowplow__fields') | map(attribute='alias') | list %}
{% do footfall.add_fields(events) %}
{% for alias in fields %}
    {% do extras.update({'field_' ~ loop.index: 'ev.' ~ alias}) %}
{% endfor %}

with
    {{ footfall.gather_events(events, extras, footfall.hash_join()) }},

    modelled as (select * from gathered where outcome = 'modelled'),

    {# With nothing to tell pages apart, their key would be a constant, which Redshift refuses. #}
    {% set has_pages = 'page_url' in events.columns or footfall.declared_entities().web_page.name in events.entities %}
    {{ footfall.place_in_views('modelled', none if has_pages else 'session_id') }}

select
    placed.session_id,
    placed.page_view_id,
    owners.user_identifier as user_snowplow_domain_id,
    placed.event_tstamp
    {%- for column in columns %}
        , placed.source_{{ loop.index }} as {{ footfall.column_name(column) }}
    {% endfor %}
    {%- for alias in fields %}, placed.field_{{ loop.index }} as {{ alias }} {% endfor %}
from placed
left join
    {{ ref('footfall_session_users').render() }} as owners
    on owners.session_id = placed.session_id
    and owners.is_owner

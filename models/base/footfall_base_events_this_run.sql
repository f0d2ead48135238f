{{ config(enabled=footfall.parsed_setting('snowplow__enabled'), **footfall.relation_options()) }}

{# A view, so that the events' many columns cost nothing until a model reads them. #}
{% set step = footfall.this_step() %}
{% set events = footfall.read_source(step.run) %}
{% set ours = ['session_id', 'page_view_id', 'user_snowplow_domain_id', 'event_tstamp'] %}
{% set columns = events.columns | reject('in', ours) | list %}
{% set extras = {} %}
{% for column in columns %}
    {% do extras.update({'source_' ~ loop.index: footfall.source_column(events, column)}) %}
{% endfor %}

with {{ footfall.gather_events(step, events, extras, footfall.hash_join()) }}

select
    gathered.session_id,
    gathered.page_view_id,
    owners.user_identifier as user_snowplow_domain_id,
    gathered.event_tstamp
    {%- for column in columns %}
        , gathered.source_{{ loop.index }} as {{ footfall.column_name(column) }}
    {% endfor %}
from gathered
left join
    {{ ref('footfall_session_users').render() }} as owners
    on owners.session_id = gathered.session_id
    and owners.is_owner
where gathered.outcome = 'modelled'

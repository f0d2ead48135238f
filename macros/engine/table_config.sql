{# The calling model's config, from its declaration in the catalogue. #}
{% macro table_config() %}
    {# dbt reads a config only while it parses. #}
    {% if execute %} {{ return({}) }} {% endif %}
    {% set table = footfall.declared_tables()[model.name] %}
    {# The tables that say what is touched must be built first, whether or not the SELECT reads them. #}
    {% for name in table.needs if footfall.is_enabled(name) %} {% do ref(name) %} {% endfor %}
    {% set key = none if table.kind == 'scratch' else [table.found_by[table.grain]] if table.touched_by else table.key %}
    {% set settings = dict(
        footfall.storage(key, table.lookups, table.dated_by),
        enabled=footfall.is_enabled(model.name),
        materialized='footfall',
        tags={'public': ['footfall_incremental'], 'state': ['footfall_incremental', 'footfall_state']}.get(table.kind, []),
    ) %}
    {% do settings.pop('sql_header', none) %}
    {% if 'indexes' in settings and (table.kind == 'scratch' or 'model_id' in table.key) %}
        {% do settings.update({'indexes': [{'columns': table.key[:2], 'unique': model.name == 'footfall_progress'}] if 'model_id' in table.key else []}) %}
        {% elif 'indexes' in settings %} {% do settings.indexes.append({'columns': ['model_tstamp']}) %}
    {% endif %}
    {# A crash empties an unlogged table, which the next run notices. #}
    {% if 'indexes' in settings and table.kind == 'scratch' %}
        {% do settings.update({'unlogged': true}) %}
    {% endif %}
    {{ return(settings) }}
{% endmacro %}


{% macro is_enabled(name) %}
    {% if execute %} {{ return(footfall.model_id(name) in graph.nodes) }} {% endif %}
    {% for setting in footfall.declared_tables()[name].enabled_by if not footfall.parsed_setting(setting) %}
        {{ return(false) }}
    {% endfor %}
    {{ return(footfall.parsed_setting('snowplow__enabled') or footfall.parsed_setting('shopify__enabled')) }}
{% endmacro %}

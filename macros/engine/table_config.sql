{# The calling model's config, from its declaration in the catalogue. #}
{% macro table_config() %}
    {% set table = footfall.declared_tables()[model.name] %}
    {# The tables that say what is touched must be built first, whether or not the SELECT reads them. #}
    {% for name in table.needs %} {% do ref(name) %} {% endfor %}
    {% set settings = dict(
        footfall.storage(table.key if table.kind != 'scratch' else none, table.lookups, table.dated_by),
        enabled=footfall.is_enabled(table),
        materialized='footfall',
        tags={'public': ['footfall_incremental'], 'state': ['footfall_incremental', 'footfall_state']}.get(table.kind, []),
    ) %}
    {% do settings.pop('sql_header', none) %}
    {% if 'indexes' in settings and table.kind in ['log', 'scratch'] %}
        {% do settings.update({'indexes': [{'columns': table.key[:2], 'unique': true}] if model.name == 'footfall_progress' else []}) %}
        {% elif 'indexes' in settings %} {% do settings.indexes.append({'columns': ['model_tstamp']}) %}
    {% endif %}
    {# A crash empties an unlogged table, which the next run notices. #}
    {% if 'indexes' in settings and table.kind == 'scratch' %}
        {% do settings.update({'unlogged': true}) %}
    {% endif %}
    {{ return(settings) }}
{% endmacro %}


{% macro is_enabled(table) %}
    {{ return(footfall.parsed_setting('snowplow__enabled') and (not table.enabled_by or footfall.parsed_setting(table.enabled_by))) }}
{% endmacro %}

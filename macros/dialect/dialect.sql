{# One of the tables that say how this warehouse spells things. A run asks thousands of times. #}
{% macro dialect(table) %}
    {% set known = graph.setdefault('footfall_dialect', {}) if execute else {} %}
    {# dbt's parser allows only a literal name in a direct call. #}
    {% set dispatch = adapter.dispatch %}
    {{ return(known.get(table) or known.setdefault(table, dispatch(table, 'footfall')())) }}
{% endmacro %}

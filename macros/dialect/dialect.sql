{# One of the tables that say how this warehouse spells things. A run asks thousands of times. #}
{% macro dialect(table) %}
    {% set known = graph.setdefault('footfall_dialect', {}) if execute else {} %}
    {% if table not in known %}
        {# dbt's parser allows only a literal name in a dispatch. #}
        {% set find = adapter.dispatch('type_names', 'footfall') if table == 'type_names'
            else adapter.dispatch('text_functions', 'footfall') if table == 'text_functions'
            else adapter.dispatch('time_functions', 'footfall') if table == 'time_functions'
            else adapter.dispatch('json_functions', 'footfall') if table == 'json_functions'
            else adapter.dispatch('list_functions', 'footfall') if table == 'list_functions' %}
        {% do known.update({table: find()}) %}
    {% endif %}
    {{ return(known[table]) }}
{% endmacro %}

{# This table's columns, from its alias `earlier`, for writing a row again with some of them changed. #}
{% macro stored_columns(passthroughs, changes) %}
    {% set existing = adapter.get_columns_in_relation(this) | map(attribute='name') | map('lower') | list
        if passthroughs else [] %}
    {% set values = [] %}
    {% for name in footfall.declared_columns()[model.name].names + passthroughs %}
        {% if name in changes %} {% do values.append(changes[name] ~ ' as ' ~ name) %}
        {% elif name in passthroughs and name not in existing %}
            {% do values.append('null as ' ~ name) %}
        {% else %} {% do values.append('earlier.' ~ name) %}
        {% endif %}
    {% endfor %}
    {{ return(values | join(',\n    ') ~ footfall.retired_columns(passthroughs)) }}
{% endmacro %}

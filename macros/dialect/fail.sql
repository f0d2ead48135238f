{# An integer expression that fails its statement, with a message that depends on the row. #}
{% macro fail(message) %} {{ return(adapter.dispatch('fail', 'footfall')(message)) }} {% endmacro %}


{% macro default__fail(message) %} {{ return('cast(' ~ message ~ ' as integer)') }} {% endmacro %}

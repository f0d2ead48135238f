{#
    The integer 1, unless `condition` holds: then the statement fails with a message. The test is
    inside the cast because a warehouse may evaluate a branch that it does not take.
#}
{% macro one_or_fail(condition, message) %}
    {{ return(adapter.dispatch('one_or_fail', 'footfall')(condition, message)) }}
{% endmacro %}


{% macro default__one_or_fail(condition, message) %}
    {{ return(footfall.cast_to('case when ' ~ condition ~ ' then ' ~ message ~ " else '1' end", 'integer')) }}
{% endmacro %}


{# Outside ANSI mode, a bad cast is null on Spark. #}
{% macro spark__one_or_fail(condition, message) %}
    {{ return('case when ' ~ condition ~ ' then raise_error(' ~ message ~ ') else 1 end') }}
{% endmacro %}

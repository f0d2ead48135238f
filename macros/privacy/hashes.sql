{#
    SQL for the hashes under which a value may be listed, by the kind of id that it is. Each is the
    MD5 of `type:value`, as an `id_hash` is in the identity graph.
#}
{% macro hashes_of(value, kind) %}
    {% set login_type = footfall.setting('footfall__web_user_id_type') %}
    {% if kind == 'hash' %} {{ return([value]) }}
    {% elif kind == 'any_id' %} {% set spellings = dict.fromkeys(footfall.id_types(), value) %}
    {% elif kind in ['web_user_id', 'stitched'] %}
        {# Under its own type too, so that it stays erased if that setting changes. #}
        {% set spellings = dict({'web_user_id': footfall.strip_spaces(value)}, **({login_type: footfall.login_value(value)} if login_type else {})) %}
    {% elif kind in ['order_token', 'order_number'] %}
        {# As an `order_key` spells them. #}
        {% set spellings = {'order': "'" ~ kind[6:] ~ " ' || " ~ value} %}
    {% else %} {% set spellings = {kind: value} %}
    {% endif %}
    {% set hashes = [] %}
    {% for type, spelling in spellings.items() %}
        {% do hashes.append(footfall.id_hash("'" ~ type ~ "'", spelling)) %}
    {% endfor %}
    {{ return(hashes) }}
{% endmacro %}


{# The same for each of a table's columns that `holds` one of some kinds. `values` may replace their names. #}
{% macro hashes_in(holds, kinds, values={}) %}
    {% set hashes = [] %}
    {% for column, held in holds.items() %}
        {% for kind in held if kind in kinds %}
            {% do hashes.extend(footfall.hashes_of(values.get(column, column), kind)) %}
        {% endfor %}
    {% endfor %}
    {{ return(hashes) }}
{% endmacro %}


{# The kinds of id that make a row a person's own. #}
{% macro owning_kinds() %}
    {{ return(footfall.id_types() + ['session', 'order', 'order_token', 'hash']) }}
{% endmacro %}


{# Whether any of some hashes is in a table of them. It is never null. #}
{% macro is_listed(hashes, table) %}
    {% set tests = [] %}
    {% for hash in hashes %}
        {% do tests.append('coalesce(' ~ hash ~ ", '') in (select id_hash from " ~ table ~ ')') %}
    {% endfor %}
    {{ return('(' ~ tests | join('\nor ') ~ ')' if tests else 'false') }}
{% endmacro %}

{# The ids on a shop row, the strongest first. #}
{% macro shop_id_types() %}
    {{ return(['user_id', 'email', 'anonymous_id', 'cart_token']) }}
{% endmacro %}


{% macro id_types() %}
    {{ return(footfall.shop_id_types() + ['domain_userid', 'web_user_id']) }}
{% endmacro %}


{# Whether an id identifies nobody. `type` is SQL, like `value`. #}
{% macro is_excluded(type, value) -%}
    (
        lower({{ value }})
        in ('null', 'undefined', 'unknown', 'nan', 'shopify-admin', 'test@company.com')
        or {{ footfall.strip_leading(value, '0- ') }} = ''
        or {{ type }} = 'email'
        and {{ value }} not like '%@%'
        {% for id_type, values in footfall.setting('footfall__excluded_ids').items() if values %}
            or {{ type }} = '{{ id_type }}'
            and {{ value }} in ({{ footfall.text_literals(values) }})
        {% endfor %}
    )
{%- endmacro %}


{# A shop row's id, or null if it identifies nobody. #}
{% macro included_id(type) -%}
    case when not {{ footfall.is_excluded("'" ~ type ~ "'", type) }} then {{ type }} end
{%- endmacro %}


{% macro id_hash(type, value) %}
    {{ return(footfall.digest(type ~ " || ':' || " ~ value)) }}
{% endmacro %}

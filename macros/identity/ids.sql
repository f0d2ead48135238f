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


{# A Snowplow `user_id` as the graph spells it. #}
{% macro login_value(user_id) %}
    {% set is_email = footfall.setting('footfall__web_user_id_type') == 'email' %}
    {{ return(footfall.strip_spaces('lower(' ~ user_id ~ ')' if is_email else user_id)) }}
{% endmacro %}


{# The links of the ids whose hashes a query gives, from that end. A rebuild, or no query, takes all. #}
{% macro link_ends(hashes=none) %}
    {% set links = ref('footfall_id_links') %}
    select
        id_type,
        id_value,
        _id_hash as id_hash,
        linked_type,
        linked_value,
        _linked_hash as linked_hash,
        first_seen_at,
        _in_browser as in_browser
    from {{ footfall.rows_of(links, '_id_hash', hashes) if hashes else links.render() }}
    union all
    select
        linked_type,
        linked_value,
        _linked_hash,
        id_type,
        id_value,
        _id_hash,
        first_seen_at,
        _in_browser
    from {{ footfall.rows_of(links, '_linked_hash', hashes) if hashes else links.render() }}
    where linked_type is not null
{% endmacro %}


{# The graph's rows for the ids in one column of a query. #}
{% macro ids_among(query, column, alias) %}
    {{ return(footfall.rows_of(ref('footfall_id_graph'), 'id_value', 'select ' ~ column ~ ' from (' ~ query ~ ') as wanted_ids', alias)) }}
{% endmacro %}

{# These macros give SQL over a row of one of RudderStack's tables, which has the alias `ev`. #}
{#
    The first of some places that has a value, or none if the table has none of them. A place is a
    column, or `details.key` in the Pixel app's webhook body, which must be there as `ev.footfall_details`.
#}
{% macro shop_value(table, places, type) %}
    {% set values = [] %}
    {% for place in places %}
        {% set column = place | replace('details.', 'context_shopify_details_') %}
        {% if column in table.columns %}
            {% do values.append(footfall.shop_cast('ev.' ~ footfall.quoted(column), table.columns[column], type)) %}
        {% endif %}
        {% if column != place and 'context_shopify_details' in table.columns %}
            {% do values.append(footfall.shop_cast(footfall.json_function('nested_field' if type == 'long_text' else 'field', 'ev.footfall_details', place[8:]), 'text', type)) %}
        {% endif %}
    {% endfor %}
    {{ return(footfall.first_of(values)) }}
{% endmacro %}


{# A column's type is that of the first value that reached it, so any of them can be text. #}
{% macro shop_cast(value, data_type, type) %}
    {% set is_number = modules.re.match('(big|small)?int|numeric|number|decimal|double|float|real', data_type) %}
    {% if type == 'timestamp' and data_type.startswith(('timestamp', 'datetime')) %}
        {{ return(footfall.to_utc(value, data_type)) }}
    {% elif type == 'boolean' %}
        {{ return(value if data_type.startswith('bool') else '(lower(' ~ footfall.shop_cast(value, data_type, 'text') ~ ") in ('true', '1'))") }}
    {% elif type == 'decimal' and is_number %}
        {{ return(footfall.cast_to('case when abs(' ~ value ~ ') < 1e12 then ' ~ value ~ ' end', type)) }}
    {% endif %}

    {% set text = footfall.cast_to(footfall.cast_to(value, 'bigint') if is_number else footfall.serialized(value, data_type),
        'long_text' if type == 'long_text' else 'text') %}
    {% if type == 'decimal' %} {{ return(footfall.amount(text)) }} {% endif %}
    {% if type == 'timestamp' %}
        {% set has_offset = footfall.has_match(text, ':[0-9.]+ ?(Z|[+-][0-9:]+)$') %}
        {{ return(footfall.parse_time('case when ' ~ has_offset ~ ' then ' ~ text ~ ' else ' ~ text ~ " || 'Z' end")) }}
    {% endif %}
    {{ return('nullif(' ~ footfall.strip_spaces(text) ~ ", '')") }}
{% endmacro %}


{% macro amount(text) %}
    {% set digits = footfall.strip_spaces(text) %}
    {% set is_amount = footfall.has_match(digits, '^-?[0-9]{1,12}([.][0-9]+)?$') %}
    {{ return(footfall.cast_to('case when ' ~ is_amount ~ ' then ' ~ digits ~ ' end', 'decimal')) }}
{% endmacro %}


{# The webhook body as JSON, whichever type the warehouse stores it in. #}
{% macro shop_details(table) %}
    {% set column = 'ev.context_shopify_details' %}
    {% set data_type = table.columns.context_shopify_details %}
    {% if data_type in ['json', 'jsonb', 'variant', 'object'] %} {{ return(column) }} {% endif %}
    {{ return(footfall.parse_json('json_serialize(' ~ column ~ ')' if data_type == 'super' else column)) }}
{% endmacro %}


{# What tells a row from the others, so that reading it twice stores it once. #}
{% macro shop_row_key(table) %}
    {% set parts = ["'" ~ table.name ~ "'"] %}
    {% for column in ['id', 'user_id', 'anonymous_id', 'email', 'order_id', 'token', 'timestamp', 'uuid_ts'] %}
        {% set data_type = table.columns.get(column) %}
        {% set value = data_type and 'ev.' ~ footfall.quoted(column) %}
        {% if data_type and data_type.startswith('timestamp') %}
            {% set value = footfall.epoch_micros(footfall.to_utc(value, data_type)) %}
        {% endif %}
        {% do parts.append('coalesce(' ~ footfall.cast_to(value, 'text') ~ ", '')" if value else "''") %}
    {% endfor %}
    {{ return(footfall.digest(parts | join(" || '|' || "))) }}
{% endmacro %}


{# A field of footfall_shop_events, with what it takes to make the two apps agree. #}
{% macro shop_field(table, name) %}
    {% if name == 'is_server' %} {{ return(footfall.is_webhook(table)) }} {% endif %}
    {% set field = footfall.shop_fields()[name] %}
    {% set places = field.places.get(table.kind) or field.places.get('any', []) %}
    {% set value = footfall.shop_value(table, places, field.type) %}
    {% if not value %} {{ return(footfall.cast_to('null', field.type)) }} {% endif %}

    {% if name == 'email' %} {% set value = 'lower(' ~ value ~ ')' %}
    {% elif name == 'order_id' %}
        {% set value = 'replace(' ~ value ~ ", 'gid://shopify/Order/', '')" %}
    {% elif name == 'cart_token' %} {% set value = footfall.split_part(value, '?', 1) %}
    {% elif name == 'state' %}
        {# The legacy app's `state` is the account's. #}
        {% set value = 'case when lower(' ~ value ~ ") not in ('disabled', 'enabled', 'invited', 'declined') then " ~ value ~ ' end' %}
    {% elif field.type == 'long_text' %} {% set value = footfall.json_objects(value) %}
    {% endif %}
    {{ return(footfall.cast_to(value, field.type)) }}
{% endmacro %}


{# Whether a row is a webhook, and not from a browser. #}
{% macro is_webhook(table) %}
    {% if table.kind in ['order', 'cart'] %} {{ return('true') }} {% endif %}
    {% set origin = footfall.shop_value(table, ['context_library_event_origin'], 'text') or footfall.cast_to('null', 'text') %}
    {% set topic = footfall.shop_value(table, ['context_topic'], 'text') %}
    {{ return('coalesce(lower(' ~ origin ~ ") = 'server', " ~ (topic ~ ' is not null' if topic else 'false') ~ ')') }}
{% endmacro %}


{# JSON text if it is an array with an object in it, and otherwise null. #}
{% macro json_objects(text) %}
    {{ return('case when ' ~ footfall.json_length(text) ~ ' > 0 and ' ~ footfall.has_match(text, '[{]') ~ ' then ' ~ text ~ ' end') }}
{% endmacro %}


{# The rows that a correction in the source replaces together: one message, as one sync loaded it. #}
{% macro message_key(source_table, message_id, loaded, row_key) %}
    {% set hour = footfall.cast_to(footfall.epoch_seconds(footfall.hour_of(loaded)), 'id') %}
    {{ return('coalesce(' ~ footfall.digest(source_table ~ " || '|' || " ~ message_id ~ " || '|' || coalesce(" ~ hour ~ ", '')") ~ ', ' ~ row_key ~ ')') }}
{% endmacro %}


{% macro shop_message_key(table) %}
    {{ return(footfall.message_key(
        "'" ~ table.name ~ "'", footfall.shop_field(table, 'message_id'), footfall.shop_field(table, 'loaded_tstamp'), footfall.shop_row_key(table)
    )) }}
{% endmacro %}


{# Over a row of the copy: what it shares with all rows that name the same order, or else the same ids. #}
{% macro row_group() %}
    {% set parts = {'order': [], 'other': ['source_table', "case when is_server then 's' else 'b' end"]} %}
    {% for name in ['order_id', 'order_token', 'order_number'] %}
        {% do parts.order.append('coalesce(' ~ name ~ ", '')") %}
    {% endfor %}
    {% for name in footfall.shop_id_types() %}
        {% do parts.other.append('coalesce(' ~ name ~ ", '')") %}
    {% endfor %}
    {% set group %}
        case
            when not {{ footfall.is_from('order') }} then {{ parts.other | join(" || '|' || ") }}
            when coalesce(order_id, order_token, order_number) is null then coalesce(message_id, row_key)
            else {{ parts.order | join(" || '|' || ") }}
        end
    {% endset %}
    {{ return(footfall.digest(group | trim)) }}
{% endmacro %}

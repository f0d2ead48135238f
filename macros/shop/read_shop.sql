{% macro shop_tables() %}
    {{ return({
        'identifies': 'identify',
        'pages': 'page',
        'tracks': 'track',
        'order_created': 'order',
        'order_updated': 'order',
        'order_cancelled': 'order',
        'cart_create': 'cart',
        'cart_update': 'cart',
        'product_added': 'line',
        'product_removed': 'line',
        'cart_viewed': 'view',
    }) }}
{% endmacro %}


{# Whether a row of the copy is from a table of one of these kinds. #}
{% macro is_from() %}
    {% set names = footfall.shop_tables().items() | selectattr(1, 'in', varargs) | map('first') %}
    {{ return("source_table in ('" ~ names | join("', '") ~ "')") }}
{% endmacro %}


{# The name, kind, relation, columns and partition of each of RudderStack's tables that exists yet. #}
{% macro read_shop() %}
    {% set sources = {} %}
    {% for name in footfall.shop_tables() %}
        {% do sources.update({name: footfall.loaded_table(source('footfall_shopify', name), name)}) %}
    {% endfor %}
    {% set run = footfall.this_run() %}
    {% if not execute or run.shop %} {{ return(run.shop or []) }} {% endif %}

    {% set tables = [] %}
    {% for schema in ([sources.pages.schema] if footfall.is_sample() else footfall.setting('shopify__schema')) %}
        {% set home = sources.pages.replace_path(schema=schema) %}
        {% set described = footfall.describe_tables(home, sources.values() | map(attribute='identifier') | list) %}
        {% if not described %}
            {% do footfall.stop(
                home.without_identifier() ~ ' has none of the tables ' ~ sources | join(', ') ~ '. Check shopify__database and shopify__schema.'
            ) %}
        {% endif %}
        {% for name, kind in footfall.shop_tables().items() if sources[name].identifier | lower in described %}
            {% set relation = sources[name].replace_path(schema=schema) %}
            {% do tables.append({
                'name': name, 'kind': kind, 'path': schema ~ '.' ~ name, 'relation': relation,
                'columns': described[relation.identifier | lower], 'partition': footfall.partitioning(relation),
            }) %}
        {% endfor %}
    {% endfor %}
    {% do run.update({'shop': tables}) %}
    {{ return(tables) }}
{% endmacro %}


{# Snowflake and Redshift hide a table that may not be read, so it looks like one with no rows yet. #}
{% macro check_shop_tables(read_before) %}
    {% for schema in footfall.read_shop() | map(attribute='relation.schema') | unique %}
        {% set found = footfall.read_shop() | selectattr('relation.schema', 'eq', schema) | map(attribute='name') | list %}
        {% set unseen, lost = footfall.shop_tables() | reject('in', found) | list, [] %}
        {% for name in unseen if schema ~ '.' ~ name in read_before %}
            {% do lost.append(name) %}
        {% endfor %}
        {% if lost %}
            {% do footfall.stop(
                'earlier runs read ' ~ lost | join(', ') ~ ' in ' ~ schema ~ ', which this user no longer sees. '
                ~ 'Grant it select there, or check shopify__schema. If a table is gone for good, create one of '
                ~ 'that name with a text column `id` and no rows: footfall keeps what it has copied.'
            ) %}
        {% elif not read_before %}
            {% set missing = ' It sees no ' ~ unseen | join(', ') ~ ', and takes each as empty. If one exists, grant this user select on it.' %}
            {% do log('footfall: found ' ~ found | join(', ') ~ ' in ' ~ schema ~ '.' ~ (missing if unseen else ''), info=true) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# Shopify has removed the column, so its absence says nothing of how people paid. #}
{% macro shop_names_cards() %}
    {% for table in footfall.read_shop() if 'payment_details_credit_card_company' in table.columns %}
        {{ return('true') }}
    {% endfor %}
    {{ return('false') }}
{% endmacro %}

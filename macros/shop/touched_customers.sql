{# What each of the shop's tables redoes, from the changes in its parents. #}
{# The groups of order rows that share a token or a number with some others, also by way of a third. #}
{% macro groups_near(groups, tokens=none, numbers=none) %}
    {% if not footfall.is_writing() or footfall.this_step().rebuilds %}
        {{ return(groups) }}
    {% endif %}
    {% set copy = 'footfall_shop_events' %}
    {% set tokens = footfall.any_of([tokens, footfall.look_for('order_token', copy, 'row_group', groups)]) %}
    {% set numbers = footfall.stored_values('numbers_' ~ local_md5(groups)[:6], [
        numbers, footfall.look_for('order_number', copy, 'row_group', groups), footfall.look_for('order_number', copy, 'order_token', tokens),
    ]) %}
    {{ return(footfall.any_of([
        groups,
        footfall.look_for('row_group', copy, 'order_number', numbers),
        footfall.look_for('row_group', copy, 'order_token', footfall.any_of([tokens, footfall.look_for('order_token', copy, 'order_number', numbers)])),
    ])) }}
{% endmacro %}


{% macro regrouped_orders() %}
    {% set copy = 'footfall_shop_events' %}
    {{ return(footfall.groups_near(footfall.changed(copy, 'row_group'), footfall.changed(copy, 'order_token'), footfall.changed(copy, 'order_number'))) }}
{% endmacro %}


{# Queries for the orders that have gained or lost a webhook. #}
{% macro changed_orders() %}
    {{ return([
        footfall.changed('footfall_shop_order_keys', 'order_key'),
        footfall.look_for('order_key', 'footfall_shop_order_keys', 'row_group', footfall.changed('footfall_shop_events', 'row_group')),
    ]) }}
{% endmacro %}


{# A query for a column of the copy's rows that have a new customer, or that have come due. #}
{% macro of_reassigned_rows(column, kinds) -%}
    select {{ column }}
    from {{ ref('footfall_shop_events').render() }}
    where
        {{ footfall.is_from(*kinds) }}
        and (
            {{ footfall.any_in(footfall.shop_id_types(), footfall.changed('footfall_id_graph', 'id_value')) }}
            or {{ footfall.came_due('event_tstamp') }}
        )
{%- endmacro %}


{#
    An order, cart or session is redone with all of its `_owner`'s: its customer or, with none, its
    own key. These are the owners, old and new, of those that changed. `rows` picks their rows in the copy.
#}
{% macro owners_of(changed, stored_as, rows, others=[]) %}
    {% set ids = [] %}
    {% for type in footfall.shop_id_types() %}
        {% do ids.append('select ' ~ type ~ ' from ' ~ ref('footfall_shop_events').render() ~ ' where ' ~ rows) %}
    {% endfor %}
    {{ return(footfall.any_of([
        changed,
        footfall.changed('footfall_id_graph', 'customer_id'),
        footfall.look_for('customer_id', model.name, stored_as, changed),
        footfall.look_for('customer_id', 'footfall_id_graph', 'id_value', ids | join(' union all ')),
    ] + others)) }}
{% endmacro %}


{% macro order_owners() %}
    {% set reassigned = footfall.look_for('order_key', 'footfall_shop_order_keys', 'row_group', footfall.of_reassigned_rows('row_group', ['order'])) %}
    {% set changed = footfall.stored_values('changed', footfall.changed_orders() + [reassigned]) %}
    {% set groups = footfall.look_for('row_group', 'footfall_shop_order_keys', 'order_key', changed) %}
    {{ return(footfall.owners_of(changed, 'order_key', footfall.is_in('row_group', groups))) }}
{% endmacro %}


{% macro session_owners() %}
    {% set changed = footfall.stored_values('changed', [
        footfall.changed('footfall_shop_events', 'anonymous_id') ~ ' and not ' ~ footfall.is_excluded("'anonymous_id'", 'noted_value'),
        footfall.of_reassigned_rows(footfall.included_id('anonymous_id'), ['page']),
    ]) %}
    {# A page with no anonymous id goes by its customer. #}
    {% set ids = footfall.changed('footfall_shop_events', 'user_id', 'email', 'cart_token') ~ ' union all ' ~ footfall.due_ids() %}
    {{ return(footfall.owners_of(
        changed, 'anonymous_id', footfall.is_in('anonymous_id', changed), [footfall.look_for('customer_id', 'footfall_id_graph', 'id_value', ids)]
    )) }}
{% endmacro %}


{% macro cart_owners() %}
    {% set changed = footfall.stored_values('changed', [
        footfall.changed('footfall_shop_events', 'cart_token', 'anonymous_id') ~ ' and not ' ~ footfall.is_excluded("'anonymous_id'", 'noted_value'),
        footfall.changed('footfall_shop_orders', 'cart_token'),
        footfall.of_reassigned_rows('cart_token', ['cart']),
        footfall.of_reassigned_rows('anonymous_id', ['line', 'view']),
    ]) %}
    {% set ids = footfall.changed('footfall_shop_events', 'user_id', 'email') ~ ' union all ' ~ footfall.due_ids() %}
    {{ return(footfall.owners_of(changed, '_source', footfall.any_in(['cart_token', 'anonymous_id'], changed), [
        footfall.changed('footfall_shop_orders', 'customer_id'), footfall.look_for('customer_id', 'footfall_id_graph', 'id_value', ids),
    ])) }}
{% endmacro %}


{% macro due_ids() %}
    {% for type in footfall.shop_id_types() %}
        select {{ type }}
        from {{ ref('footfall_shop_events').render() }}
        where {{ footfall.came_due('event_tstamp') }} {{ 'union all' if not loop.last }}
    {% endfor %}
{% endmacro %}


{# The customers whose rows have changed, or have entered or left a window. A new date redoes all. #}
{% macro customers_to_describe() %}
    {% set ids = [footfall.changed('footfall_shop_events', *footfall.shop_id_types()), footfall.due_ids()] %}
    {% if footfall.is_enabled('footfall_sessions') %}
        {% do ids.append(footfall.changed('footfall_sessions', 'user_snowplow_domain_id')) %}
        {% do ids.append('select user_snowplow_domain_id from ' ~ ref('footfall_sessions').render() ~ ' where ' ~ footfall.came_due('start_tstamp')) %}
    {% endif %}
    {% set queries = [footfall.look_for('customer_id', 'footfall_id_graph', 'id_value', ids | join(' union all '))] %}
    {% for name in ['footfall_id_graph', 'footfall_shop_sessions', 'footfall_shop_orders', 'footfall_shop_carts'] %}
        {% do queries.append(footfall.changed(name, 'customer_id')) %}
    {% endfor %}
    {% for name, windows in footfall.feature_windows().items() %}
        {% set crossings = [] %}
        {% for column, days in windows %}
            {% do crossings.append(footfall.came_due(column, days)) %}
        {% endfor %}
        {% do queries.append('select customer_id from ' ~ ref(name).render() ~ ' where ' ~ crossings | join(' or ')) %}
    {% endfor %}
    {{ return(footfall.any_of(queries)) }}
{% endmacro %}

{# What each of the identity tables redoes, from the changes in its parents. #}
{% macro touched_origins() %}
    {% set queries = [] %}
    {% if footfall.is_enabled('footfall_session_users') %}
        {% do queries.append(footfall.changed('footfall_session_users', 'user_identifier', 'user_id')) %}
    {% endif %}
    {% if footfall.is_enabled('footfall_shop_events') %}
        {% do queries.extend([footfall.changed('footfall_shop_events', 'row_group')] + footfall.changed_orders()) %}
    {% endif %}
    {{ return(footfall.any_of(queries)) }}
{% endmacro %}


{# A sighting's origin is a group of the shop's rows, or an order and so all its groups. #}
{% macro groups_of_origins() %}
    {% set touched = footfall.touched_values() %}
    {{ return(touched ~ ' union all ' ~ footfall.look_for('row_group', 'footfall_shop_order_keys', 'order_key', touched)) }}
{% endmacro %}


{% macro touched_links() %}
    {{ return(footfall.any_of([
        footfall.changed('footfall_id_sightings', 'link_key'),
        'select link_key from ' ~ ref('footfall_id_sightings').render() ~ ' where ' ~ footfall.came_due('first_seen_at'),
    ])) }}
{% endmacro %}


{% macro relinked_ids() %}
    {{ return(footfall.any_of([footfall.changed('footfall_id_links', '_id_hash', '_linked_hash')])) }}
{% endmacro %}


{#
    The ids whose links or sharing have changed, their neighbours, and all that were one customer
    with any of those. An id that stays shared joins nothing, so its neighbours are left alone.
#}
{% macro ids_to_solve() %}
    {% set shared = ref('footfall_shared_ids').render() %}
    {% set changed = footfall.any_of([
        footfall.changed('footfall_shared_ids', '_id_hash'),
        footfall.changed('footfall_id_links', '_id_hash', '_linked_hash') ~ ' and noted_value not in (select _id_hash from ' ~ shared ~ ')',
    ]) %}
    {% set near = footfall.stored_values('near', [
        changed,
        footfall.look_for('_linked_hash', 'footfall_id_links', '_id_hash', changed),
        footfall.look_for('_id_hash', 'footfall_id_links', '_linked_hash', changed),
    ]) %}
    {% set customers = footfall.look_for('customer_id', model.name, 'id_hash', near) %}
    {{ return(footfall.any_of([near, footfall.look_for('id_hash', model.name, 'customer_id', customers)])) }}
{% endmacro %}


{% macro reassigned_sessions() %}
    {# The graph may spell a login otherwise than the events do, so sightings lead back to those. #}
    {% set origins = footfall.look_for('origin', 'footfall_id_sightings', ['id_hash', 'linked_hash'], footfall.changed('footfall_id_graph', 'id_hash')) %}
    {% set session_users = ref('footfall_session_users').render() %}
    {{ return(footfall.any_of([
        footfall.changed('footfall_sessions', 'session_id'),
        footfall.changed('footfall_session_users', 'session_id'),
        footfall.look_for('session_id', 'footfall_session_users', ['user_identifier', 'user_id'], origins),
        'select session_id from ' ~ session_users ~ ' where ' ~ footfall.came_due('first_seen_tstamp'),
    ])) }}
{% endmacro %}

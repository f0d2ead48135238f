{#
    The copy's rows up to the as-of time, each with the customer of its first usable id. With a
    `condition`, a run that does not rebuild reads only the rows that meet it.
#}
{% macro shop_activity(condition=none) %}
    {% set types, copy, ids = footfall.shop_id_types(), ref('footfall_shop_events').render(), ref('footfall_id_graph') %}
    {% set is_partial = condition and not footfall.this_step().rebuilds %}
    {% if is_partial %}
        {% set copy = footfall.work_table('rows', 'select * from ' ~ copy ~ ' where ' ~ condition) %}
    {% endif %}
    select
        shop_events.*,
        coalesce(
            {% for type in types %}by_{{ type }}.customer_id{{ ',' if not loop.last }} {% endfor %}
        ) as customer_id,
        case
            {% for type in types %}
                when by_{{ type }}.customer_id is not null then {{ loop.revindex }}
            {% endfor %}
        end as id_strength,
        {{ footfall.included_id('user_id') }} as usable_user_id
    from {{ copy }} as shop_events
    {% for type in types %}
        left join
            {{ footfall.rows_of(ids, 'id_value', 'select ' ~ type ~ ' from ' ~ copy, 'by_' ~ type) if is_partial else ids.render() ~ ' as by_' ~ type }}
            on by_{{ type }}.id_type = '{{ type }}'
            and by_{{ type }}.id_value = shop_events.{{ type }}
    {% endfor %}
    where
        shop_events.event_tstamp
        <= {{ footfall.as_of() }} {{ 'and false' if condition and flags.EMPTY }}
{% endmacro %}


{# Whether a row of the copy has an id of a touched customer. #}
{% macro has_touched_id() %}
    {{ return(footfall.any_in(footfall.shop_id_types(), footfall.look_for('id_value', 'footfall_id_graph', 'customer_id', footfall.touched_values()))) }}
{% endmacro %}


{# A query for the values of a column that the touched owners' orders, carts or sessions can have. #}
{% macro owned(column, kinds) %}
    {{ return(footfall.stored_values('owned_' ~ kinds[0], [
        footfall.touched_values(),
        'select ' ~ column ~ ' from ' ~ ref('footfall_shop_events').render() ~ ' where ' ~ footfall.is_from(*kinds) ~ ' and ' ~ footfall.has_touched_id(),
    ]) if footfall.is_writing() and not footfall.this_step().rebuilds else footfall.touched_values()) }}
{% endmacro %}


{# When each customer's user ids and emails were first and last seen. #}
{% macro customer_ids(ids, rows) %}
    {# An id that only the web model has seen is dated by its first sighting. #}
    select customer_id, id_type, id_value, first_seen_at as seen_tstamp
    from (select * from {{ ids }}) as ids
    where id_type in ('user_id', 'email')
    {% for type in ['user_id', 'email'] %}
        union all
        select
            ids.customer_id, ids.id_type, ids.id_value, max(shop_events.event_tstamp) as seen_tstamp
        from {{ rows }} as shop_events
        inner join
            (select * from {{ ids }}) as ids
            on ids.id_type = '{{ type }}'
            and ids.id_value = shop_events.{{ type }}
        where shop_events.event_tstamp <= {{ footfall.as_of() }}
        group by ids.customer_id, ids.id_type, ids.id_value
    {% endfor %}
{% endmacro %}


{# The Snowplow sessions of each customer's cookies, begun by the as-of time. #}
{% macro customer_web_sessions(ids, sessions) %}
    {% set columns = footfall.web_session_columns() %}
    {% if sessions %}
        select
            cookies.customer_id,
            {% for name in columns %} web_sessions.{{ name }}, {% endfor %}
            row_number() over (
                partition by cookies.customer_id
                order by web_sessions.start_tstamp, web_sessions.session_id desc
            ) as visit_number
        from (select * from {{ sessions }}) as web_sessions
        inner join
            (select * from {{ ids }}) as cookies
            on cookies.id_type = 'domain_userid'
            and cookies.id_value = web_sessions.user_snowplow_domain_id
        where web_sessions.start_tstamp <= {{ footfall.as_of() }}
    {% else %}
        select
            customer_id,
            {% for name, type in columns.items() %}
                {{ footfall.cast_to('null', type) }} as {{ name }},
            {% endfor %}
            1 as visit_number
        from {{ ids }}
        where false
    {% endif %}
{% endmacro %}


{# A source of features, as far as footfall_customer_features needs it for the touched customers. #}
{% macro feature_rows(name) %}
    {% set ids = footfall.touched(ref('footfall_id_graph')) %}
    {% set lines = {'footfall_shop_order_lines': 'orders', 'footfall_shop_cart_lines': 'carts'} %}
    {% if name == 'footfall_shop_activity' %}
        {% set query = footfall.shop_activity(footfall.has_touched_id()) %}
    {% elif name == 'footfall_customer_ids' %}
        {% set values = footfall.look_for('id_value', 'footfall_id_graph', 'customer_id', footfall.touched_values()) %}
        {% set query = footfall.customer_ids(ids, '(select * from ' ~ footfall.rows_of(ref('footfall_shop_events'), ['user_id', 'email'], values) ~ ')') %}
    {% elif name == 'footfall_customer_web_sessions' %}
        {% set sessions = footfall.rows_of(ref('footfall_sessions'), 'user_snowplow_domain_id', 'select id_value from ' ~ ids) if footfall.is_enabled('footfall_sessions') %}
        {% set query = footfall.customer_web_sessions(ids, sessions) %}
    {% elif name in lines %}
        {% set rows = '(select * from ' ~ footfall.touched(ref('footfall_shop_' ~ lines[name])) ~ ')' %}
        {% set query = footfall.product_lines(rows, footfall.line_columns()[lines[name]]) %}
    {% else %} {{ return(footfall.touched(ref(name), 'source_rows')) }}
    {% endif %}
    {{ return('(' ~ query ~ ') as source_rows') }}
{% endmacro %}


{# What the lines of orders and of carts keep of them. #}
{% macro line_columns() %}
    {{ return({
        'orders': ['customer_id', 'order_key', 'placed_tstamp', 'cancelled_tstamp'],
        'carts': ['customer_id', 'cart_token', 'first_seen_tstamp'],
    }) }}
{% endmacro %}

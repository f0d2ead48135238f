{#
    An erasure at work.

    scope      a work table of what to erase: each `id_hash`, with its `erased_until`
    tables     the tables that hold ids
    visitors   a work table of the ids that events carry, once read_visitors() has made it
    is_replay  it starts from `entries` of the list, so rows may have come since that are a new visitor's
#}
{% macro begin_erasure(entries=none) %}
    {% set list = footfall.existing_table('footfall_erasures') %}
    {% set query %}
        select {{ footfall.cast_to('null', 'id') }} as id_type, {{ footfall.cast_to('null', 'id') }} as id_value, id_hash, erased_until
        from {{ list }}
        where {{ entries or 'false' }}
    {% endset %}
    {{ return({
        'scope': footfall.operation_table('erased', query, list), 'tables': footfall.tables_with_ids(), 'is_replay': entries is not none, 'work': [],
    }) }}
{% endmacro %}


{% macro erasure_table(erasure, name, query) %}
    {% do erasure.work.append(footfall.operation_table(name, query, footfall.existing_table('footfall_erasures'))) %}
    {{ return(erasure.work[-1]) }}
{% endmacro %}


{% macro end_erasure(erasure) %}
    {% for table in [erasure.scope] + erasure.work %}
        {% do footfall.commit('drop table if exists ' ~ table) %}
    {% endfor %}
{% endmacro %}


{# Adds each `id_value` that a query gives, with its latest `erased_until`, and its `id_type` or else `type`. #}
{% macro add_to_scope(erasure, query, type=none) %}
    {% set id_type = "'" ~ type ~ "'" if type else 'id_type' %}
    {% set insert %}
        insert into {{ erasure.scope }} (id_type, id_value, id_hash, erased_until)
        select {{ footfall.cast_to(id_type, 'id') }}, id_value, {{ footfall.id_hash(id_type, 'id_value') }}, max(erased_until)
        from ({{ query }}) as found
        where id_value <> ''
        group by id_value {{- ', id_type' if not type }}
    {% endset %}
    {% do footfall.commit(insert) %}
{% endmacro %}


{#
    The one scan of the source, which also has robots, copies and rows that no run has taken. The
    stored pairs of ids join it, since their raw events may be gone.
#}
{% macro read_visitors(erasure) %}
    {% set stored, events = footfall.stored_table('footfall_session_users'), footfall.read_source() if footfall.setting('snowplow__enabled') %}
    {% set query %}
        select
            {% for name in ['session_id', 'user_identifier', 'user_id'] %} {{ footfall.cast_to('null', 'id') }} as {{ name }}, {% endfor %}
            {% for name in ['collector_hour', 'first_tstamp', 'last_tstamp'] %}
                {{ footfall.cast_to('null', 'timestamp') }} as {{ name }} {{ ',' if not loop.last }}
            {% endfor %}
        {% if stored %}
            union all
            select session_id, nullif(user_identifier, ''), nullif(user_id, ''), null, first_seen_tstamp, last_collector_tstamp
            from {{ stored }}
        {% endif %}
        {% if events %}
            union all
            select session_id, user_identifier, user_id, collector_hour, min(collector_tstamp), max(collector_tstamp)
            from (
                {% set collected = footfall.event_value(events, 'collector_tstamp', 'timestamp') %}
                select
                    {% for name, sql in footfall.event_ids(events).items() %} {{ sql }} as {{ name }}, {% endfor %}
                    {{ footfall.hour_of(collected) }} as collector_hour,
                    {{ collected }} as collector_tstamp
                from {{ footfall.source_rows(events, footfall.all_hours()) }}
            ) as identified
            group by session_id, user_identifier, user_id, collector_hour
        {% endif %}
    {% endset %}
    {% do erasure.update({'visitors': {
        'relation': footfall.erasure_table(erasure, 'visitors', query),
        'holds': footfall.declared_tables().footfall_session_users.holds,
        'found_by': {'session': 'session_id'},
        'dated_by': 'first_tstamp',
    }}) %}
{% endmacro %}


{# Adds each session in which a row carries one of the ids. It goes whole, up to its last known row. #}
{% macro find_sessions(erasure) %}
    {% set hours = footfall.stored_table('footfall_session_hours') %}
    {% set carried = [] %}
    {% for table in [erasure.visitors] + erasure.tables | selectattr('is_by_session') | list if table.dated_by or not erasure.is_replay %}
        {% set seen_at = table.dated_by if erasure.is_replay and footfall.dated_type(table.dated_by) != 'date' else footfall.cast_to('null', 'timestamp') %}
        {% for hash in footfall.hashes_in(table.holds, footfall.id_types() + (['session'] if table == erasure.visitors else [])) %}
            {% do carried.append('select ' ~ table.found_by.session ~ ' as session_id, ' ~ hash ~ ' as id_hash, ' ~ seen_at ~ ' as seen_at from ' ~ table.relation) %}
        {% endfor %}
    {% endfor %}
    {% set query %}
        select
            carried.session_id as id_value,
            greatest(erased.erased_until, coalesce(ends.last_tstamp, erased.erased_until)) as erased_until
        from ({{ carried | join('\nunion all\n') }}) as carried
        inner join {{ erasure.scope }} as erased on erased.id_hash = carried.id_hash
        left join
            (
                select session_id, max(last_tstamp) as last_tstamp
                from (
                    select session_id, last_tstamp from {{ erasure.visitors.relation }} {{ 'where collector_hour is null' if erasure.is_replay }}
                    {% if hours %} union all select session_id, last_collector_tstamp from {{ hours }} {% endif %}
                ) as known
                group by session_id
            ) as ends
            on ends.session_id = carried.session_id
        {% if erasure.is_replay %} where carried.seen_at <= erased.erased_until {% endif %}
    {% endset %}
    {% do footfall.add_to_scope(erasure, query, 'session') %}
{% endmacro %}


{# Adds their orders, since not every webhook of an order names its buyer, and then all their rows. #}
{% macro find_shop_rows(erasure) %}
    {% for copy in erasure.tables if copy.kind == 'copy' %}
        {% set erased = footfall.erased_shop_rows({'relation': erasure.scope}) %}
        {% set rows %}
            select row_key, source_table, message_id, order_id, order_token, order_number, {{ erased.until }} as erased_until
            from {{ copy.relation }} {{ erased.join }}
            where {{ erased.is_erased if erasure.is_replay else erased.until ~ ' is not null' }}
        {% endset %}
        {% set orders %}
            select
                case part when 1 then order_id when 2 then 'token ' || order_token else 'number ' || order_number end as id_value,
                erased_until
            from ({{ rows }}) as shop_rows
            cross join (select 1 as part union all select 2 union all select 3) as parts
        {% endset %}
        {# Twice, since one webhook may be all that ties an order's id to its token. #}
        {% for _ in range(2) %}
            {% do footfall.add_to_scope(erasure, orders, 'order') %}
        {% endfor %}
        {# A webhook has a second row, in `tracks`, which may have none of its ids but this. #}
        {% do footfall.add_to_scope(
            erasure, "select message_id as id_value, erased_until from (" ~ rows ~ ') as shop_rows where ' ~ footfall.is_from('order', 'cart'), 'message'
        ) %}
        {% do footfall.add_to_scope(erasure, "select row_key as id_value, erased_until from (" ~ rows ~ ') as shop_rows', 'row') %}
    {% endfor %}
{% endmacro %}

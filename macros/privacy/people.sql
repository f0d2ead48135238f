{# The ids that a call names, each with the types and values under which rows may carry it. #}
{% macro named_ids(ids) %}
    {% set login_type, named = footfall.setting('footfall__web_user_id_type'), [] %}
    {% set has_shop = footfall.setting('shopify__enabled') or footfall.stored_table('footfall_shop_events') %}
    {% for type, values in footfall.read_ids('ids', ids, {}).items() %}
        {% set is_login = type in ['web_user_id', login_type] or type == 'user_id' and not has_shop %}
        {% for value in values if value %}
            {% set spellings = [['web_user_id' if is_login else type, value]] %}
            {% if is_login and login_type %}
                {% do spellings.append([login_type, value | lower if login_type == 'email' else value]) %}
            {% endif %}
            {% do named.append({'type': type, 'value': value, 'spellings': spellings}) %}
        {% endfor %}
    {% endfor %}
    {% if not named %}
        {% do footfall.stop('ids names nobody. Give some, as in {ids: {user_id: [ann]}}.') %}
    {% endif %}
    {{ return(named) }}
{% endmacro %}


{# Adds the ids of the people who are named. #}
{% macro find_people(erasure, named) %}
    {% do footfall.add_named_ids(erasure, named) %}
    {% set ids = footfall.existing_table('footfall_id_graph') %}
    {% if ids %}
        {# A shared id is not in the graph, so it leads to nobody. #}
        {% set query %}
            select id_type, id_value, {{ footfall.run_stamp() }} as erased_until
            from {{ ids }}
            where customer_id in (select customer_id from {{ ids }} where id_hash in (select id_hash from {{ erasure.scope }}))
        {% endset %}
        {% do footfall.add_to_scope(erasure, query) %}
    {% endif %}
    {% do footfall.add_own_cookies(erasure) %}
    {% if ids %} {% do footfall.check_no_link_is_hidden(erasure) %} {% endif %}
{% endmacro %}


{# Every warehouse takes a long list of `values` in an insert, and not all take one in a query. #}
{% macro add_named_ids(erasure, named) %}
    {% set rows, now = [], footfall.run_stamp() %}
    {% for id in named %}
        {% for type, value in id.spellings %}
            {% do rows.append('(' ~ footfall.text_literals([type, value, local_md5(type ~ ':' ~ value)]) ~ ', ' ~ now ~ ')') %}
        {% endfor %}
    {% endfor %}
    {% for some in rows | batch(5000) %}
        {% do footfall.commit('insert into ' ~ erasure.scope ~ ' (id_type, id_value, id_hash, erased_until) values ' ~ some | join(',\n')) %}
    {% endfor %}
{% endmacro %}


{# Adds their logins as events spell them, and the cookies that no one else has logged in with. #}
{% macro add_own_cookies(erasure) %}
    {% set shared = footfall.existing_table('footfall_shared_ids') %}
    {% set login_type = footfall.setting('footfall__web_user_id_type') or 'web_user_id' %}
    {% set logins %}
        select user_identifier, user_id
        from {{ erasure.visitors.relation }}
        where {{ footfall.is_listed(footfall.hashes_of('user_id', 'web_user_id'), erasure.scope) }}
    {% endset %}
    {% set query %}
        select 'web_user_id' as id_type, {{ footfall.strip_spaces('user_id') }} as id_value, {{ footfall.run_stamp() }} as erased_until
        from ({{ logins }}) as logins
        union all
        select 'domain_userid', visitors.user_identifier, {{ footfall.run_stamp() }}
        from {{ erasure.visitors.relation }} as visitors
        left join
            (
                select distinct user_id as own_user_id
                from ({{ logins }}) as logins
                {% if shared %}
                    where {{ footfall.hashes_of(footfall.login_value('user_id'), login_type) | last }} not in (select _id_hash from {{ shared }})
                {% endif %}
            ) as own
            on own.own_user_id = visitors.user_id
        where visitors.user_id is not null and not {{ footfall.is_excluded("'domain_userid'", 'visitors.user_identifier') }}
        group by visitors.user_identifier
        having count(own.own_user_id) = count(*)
    {% endset %}
    {% do footfall.add_to_scope(erasure, query) %}
{% endmacro %}


{# A graph as of an earlier time lacks the ids that they have used since. #}
{% macro check_no_link_is_hidden(erasure) %}
    {% set as_of = footfall.entry_of(footfall.read_progress(), footfall.model_id('footfall_id_links')).details.get('as_of') %}
    {% if not as_of %} {{ return('') }} {% endif %}
    {% set theirs = 'select id_hash from ' ~ erasure.scope %}
    {% set known = theirs ~ ' union all select _id_hash from ' ~ footfall.existing_table('footfall_shared_ids') %}
    {% set query %}
        {% for own, other in [['id_hash', 'linked_hash'], ['linked_hash', 'id_hash']] %}
            select link_key
            from {{ footfall.existing_table('footfall_id_sightings') }}
            where
                first_seen_at > {{ footfall.time_literal(as_of) }}
                and linked_hash is not null
                and {{ own }} in ({{ theirs }})
                and {{ other }} not in ({{ known }})
            {{ 'union all' if loop.first else 'limit 1' }}
        {% endfor %}
    {% endset %}
    {% if run_query(query).rows %}
        {% do footfall.end_erasure(erasure) %}
        {% do footfall.stop(
            'the identity graph was built as of ' ~ as_of ~ ', and they have been linked to more ids since. '
            ~ 'Use `dbt run` without footfall__as_of first.'
        ) %}
    {% endif %}
{% endmacro %}

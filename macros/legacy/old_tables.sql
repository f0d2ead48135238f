{# snowplow_web's tables, each with its `relation` and its `columns`. Only the mapping may be missing. #}
{% macro find_old_tables(database, schema, prefix) %}
    {% if not schema %}
        {% do footfall.stop("name the schema of snowplow_web's tables, as in --args '{schema: derived}'.") %}
    {% endif %}
    {% set database = footfall.read_name('database', database, {}) if database else target.database %}
    {% set schema, prefix = footfall.read_name('schema', schema, {}), footfall.read_name('prefix', prefix, {}) %}
    {% set old = {'mapping_name': schema ~ '.' ~ prefix ~ 'user_mapping'} %}
    {% for name, needed in {'page_views': ['domain_sessionid'], 'sessions': ['domain_sessionid'], 'user_mapping': ['domain_userid', 'user_id']}.items() %}
        {% set relation = adapter.get_relation(database, schema, prefix ~ name) %}
        {% set ours = graph.nodes.get(footfall.model_id(prefix ~ name)) %}
        {% if relation and relation.is_view and ours and ours.schema | lower == schema | lower %}
            {% do footfall.stop(relation ~ " is footfall's own legacy view. Name the schema, or the `prefix`, of snowplow_web's tables.") %}
        {% elif relation %}
            {% set columns = footfall.describe_tables(relation, [relation.identifier]).values() | first or {} %}
            {% for column in needed if column not in columns %}
                {% do footfall.stop(relation ~ ' has no column ' ~ column ~ ', so it is not a table of snowplow_web 0.8 to 0.15.') %}
            {% endfor %}
            {% do old.update({name: {'relation': relation, 'columns': columns}}) %}
        {% elif name != 'user_mapping' %}
            {% do footfall.stop(
                'there is no ' ~ schema ~ '.' ~ prefix ~ name ~ ' that this user can see. dbt may have put your '
                ~ "target's schema before its name, as in " ~ target.schema ~ '_derived.'
            ) %}
        {% endif %}
    {% endfor %}
    {{ return(old) }}
{% endmacro %}


{% macro report_missing(old) %}
    {% if not old.user_mapping %}
        {% do footfall.say('there is no ' ~ old.mapping_name ~ ", so logins come from the sessions' and page views' user_id.") %}
    {% endif %}
    {% set shared = ['user_id', 'domain_userid', 'start_tstamp', 'end_tstamp'] %}
    {% set passed = footfall.passthroughs() %}
    {% for name, wanted in {
        'page_views': ['page_view_id'] + shared + footfall.old_columns() | list + passed | selectattr('table', 'eq', 'page_view') | map(attribute='alias') | list,
        'sessions': shared + ['total_events', 'event_counts'] + passed | selectattr('table', 'eq', 'session') | map(attribute='alias') | list,
        'user_mapping': ['end_tstamp'],
    }.items() if old[name] %}
        {% set missing = wanted | reject('in', old[name].columns) | list %}
        {% if missing %}
            {% do footfall.say('these columns are not in ' ~ old[name].relation ~ ', and were read as null: ' ~ missing | join(', ') ~ '.') %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro old_id(table, column) %}
    {{ return(footfall.first_id(table, [{'schema': 'atomic', 'field': column}])) }}
{% endmacro %}


{# A column in one of our types. snowplow_web keeps some whole numbers as floats. #}
{% macro old_value(table, column, type) %}
    {% if type in ['integer', 'bigint'] and column in table.columns %}
        {{ return(footfall.cast_to('floor(' ~ footfall.event_value(table, column, 'float') ~ ' + 0.5)', type)) }}
    {% endif %}
    {{ return(footfall.event_value(table, column, type)) }}
{% endmacro %}


{# The counts, totals and times of conversions that the old sessions have, with their types. #}
{% macro old_conversion_columns(old) %}
    {% set types, found = {'volume': 'bigint', 'total': 'decimal', 'first_conversion': 'timestamp'}, {} %}
    {% for column, part in modules.re.findall('(?m)^(cv_[a-z0-9][a-z0-9_]*_(volume|total|first_conversion))$', old.sessions.columns | join('\n')) %}
        {% do found.update({column: types[part]}) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{# The passthroughs that both footfall's stored page views and the old tables have. #}
{% macro old_passthroughs(old) %}
    {% set found = [] %}
    {% set stored = footfall.column_names(footfall.existing_table('footfall_page_views')) if footfall.passthroughs() %}
    {% for passthrough in footfall.passthroughs() if passthrough.stored_as in stored and not footfall.reads_omitted(passthrough.sql) %}
        {% if passthrough.alias in old[passthrough.table ~ 's'].columns %}
            {% do found.append(passthrough) %}
        {% endif %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{#
    The old page views and sessions in one shape, with a page view's columns under the events' names.
    A session's row stands for its first event.
#}
{% macro old_rows(old, are_usable=true) %}
    {% set passthroughs = footfall.old_passthroughs(old) %}
    {% for kind in ['page_view', 'session'] %}
        {% set table = old[kind ~ 's'] %}
        {% set of_session = table if kind == 'session' else {'columns': {}} %}
        {% set start = 'coalesce(' ~ footfall.event_value(table, 'start_tstamp', 'timestamp') ~ ', '
            ~ footfall.event_value(table, 'derived_tstamp', 'timestamp') ~ ', ' ~ footfall.event_value(table, 'collector_tstamp', 'timestamp') ~ ')' %}
        select
            {{ 'true' if kind == 'page_view' else 'false' }} as is_view,
            {{ footfall.old_id(table, 'domain_sessionid') }} as session_id,
            {{ footfall.old_id(table, 'domain_userid') }} as user_identifier,
            {{ footfall.old_id(table, 'user_id') }} as login,
            {{ footfall.event_value(table, 'app_id') }} as sending_app,
            coalesce(
                {{ footfall.old_id(table, 'page_view_id') }},
                {{ footfall.old_id(table, 'event_id') }},
                '~' || {{ footfall.cast_to(footfall.epoch_micros(start), 'id') }}
            ) as page_view_id,
            {{ footfall.event_value(table, 'end_tstamp', 'timestamp') }} as last_ping_tstamp,
            {% for name, type in footfall.old_columns().items() %}
                {% set stored_as = name if kind == 'page_view' else 'referrer' if name == 'page_referrer' else modules.re.sub('^page_', 'first_page_', name) %}
                {{ footfall.cast_to('null', type) if footfall.is_omitted_from_old(name) else footfall.old_value(table, stored_as, type) }}
                as {{ name }},
            {% endfor %}
            {% for name, type in dict(footfall.old_conversion_columns(old), total_events='bigint').items() %}
                {{ footfall.old_value(of_session, name, type) }} as {{ name }},
            {% endfor %}
            {{ footfall.cast_to(footfall.serialized('ev.event_counts', table.columns.event_counts) if 'event_counts' in of_session.columns else 'null', 'long_text') }}
            as event_counts,
            {% for passthrough in passthroughs %}
                {% set owner = old[passthrough.table ~ 's'] %}
                {% set value = footfall.source_column(owner, passthrough.alias) %}
                {# For the other table's rows, an empty subquery gives a null of the same type. #}
                {{ value if passthrough.table == kind else '(select ' ~ value ~ ' from ' ~ owner.relation ~ ' as ev where false)' }}
                as {{ passthrough.read_as }},
            {% endfor %}
            {{ start }} as event_tstamp
        from {{ table.relation }} as ev
        {% if are_usable %}
            where
                {{ footfall.old_id(table, 'domain_sessionid') }} is not null
                and {{ start }} is not null
            {% endif %} {{ 'union all' if loop.first }}
    {% endfor %}
{% endmacro %}


{% macro is_omitted_from_old(column) %}
    {% set sources = ['dvce_screenwidth', 'dvce_screenheight'] if column == 'screen_resolution' else [column] %}
    {{ return(sources | select('in', footfall.setting('snowplow__omit_columns')) | list | length > 0) }}
{% endmacro %}


{# The mapping does not say in which session a login was, so each row passes as a session with no view. #}
{% macro is_old_login(session_id='session_id') %}
    {{ return(session_id ~ " like '~login/%'") }}
{% endmacro %}


{# Each pair of a cookie and a login that an old session has, with what there is to know of its rows. #}
{% macro old_pairs(old) %}
    {% set apps, mapping = footfall.setting('snowplow__app_id'), old.user_mapping %}
    with
        sightings as (
            select
                session_id,
                coalesce(user_identifier, '') as user_identifier,
                coalesce(login, '') as user_id,
                event_tstamp,
                {{ footfall.greater_of('event_tstamp', 'last_ping_tstamp') }} as end_tstamp,
                collector_tstamp,
                case when is_view then page_view_id end as page_view_id,
                total_events,
                case when is_view then 1 else 0 end as precedence,
                {{ "case when coalesce(sending_app, '') in (" ~ footfall.text_literals(apps) ~ ') then 1 else 0 end' if apps else 1 }}
                as in_scope
            from ({{ footfall.old_rows(old) }}) as old_rows
            {% if mapping and not footfall.is_omitted('user_id') %}
                    {% set cookie, login = footfall.old_id(mapping, 'domain_userid'), footfall.old_id(mapping, 'user_id') %}
                    {% set time = 'coalesce(' ~ footfall.event_value(mapping, 'end_tstamp', 'timestamp') ~ ', ' ~ footfall.time_literal(footfall.hour_text(0)) ~ ')' %}
                union all
                select
                    '~login/'
                    || {{ footfall.digest(cookie ~ " || '|' || " ~ login ~ " || '|' || " ~ footfall.cast_to(footfall.epoch_micros(time), 'id')) }},
                    {{ cookie }},
                    {{ login }},
                    {{ time }},
                    {{ time }},
                    {{ time }},
                    null,
                    null,
                    0,
                    1
                from {{ mapping.relation }} as ev
                where {{ cookie }} is not null and {{ login }} is not null
            {% endif %}
        ),

        grouped as (
            select
                session_id,
                user_identifier,
                user_id,
                min(event_tstamp) as first_seen_tstamp,
                max(event_tstamp) as last_event_tstamp,
                max(end_tstamp) as end_tstamp,
                min(collector_tstamp) as first_collector_tstamp,
                coalesce(max(collector_tstamp), max(event_tstamp)) as last_collector_tstamp,
                count(distinct page_view_id) as page_views,
                max(total_events) as total_events,
                min(precedence) as precedence,
                max(in_scope) as in_scope
            from sightings
            group by session_id, user_identifier, user_id
        )

    select
        grouped.*,
        {{ 'max(in_scope) over (partition by session_id) = 1' if apps else 'true' }} as is_in_scope,
        {# The session's own row says whose it is. #}
        user_identifier <> ''
        and row_number() over (
            partition by session_id
            order by
                case when user_identifier = '' then 2 else precedence end,
                first_seen_tstamp,
                user_identifier || '|' || user_id || session_id
        )
        = 1 as is_owner
    from grouped
{% endmacro %}


{# For each session to import, what its raw events would have to show, were they ever loaded again. #}
{% macro old_spans(pairs, taken) %}
    select
        session_id,
        coalesce(min(first_collector_tstamp), min(first_seen_tstamp)) as collector_tstamp,
        min(first_seen_tstamp) as start_tstamp,
        max(end_tstamp) as end_tstamp,
        {{ footfall.cast_to('greatest(coalesce(max(total_events), 0), sum(page_views), 1)', 'bigint') }}
        as events
    from {{ pairs }}
    where session_id in ({{ taken }})
    group by session_id
{% endmacro %}


{# The rows as footfall's page views. A session that has none keeps its own, as its opener. #}
{% macro numbered_old_views(old, rows, pairs) %}
    {% set passthroughs = footfall.old_passthroughs(old) %}
    with
        copies as (
            select
                old_rows.*,
                row_number() over (
                    partition by session_id, is_view, case when is_view then page_view_id end
                    order by event_tstamp, collector_tstamp, event_id
                ) as copy_number,
                {% for passthrough in passthroughs if passthrough.table == 'session' %}
                    first_value({{ passthrough.read_as }}) over (
                        partition by session_id
                        order by is_view
                        rows between unbounded preceding and current row
                    ) as shared{{ passthrough.read_as }},
                {% endfor %}
                max(case when is_view then 1 else 0 end) over (partition by session_id)
                = 1 as has_views
            from {{ rows }} as old_rows
        ),

        numbered as (
            select
                copies.*,
                {{ footfall.cast_to('null', 'id') if footfall.is_omitted('user_id') else 'login' }}
                as user_id,
                owners.user_snowplow_domain_id,
                {{ footfall.page_view_index('user_snowplow_domain_id', 'session_id', 'event_tstamp') }}
                as page_view_index,
                row_number() over (
                    partition by session_id order by event_tstamp, event_id nulls last, page_view_id
                ) as page_view_in_session_index
            from copies
            left join
                (
                    select
                        session_id as owned_session_id, user_identifier as user_snowplow_domain_id
                    from {{ pairs }}
                    where is_owner
                ) as owners
                on owners.owned_session_id = copies.session_id
            where copy_number <= 1 and (is_view or not has_views)
        ),

        {% set more = ['is_view'] %}
        {% for passthrough in passthroughs %}
            {% do more.append(('shared' if passthrough.table == 'session' else '') ~ passthrough.read_as ~ ' as ' ~ passthrough.stored_as) %}
        {% endfor %}
        {{ footfall.imported_views('numbered', more) }}
{% endmacro %}

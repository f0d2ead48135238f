{#
    Brings in snowplow_web's history for the sessions that footfall has no raw events for. They are
    stored as expired ones are, and get a batch, with which the next run builds all that follows.
#}
{% macro import_snowplow_web(schema=none, database=none, prefix='snowplow_web_') %}
    {% do footfall.check_can_import() %}
    {% set old = footfall.find_old_tables(database, schema, prefix) %}
    {% set neighbour = footfall.existing_table('footfall_imported_sessions') %}

    {% set pairs = footfall.operation_table('old_pairs', footfall.old_pairs(old), neighbour) %}
    {% set verdicts = footfall.operation_table('verdicts', footfall.import_verdicts(pairs), neighbour) %}
    {% set taken = 'select session_id from ' ~ verdicts ~ " where verdict = 'taken'" %}
    {% set rows = footfall.operation_table(
        'old_rows', 'select * from (' ~ footfall.old_rows(old) ~ ') as old_rows where session_id in (' ~ taken ~ ')', neighbour
    ) %}
    {% set views = footfall.operation_table('old_views', footfall.numbered_old_views(old, rows, pairs), neighbour) %}
    {% set spans = footfall.operation_table('old_spans', footfall.old_spans(pairs, taken), neighbour) %}

    {% set entry = footfall.empty_batch(footfall.read_progress()) %}
    {% if run_query(taken ~ ' limit 1').rows %}
        {% do footfall.this_run().state.update({'has_imported': true}) %}
        {% do footfall.save_state('imported from ' ~ old.sessions.relation) %}
        {% do footfall.store_old_facts(old, rows, spans) %}
        {% do footfall.store_old_views(old, views, spans) %}
        {% do footfall.store_old_state(pairs, spans, entry.batch) %}
    {% endif %}
    {# Also with nothing taken, since an earlier call may have died just before this. #}
    {% do footfall.change_progress({footfall.model_id('footfall_arrival_ledger'): entry}) %}

    {% do footfall.report_import(old, pairs, verdicts, views) %}
    {% for table in [pairs, verdicts, rows, views, spans] %}
        {% do footfall.commit('drop table if exists ' ~ table) %}
    {% endfor %}
{% endmacro %}


{# Recording a write would hide from the next run that a table had lost rows, or must be rebuilt. #}
{% macro check_can_import() %}
    {% do footfall.check_settings() %}
    {% if not footfall.setting('snowplow__enabled') or footfall.is_sample() %}
        {% do footfall.stop('the import needs the web model. Set snowplow__enabled: true, and leave footfall__sample off.') %}
    {% endif %}
    {% set progress = footfall.read_progress() if footfall.existing_table('footfall_progress') else {} %}
    {% set lost = footfall.find_losses(progress, footfall.newest_writes(progress)) %}
    {% for name in ['arrival_ledger', 'session_hours', 'sessions_lifecycle_manifest', 'session_outcomes', 'session_users', 'page_views', 'session_openers', 'sessions'] %}
        {% set id = footfall.model_id('footfall_' ~ name) %}
        {% if id not in progress or id in lost or progress[id].awaits or not footfall.existing_table(id) or not footfall.existing_table('footfall_imported_sessions') %}
            {% do footfall.stop("the import adds to footfall's tables, which are not all built in this target. Use `dbt run` first.") %}
        {% endif %}
    {% endfor %}
    {% do footfall.check_definitions(footfall.this_run().state) %}
    {% do footfall.check_source(footfall.read_source()) %}
    {% do footfall.follow_erasures(progress) %}
{% endmacro %}


{# Why each old session or login is left out, by the first reason that applies, or that it is `taken`. #}
{% macro import_verdicts(pairs) %}
    {% set events, outcomes = footfall.read_source(), footfall.existing_table('footfall_session_outcomes') %}
    {% set pairs_stored, apps = footfall.existing_table('footfall_session_users'), footfall.setting('snowplow__app_id') %}
    {% set verdicts = ['own', 'erased', 'other_app', 'present', 'taken'] %}
    with
        {# A run may not have taken these yet, and may know a session by another identifier. #}
        in_source as (
            select distinct
                {% for name, sql in footfall.event_ids(events).items() %}
                    {{ sql }} as {{ name }},
                {% endfor %}
                {{ footfall.old_id(events, 'domain_sessionid') }} as domain_sessionid
            from {{ footfall.source_rows(events, footfall.all_hours()) }}
            where {{ footfall.screening(events).outcome }} <> 'out_of_scope'
        ),

        reasons as (
            select session_id, {{ verdicts.index('taken') }} as reason
            from {{ pairs }}
            {% for query, verdict in {
                'select session_id from in_source': 'own',
                'select domain_sessionid as session_id from in_source': 'own',
                'select session_id from ' ~ outcomes ~ " where outcome <> 'imported'": 'own',
                'select session_id from ' ~ footfall.existing_table('footfall_session_hours') ~ ' where events > 0': 'own',
                footfall.known_logins(pairs, pairs_stored): 'own',
                footfall.erased_old_sessions(pairs, pairs_stored): 'erased',
                apps and 'select session_id from ' ~ pairs ~ ' where not is_in_scope' or '': 'other_app',
                footfall.imported_before(outcomes, pairs_stored): 'present',
            }.items() if query %}
                union all
                select session_id, {{ verdicts.index(verdict) }}
                from ({{ query }}) as found
            {% endfor %}
        )

    select
        session_id,
        case
            min(reason)
            {% for verdict in verdicts %} when {{ loop.index0 }} then '{{ verdict }}' {% endfor %}
        end as verdict
    from reasons
    group by session_id
    having max(reason) = {{ verdicts.index('taken') }}
{% endmacro %}


{# The mapping's rows that raw events show, or once showed. It reads the CTE `in_source`. #}
{% macro known_logins(pairs, pairs_stored) %}
    select mapped.session_id
    from {{ pairs }} as mapped
    inner join
        (
            select user_identifier, user_id, last_collector_tstamp
            from {{ pairs_stored }}
            where not {{ footfall.is_old_login() }}
            union all
            select user_identifier, user_id, null
            from in_source
        ) as known
        on known.user_identifier = mapped.user_identifier
        and known.user_id = mapped.user_id
    where
        {{ footfall.is_old_login('mapped.session_id') }}
        and coalesce(known.last_collector_tstamp >= mapped.last_collector_tstamp, true)
{% endmacro %}


{# As in an erasure, a cookie goes too if no one else has logged in with it. Empty if nobody was erased. #}
{% macro erased_old_sessions(pairs, pairs_stored) %}
    {% set list = footfall.erasure_list(footfall.read_progress()) %}
    {% if not list %} {{ return('') }} {% endif %}
    {% set hashes = footfall.hashes_in(footfall.declared_tables().footfall_session_users.holds, footfall.owning_kinds()) %}
    {% set erased = footfall.find_in_list(list, hashes, 'first_seen_tstamp') %}
    {% set judged = 'select session_id, user_identifier, user_id, ' ~ erased.is_erased ~ ' as is_erased from ' ~ pairs ~ ' ' ~ erased.join %}
    select judged.session_id
    from ({{ judged }}) as judged
    left join
        (
            select user_identifier
            from
                (
                    {{ judged }}
                    union all
                    select session_id, user_identifier, user_id, false
                    from {{ pairs_stored }}
                ) as logins
            where user_id <> '' and user_identifier <> ''
            group by user_identifier
            having count(case when not is_erased then 1 end) = 0
        ) as theirs
        on theirs.user_identifier = judged.user_identifier
    where judged.is_erased or theirs.user_identifier is not null
{% endmacro %}


{# The outcome is written last, so a session that has it and its rows is whole. #}
{% macro imported_before(outcomes, pairs_stored) %}
    select session_id
    from {{ outcomes }}
    where
        outcome = 'imported'
        and session_id in (
            select session_id
            from {{ footfall.existing_table('footfall_page_views') }}
            union all
            select session_id
            from {{ footfall.existing_table('footfall_session_openers') }}
            union all
            select session_id
            from {{ pairs_stored }}
            where {{ footfall.is_old_login() }}
        )
{% endmacro %}


{% macro report_import(old, pairs, verdicts, views) %}
    {% set query %}
        select verdict as fact, count(*) as how_many from {{ verdicts }} where not {{ footfall.is_old_login() }} group by verdict
        union all
        select 'logins', count(*) from {{ verdicts }} where {{ footfall.is_old_login() }} and verdict = 'taken'
        union all
        select case when is_view then 'views' else 'viewless' end, count(*) from {{ views }} group by is_view
        union all
        select 'cut', count(distinct old_pairs.session_id)
        from {{ pairs }} as old_pairs
        inner join {{ footfall.existing_table('footfall_sessions_lifecycle_manifest') }} as manifest on manifest.session_id = old_pairs.session_id
        where old_pairs.first_collector_tstamp < manifest.first_collector_tstamp
        union all
        select 'unusable', count(*) from ({{ footfall.old_rows(old, false) }}) as old_rows where session_id is null or event_tstamp is null
    {% endset %}
    {% set counts = {} %}
    {% for fact, number in run_query(query).rows %}
        {% do counts.update({fact: number}) %}
    {% endfor %}
    {% do footfall.say(
        'imported ' ~ footfall.count_of(counts.taken or 0, 'session') ~ ', ' ~ footfall.count_of(counts.views or 0, 'page view')
        ~ ' and ' ~ footfall.count_of(counts.logins, 'row') ~ ' of the user mapping.'
    ) %}
    {% for fact, (noun, text) in {
        'viewless': ['session', '{} of those came with no page view.'],
        'own': ['session', 'left out {} that footfall builds from raw events.'],
        'cut': ['session', '{} of those began before their oldest raw event, so footfall has fewer of their page views.'],
        'present': ['session', 'left out {} that an earlier call imported.'],
        'erased': ['session', 'left out {} of people who were erased.'],
        'other_app': ['session', 'left out {} of apps that are not in snowplow__app_id.'],
        'unusable': ['row', 'left out {} with no session id or no time.'],
    }.items() if counts[fact] %}
        {% do footfall.say(text.format(footfall.count_of(counts[fact], noun))) %}
    {% endfor %}
    {% do footfall.report_missing(old) %}
    {% do footfall.say('use `dbt run` now, which adds them to sessions, users and all that follows.') %}
{% endmacro %}

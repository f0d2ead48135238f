{#
    Format 1 kept all progress in the run log's state. It becomes the entries with which
    footfall_progress is created, once upgrade_tables() has run. It recorded no writes, and a
    `newest_write` of 0 would say that the table was left empty.
#}
{% macro upgraded_state(state) %}
    {% set ledger, progress = footfall.model_id('footfall_arrival_ledger'), {} %}
    {% for id in state.batches | list + state.rebuild + [ledger] %}
        {% set batch = 0 if id in state.rebuild else state.batches.get(id, 0) %}
        {% set is_ours = footfall.is_ours(id) %}
        {% do progress.update({id: {
            'entry': 1,
            'since': batch,
            'batch': batch,
            'awaits': ('discard' if state.discards else 'rebuild') if id in state.rebuild and is_ours else none,
            'newest_write': -1,
            'details': {'reprocess': state.reprocess} if id == ledger else {},
        }}) %}
    {% endfor %}
    {{ return({'settings': state.settings, 'eras': state.eras, 'progress': progress, 'upgrades_from': 1}) }}
{% endmacro %}


{#
    Gives format 1's tables their new columns, and marks every session since the last accepted
    settings to be redone if its raw events still exist. Each part can be repeated, and the progress
    table comes last, so a run that dies here leaves the rest to the next.
#}
{% macro upgrade_tables() %}
    {% set state = footfall.this_run().state %}
    {% if state.upgrades_from != 1 or not footfall.setting('snowplow__enabled') %}
        {{ return('') }}
    {% endif %}
    {% set tables = {} %}
    {% for name, declared in footfall.declared_tables().items() if declared.kind != 'log' and not declared.touched_by and footfall.existing_table(name) %}
        {% do tables.update({name | replace('footfall_', ''): footfall.existing_table(name)}) %}
    {% endfor %}
    {% if 'events_this_run' in tables %}
        {% do adapter.drop_relation(tables.pop('events_this_run')) %}
    {% endif %}
    {% set era_start = footfall.time_literal(state.eras[-1].until if state.eras else '0001-01-01 00:00:00') %}
    {% do log(
        'footfall: upgrading the tables to format 2. Runs now fill the new rows and columns from the raw '
        ~ 'events that still exist, within snowplow__backfill_limit_days, until one has caught up.',
        info=true,
    ) %}

    {% if 'arrival_ledger' in tables %}
        {% do footfall.upgrade_ledger(tables.arrival_ledger, era_start) %}
    {% endif %}
    {% if 'session_hours' in tables %}
        {% do footfall.upgrade_session_hours(tables.session_hours, era_start) %}
    {% endif %}
    {% if 'session_outcomes' in tables %}
        {% do footfall.upgrade_outcomes(tables, era_start) %}
        {% do footfall.dissolve_placeholder_sessions(tables, era_start) %}
        {# New tables then take these sessions as they are redone, and not all at once. #}
        {% do run_query('update ' ~ tables.sessions_lifecycle_manifest ~ ' set batch = 0 where readable_until >= ' ~ era_start) %}
    {% endif %}
    {% do footfall.upgrade_public_tables(tables, state.settings) %}
    {% for name, table in tables.items() %}
        {% do footfall.add_indexes(table, footfall.declared_tables()['footfall_' ~ name].lookups + ['model_tstamp']) %}
    {% endfor %}
{% endmacro %}


{% macro column_names(table) %}
    {{ return(adapter.get_columns_in_relation(table) | map(attribute='name') | map('lower') | list) }}
{% endmacro %}


{% macro add_columns(table, types) %}
    {% set present = footfall.column_names(table) %}
    {% for name, type in types.items() if name not in present %}
        {% call statement('upgrade') %} alter table {{ table }} add column {{ name }} {{ footfall.type_name(type) }}
        {% endcall %}
    {% endfor %}
{% endmacro %}


{# No count has a negative checksum, so the first recount finds these hours changed. #}
{% macro upgrade_ledger(ledger, era_start) %}
    {% do footfall.add_columns(ledger, {'of_entities': 'boolean', 'partition_date': 'date'}) %}
    {% set update %}
        update {{ ledger }}
        set
            of_entities = false,
            partition_date = date '{{ footfall.no_partition() }}',
            checksum = case when last_collector_tstamp >= {{ era_start }} then -1 else checksum end
        where of_entities is null
    {% endset %}
    {% do run_query(update) %}
{% endmacro %}


{#
    An hour with no recorded loss is whole as long as it has both its ends. Any count of entity rows
    is more than -1, which touches the session. None is more than null, which leaves it alone.
#}
{% macro upgrade_session_hours(hours, era_start) %}
    {% do footfall.add_columns(hours, {'distinct_events': 'bigint', 'entity_rows': 'bigint', 'last_load_tstamp': 'timestamp'}) %}
    {% set update %}
        update {{ hours }}
        set
            distinct_events = case when events > events_present then events else 0 end,
            entity_rows = case when last_collector_tstamp >= {{ era_start }} then -1 end
        where distinct_events is null
    {% endset %}
    {% do run_query(update) %}
{% endmacro %}


{#
    What each session was modelled from, as far as format 1 shows it. Its readable rows that were not
    modelled came while it was frozen. They count too, or they could stand in for deleted ones.
#}
{% macro upgrade_outcomes(tables, era_start) %}
    {% set types = {
        'distinct_events': 'bigint', 'events_in_views': 'bigint', 'first_collector_tstamp': 'timestamp',
        'last_collector_tstamp': 'timestamp', 'starts_by': 'timestamp', 'ends_from': 'timestamp',
        'is_frozen': 'boolean', 'batch': 'bigint',
    } %}
    {% do footfall.add_columns(tables.session_outcomes, types) %}
    {% if 'sessions_lifecycle_manifest' not in tables %}
        {% do footfall.stop('the upgrade needs footfall_sessions_lifecycle_manifest. Build it with the earlier release first.') %}
    {% endif %}
    {% set sessions %}
        select
            totals.*,
            manifest.batch,
            manifest.readable_events,
            coalesce(manifest.readable_until, manifest.last_collector_tstamp) as last_tstamp,
            {% if 'page_views' in tables %}
                coalesce(views.page_views, 0) as page_views,
                least(manifest.first_collector_tstamp, coalesce(views.first_tstamp, manifest.first_collector_tstamp)) as first_tstamp
            {% else %} 0 as page_views, manifest.first_collector_tstamp as first_tstamp
            {% endif %}
        from (
            select
                session_id,
                sum(case when outcome = 'duplicate' then events else 0 end) as copies,
                sum(case when outcome <> 'session_too_long' then events else 0 end) as judged
            from {{ tables.session_outcomes }}
            group by session_id
        ) as totals
        inner join {{ tables.sessions_lifecycle_manifest }} as manifest on manifest.session_id = totals.session_id
        {% if 'page_views' in tables %}
            left join (
                select session_id, count(*) as page_views, min(collector_tstamp) as first_tstamp
                from {{ tables.page_views }}
                group by session_id
            ) as views on views.session_id = totals.session_id
        {% endif %}
    {% endset %}
    {% set is_first = 'row_number() over (partition by outcomes.session_id order by outcomes.collector_date, outcomes.outcome) = 1' %}
    {% set rows %}
        select
            outcomes.session_id,
            outcomes.collector_date,
            outcomes.outcome,
            sessions.batch,
            sessions.first_tstamp as first_collector_tstamp,
            sessions.last_tstamp as last_collector_tstamp,
            sessions.first_tstamp as starts_by,
            case when copies = 0 and judged = readable_events then sessions.last_tstamp else sessions.first_tstamp end as ends_from,
            {# Under earlier settings, only a session that has no values to keep is tried again. #}
            sessions.page_views = 0 and sessions.last_tstamp < {{ era_start }} as is_frozen,
            {# A session's counts stand on its first row alone. #}
            case when {{ is_first }} then greatest(judged, readable_events) - copies else 0 end as distinct_events,
            case when {{ is_first }} then sessions.page_views else 0 end as events_in_views
        from {{ tables.session_outcomes }} as outcomes
        inner join ({{ sessions }}) as sessions on sessions.session_id = outcomes.session_id
        where outcomes.batch is null
    {% endset %}
    {% set values = {} %}
    {% for name in types %} {% do values.update({name: 'corrections.' ~ name}) %} {% endfor %}
    {% do run_query(footfall.update_rows(tables.session_outcomes, rows, ['session_id', 'collector_date', 'outcome'], values)) %}
{% endmacro %}


{#
    Format 1 took `undefined` and the like for session ids. Their rows that still exist will be
    counted anew, so what was made of them goes. Rows that have expired keep their place.
#}
{% macro dissolve_placeholder_sessions(tables, era_start) %}
    {% set events = footfall.read_source() %}
    {% set collected = footfall.event_value(events, 'collector_tstamp', 'timestamp') %}
    {% set is_named = footfall.is_placeholder('session_id') %}
    {% set starts = run_query(
        'select session_id, ' ~ footfall.epoch_micros('first_collector_tstamp') ~ ' as started from '
        ~ tables.sessions_lifecycle_manifest ~ ' where ' ~ is_named
    ).rows %}
    {% if not starts %} {{ return('') }} {% endif %}
    {% set oldest, oldest_date = run_query(
        'select ' ~ footfall.epoch_micros('min(' ~ collected ~ ')') ~ ' as oldest, ' ~ footfall.utc_date('min(' ~ collected ~ ')')
        ~ ' as oldest_date from ' ~ events.relation ~ ' as ev where '
        ~ footfall.with_partition_filter(events, collected ~ ' >= ' ~ era_start)
    ).rows[0] %}
    {% if oldest is none %} {{ return('') }} {% endif %}
    {% set whole = starts | selectattr(1, 'ge', oldest) | map('first') | list %}
    {% set is_whole = 'session_id in (' ~ footfall.text_literals(whole) ~ ')' if whole else 'session_id is null' %}

    {% set statements = {
        'session_hours': 'update {} set events = 0, distinct_events = 0, events_present = 0, checksum = 0, entity_rows = 0 where '
            ~ is_named ~ ' and ' ~ footfall.epoch_micros('first_collector_tstamp') ~ ' >= ' ~ oldest | int,
        'session_outcomes': 'update {} set events = 0, distinct_events = 0, batch = (select max(batch) + 1 from '
            ~ tables.arrival_ledger ~ ') where ' ~ is_whole,
        'session_users': 'update {} set is_current = false, is_owner = false where ' ~ is_whole,
        'page_views': 'delete from {} where ' ~ is_whole,
        'sessions': 'delete from {} where ' ~ is_whole,
    } %}
    {% for name, statement in statements.items() if name in tables %}
        {% do run_query(statement.replace('{}', tables[name] | string, 1)) %}
    {% endfor %}
    {% do run_query(
        'delete from ' ~ tables.session_outcomes ~ ' where ' ~ is_named ~ ' and not ' ~ is_whole
        ~ " and outcome = 'session_too_long' and collector_date > date '" ~ (oldest_date | string)[:10] ~ "'"
    ) %}
{% endmacro %}


{# The same upgrade for web tables that were switched off when the shop's run made the progress table. #}
{% macro upgrade_late() %}
    {% set state = footfall.this_run().state %}
    {% if state.upgrades_from and not flags.EMPTY and footfall.existing_table('footfall_progress')
        and footfall.model_id('footfall_arrival_ledger') not in footfall.read_progress() %}
        {% do footfall.upgrade_tables() %} {% do footfall.change_progress(footfall.first_entries()) %}
    {% endif %}
{% endmacro %}

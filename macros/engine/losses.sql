{# When each of our tables' newest row was written, or 0 if it is empty. #}
{% macro newest_writes(progress) %}
    {% set tables = {} %}
    {% for id in footfall.consumers() + [footfall.scratch_id()] + footfall.derived_tables() | select('in', progress) | list if footfall.is_ours(id) and footfall.existing_table(id) %}
        {% set table = footfall.existing_table(id) %}
        {% if id in footfall.consumers() or id in progress %}
            {% do tables.update({id: footfall.first_row(table) if id == footfall.scratch_id() else table}) %}
        {% endif %}
    {% endfor %}
    {# The write that progress remembers is nearly always there, so older rows are read only if not. #}
    {% set writes = {} %}
    {% for is_bounded in [true, false] %}
        {% set probes = {} %}
        {% for id, table in tables.items() if is_bounded or (footfall.entry_of(progress, id).newest_write and not writes[id]) %}
            {% set since = footfall.hour_text(footfall.entry_of(progress, id).newest_write // 60000000 / 60 if is_bounded else 0) %}
            {% do probes.update({id: footfall.newest_write(table, 'model_tstamp >= ' ~ footfall.time_literal(since)) ~ ' as write_' ~ loop.index}) %}
        {% endfor %}
        {% do writes.update(zip(probes, run_query('select ' ~ probes.values() | join(', ')).rows[0] | map('int') if probes else [])) %}
    {% endfor %}
    {{ return(writes) }}
{% endmacro %}


{#
    The next entry of each model whose table was dropped, emptied or restored from a backup. It goes
    back to the last write that the table still shows. Deleting old rows leaves that write in place.
#}
{% macro find_losses(progress, writes) %}
    {% set losses = {} %}
    {% for id in footfall.consumers() + [footfall.scratch_id()] + footfall.derived_tables() | list if id in progress and id in graph.nodes %}
        {% set entry = progress[id] %}
        {% if not footfall.existing_table(id) %}
            {% if entry.batch and not entry.awaits %}
                {% set is_ours = id in footfall.consumers() and footfall.is_ours(id) %}
                {% if is_ours and not adapter.get_relation(graph.nodes[id].database, graph.nodes[id].schema, graph.nodes[id].alias) %}
                    {% do footfall.check_is_absent(id) %}
                {% endif %}
                {% do losses.update({id: footfall.set_back(progress, id, 0, awaits='rebuild' if is_ours else none, newest_write=0)}) %}
            {% endif %}
        {% elif id in writes and (writes[id] < entry.newest_write or writes[id] and not entry.newest_write and footfall.existing_table('footfall_progress')) %}
            {% set query %}
                select
                    min(case when newest_write > {{ writes[id] }} then since_batch end) as since_batch,
                    min(case when newest_write = {{ writes[id] }} then batch end) as shown_batch
                from {{ footfall.existing_table('footfall_progress') }}
                where model_id = {{ footfall.text_literal(id) }}
            {% endset %}
            {% set since, shown = run_query(query).rows[0] %}
            {% set batch = [since, shown] | reject('none') | min | int if shown and writes[id] else 0 %}
            {% do losses.update({id: footfall.forget(progress, id, batch, newest_write=writes[id])}) %}
        {% endif %}
    {% endfor %}
    {{ return(losses) }}
{% endmacro %}


{#
    The first and last dates, as text, on which the source has lost events that we took after a
    batch; none if it has lost none. It names no setting, since a refresh may be changing them.
#}
{% macro expired_dates(events, since=0) %}
    {% set audit = footfall.existing_table('footfall_event_audit') %}
    {% set outcomes = footfall.existing_table('footfall_session_outcomes') %}
    {% set hours = footfall.existing_table('footfall_session_hours') %}
    {% set imported = footfall.existing_table('footfall_imported_sessions') %}
    {% if not (audit or outcomes) %} {{ return(none) }} {% endif %}
    {% set query %}
        with
            collected as {{ footfall.inlined() }} (
                select {{ footfall.event_value(events, 'collector_tstamp', 'timestamp') }} as collector_tstamp
                from {{ events.relation }} as ev
                where {{ footfall.with_partition_filter(events) }}
            ),

            present as (
                select {{ footfall.utc_date('collector_tstamp') }} as collector_date, count(*) as events
                from collected
                group by 1
            ),

            {# The events less copies. The audit stands in where the outcomes are what was lost. #}
            taken as (
                {% if outcomes %}
                    select collector_date, {{ 'events' if footfall.this_run().state.upgrades_from else 'least(events, distinct_events)' }} as events
                    from {{ outcomes }}
                    where outcome in ('modelled', 'bot')
                {% endif %}
                {% if audit %}
                    {{ 'union all' if outcomes }}
                    select collector_date, events
                    from {{ audit }}
                    where outcome in ('modelled', 'bot')
                    {% if outcomes %} and collector_date not in (select collector_date from {{ outcomes }}) {% endif %}
                    {# It still counts the rows of someone who was erased since the last run. #}
                    {% if hours %} and collector_date not in (select collector_date from {{ hours }} where {{ footfall.is_newly_erased() }}) {% endif %}
                {% endif %}
            ),

            expired as (
                select taken.collector_date
                from taken
                left join present on present.collector_date = taken.collector_date
                group by taken.collector_date
                having sum(taken.events) > coalesce(max(present.events), 0)
                {% if outcomes and hours %}
                    {# Other rows can make up a date's count, so look for each session's first row too. #}
                    union all
                    select starts.collector_date
                    from (
                        select min(collector_date) as collector_date, min(first_collector_tstamp) as collector_tstamp
                        from {{ hours }}
                        where
                            events > 0
                            and session_id not in (select session_id from {{ outcomes }} where outcome = 'duplicate')
                            {# Beside erased rows, the first of those in no session may be theirs too. #}
                            and (session_id <> '' or collector_hour not in (select collector_hour from {{ hours }} where outcome = 'erased'))
                        group by session_id, case when session_id = '' then collector_hour end
                    ) as starts
                    left join collected on collected.collector_tstamp = starts.collector_tstamp
                    where collected.collector_tstamp is null
                {% endif %}
                {# Imported sessions never had raw events here. Their hours show them if the outcomes are lost. #}
                {% if outcomes %} union all select collector_date from {{ outcomes }} where outcome = 'imported' {% endif %}
                {% if imported and hours %}
                    union all
                    select collector_date
                    from {{ hours }}
                    where events = 0 and session_id in (select session_id from {{ imported }})
                    {% if outcomes %} and session_id not in (select session_id from {{ outcomes }}) {% endif %}
                {% endif %}
            )

        select min(collector_date) as first_date, max(collector_date) as last_date
        from expired
        {% if since and outcomes %}
            where collector_date in (select collector_date from {{ outcomes }} where batch > {{ since }})
        {% endif %}
    {% endset %}
    {% set first, last = run_query(query).rows[0] %}
    {{ return(footfall.date_span(first, last) if first else none) }}
{% endmacro %}

{#
    The step of the shop's copy. It looks at each table from its horizon on, or at all rows when a
    recount is due. Its `details` remember the tables that it has seen, and each one's oldest load.
#}
{% macro copy_step() %}
    {% set step = footfall.this_step() %}
    {% if step.ranges is none or 'horizons' in step or flags.EMPTY %} {{ return(step) }} {% endif %}
    {% set last, tables = footfall.entry_of(step.progress, step.id), footfall.read_shop() %}
    {% set known = footfall.upgrade_copy() if not (step.rebuilds or last.details) else last.details %}
    {% set paths = tables | map(attribute='path') | list %}
    {% do footfall.check_shop_tables([] if last.awaits else known.get('tables', [])) %}
    {% set loads = {} if step.rebuilds else footfall.copied_loads() %}
    {% set is_lost = last.entry and not last.awaits and (step.rebuilds or 'settings' not in known) %}
    {% set oldest = footfall.oldest_loads(tables, loads, step.rebuilds or is_lost) %}
    {% if is_lost %} {% do footfall.check_copy_heals(known.get('oldest', {}), oldest) %} {% endif %}

    {% set is_due = step.rebuilds or 'settings' not in known or paths != known.tables or footfall.is_recount_due(known, {}) %}
    {% do step.update({'horizons': {} if is_due else footfall.shop_horizons(loads), 'reprocess': known.get('reprocess', [])}) %}
    {% do step.details.update({
        'tables': paths, 'oldest': oldest, 'recounted_at': run_started_at.timestamp() | int if is_due else known.recounted_at,
    }) %}
    {{ return(step) }}
{% endmacro %}


{# For each table, the seconds since 1970 of its `oldest` and `newest` load in the copy. #}
{% macro copied_loads() %}
    {% set query %}
        select
            source_table,
            {{ footfall.epoch_seconds('min(loaded_tstamp)') }} as oldest,
            {{ footfall.epoch_seconds('max(case when loaded_tstamp <= model_tstamp then loaded_tstamp end)') }} as newest
        from {{ footfall.existing_table('footfall_shop_events') }}
        group by source_table
    {% endset %}
    {% set loads = {} %}
    {% for name, oldest, newest in run_query(query).rows %}
        {% do loads.update({name: {'oldest': oldest, 'newest': newest}}) %}
    {% endfor %}
    {{ return(loads) }}
{% endmacro %}


{# For each table, the load time from which a run reads it again, as text. #}
{% macro shop_horizons(loads) %}
    {% set horizons = {} %}
    {% for name, load in loads.items() if load.newest is not none %}
        {% do horizons.update({name: footfall.hour_text(load.newest | int // 3600 - footfall.setting('shopify__lookback_window_hours'))}) %}
    {% endfor %}
    {{ return(horizons) }}
{% endmacro %}


{% macro oldest_loads(tables, loads, with_source) %}
    {% set found, queries, oldest = [], [], {} %}
    {% for name, load in loads.items() %} {% do found.append([name, load.oldest]) %} {% endfor %}
    {% for table in tables if with_source and 'uuid_ts' in table.columns %}
        {% do queries.append(
            "select '" ~ table.name ~ "' as name, " ~ footfall.epoch_seconds('min(' ~ footfall.event_value(table, 'uuid_ts', 'timestamp') ~ ')')
            ~ ' as oldest from ' ~ table.relation ~ ' as ev where ' ~ footfall.with_partition_filter(table)
        ) %}
    {% endfor %}
    {% for name, seconds in found + (run_query(queries | join(' union all ')).rows | list if queries else []) if seconds is not none %}
        {% do oldest.update({name: [seconds | int, oldest.get(name, seconds | int)] | min}) %}
    {% endfor %}
    {{ return(oldest) }}
{% endmacro %}


{# A copy that was emptied or dropped is made again, if the source still reaches as far back. #}
{% macro check_copy_heals(before, now) %}
    {% for name, seconds in before.items() if now.get(name, seconds + 1) > seconds and not footfall.setting('shopify__allow_refresh') %}
        {% do footfall.stop(
            'footfall_shop_events has lost rows, and the oldest of ' ~ name ~ ' are gone from the source too. '
            ~ 'Restore a backup of the table, or set shopify__allow_refresh: true to go on without them.'
        ) %}
    {% endfor %}
{% endmacro %}


{# The messages that have a row which the copy lacks, or that are reprocessed, and where they are. #}
{% macro uncopied_messages() %}
    {% set step = footfall.copy_step() %}
    {% for table in footfall.read_shop() %}
        {% set horizon = step.horizons.get(table.name) %}
        {% set partitions = footfall.changed_shop_partitions(step.horizons).get(table.path) %}
        {% set loaded = footfall.event_value(table, 'uuid_ts', 'timestamp') %}
        select
            {{ footfall.shop_message_key(table) }} as touched,
            {{ footfall.text_literal(table.path) }} as table_path,
            {{ footfall.partition_date(table) }} as partition_date,
            {{ footfall.utc_date(loaded) }} as load_date
        from {{ table.relation }} as ev
        left join
            (
                select row_key
                from {{ this }}
                where
                    source_table = '{{ table.name }}'
                    {% if horizon %}
                        and (
                            loaded_tstamp >= {{ footfall.time_literal(horizon) }}
                            or loaded_tstamp is null
                        )
                    {% endif %}
            ) as known
            on known.row_key = {{ footfall.shop_row_key(table) }}
        where
            {{ footfall.shop_bounds(table, horizon, partitions) }}
            and (
                known.row_key is null
                {% if step.reprocess %}
                    or {{ footfall.is_reprocessed(step, loaded) }}
                    or {{ footfall.is_reprocessed(step, footfall.shop_field(table, 'event_tstamp')) }}
                {% endif %}
            )
            {{ 'union all' if not loop.last }}
    {% endfor %}
{% endmacro %}


{# Partitions are listed once for each schema. #}
{% macro changed_shop_partitions(horizons) %}
    {% set run = footfall.this_run() %}
    {% if 'shop_partitions' not in run %}
        {% do run.update({'shop_partitions': {}}) %}
        {% for schema, tables in footfall.read_shop() | groupby('relation.schema') %}
            {% for name, spans in footfall.changed_partitions(tables, horizons).items() %}
                {% do run.shop_partitions.update({schema ~ '.' ~ name: spans}) %}
            {% endfor %}
        {% endfor %}
    {% endif %}
    {{ return(run.shop_partitions) }}
{% endmacro %}


{# The tables that the copy reads in this run, each with the `condition` on its rows. #}
{% macro tables_to_copy() %}
    {% set step, tables = footfall.copy_step(), footfall.read_shop() %}
    {% set places = run_query('select distinct table_path, partition_date, load_date from ' ~ step.touched).rows if step.touched else [] %}
    {% set names, wanted = [], [] %}
    {% for table in tables if table.path in places | map('first') %}
        {% do names.append(table.name) %}
    {% endfor %}
    {# A message is copied whole, even if two schemas hold its rows. #}
    {% for table in tables if step.rebuilds or table.name in names %}
        {% set bounds = ['false' if flags.EMPTY else 'true'] %}
        {% if not step.rebuilds %}
            {% set bounds = [footfall.shop_message_key(table) ~ ' in (' ~ footfall.touched_values() ~ ')', footfall.is_recently_loaded(table, step.horizons.get(table.name))] %}
            {% for column, place in {'uuid_ts': 2, (table.partition or {}).column: 1}.items() if column and (place == 1 or column in table.columns) %}
                {% set spans = [] %}
                {% for row in places if row[0].endswith('.' ~ table.name) %}
                    {% set hour = footfall.epoch_hour((row[place] or footfall.no_partition()) | string | truncate(10, true, '', 0)) %}
                    {% do spans.append([hour, hour + 24]) %}
                {% endfor %}
                {% do bounds.append(footfall.partition_bounds(table, footfall.joined_spans(spans), column)) %}
            {% endfor %}
        {% endif %}
        {% do wanted.append(dict(table, condition=footfall.with_partition_filter(table, bounds | join(' and ')))) %}
    {% endfor %}
    {{ return(wanted or ([dict(tables[0], condition=footfall.with_partition_filter(tables[0], 'false'))] if tables else [])) }}
{% endmacro %}


{# The rows of a table, aliased `ev`, that a run reads. Without a load time, that is all of them. #}
{% macro is_recently_loaded(table, horizon) %}
    {% if not horizon or 'uuid_ts' not in table.columns %} {{ return('true') }} {% endif %}
    {{ return('(ev.uuid_ts >= ' ~ footfall.time_literal(horizon, table.columns.uuid_ts) ~ ' or ev.uuid_ts is null)') }}
{% endmacro %}


{# The same, within the partitions written since the horizon. No row is written before its load time. #}
{% macro shop_bounds(table, horizon, partitions) %}
    {% set bounds = [footfall.is_recently_loaded(table, horizon)] + ([footfall.partition_bounds(table, partitions)] if partitions else []) %}
    {{ return(footfall.with_partition_filter(table, bounds | join(' and '))) }}
{% endmacro %}

{#
    The query of `dbt source freshness`: when the newest event was loaded or, with no load time,
    collected. It reads only the rows that the next run would count, and the ledger for the rest.
#}
{% macro newest_load() %}
    {# YAML cannot refuse a wrong threshold. #}
    {% do footfall.setting('footfall__freshness_warn_hours') %}
    {% do footfall.setting('footfall__freshness_error_hours') %}
    {% set events = footfall.read_source() %}
    {% set counted, ledger = footfall.read_ledger(events), footfall.existing_table('footfall_arrival_ledger') %}
    {% set partitions = footfall.partitions_to_recount(events, counted) %}
    {% set is_recent = footfall.partition_bounds(events, partitions) if partitions else footfall.is_loaded_since(events, counted.horizon) %}
    select max(loaded_at) as loaded_at
    from
        (
            select
                coalesce(
                    {{ footfall.event_value(events, 'load_tstamp', 'timestamp') }},
                    {{ footfall.event_value(events, 'collector_tstamp', 'timestamp') }}
                ) as loaded_at
            from {{ events.relation }} as ev
            where {{ footfall.with_partition_filter(events, is_recent) }}
            {% if ledger %}
                union all
                select arrival_hour
                from {{ ledger }}
            {% endif %}
        ) as loads
    {# One wild time must not make a stalled loader look fresh for ever. #}
    where
        loaded_at
        <= {{ footfall.time_literal(footfall.hour_text(run_started_at.timestamp() / 3600 + 1)) }}
{% endmacro %}

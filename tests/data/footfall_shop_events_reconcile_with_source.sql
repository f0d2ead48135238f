{#
    Fails for each table and date with rows that wait for the recount, because they became visible
    with a load time older than the look-back.
#}
{{ config(enabled=footfall.parsed_setting('shopify__enabled')) }}

{% set stored = ref('footfall_shop_events').render() %}
{% set progress = footfall.read_progress() %}
{% set erasures = footfall.erasure_list(progress) %}
{% set details = footfall.entry_of(progress, footfall.model_id('footfall_shop_events')).details %}
{% set is_due = not execute or footfall.is_recount_due(details, {}) %}
{% set horizons = {} if is_due else footfall.shop_horizons(footfall.copied_loads()) %}

{% for table in footfall.read_shop() %}
    {% set loaded = footfall.event_value(table, 'uuid_ts', 'timestamp') %}
    select
        '{{ table.name }}' as source_table,
        {{ footfall.utc_date(loaded) }} as load_date,
        count(*) as missed_rows
    from {{ table.relation }} as ev
    left join
        (select row_key from {{ stored }} where source_table = '{{ table.name }}') as known
        on known.row_key = {{ footfall.shop_row_key(table) }}
    where
        known.row_key is null
        and not {{ footfall.is_recently_loaded(table, horizons.get(table.name)) }}
        and {{ footfall.with_partition_filter(table) }}
        {% if erasures %}
            {# An earlier row may be missing because it is erased. #}
            and {{ footfall.shop_row_time(footfall.shop_field(table, 'event_tstamp'), loaded) }}
            > {{ erasures.until }}
        {% endif %}
    group by 2 {{ 'union all' if not loop.last }}
{% endfor %}

{% macro has_legacy_views() %}
    {{ return(footfall.parsed_setting('snowplow__enabled') and footfall.parsed_setting('snowplow__legacy_views') is not false) }}
{% endmacro %}


{# dbt would drop a table to put a view of the same name in its place. #}
{% macro check_legacy_views() %}
    {% for id in modules.re.findall('(?m)^model[.]footfall[.]snowplow_web_.+', selected_resources | join('\n')) %}
        {% set existing = footfall.existing_table(id) %}
        {% if existing %}
            {% do footfall.stop(
                existing ~ ' is a table, probably the one that snowplow_web built, and snowplow__legacy_views '
                ~ 'would replace it with a view. Import it with footfall.import_snowplow_web, and then rename it.'
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# SQL over a page view, whose alias is `our_page_views`. Define default__content_group to have your own. #}
{% macro content_group() %}
    {{ return(adapter.dispatch('content_group', 'footfall')()) }}
{% endmacro %}


{% macro default__content_group() -%}
    case when our_page_views.page_url like '%/product%' then 'PDP' else 'other' end
{%- endmacro %}


{% macro source_platform(query) %}
    {{ return(footfall.split_part(footfall.split_part("'&' || " ~ query, '&utm_source_platform=', 2), '&', 1)) }}
{% endmacro %}


{# The passthroughs that a view does not show already, each after a comma. #}
{% macro legacy_passthroughs(kind, shown) %}
    {% set listed = var('snowplow__' ~ kind ~ '_passthroughs', []) if execute else [] %}
    {# A new one has no column until a run writes a row. #}
    {% set stored = footfall.stored_columns('footfall_' ~ kind ~ 's') if listed %}
    {% for entry in listed %}
        {% set alias = (entry if entry is string else entry.alias) | lower %}
        {% if alias not in shown.split() %}
            ,
            {{ 'our_' ~ kind ~ 's.' ~ alias if alias in stored else footfall.cast_to('null', 'text') }}
            as {{ alias }}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro stored_columns(name) %}
    {% set table = footfall.existing_table(name) %}
    {{ return(footfall.column_names(table) if table else []) }}
{% endmacro %}


{# What all the events of each session show. History with no raw events has no row. #}
{% macro legacy_activity() %}
    {% set count = "'\"' || replace(replace(event_name, '\"', ''), " ~ footfall.text_literal('\\') ~ ", '') || '\":' || " ~ footfall.cast_to('events', 'text') %}
    select
        session_id,
        min(first_tstamp) as start_tstamp,
        max(last_tstamp) as end_tstamp,
        count(case when event_name = 'page_ping' then 1 end) > 0 as has_pings,
        {{ footfall.json_object_of(count) }} as event_counts
    from {{ ref('footfall_session_events').render() }}
    group by session_id
{% endmacro %}


{#
    The `cv_*` `columns` of sessions, the `joins` that they need, and their sum as `volume`. History
    with no raw events has what was imported, or nulls.
#}
{% macro legacy_conversions() %}
    {% set entries = footfall.event_conversions(footfall.parsed_setting('snowplow__conversion_events')) %}
    {% set imported = footfall.stored_columns('footfall_imported_sessions') if entries %}
    {% set columns, joins, volumes, totals = {}, [], [], [] %}
    {% for entry in entries %}
        {% set name, own = 'cv_' ~ modules.re.sub('[^a-z0-9_]', '_', entry.name | lower), 'converted_' ~ loop.index %}
        {% set values = {
            'volume': 'coalesce(' ~ own ~ '.volume, 0)',
            'events': 'coalesce(' ~ own ~ '.ids, ' ~ footfall.empty_list() ~ ')' if entry.list_events,
            'values': 'coalesce(' ~ own ~ '.amounts, ' ~ footfall.empty_list('float') ~ ')' if entry.value,
            'total': 'coalesce(' ~ own ~ '.total, 0)' if entry.value,
            'first_conversion': own ~ '.first_conversion',
        } %}
        {% for part, sql in values.items() if sql %}
            {% set column = name ~ '_' ~ part %}
            {% do columns.update({column: 'case when activity.session_id is not null then ' ~ sql ~ (' else imported.' ~ column if column in imported else '') ~ ' end'}) %}
        {% endfor %}
        {% do columns.update({name ~ '_converted': columns[name ~ '_volume'] ~ ' > 0'}) %}
        {% do volumes.append(columns[name ~ '_volume']) %} {% do totals.append(columns.get(name ~ '_total', 0)) %}
        {% set join %}
            left join (
                select
                    session_id,
                    count(*) as volume,
                    {{ footfall.list_in_order('conversion_id', 'conversion_tstamp, conversion_id') }} as ids,
                    {{ footfall.list_in_order(footfall.cast_to('conversion_value', 'float'), 'conversion_tstamp, conversion_id') }} as amounts,
                    sum(conversion_value) as total,
                    min(conversion_tstamp) as first_conversion
                from {{ ref('footfall_conversions').render() }}
                where conversion_name = {{ footfall.text_literal(entry.name) }}
                group by session_id
            ) as {{ own }} on {{ own }}.session_id = our_sessions.session_id
        {% endset %}
        {% do joins.append(join) %}
    {% endfor %}
    {% if entries %}
        {% do columns.update({'cv__all_volume': volumes | join(' + '), 'cv__all_total': totals | join(' + ')}) %}
    {% endif %}
    {{ return({'columns': columns, 'joins': joins | join('\n'), 'volume': 'coalesce(' ~ volumes | join(', 0) + coalesce(') ~ ', 0)' if entries else '0'}) }}
{% endmacro %}

{#
    The hours in which the source holds the rows of some ledger buckets, as spans of hours since
    1970: `collected` by collector time and `loaded` by load time. `unstamped` is not empty if
    some of those rows have no load time. The condition reads the model named `asked`.
#}
{% macro source_hours(condition, step=none, asked='footfall_arrival_ledger') %}
    {% set ledger = footfall.existing_table('footfall_arrival_ledger') %}
    {% set hours = {'collected': [], 'loaded': [], 'unstamped': []} %}
    {% set is_idle = step and footfall.is_new(step) == 'false' %}
    {% if is_idle or not (ledger and footfall.existing_table(asked)) %}
        {{ return(hours) }}
    {% endif %}
    {% set query %}
        with
            buckets as (select * from {{ ledger }} where {{ condition }}),

            hours as (
                select 'collected' as kind, {{ footfall.epoch_seconds('collector_hour') }} / 3600 as epoch_hour
                from buckets
                union all
                select
                    case when has_load_tstamp then 'loaded' else 'unstamped' end as kind,
                    {{ footfall.epoch_seconds('arrival_hour') }} / 3600 as epoch_hour
                from buckets
            ),

            spans as (
                select
                    kind,
                    epoch_hour,
                    epoch_hour - dense_rank() over (partition by kind order by epoch_hour) as span
                from hours
            )

        select kind, min(epoch_hour) as first_hour, max(epoch_hour) as last_hour
        from spans
        group by kind, span
        order by first_hour
    {% endset %}
    {% for kind, first, last in run_query(query).rows %}
        {% do hours[kind].append([first | int, last | int + 1]) %}
    {% endfor %}
    {{ return(hours) }}
{% endmacro %}


{# Literal bounds on each column that a loader partitions events by. #}
{% macro event_bounds(events, hours) %}
    {% set bounds = [] %}
    {% for column, spans in {'collector_tstamp': hours.collected, 'load_tstamp': hours.loaded}.items() %}
        {% for name in [column, column ~ '_date'] if name in events.columns %}
            {% set bound = footfall.column_bounds(events, name, spans) %}
            {% if column == 'load_tstamp' and hours.unstamped %}
                {% set bound = '(' ~ bound ~ ' or ev.' ~ name ~ ' is null)' %}
            {% endif %}
            {% do bounds.append(bound) %}
        {% endfor %}
    {% endfor %}
    {{ return(bounds | join(' and ') or 'false') }}
{% endmacro %}


{# A loader takes a partition's date in its own zone, which is up to 14 hours off. #}
{% macro column_bounds(events, column, spans) %}
    {% set margin = 14 if events.columns[column] == 'date' else 0 %}
    {% set widened = [] %}
    {% for start, end in spans %}
        {% do widened.append([start - margin, end + margin]) %}
    {% endfor %}
    {{ return(footfall.within_hours('ev.' ~ column, events.columns[column], widened)) }}
{% endmacro %}


{% macro within_hours(column, data_type, spans) %}
    {% if not spans %} {{ return('false') }} {% endif %}
    {# Planners cope with only so many ranges, so past 32 the narrowest gaps are read too. #}
    {% set gaps = [] %}
    {% for before, after in zip(spans, spans[1:]) %}
        {% do gaps.append([after[0] - before[1], before[1], after[0]]) %}
    {% endfor %}
    {% set gaps = (gaps | sort(reverse=true))[:31] | sort(attribute=1) %}
    {% set starts = [spans[0][0]] + gaps | map(attribute=2) | list %}
    {% set ends = gaps | map(attribute=1) | list + [spans[-1][1]] %}

    {% set ranges = [] %}
    {% for start, end in zip(starts, ends) %}
        {% set tests = [] %}
        {% for test, hour in [[' >= ', start], [' < ', end + 23 if data_type == 'date' else end]] %}
            {% set text = footfall.hour_text(hour) %}
            {% if text %}
                {% set literal = "date '" ~ text[:10] ~ "'" if data_type == 'date' else footfall.time_literal(text, data_type) %}
                {% do tests.append(column ~ test ~ literal) %}
            {% endif %}
        {% endfor %}
        {% do ranges.append(tests | join(' and ') or 'true') %}
    {% endfor %}
    {{ return('(' ~ ranges | join('\nor ') ~ ')') }}
{% endmacro %}


{# An hour since 1970 as text, or none outside the years 1 to 9999, which have no literal. #}
{% macro hour_text(hour) %}
    {% if not -17259888 <= hour < 70389528 %} {{ return(none) }} {% endif %}
    {% set time = modules.datetime.datetime(1970, 1, 1) + modules.datetime.timedelta(hours=hour) %}
    {{ return(time.isoformat(' ')) }}
{% endmacro %}

{# Whether a time is in the days that end with the newest session or conversion, future ones aside. #}
{% macro markov_period() %}
    {% set query %}
        select
            {{ footfall.epoch_micros('max(case when tstamp <= ' ~ footfall.run_stamp() ~ ' then tstamp end)') }} as newest_so_far,
            {{ footfall.epoch_micros('max(tstamp)') }} as newest
        from (
            select start_tstamp as tstamp from {{ ref('footfall_sessions').render() }}
            union all
            select conversion_tstamp from {{ ref('footfall_attribution').render() }} where touch_index = 1
        ) as times
    {% endset %}
    {% set newest = run_query(query).rows[0] | select | first if footfall.is_writing() and not flags.EMPTY %}
    {% if not newest %} {{ return('false' if footfall.is_building() else 'true') }} {% endif %}
    {% set end = modules.datetime.datetime(1970, 1, 1) + modules.datetime.timedelta(microseconds=newest | int) %}
    {% set start = end - modules.datetime.timedelta(days=footfall.setting('footfall__markov_days')) %}
    {{ return('({0} > ' ~ footfall.time_literal(start.isoformat(' ')) ~ ' and {0} <= ' ~ footfall.time_literal(end.isoformat(' ')) ~ ')') }}
{% endmacro %}


{# For each conversion name, how often paths step from one channel to another, and convert after it. #}
{% macro markov_steps(period) %}
    with
        credited as (
            select
                conversion_name,
                conversion_id,
                customer_id,
                session_id,
                touch_index,
                touches,
                channel
            from {{ ref('footfall_attribution').render() }}
            where {{ period.format('conversion_tstamp') }}
        ),

        {# A session with no customer is a path of its own. #}
        visits as (
            select
                coalesce(owners.customer_id, visits.session_id) as visitor,
                channel,
                lag(channel) over (
                    partition by coalesce(owners.customer_id, visits.session_id)
                    order by start_tstamp, visits.session_id
                ) as previous_channel
            from {{ ref('footfall_sessions').render() }} as visits
            left join
                {{ footfall.rows_if_enabled('footfall_session_customers', 'session_id', none, 'owners') }}
                on owners.session_id = visits.session_id
            where page_views + screen_views > 0 and {{ period.format('start_tstamp') }}
        ),

        converted as (
            select conversion_name, customer_id as visitor
            from credited
            union all
            select conversion_name, session_id
            from credited
        ),

        steps as (
            select
                conversion_name,
                lag(channel) over (
                    partition by conversion_name, conversion_id order by touch_index
                ) as previous_channel,
                channel,
                case when touch_index = touches then 1 else 0 end as converts
            from credited
            where touches > 0
            union all
            select names.conversion_name, previous_channel, channel, 0
            from visits
            cross join (select distinct conversion_name from credited) as names
            left join
                (select distinct conversion_name, visitor from converted) as converted
                on converted.conversion_name = names.conversion_name
                and converted.visitor = visits.visitor
            where converted.visitor is null
        )

    select
        conversion_name, previous_channel, channel, count(*) as steps, sum(converts) as conversions
    from steps
    group by conversion_name, previous_channel, channel
    order by conversion_name, channel, previous_channel
{% endmacro %}


{# A query for each channel's `share` of each conversion name. A chain has few channels, so dbt solves it. #}
{% macro markov_shares(period) %}
    {% set steps = footfall.markov_steps(period) %}
    {% if footfall.is_writing() %} {% do footfall.apply_settings() %} {% endif %}
    select
        {{ footfall.cast_to('null', 'id') }} as conversion_name,
        {{ footfall.cast_to('null', 'text') }} as channel,
        {{ footfall.cast_to(0, 'float') }} as share
    {% for name, rows in (run_query(steps).rows if footfall.is_writing() else []) | groupby('0', case_sensitive=true) %}
            {% set effects = footfall.removal_effects(rows) %}
            {% set total = effects.values() | sum %}
        {% for channel, effect in effects.items() if total %}
            union all
            select
                {{ footfall.text_literal(name) }},
                {{ footfall.text_literal(channel) }},
                {{ '%.17e' | format(effect / total) }}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{#
    The conversions that are lost when every step into a channel fails: how many paths reach it,
    times the chance to convert from there. Both come from the inverse of one matrix, which has each
    channel's visits on its diagonal, less the steps from one channel to another.
#}
{% macro removal_effects(rows) %}
    {% set channels = rows | map(attribute=2) | map('string') | unique(true) | list %}
    {% set matrix, starts, wins = {}, dict.fromkeys(channels, 0), dict.fromkeys(channels, 0) %}
    {% for channel in channels %}
        {% do matrix.update({channel: dict.fromkeys(channels, 0.0)}) %}
    {% endfor %}
    {% for _, previous, channel, steps, conversions in rows %}
        {% set row = starts if previous is none else matrix[previous | string] %}
        {% set channel = channel | string %}
        {% do row.update({channel: row[channel] + (steps | int) * (1 if previous is none else -1)}) %}
        {% do matrix[channel].update({channel: matrix[channel][channel] + steps | int}) %}
        {% do wins.update({channel: wins[channel] + conversions | int}) %}
    {% endfor %}
    {% do footfall.invert(matrix) %}

    {% set effects = {} %}
    {% for channel in channels %}
        {% set entries, chances = [], [] %}
        {% for other in channels %}
            {% do entries.append(starts[other] * matrix[other][channel]) %} {% do chances.append(matrix[channel][other] * wins[other]) %}
        {% endfor %}
        {% do effects.update({channel: entries | sum / matrix[channel][channel] * chances | sum}) %}
    {% endfor %}
    {{ return(effects) }}
{% endmacro %}


{# Gauss-Jordan elimination, in place. Every path ends, so no pivot is zero. #}
{% macro invert(matrix) %}
    {% for pivot, pivot_row in matrix.items() %}
        {% set divisor = pivot_row[pivot] %}
        {% do pivot_row.update({pivot: 1}) %}
        {% for column, value in pivot_row.items() %}
            {% do pivot_row.update({column: value / divisor}) %}
        {% endfor %}
        {% for name, row in matrix.items() if name != pivot and row[pivot] %}
            {% set factor = row[pivot] %}
            {% do row.update({pivot: 0}) %}
            {% for column, value in row.items() %}
                {% do row.update({column: value - factor * pivot_row[column]}) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
{% endmacro %}

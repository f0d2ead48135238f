{#
    A condition, with literals only, that holds for the rows of one of our tables that meet another
    condition, so that a scan or merge skips the other days. Use it as `.format(alias='t.')`.
#}
{% macro days_of(relation, column, condition) %}
    {# Under `dbt compile`, the tables that the condition reads may not exist. #}
    {% if not execute or footfall.pruning().by != 'days' or flags.WHICH not in ['run', 'build'] %}
        {{ return('true') }}
    {% endif %}
    {# Our times take the default literal. On Spark, a source's `timestamp` is another type. #}
    {% set type = 'date' if footfall.dated_type(column) == 'date' else '' %}
    {% set query %}
        select distinct {{ column if type == 'date' else footfall.utc_date(column) }} as day_found
        from {{ relation }}
        where {{ condition }}
        order by day_found
    {% endset %}
    {% set spans = [] %}
    {% for day in run_query(query).columns[0].values() %}
        {% set hour = footfall.epoch_hour((day | string)[:10]) %}
        {% do spans.append([spans.pop()[0] if spans and spans[-1][1] == hour else hour, hour + 24]) %}
    {% endfor %}
    {# No row is null there. Snowflake refuses to merge on a constant false. #}
    {{ return(footfall.within_hours('{alias}' ~ column, type, spans) if spans else '{alias}' ~ column ~ ' is null') }}
{% endmacro %}


{#
    Bounds this model's merge to the stored rows that meet a condition, which must hold for every
    row that the model may write again. Gives the bounds on their days.
#}
{% macro bound_merge(step, column, condition) %}
    {% if not execute %} {{ return('true') }} {% endif %}
    {% set bounds = footfall.days_of(this, column, condition) if step.keeps_rows else 'true' %}
    {# config() runs only while dbt parses, before the bounds can be known. #}
    {% set predicates = config.get('incremental_predicates') %}
    {% do predicates.clear() %}
    {% set pruning = footfall.pruning() %}
    {% if bounds != 'true' %} {% do predicates.append(bounds.format(alias=pruning.alias)) %}
    {% elif step.keeps_rows and pruning.by == 'index' %}
        {% do predicates.append('(' ~ condition ~ ')') %}
    {% endif %}
    {{ return(bounds) }}
{% endmacro %}

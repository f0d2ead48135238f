{# A table's rows for the sessions, users or dates that the calling model redoes in this run. #}
{% macro touched(relation, alias=none) %}
    {% if not execute %} {{ return(relation) }} {% endif %}
    {% set tables = footfall.declared_tables() %}
    {% set names = {} %}
    {% for id in model.depends_on.nodes + [model.unique_id] if id in graph.nodes %}
        {% do names.update({graph.nodes[id].alias | lower: graph.nodes[id].name}) %}
    {% endfor %}
    {% set name = names[relation.identifier | lower] %}
    {% set own, read = tables[model.name], tables[name] %}
    {% set grain = own.grain if own.grain in read.found_by else read.grain %}

    {% if read.kind == 'scratch' %} {% set condition = footfall.is_new() %}
    {% elif footfall.this_step().rebuilds %}
        {% set condition = 'false' if flags.EMPTY else 'true' %}
    {% elif footfall.is_new() == 'false' %} {% set condition = 'false' %}
    {% else %}
        {% set is_touched = footfall.is_in(read.found_by[grain], footfall.touched_values(grain)) %}
        {% set days = (footfall.days_written(name) if grain == read.grain else none) or footfall.days_of(relation.render(), read.dated_by, is_touched) %}
        {% set condition = is_touched ~ ' and ' ~ days.format(alias='') %}
    {% endif %}
    {% set rows = relation.render() if condition == 'true' else '(select * from ' ~ relation.render() ~ ' where ' ~ condition ~ ')' %}
    {{ return(rows ~ ' as ' ~ (alias or name | replace('footfall_', ''))) }}
{% endmacro %}


{# The same for an optional table, which has no rows while it is switched off. #}
{% macro touched_if_enabled(name) %}
    {% set table, nulls = footfall.declared_tables()[name], [] %}
    {% if footfall.is_enabled(table) %} {{ return(footfall.touched(ref(name))) }} {% endif %}
    {% for column, type in table.types.items() %}
        {% do nulls.append(footfall.cast_to('null', type) ~ ' as ' ~ column) %}
    {% endfor %}
    {{ return('(select ' ~ nulls | join(', ') ~ ' limit 0) as ' ~ name | replace('footfall_', '')) }}
{% endmacro %}


{# A query for the touched sessions, users or dates. A frozen session is not among them. #}
{% macro touched_values(grain) -%}
    {% if grain == 'session' -%}
        {# A session that was whole for one model may have lost rows before another gets to it. -#}
        {% set judge = 'events_this_run' if footfall.engine_inputs(model.unique_id).reads_events else 'session_outcomes' -%}
        select session_id
        from {{ ref('footfall_' ~ judge).render() }}
        where {{ footfall.is_new() }}
    {%- elif grain == 'user' -%}
        select user_identifier
        from {{ ref('footfall_session_users').render() }}
        where
            {{ footfall.is_in('session_id', footfall.touched_values('session')) }}
            and {{ (footfall.days_written('footfall_session_users') or 'true').format(alias='') }}
    {%- elif grain == 'date' -%}
        {% set session_hours = ref('footfall_session_hours').render() -%}
        {% set seen = 'select session_id from ' ~ ref('footfall_sessions_lifecycle_manifest').render()
            ~ ' where ' ~ footfall.is_new('last_seen_batch') -%}
        select collector_date
        from {{ session_hours }}
        where {{ footfall.is_new() }}
        union all
        select collector_date
        from {{ session_hours }}
        where {{ footfall.is_in('session_id', seen) }}
    {%- endif %}
{%- endmacro %}


{# Finds those days, which also hold every row that the writer replaces. #}
{% macro find_days(table, target, staged, values) %}
    {% set outcomes = footfall.existing_table('footfall_session_outcomes') if table.grain == 'session' %}
    {% set redone = ' union all select session_id from ' ~ outcomes ~ ' where ' ~ footfall.is_new() if outcomes else '' %}
    {% set dates %}
        select {{ table.dated_by }} from {{ staged }}
        {# An hour stays on its date, and the engine's tables give a row for each that they redo. #}
        {% if table.grain != 'hour' %}
            union all
            select {{ table.dated_by }} from {{ target }} where {{ footfall.is_in(table.found_by[table.grain], values ~ redone) }}
        {% endif %}
    {% endset %}
    {% set days = footfall.days_of('(' ~ dates ~ ') as dates', table.dated_by, 'true') %}
    {% do footfall.this_run().written.update({model.name: {'ranges': footfall.this_step().ranges, 'days': days}}) %}
    {{ return(days) }}
{% endmacro %}


{#
    The days that hold a table's touched rows, if this run has just written it for the very batches
    that the calling model takes. Otherwise none, and a query must look for them.
#}
{% macro days_written(name) %}
    {% set written = footfall.this_run().written.get(name, {}) %}

    {{ return(written.days if written.ranges == footfall.this_step().ranges else none) }}
{% endmacro %}


{#
    A condition, with literals only, that holds for the rows of one of our tables that meet another
    condition, so that a scan or merge skips the other days. Use it as `.format(alias='t.')`.
#}
{% macro days_of(relation, column, condition) %}
    {% if not (column and footfall.prunes_by_days() and footfall.is_building()) %}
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

{# A table's rows for the sessions, users, dates or customers that the calling model redoes. #}
{% macro touched(relation, alias=none) %}
    {% if not execute %} {{ return(relation) }} {% endif %}
    {% set name, tables = footfall.declared_name(relation), footfall.declared_tables() %}
    {% set own, read = tables[model.name], tables[name] %}
    {% set grain = own.grain if own.grain in read.found_by else read.grain %}
    {% if read.kind == 'scratch' %}
        {{ return(footfall.rows_where(relation, footfall.is_new(), alias)) }}
    {% endif %}
    {% set days = footfall.days_written(name) if grain == read.grain and not own.touched_by else none %}
    {{ return(footfall.rows_of(relation, read.found_by[grain], footfall.touched_values(grain), alias, days)) }}
{% endmacro %}


{# A table's rows in which a column, or any of a list, is among a query's values. A rebuild reads all. #}
{% macro rows_of(relation, columns, values, alias=none, days=none) %}
    {% if not execute %} {{ return(relation) }}
    {% elif footfall.this_step().rebuilds or footfall.is_new() == 'false' %}
        {{ return(footfall.rows_where(relation, 'true' if footfall.this_step().rebuilds and not flags.EMPTY else 'false', alias)) }}
    {% endif %}
    {% set is_wanted = footfall.any_in(columns, values) %}
    {% set days = days or footfall.days_of(relation.render(), footfall.declared_tables()[footfall.declared_name(relation)].dated_by, is_wanted) %}
    {{ return(footfall.rows_where(relation, is_wanted ~ ' and ' ~ days.format(alias=''), alias)) }}
{% endmacro %}


{# A query for one column of those rows of a model. #}
{% macro look_for(column, name, columns, values) %}
    {% set relation = this if name == model.name else ref(name) %}
    {{ return('select ' ~ column ~ ' from ' ~ relation.render() ~ ' where ' ~ footfall.any_in(columns, values)) }}
{% endmacro %}


{% macro any_in(columns, values) %}
    {% set tests = [] %}
    {% for column in ([columns] if columns is string else columns) %}
        {% do tests.append(footfall.is_in(column, values)) %}
    {% endfor %}
    {{ return(tests[0] if tests | length == 1 else '(' ~ tests | join(' or ') ~ ')') }}
{% endmacro %}


{% macro rows_where(relation, condition, alias) %}
    {% set rows = relation.render() if condition == 'true' else '(select * from ' ~ relation.render() ~ ' where ' ~ condition ~ ')' %}
    {{ return(rows ~ ' as ' ~ (alias or footfall.declared_name(relation) | replace('footfall_', ''))) }}
{% endmacro %}


{# The name of the model behind a relation that the calling model reads. #}
{% macro declared_name(relation) %}
    {% for id in model.depends_on.nodes + [model.unique_id] if id in graph.nodes and graph.nodes[id].alias | lower == relation.identifier | lower %}
        {{ return(graph.nodes[id].name) }}
    {% endfor %}
{% endmacro %}


{# Whether a derived table redoes the rows that have this value in the column of its grain. #}
{% macro is_touched(value) %}
    {{ return('true' if footfall.this_step().rebuilds else value ~ ' in (' ~ footfall.touched_values() ~ ')') }}
{% endmacro %}


{# The touched rows of an optional table, which has none while it is switched off. #}
{% macro touched_if_enabled(name) %}
    {% if footfall.is_enabled(name) %} {{ return(footfall.touched(ref(name))) }} {% endif %}
    {{ return('(' ~ footfall.no_rows(name) ~ ') as ' ~ name | replace('footfall_', '')) }}
{% endmacro %}


{% macro rows_if_enabled(name, columns, values, alias) %}
    {% if footfall.is_enabled(name) %}
        {{ return(footfall.rows_of(ref(name), columns, values, alias)) }}
    {% endif %}
    {{ return('(' ~ footfall.no_rows(name) ~ ') as ' ~ alias) }}
{% endmacro %}


{% macro no_rows(name) %}
    {% set nulls = [] %}
    {% for column, type in footfall.declared_types()[name].items() %}
        {% do nulls.append(footfall.cast_to('null', type) ~ ' as ' ~ column) %}
    {% endfor %}
    {{ return('select ' ~ nulls | join(', ') ~ ' limit 0') }}
{% endmacro %}


{# A query for the touched sessions, users or dates. A frozen session is not among them. #}
{% macro touched_values(grain=none) -%}
    {% if not execute or footfall.declared_tables()[model.name].touched_by -%}
        select touched from {{ footfall.this_step().touched or 'nothing' }}
    {%- elif grain == 'session' -%}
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
            and user_identifier <> ''
            and {{ (footfall.days_written('footfall_session_users') or 'true').format(alias='') }}
        {%- if footfall.redoes_survivors() %}
            union all
            {{ footfall.survivors() }}
        {%- endif %}
    {%- elif grain == 'date' -%}
        {% set session_hours = ref('footfall_session_hours').render() -%}
        {% set seen = 'select session_id from ' ~ ref('footfall_sessions_lifecycle_manifest').render()
            ~ ' where ' ~ footfall.is_new('last_seen_batch') -%}
        {% set dates %}
            select collector_date from {{ session_hours }} where {{ footfall.is_new() }}
            union all
            select collector_date from {{ session_hours }} where {{ footfall.is_in('session_id', seen) }} and {{ footfall.in_session_days() }}
        {% endset -%}
        select collector_date
        from {{ footfall.read_once('dates', dates) }} as dates
    {%- endif %}
{%- endmacro %}


{# Whether a row of the engine's own tables is on a day on which a touched session was collected. #}
{% macro in_session_days(column='collector_date') %}
    {% set step, hours = footfall.this_step(), footfall.existing_table('footfall_session_hours') %}
    {% if not (step.since and hours) or footfall.is_new() == 'false' %}
        {{ return('true') }}
    {% endif %}
    {% set touched = 'select session_id from ' ~ hours ~ ' where batch > ' ~ step.since ~ " and session_id <> ''" %}
    {{ return(footfall.days_of(hours, 'collector_date', footfall.is_in('session_id', touched), column).format(alias='')) }}
{% endmacro %}


{# A subquery that a model reads several times. Where each scan is paid for, it is stored first. #}
{% macro read_once(name, query) %}
    {% if not (execute and footfall.prunes_by_days() and footfall.is_writing()) %}
        {{ return('(' ~ query ~ ')') }}
    {% endif %}
    {% set stored = footfall.this_step().setdefault('read_once', {}) %}
    {{ return(stored.get(name) or stored.setdefault(name, footfall.work_table(name, query))) }}
{% endmacro %}


{# Finds those days, which also hold every row that the writer replaces. #}
{% macro find_days(table, target, staged, values) %}
    {% set outcomes = footfall.existing_table('footfall_session_outcomes') if table.grain == 'session' and not table.touched_by %}
    {% set redone = ' union all select session_id from ' ~ outcomes ~ ' where ' ~ footfall.is_new() if outcomes else '' %}
    {% set dates %}
        select {{ table.dated_by }} from {{ staged }}
        {# An hour stays on its date, and the engine's tables give a row for each that they redo. #}
        {% if table.grain != 'hour' %}
            union all
            select {{ table.dated_by }} from {{ target }} where {{ footfall.is_in(table.found_by[table.grain], values ~ redone) }}
            {% if table.kind == 'state' and 'collector' in table.dated_by %} and {{ footfall.in_session_days(table.dated_by) }} {% endif %}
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
    It bounds the same column, or the one that is `bounded`.
#}
{% macro days_of(relation, column, condition, bounded=none) %}
    {% if not (column and footfall.prunes_by_days() and footfall.is_building()) %}
        {{ return('true') }}
    {% endif %}
    {% set query %}
        select distinct {{ column if footfall.dated_type(column) == 'date' else footfall.utc_date(column) }} as day_found
        from {{ relation }}
        where {{ condition }}
        order by day_found
    {% endset %}
    {# Only the days of sessions hold from one model to the next. #}
    {% set known = footfall.this_run().setdefault('days of ' ~ ('sessions' if bounded else model.unique_id), {}) %}
    {% if query not in known %}
        {% do known.update({query: run_query(query).columns[0].values()}) %}
    {% endif %}
    {% set days, spans, column = known[query], [], bounded or column %}
    {# Our times take the default literal. On Spark, a source's `timestamp` is another type. #}
    {% set type = 'date' if footfall.dated_type(column) == 'date' else '' %}
    {% for day in days if day is not none %}
        {% set hour = footfall.epoch_hour((day | string)[:10]) %}
        {% do spans.append([spans.pop()[0] if spans and spans[-1][1] == hour else hour, hour + 24]) %}
    {% endfor %}
    {# With no day, no row is null there either. Snowflake refuses to merge on a constant false. #}
    {% set within, is_null = footfall.within_hours('{alias}' ~ column, type, spans), '{alias}' ~ column ~ ' is null' %}
    {{ return(is_null if not spans else '(' ~ within ~ ' or ' ~ is_null ~ ')' if none in days else within) }}
{% endmacro %}

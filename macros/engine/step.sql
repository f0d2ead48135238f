{# The calling model's plan. `keeps_rows` is whether it builds on the rows that it has. #}
{% macro this_step() %}
    {% do footfall.check_selection() %}
    {% set run = footfall.read_run() %}
    {% set step = footfall.plan_step(run, model.unique_id) if execute else {'since': 0, 'until': 0, 'ranges': []} %}
    {{ return(dict(step, run=run, keeps_rows=is_incremental() and not step.rebuilds)) }}
{% endmacro %}


{# Whether a batch is one that the step takes. #}
{% macro is_new(step, batch='batch') %}
    {% set tests = [] %}
    {% for since, until in step.get('ranges', [[step.since, step.until]]) if until > since %}
        {% do tests.append(batch ~ ' between ' ~ (since + 1) ~ ' and ' ~ until) %}
    {% endfor %}
    {{ return('(' ~ tests | join(' or ') ~ ')' if tests else 'false') }}
{% endmacro %}


{# The sessions whose events changed. Frozen ones too, so use it only over modelled tables. #}
{% macro touched_sessions(step) -%}
    select session_id
    from {{ ref('footfall_sessions_lifecycle_manifest').render() }}
    where {{ footfall.is_new(step) }}
{%- endmacro %}


{# The touched sessions whose events were all found in the source. #}
{% macro gathered_sessions(step) -%}
    select distinct session_id
    from {{ ref('footfall_events_this_run').render() }}
    where {{ footfall.is_new(step) }}
{%- endmacro %}


{# The dates that got rows, and every date of a touched session, whose outcomes may have changed. #}
{% macro touched_dates(step) -%}
    {% set session_hours = ref('footfall_session_hours').render() -%}
    select collector_date
    from {{ session_hours }}
    where {{ footfall.is_new(step) }}
    union all
    select collector_date
    from {{ session_hours }}
    where {{ footfall.is_in('session_id', footfall.touched_sessions(step)) }}
{%- endmacro %}


{# Everyone who is, or ever was, a user of some sessions. #}
{% macro users_of(sessions) -%}
    select user_identifier
    from {{ ref('footfall_session_users').render() }}
    where {{ footfall.is_in('session_id', sessions) }}
{%- endmacro %}


{% macro touched_users(step) %}
    {{ return(footfall.users_of(footfall.touched_sessions(step))) }}
{% endmacro %}


{#
    The post-hook of our incremental models. Of the rows whose `column` is in the query that the
    macro named `scope` gives, it deletes those that this run did not write again. Deleting after
    the write means that no reader sees a session vanish, with or without transactions.
#}
{% macro finish_step(column=none, scope=none) %}
    {% if not is_incremental() %}
        {% set indexed = (config.get('indexes') or []) | map(attribute='columns') | sum(start=[]) %}
        {{ return(footfall.analyze(indexed)) }}
    {% endif %}
    {% set step = footfall.this_step() %}
    {% set tests = ['model_tstamp <> ' ~ footfall.run_stamp()] %}
    {% for bounds in config.get('incremental_predicates') if footfall.pruning().by == 'days' %}
        {% do tests.append(bounds | replace('DBT_INTERNAL_DEST.', '')) %}
    {% endfor %}
    {% if step.rebuilds %} delete from {{ this }} where {{ tests | join(' and ') }}
    {% elif scope and step.until > step.since %}
        {{ footfall.delete_listed(column, footfall[scope](step), tests | join(' and ')) }}
    {% endif %}
{% endmacro %}


{# A pre-hook for a user's model: deletes its rows for the sessions that it is about to redo. #}
{% macro forget_touched_sessions(column='session_id') %}
    {% if is_incremental() and not flags.EMPTY %}
        delete from {{ this }}
        where
            {{ column }}
            in (select session_id from {{ ref('footfall_base_events_this_run').render() }})
    {% endif %}
{% endmacro %}

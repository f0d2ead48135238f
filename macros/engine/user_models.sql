{% macro check_tagged_model(node) %}
    {% if not node.config.unique_key %}
        {% do footfall.stop(
            node.name ~ ' has the tag footfall_incremental, so it needs a unique_key: '
            ~ 'a session comes again whenever it gets another event.'
        ) %}
    {% elif not node.config.incremental_strategy and footfall.appends_by_default() %}
        {% do footfall.stop(
            node.name ~ ' has the tag footfall_incremental, but this adapter would ignore its '
            ~ "unique_key and append. Set incremental_strategy='merge' and file_format='iceberg'."
        ) %}
    {% endif %}
{% endmacro %}


{# dbt writes users' models itself, so they are planned afterwards, from what this run saw. #}
{% macro record_tagged_models(succeeded) %}
    {% for id in succeeded if id in footfall.consumers() and not footfall.is_ours(id) %}
        {% set step = footfall.plan_step(id, footfall.this_run().seen) %}
        {% set is_current = not footfall.engine_inputs(id).between | reject('in', succeeded) | list %}
        {% if footfall.existing_table('footfall_progress') and step.is_ready and is_current and (step.until > step.since or not step.read[id]) %}
            {% do footfall.settle(step) %} {% do adapter.commit() %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# A pre-hook for a user's model: deletes its rows for the sessions that it is about to redo. #}
{% macro forget_touched_sessions(column='session_id') %}
    {% if is_incremental() and not flags.EMPTY %}
        {% set progress = footfall.read_progress() if footfall.existing_table('footfall_progress') else {} %}
        {% set ours, shown = footfall.entry_of(progress, footfall.scratch_id()), footfall.entry_of(progress, footfall.base_events_id()) %}
        delete from {{ this }}
        {% if shown.details.shows_entry == ours.entry and shown.details.ranges == ours.details.ranges %}
            {# The scratch table has the same sessions, and is far cheaper to read. #}
            where
                {{ column }} in (
                    select session_id from {{ footfall.existing_table('footfall_events_this_run') }}
                )
        {% else %}
            where
                {{ column }} in (
                    select session_id
                    from {{ ref('footfall_base_events_this_run').render() }}
                    {% if progress %}
                        union all
                        select session_id
                        from {{ footfall.existing_table('footfall_session_outcomes') }}
                        where batch > {{ footfall.entry_of(progress, model.unique_id).batch }}
                        group by session_id
                        having count(case when outcome in ('modelled', 'imported') then 1 end) = 0
                    {% endif %}
                )
        {% endif %}
    {% endif %}
{% endmacro %}


{# Base events also show what footfall's own models have taken since they were last built. #}
{% macro unshown_ranges(progress) %}
    {% set ours, shown = footfall.entry_of(progress, footfall.scratch_id()), footfall.entry_of(progress, footfall.base_events_id()) %}
    {{ return(ours.details.get('ranges', []) | list if ours.entry != shown.details.get('shows_entry') else []) }}
{% endmacro %}


{# The post-hook of base events, which users may build as any kind of relation. #}
{% macro record_base_events() %}
    {% if footfall.is_building() and footfall.existing_table('footfall_progress') %}
        {% set step = footfall.this_step() %}
        {% set details = {'ranges': step.ranges, 'shows_entry': footfall.entry_of(step.progress, footfall.scratch_id()).entry} %}
        {% if details != footfall.entry_of(step.progress, step.id).details %}
            {% do footfall.settle(dict(step, details=details)) %}
        {% endif %}
        {% do footfall.this_run().gathered.extend(step.ranges) %}
    {% endif %}
{% endmacro %}

{#
    The list, footfall_erasures, has an entry in progress once it has rows. So each step learns of it
    at no cost, and a project that has erased nobody never reads it. The entry's `details` are:

    until  a time that no `erased_until` is after
    batch  the last batch that has survivors
#}
{% macro erasures_id() %} {{ return('model.footfall.footfall_erasures') }} {% endmacro %}


{# The list's `relation` and its `until` as a literal, or none while it is empty. #}
{% macro erasure_list(progress) %}
    {% set until = footfall.entry_of(progress, footfall.erasures_id()).details.get('until') %}
    {% set relation = until and (footfall.existing_table('footfall_erasures') or footfall.other_erasures()) %}
    {{ return({'relation': relation, 'until': footfall.time_literal(until)} if relation else none) }}
{% endmacro %}


{# The list in footfall__erasures_schema, or none if that is not set or is this target's own. #}
{% macro other_erasures() %}
    {% set place = footfall.setting('footfall__erasures_schema') %}
    {% if not place %} {{ return(none) }} {% endif %}
    {% set own = graph.nodes[footfall.erasures_id()] %}
    {% set database, schema = ([own.database] + place.rsplit('.', 1))[-2:] %}
    {% if [database, schema] | map('lower') | list == [own.database, own.schema] | map('lower') | list %}
        {{ return(none) }}
    {% endif %}
    {% set relation = adapter.get_relation(database, schema, own.alias) %}
    {% if not relation and (footfall.is_building() or flags.WHICH == 'run-operation') %}
        {% do footfall.stop(
            'footfall__erasures_schema is ' ~ place ~ ', which has no ' ~ own.alias ~ ' that this user can see. '
            ~ 'Check the name and the grants, or use `dbt run` there first.'
        ) %}
    {% endif %}
    {{ return(relation) }}
{% endmacro %}


{# Takes the other schema's new entries and applies all that are pending. It gives progress as it then is. #}
{% macro follow_erasures(progress) %}
    {% set own, other = footfall.existing_table('footfall_erasures'), footfall.other_erasures() %}
    {% set has_progress = footfall.existing_table('footfall_progress') %}
    {% if flags.EMPTY or has_progress and not other and footfall.erasures_id() not in progress %}
        {{ return(progress) }}
    {% endif %}
    {% if not (own or other) %}
        {% do footfall.check_list_may_go(progress) %} {{ return(progress) }}
    {% endif %}

    {% if own and other %} {% do footfall.add_pending(other) %} {% endif %}
    {% set pending = footfall.mark_list(progress, own or other) %}
    {% if pending and own and has_progress %}
        {% set erasure = footfall.begin_erasure('is_pending') %}
        {% do footfall.read_visitors(erasure) %}
        {% do footfall.find_sessions(erasure) %}
        {% do footfall.find_shop_rows(erasure) %}
        {% do footfall.list_as_pending(erasure) %}
        {% do footfall.apply_erasure(erasure, footfall.count_erased(erasure)) %}
        {% do footfall.end_erasure(erasure) %}
        {% do footfall.say('applied the erasures that were pending.') %}
    {% endif %}
    {{ return(footfall.read_progress()) }}
{% endmacro %}


{% macro check_list_may_go(progress) %}
    {% set is_allowed = footfall.setting('snowplow__allow_refresh') or footfall.setting('shopify__allow_refresh') %}
    {% if footfall.entry_of(progress, footfall.erasures_id()).details.get('until') and not is_allowed %}
        {% do footfall.stop(
            'footfall_erasures is gone, so the people who were erased could come back. Restore a backup of '
            ~ 'the table, or set snowplow__allow_refresh: true to go on without it.'
        ) %}
    {% endif %}
{% endmacro %}


{# The entry comes first, so that no run can overlook pending rows. A shop row needs no listing: its ids are. #}
{% macro list_as_pending(erasure) %}
    {% do footfall.mark_list(footfall.read_progress(), footfall.existing_table('footfall_erasures'), erasure.scope) %}
    {% do footfall.add_pending('(select * from ' ~ erasure.scope ~ " where coalesce(id_type, '') <> 'row')") %}
{% endmacro %}


{# Adds those of some entries that the list lacks, or has with an earlier time. #}
{% macro add_pending(entries) %}
    {% set list = footfall.existing_table('footfall_erasures') %}
    {% set insert %}
        insert into {{ list }} (id_hash, erased_until, is_pending, model_tstamp)
        select added.id_hash, max(added.erased_until), true, {{ footfall.run_stamp() }}
        from {{ entries }} as added
        left join {{ list }} as listed on listed.id_hash = added.id_hash and listed.erased_until >= added.erased_until
        where listed.id_hash is null
        group by added.id_hash
    {% endset %}
    {% do footfall.commit(insert) %}
{% endmacro %}


{# Makes the list's entry in progress cover its rows and those `coming`. It gives how many are pending. #}
{% macro mark_list(progress, list, coming=none) %}
    {% set query %}
        select {{ footfall.epoch_seconds('max(erased_until)') }} as latest, count(case when is_pending then 1 end) as pending
        from (
            select erased_until, is_pending from {{ list }}
            {% if coming %} union all select erased_until, true from {{ coming }} {% endif %}
        ) as entries
    {% endset %}
    {% set latest, pending = run_query(query).rows[0] %}
    {% set until = none if latest is none else footfall.hour_text((latest | int // 60 + 1) / 60) or '9999-12-31 23:59:59.999999' %}
    {% set entry = footfall.set_back(progress, footfall.erasures_id(), 0) %}
    {% if until != entry.details.get('until') %}
        {% do footfall.change_progress({footfall.erasures_id(): dict(entry, details=dict(entry.details, until=until))}) %}
    {% endif %}
    {{ return(pending) }}
{% endmacro %}

{#
    Whether a row `is_erased`, and the `join` which that needs: the list has one of its hashes, with
    a time that the row was not collected after. `until` is such a time. With no list, all are empty.
#}
{% macro find_in_list(list, hashes, collected, join='left join') %}
    {% set joins, tests, times = [], [], [] %}
    {% for hash in hashes %}
        {% set alias = 'erased_' ~ loop.index %}
        {# Nearly all that a run reads is newer than the list, and is spared the hashing. #}
        {% set value = 'case when ' ~ collected ~ ' <= ' ~ list.until ~ ' then ' ~ hash ~ ' end' if list.until else hash %}
        {% do joins.append(
            join ~ ' (select id_hash as erased_hash, max(erased_until) as erased_until from ' ~ list.relation ~ ' group by id_hash) as '
            ~ alias ~ ' on ' ~ alias ~ '.erased_hash = ' ~ value
        ) %}
        {% do times.append(alias ~ '.erased_until') %} {% do tests.append(collected ~ ' <= ' ~ times[-1]) %}
    {% endfor %}
    {{ return({
        'is_erased': 'coalesce(' ~ tests | join(' or ') ~ ', false)', 'join': joins | join('\n'), 'until': 'coalesce(' ~ times | join(', ') ~ ')',
    }) }}
{% endmacro %}


{# The same for a source event. Call it before source_rows(), since an id may be in an entity. #}
{% macro erased_events(events, join='left join', progress=none) %}
    {% set list = footfall.erasure_list(progress or footfall.this_step().progress) %}
    {% if not list %} {{ return({'is_erased': none, 'join': ''}) }} {% endif %}
    {% set hashes = footfall.hashes_in(footfall.declared_tables().footfall_session_users.holds, footfall.owning_kinds(), footfall.event_ids(events)) %}
    {{ return(footfall.find_in_list(list, hashes, footfall.event_value(events, 'collector_tstamp', 'timestamp'), join)) }}
{% endmacro %}


{% macro event_ids(events) %}
    {{ return({
        'session_id': footfall.screening(events).session_id,
        'user_identifier': footfall.first_id(events, footfall.setting('snowplow__user_identifiers')),
        'user_id': footfall.first_id(events, [{'schema': 'atomic', 'field': 'user_id'}]),
    }) }}
{% endmacro %}


{# The same for a row with the columns of footfall_shop_events. #}
{% macro erased_shop_rows(list) %}
    {% if not list %} {{ return({'is_erased': none, 'join': ''}) }} {% endif %}
    {% set hashes = footfall.hashes_in(footfall.declared_tables().footfall_shop_events.holds, footfall.owning_kinds()) %}
    {% do hashes.extend(footfall.hashes_of('message_id', 'message')) %}
    {# Two orders can have one number, so it counts only where there is no id. #}
    {% do hashes.extend(footfall.hashes_of('case when order_id is null then order_number end', 'order_number')) %}
    {{ return(footfall.find_in_list(list, hashes, footfall.shop_row_time('event_tstamp', 'loaded_tstamp'))) }}
{% endmacro %}


{# When a shop row was collected. A browser's clock may be ahead, and a row with no time counts as old. #}
{% macro shop_row_time(sent, loaded) -%}
    coalesce(
        least({{ sent }}, {{ loaded }}),
        {{ sent }},
        {{ loaded }},
        {{ footfall.time_literal(footfall.hour_text(0)) }}
    )
{%- endmacro %}

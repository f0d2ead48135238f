{#
    Gives the stored sessions and users their channels anew, if a setting that decides them has
    changed or either table is among the `restored`. It gives the entries of progress that make the
    derived tables follow.
#}
{% macro follow_channel_settings(state, progress, restored) %}
    {% set settings = [footfall.channel_rules(), footfall.setting('snowplow__ignored_referers'), footfall.setting('snowplow__omit_columns')] %}
    {% set basis = local_md5(tojson(settings, sort_keys=true)) %}
    {% set has_changed = state.get('channels', basis) != basis %}
    {% set is_restored = footfall.model_id('footfall_sessions') in restored or footfall.model_id('footfall_users') in restored %}
    {% if flags.EMPTY %} {{ return({}) }} {% endif %}
    {% do state.update({'channels': basis}) %}
    {% if not (has_changed or is_restored) or state.upgrades_from %} {{ return({}) }} {% endif %}
    {% for update in footfall.reclassifications() %} {% do footfall.commit(update) %} {% endfor %}
    {% do footfall.this_run().altered.extend(['footfall_sessions', 'footfall_users']) %}
    {% set id = footfall.model_id('footfall_sessions') %}
    {{ return({id: footfall.forget(progress, id, progress[id].batch)} if has_changed and id in progress else {}) }}
{% endmacro %}


{% macro reclassifications() %}
    {% set updates = [] %}
    {% for name in ['footfall_sessions', 'footfall_users'] if footfall.existing_table(name) %}
        {% set table, key = footfall.existing_table(name), footfall.declared_tables()[name].key[0] %}
        {% set values = {} %}
        {% set changed %}
            select * from (
                with
                    inputs as (select {{ key }}, {{ footfall.channel_inputs() | join(', ') }} from {{ table }}),

                    {{ footfall.classify_traffic('inputs') }}

                {# A plain filter would make Spark copy each step into the next, until its memory ran out. #}
                select classified.{{ key }}, classified.traffic_source, classified.traffic_medium, classified.channel
                from classified
                inner join {{ table }} as kept
                    on kept.{{ key }} = classified.{{ key }}
                    and coalesce(kept.traffic_source || '|' || kept.traffic_medium || '|' || kept.channel, '')
                    <> classified.traffic_source || '|' || classified.traffic_medium || '|' || classified.channel
            ) as changed
        {% endset %}
        {% for column in ['traffic_source', 'traffic_medium', 'channel'] %}
            {% do values.update({column: 'corrections.' ~ column}) %}
        {% endfor %}
        {% do updates.append(footfall.update_rows(table, changed, [key], values)) %}
    {% endfor %}
    {{ return(updates) }}
{% endmacro %}

{#
    Removes some people from every table, and keeps them out. It lists their hashes as pending before
    it removes a row, so if it dies, another call or the next run finishes the work.
#}
{% macro erase(ids=none, dry_run=false) %}
    {% set named = footfall.named_ids(ids) %}
    {% set dry_run = footfall.read_flag('dry_run', dry_run, {}) %}
    {% do footfall.check_can_erase() %}
    {% if not dry_run %} {% do footfall.follow_erasures(footfall.read_progress()) %} {% endif %}

    {% set erasure = footfall.begin_erasure() %}
    {% do footfall.read_visitors(erasure) %}
    {% do footfall.find_people(erasure, named) %}
    {% do footfall.find_sessions(erasure) %}
    {% do footfall.find_shop_rows(erasure) %}
    {% do footfall.report_ids(erasure, named) %}

    {% set counts = footfall.count_erased(erasure) %}
    {% if not dry_run %}
        {% do footfall.list_as_pending(erasure) %} {% do footfall.apply_erasure(erasure, counts) %}
    {% endif %}
    {% do footfall.end_erasure(erasure) %}

    {% for name, count in counts.items() if count.erased %}
        {% do footfall.say(('would remove ' if dry_run else 'removed ') ~ footfall.count_of(count.erased, 'row') ~ ' from ' ~ name ~ '.') %}
    {% endfor %}
    {% do footfall.say('this was a dry run, so nothing has changed.' if dry_run else 'erased. The next run leaves them out of every total.') %}
{% endmacro %}


{% macro check_can_erase() %}
    {% do footfall.check_settings() %}
    {% do footfall.check_is_built() %}
    {% for name in ['footfall_erasures', 'footfall_changes', 'footfall_progress'] if not footfall.existing_table(name) %}
        {% do footfall.stop('this target has no ' ~ name ~ ' yet. Use `dbt run` first.') %}
    {% endfor %}
    {% for table in footfall.tables_with_ids() if table.is_outdated and table.id in graph.nodes %}
        {% do footfall.stop(table.name ~ ' is from an earlier release. Use `dbt run` first, which upgrades it.') %}
    {% endfor %}
    {# Under other identifiers, it would not recognise their events. #}
    {% if footfall.setting('snowplow__enabled') %}
        {% do footfall.check_definitions(footfall.this_run().state) %}
    {% endif %}
{% endmacro %}


{# Prints the ids that rows carry, by which to delete the raw events, and the named ones that none does. #}
{% macro report_ids(erasure, named) %}
    {% set carried = footfall.carried_hashes(erasure) %}
    {% set query %}
        select distinct id_type, id_value
        from {{ erasure.scope }}
        where id_type in ('session', 'order', 'message') or id_hash in ({{ carried }})
    {% endset %}
    {% set found = {} %}
    {# The prefix stops dbt from reading an id such as 007 as a number. #}
    {% for type, value in run_query("select id_type, ':' || id_value as id_text from (" ~ query ~ ') as found').rows %}
        {% do found.setdefault(type, {}).update({value[1:]: true}) %}
    {% endfor %}
    {% for type, values in found | dictsort %}
        {% do footfall.say('found ' ~ type ~ ' ' ~ tojson(values | sort(case_sensitive=true))) %}
    {% endfor %}
    {% for id in named %}
        {% set matches = [] %}
        {% for type, value in id.spellings if value in found.get(type, {}) %}
            {% do matches.append(type) %}
        {% endfor %}
        {% if not matches %}
            {% do footfall.say(id.type ~ ' ' ~ tojson(id.value) ~ ' matches nothing. Its earlier rows stay out if they come.') %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# A query for the hashes of the ids on any event or shop row. #}
{% macro carried_hashes(erasure) %}
    {% set queries = [] %}
    {% for table in [erasure.visitors] + erasure.tables | selectattr('kind', 'eq', 'copy') | list %}
        {% for hash in footfall.hashes_in(table.holds, footfall.id_types()) %}
            {% do queries.append('select ' ~ hash ~ ' as id_hash from ' ~ table.relation) %}
        {% endfor %}
    {% endfor %}
    {{ return('select id_hash from (' ~ queries | join(' union all ') ~ ') as carried where id_hash in (select id_hash from ' ~ erasure.scope ~ ')') }}
{% endmacro %}

{#
    A pre-hook that writes the work table `components` (node, component) for the edges that a query
    gives as (node, neighbour), each in both directions.

    Each round, every node takes as its label the least hash among itself and its neighbours, and
    nodes with one label become one node. Hashing again each round shuffles the order, so even a
    chain loses about a third of its nodes each time, and later rounds read only what is unsettled.
#}
{% macro find_components(edges) %}
    {% if not execute %} {{ return('') }} {% endif %}
    {% set most_rounds = 200 %}
    {% set rounds = [] %}
    {% set search = namespace(edges=edges, is_done=false) %}
    {% for number in range(1, most_rounds + 1) if not search.is_done %}
        {% set table = footfall.work_table('round_' ~ number) %}
        {% do footfall.write_work_table(table, footfall.contract(search.edges)) %}
        {% do rounds.append(table) %}
        {% set search.edges %}
            select distinct label as node, neighbour_label as neighbour from {{ table }} where label <> neighbour_label
        {% endset %}
        {% set unsettled = 'select node from ' ~ table ~ ' where label <> neighbour_label limit 1' %}
        {% set search.is_done = not run_query(unsettled).rows | length %}
    {% endfor %}
    {% if not search.is_done %}
        {% do footfall.stop('the identity graph did not converge in ' ~ most_rounds ~ ' rounds.') %}
    {% endif %}

    {# From the last round back to the first, each node takes its label's component. #}
    {% set components %}
        with
            {% for table in rounds | reverse %}
                settled_{{ loop.revindex }} as (
                    {% if loop.first %} select distinct node, label as component from {{ table }}
                    {% else %}
                        select labels.node, coalesce(later.component, labels.label) as component
                        from (select distinct node, label from {{ table }}) as labels
                        left join settled_{{ loop.revindex + 1 }} as later on later.node = labels.label
                    {% endif %}
                ) {{ ',' if not loop.last }}
            {% endfor %}
        select node, component
        from settled_1
    {% endset %}
    {% do footfall.write_work_table(footfall.work_table('components'), components) %}
    {% for table in rounds %} {% do footfall.drop_work_table(table) %} {% endfor %}
    {% do log('footfall: the identity graph converged in ' ~ rounds | length ~ ' rounds.', info=true) %}
{% endmacro %}


{% macro contract(edges) %}
    with
        edges as ({{ edges }}),

        labels as (
            select
                node,
                min(
                    least({{ footfall.digest('node') }}, {{ footfall.digest('neighbour') }})
                ) as label
            from edges
            group by node
        )

    select distinct edges.node, own.label, other.label as neighbour_label
    from edges
    inner join labels as own on own.node = edges.node
    inner join labels as other on other.node = edges.neighbour
{% endmacro %}


{# Each link that joins two usable ids, both ways. A node is its id's hash. #}
{% macro usable_edges() %}
    {% set links = ref('footfall_id_links').render() %}
    {% set shared = ref('footfall_shared_ids').render() %}
    select
        {{ footfall.id_hash('ends.id_type', 'ends.id_value') }} as node,
        {{ footfall.id_hash('ends.linked_type', 'ends.linked_value') }} as neighbour
    from ({{ footfall.link_ends(links) }}) as ends
    left join {{ shared }} as own on own.id_type = ends.id_type and own.id_value = ends.id_value
    left join
        {{ shared }} as other
        on other.id_type = ends.linked_type
        and other.id_value = ends.linked_value
    where ends.linked_type is not null and own.id_type is null and other.id_type is null
{% endmacro %}


{# The links from each of their ends. #}
{% macro link_ends(links) %}
    select id_type, id_value, linked_type, linked_value, first_seen_at
    from {{ links }}
    union all
    select linked_type, linked_value, id_type, id_value, first_seen_at
    from {{ links }}
    where linked_type is not null
{% endmacro %}

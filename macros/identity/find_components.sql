{#
    A query for each node's `component`, from the edges that a query gives as (node, neighbour),
    each in both directions.

    Each round, every node takes as its label the least hash among itself and its neighbours, and
    nodes with one label become one node. Hashing again each round shuffles the order, so even a
    chain loses about a third of its nodes each time, and later rounds read only what is unsettled.
#}
{% macro find_components(edges) %}
    {% set most_rounds, rounds = 200, [] %}
    {% set search = namespace(edges=edges, is_done=false) %}
    {% for number in range(1, most_rounds + 1) if not search.is_done %}
        {% set table = footfall.work_table('round_' ~ number, footfall.contract(search.edges)) %}
        {% do rounds.append(table) %}
        {% set search.edges %}
            select distinct label as node, neighbour_label as neighbour from {{ table }} where label <> neighbour_label
        {% endset %}
        {% set unsettled = 'select node from ' ~ table ~ ' where label <> neighbour_label limit 1' %}
        {% set search.is_done = not (footfall.is_writing() and run_query(unsettled).rows) %}
    {% endfor %}
    {% if not search.is_done %}
        {% do footfall.stop('the identity graph did not converge in ' ~ most_rounds ~ ' rounds.') %}
    {% elif footfall.is_writing() %}
        {% do log('footfall: the identity graph converged in ' ~ footfall.count_of(rounds | length, 'round') ~ '.', info=footfall.this_step().rebuilds) %}
    {% endif %}

    {# From the last round back to the first, each node takes its label's component. #}
    with
        {% for table in rounds | reverse %}
            settled_{{ loop.revindex }} as (
                {% if loop.first %}select distinct node, label as component from {{ table }}
                {% else %}
                    select labels.node, coalesce(later.component, labels.label) as component
                    from (select distinct node, label from {{ table }}) as labels
                    left join settled_{{ loop.revindex + 1 }} as later on later.node = labels.label
                {% endif %}
            ) {{ ',' if not loop.last }}
        {% endfor %}
    select node, component
    from settled_1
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

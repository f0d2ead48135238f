{% macro model_id(name) %} {{ return('model.footfall.' ~ name) }} {% endmacro %}


{% macro is_ours(id) %} {{ return(id.startswith('model.footfall.')) }} {% endmacro %}


{#
    A model's table in this target, or none. Unlike ref(), it never defers to another target. A
    view does not count: `dbt clone` makes views of production, and a write would go through them.
#}
{% macro existing_table(name) %}
    {% set node = graph.nodes.get(name if '.' in name else footfall.model_id(name)) if execute else none %}
    {% set relation = adapter.get_relation(node.database, node.schema, node.alias) if node else none %}
    {{ return(relation if relation and not relation.is_view else none) }}
{% endmacro %}


{# A consumer is a model, ours or a user's, that keeps its rows and takes each batch once. #}
{% macro consumers() %}
    {% set run = footfall.this_run() %}
    {% if 'consumers' not in run %}
        {% set ids = [] %}
        {% for id, node in graph.nodes.items() if node.resource_type == 'model' and 'footfall_incremental' in node.tags %}
            {% if node.package_name == 'footfall' or (node.config.materialized == 'incremental' and not footfall.is_sample()) %}
                {% do ids.append(id) %}
            {% endif %}
        {% endfor %}
        {% do run.update({'consumers': ids}) %}
    {% endif %}
    {{ return(run.consumers) }}
{% endmacro %}


{# A gatherer holds the events of some batches' sessions, until the next run replaces them. #}
{% macro gatherers() %}
    {{ return([footfall.scratch_id(), footfall.base_events_id()]) }}
{% endmacro %}


{% macro scratch_id() %} {{ return('model.footfall.footfall_events_this_run') }} {% endmacro %}


{% macro base_events_id() %}
    {{ return('model.footfall.footfall_base_events_this_run') }}
{% endmacro %}


{#
    What a model reads. `parents` are the nearest consumers and gatherers upstream, `between` the
    other tables on the way to them, and `ancestors` all of both kinds, however far upstream.
#}
{% macro engine_inputs(id) %}
    {% set known = footfall.this_run().inputs %}
    {% if id not in known %}
        {% set parents, between, ancestors = [], [], [] %}
        {% for parent in graph.nodes[id].depends_on.nodes if parent.startswith('model.') %}
            {% set further = footfall.engine_inputs(parent) %}
            {% do ancestors.extend(further.ancestors) %}
            {% if parent in footfall.consumers() + footfall.gatherers() %}
                {% do parents.append(parent) %}
            {% elif further.parents %}
                {% do parents.extend(further.parents) %} {% do between.extend(further.between) %}
                {% if graph.nodes[parent].config.materialized not in ['ephemeral', 'view'] %}
                    {% do between.append(parent) %}
                {% endif %}
            {% endif %}
        {% endfor %}
        {% do known.update({id: {
            'parents': parents | unique | list,
            'between': between,
            'ancestors': (ancestors + parents + between) | unique | list,
            'reads_events': parents | select('in', footfall.gatherers()) | list | length > 0,
        }}) %}
    {% endif %}
    {{ return(known[id]) }}
{% endmacro %}


{% macro model_names(ids) %}
    {% set names = [] %}
    {% for id in ids | unique %} {% do names.append(graph.nodes[id].name) %} {% endfor %}
    {{ return(names | sort | join(', ')) }}
{% endmacro %}

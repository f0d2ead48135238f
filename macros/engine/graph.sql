{# A consumer is an incremental model, ours or a user's, whose progress the engine keeps. #}
{% macro consumers() %}
    {% set ids = [] %}
    {% for id, node in graph.nodes.items() if node.resource_type == 'model' and 'footfall_incremental' in node.tags %}
        {% set takes_part = node.package_name == 'footfall' or not footfall.is_sample() %}
        {% if node.config.materialized == 'incremental' and takes_part %}
            {% do ids.append(id) %}
        {% endif %}
    {% endfor %}
    {{ return(ids) }}
{% endmacro %}


{# The models that hold whole sessions for a run. #}
{% macro gatherers() %}
    {{ return(['model.footfall.footfall_events_this_run', 'model.footfall.footfall_base_events_this_run']) }}
{% endmacro %}


{#
    The nearest consumers and gatherers upstream of a model, and the other tables on the way to
    them, which are current only if this run builds them.
#}
{% macro engine_inputs(run, id) %}
    {% if id not in run.inputs %}
        {% set inputs = {'parents': [], 'between': []} %}
        {% set gatherers = footfall.gatherers() %}
        {% for parent_id in graph.nodes[id].depends_on.nodes if parent_id in graph.nodes %}
            {% set parent = graph.nodes[parent_id] %}
            {% set materialized = parent.config.materialized %}
            {% if parent_id in gatherers or (materialized == 'incremental' and 'footfall_incremental' in parent.tags) %}
                {% do inputs.parents.append(parent_id) %}
            {% elif parent.resource_type == 'model' %}
                {% set further = footfall.engine_inputs(run, parent_id) %}
                {% do inputs.parents.extend(further.parents | reject('in', inputs.parents) | list) %}
                {% do inputs.between.extend(further.between | reject('in', inputs.between) | list) %}
                {% if further.parents and materialized not in ['ephemeral', 'view'] %}
                    {% do inputs.between.append(parent_id) %}
                {% endif %}
            {% endif %}
        {% endfor %}
        {% do run.inputs.update({id: inputs}) %}
    {% endif %}
    {{ return(run.inputs[id]) }}
{% endmacro %}


{% macro engine_ancestors(run, id) %}
    {% set inputs = footfall.engine_inputs(run, id) %}
    {% if 'ancestors' not in inputs %}
        {% set ancestors = inputs.parents + inputs.between %}
        {% for parent in inputs.parents %}
            {% do ancestors.extend(footfall.engine_ancestors(run, parent)) %}
        {% endfor %}
        {% do inputs.update({'ancestors': ancestors | unique | list}) %}
    {% endif %}
    {{ return(inputs.ancestors) }}
{% endmacro %}


{% macro model_names(ids) %}
    {% set names = [] %}
    {% for id in ids %} {% do names.append(graph.nodes[id].name) %} {% endfor %}
    {{ return(names | sort | join(', ')) }}
{% endmacro %}

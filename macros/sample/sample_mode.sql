{# Whether this run models the sample in seeds/ instead of the user's data. #}
{% macro is_sample() %}
    {% set value = var('footfall__sample', false) %}
    {{ return(value is not false and footfall.read_flag('footfall__sample', value, {})) }}
{% endmacro %}


{# The expected rows hold under these settings and the defaults, so the user's are ignored. #}
{% macro sample_settings() %}
    {{ return({
        'footfall__sample': true,
        'footfall__enable_time_spine': false,
        'snowplow__session_identifiers': [
            {'schema': 'atomic', 'field': 'domain_sessionid'},
            {'schema': 'com_example_round_1', 'field': 'id'},
            {'schema': 'com_snowplowanalytics_snowplow_client_session_1', 'field': 'sessionId'},
        ],
        'snowplow__user_identifiers': [
            {'schema': 'atomic', 'field': 'domain_userid'},
            {'schema': 'com_snowplowanalytics_snowplow_client_session_1', 'field': 'userId'},
        ],
        'snowplow__enable_mobile': true,
        'snowplow__enable_consent': true,
        'snowplow__enable_cwv': true,
        'snowplow__conversion_events': footfall.read_conversions('snowplow__conversion_events', [
            'purchase', 'shopify_order', {'name': 'click', 'condition': "event_name = 'link_click'", 'default_value': 0.5},
        ], {}),
        'snowplow__allow_refresh': true,
        'shopify__enabled': true,
        'shopify__allow_refresh': true,
        'footfall__enable_identity': true,
        'footfall__web_user_id_type': 'user_id',
        'footfall__as_of': '2024-03-20 03:00:00',
        'footfall__timezone': 'America/New_York',
    }) }}
{% endmacro %}


{# The alias changes too, because a project's generate_schema_name may ignore custom schemas. #}
{% macro sample_location() %}
    {% if not footfall.is_sample() or model.package_name != 'footfall' %}
        {{ return({}) }}
    {% endif %}
    {# With its vendor, a schema's name could be too long for Postgres. #}
    {% set alias = modules.re.sub('^footfall_(sample_(com_snowplowanalytics_)?)?', 'footfall_sample_', model.name) %}
    {{ return({'schema': 'footfall_sample', 'alias': alias}) }}
{% endmacro %}


{# A loader's table, or the sample's stand-in for it. Unlike ref(), this also works in a hook. #}
{% macro loaded_table(relation, name) %}
    {% if not execute %} {{ return(relation) }} {% endif %}
    {# `--empty` would make it a subquery. #}
    {% if not footfall.is_sample() %} {{ return(relation.replace(limit=none)) }} {% endif %}
    {% set name = 'footfall_sample_' ~ name %}
    {% set node = graph.nodes.get('seed.footfall.' ~ name) or graph.nodes.get(footfall.model_id(name)) %}
    {% set home = node or graph.nodes[footfall.model_id('footfall_sample_events')] %}
    {{ return(api.Relation.create(
        database=home.database, schema=home.schema, identifier=node.alias if node else name
    )) }}
{% endmacro %}


{% macro sample_shop_tables() %}
    {{ return(['identifies', 'pages', 'tracks', 'order_created', 'order_updated', 'order_cancelled', 'cart_update']) }}
{% endmacro %}


{# Makes the calling model wait for the sample's stand-ins for these tables. #}
{% macro wait_for_sample(names) %}
    {% for name in names if footfall.is_sample() %}
        {% do ref('footfall_sample_' ~ name) %}
    {% endfor %}
{% endmacro %}


{# Stops if the sample's rows could reach a table of the user's. #}
{% macro check_sample_is_apart() %}
    {% if flags.WHICH not in ['run', 'build', 'snapshot'] %} {{ return('') }} {% endif %}
    {% set theirs, known = [], {} %}
    {% for id in selected_resources if id.startswith(('model.', 'snapshot.')) %}
        {% set node = graph.nodes[id] %}
        {% if node.package_name != 'footfall' %}
            {% if footfall.reads_footfall(id, known) %} {% do theirs.append(id) %} {% endif %}
        {% elif node.config.materialized != 'ephemeral'
            and 'footfall_sample' not in (node.schema ~ '.' ~ node.alias) | lower %}
            {% do footfall.stop(
                'this project names ' ~ node.name ~ ' ' ~ node.schema ~ '.' ~ node.alias ~ ' even with '
                ~ 'footfall__sample, so the sample would overwrite it. Build the sample in an empty project.'
            ) %}
        {% endif %}
    {% endfor %}
    {% if theirs %}
        {% do footfall.stop(
            'footfall__sample would put sample rows into ' ~ footfall.model_names(theirs) ~ '. '
            ~ 'Use `dbt build --select package:footfall`.'
        ) %}
    {% endif %}
{% endmacro %}


{% macro reads_footfall(id, known) %}
    {% if id not in known %}
        {% do known.update({id: graph.nodes[id].package_name == 'footfall'}) %}
        {% for parent in graph.nodes[id].depends_on.get('nodes', []) if parent in graph.nodes %}
            {% if footfall.reads_footfall(parent, known) %}
                {% do known.update({id: true}) %}
            {% endif %}
        {% endfor %}
    {% endif %}
    {{ return(known[id]) }}
{% endmacro %}

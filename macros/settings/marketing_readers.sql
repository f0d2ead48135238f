{% macro read_channel_rules(name, value, rule) %}
    {% set expected = 'a list of {channel: ..., where: ...}' %}
    {% if value is string or value is mapping or value is not sequence %}
        {{ return(footfall.refuse_setting(name, value, expected)) }}
    {% endif %}
    {% for entry in value %}
        {% if entry is not mapping or entry | sort != ['channel', 'where'] or entry.values() | reject('string') | list or '' in entry.values() | map('trim') %}
            {{ return(footfall.refuse_setting(name, entry, expected)) }}
        {% endif %}
        {# Users have few of a session's other columns, and are reclassified by the same rules. #}
        {% set words = modules.re.findall('\\w+', modules.re.sub("'[^']*'", '', entry.where | lower)) %}
        {% set readable = footfall.channel_inputs() + ['traffic_source', 'traffic_medium'] %}
        {% for column in footfall.declared_columns().footfall_sessions.names if column in words and column not in readable %}
            {{ return(footfall.refuse(
                'the rule for ' ~ entry.channel ~ ' in ' ~ name ~ ' reads ' ~ column
                ~ '. A rule may read traffic_source, traffic_medium, marketing_* and referer_*.'
            )) }}
        {% endfor %}
    {% endfor %}
    {{ return(value) }}
{% endmacro %}


{% macro read_hosts(name, value, rule) %}
    {% set hosts = [] %}
    {% for text in footfall.read_texts(name, value, rule) %}
        {% set host = modules.re.fullmatch('(?:https?://)?(?:www[.]|[*]?[.])?([\\w-]+(?:[.][\\w-]+)*)/?', text | trim | lower) %}
        {% if not host %}
            {{ return(footfall.refuse_setting(name, text, 'a list of hosts, such as pay.example.com')) }}
        {% endif %}
        {% do hosts.append(host[1]) %}
    {% endfor %}
    {{ return(hosts) }}
{% endmacro %}


{# `list_events` is snowplow_web's, and only its legacy view has a use for it. #}
{% macro read_conversions(name, value, rule) %}
    {% set listed = [value] if value is string else value %}
    {% if listed is mapping or listed is not sequence %}
        {{ return(footfall.refuse_setting(name, value, 'a list of purchase, shopify_order and {name: ..., condition: ...}')) }}
    {% endif %}
    {% set keys, entries = ['name', 'condition', 'value', 'default_value', 'id', 'currency', 'list_events'], [] %}
    {% for given in listed %}
        {% set is_built_in = given in ['purchase', 'shopify_order'] %}
        {% set entry = {'name': given} if given is not mapping else given %}
        {% set default = entry.get('default_value') or 0 %}
        {% set faults = {
            'is neither purchase nor shopify_order. One of your own is {name: ..., condition: ...}': given is not mapping and not is_built_in,
            'needs a name, as text': entry.name is not string or not entry.name | trim,
            'has the unknown key ' ~ entry | reject('in', keys) | join(', ') ~ '. The keys are ' ~ keys | join(', '): entry | reject('in', keys) | list,
            'needs a condition, as SQL': not is_built_in and (entry.condition is not string or not entry.condition | trim),
            'has a value that is neither SQL nor a number': entry.get('value') is not none and not (entry.value is string or entry.value is number and entry.value is not boolean),
            'has an id or a currency that is not SQL': [entry.get('id'), entry.get('currency')] | reject('none') | reject('string') | list,
            'has a default_value that is not a number': not modules.re.fullmatch('-?[0-9]{1,18}([.][0-9]+)?', default | string),
            'takes the name of the orders of the shop': given is mapping and entry.name == 'shopify_order',
            'is there twice': entry.name in entries | map(attribute='name'),
        } %}
        {% for fault, holds in faults.items() if holds %}
            {{ return(footfall.refuse('the entry ' ~ (entry.name or given) | string | trim ~ ' of ' ~ name ~ ' ' ~ fault ~ '.')) }}
        {% endfor %}
        {% set read = {'name': entry.name, 'default_value': default | string, 'list_events': entry.get('list_events') | string | lower == 'true'} %}
        {% for key in ['condition', 'value', 'id', 'currency'] %}
            {% do read.update({key: entry[key] | string | trim if entry.get(key) is not none else none}) %}
        {% endfor %}
        {% do entries.append(read) %}
    {% endfor %}
    {{ return(entries) }}
{% endmacro %}

{#
    Lists every var that needs attention, in one message. A fault stops the run. A note is about a var
    that footfall can do without.
#}
{% macro check_settings() %}
    {% set faults, notes = footfall.wrong_values(), [] %}
    {# dbt has no public way to list vars, so names go unchecked where this one is absent. #}
    {% set project = adapter.config %}
    {% if project and project.vars and project.vars.to_dict %}
        {% do footfall.check_names(dict(project.vars.to_dict(), **project.cli_vars), faults, notes) %}
    {% endif %}

    {% set lines = faults + notes %}
    {% set message = lines[0] if lines | length == 1 else 'these vars need attention:\n- ' ~ lines | join('\n- ') %}
    {% if faults %} {% do footfall.stop(message) %}
    {% elif notes %} {% do footfall.say(message) %}
    {% endif %}
{% endmacro %}


{% macro wrong_values() %}
    {% set faults, values = [], {} %}
    {% for name in footfall.known_settings() if execute %}
        {% do graph.update({'footfall_refusals': []}) %}
        {% do values.update({name: footfall.setting(name)}) %}
        {% do faults.extend(graph.pop('footfall_refusals')[:1]) %}
    {% endfor %}
    {% for name in ['snowplow__conversion_events', 'footfall__enable_metrics'] if values[name] and not values.snowplow__enabled %}
        {% do faults.append(name ~ ' is about visits, so it needs snowplow__enabled: true.') %}
    {% endfor %}
    {{ return(faults | unique | list) }}
{% endmacro %}


{# Finds the vars that footfall would not read, though they may be meant for it. #}
{% macro check_names(declared, faults, notes) %}
    {% set known = footfall.known_settings() %}
    {% if declared.footfall is mapping and declared.footfall %}
        {% do faults.append(
            'move ' ~ declared.footfall | join(', ') ~ ' from under `footfall:` to the top level '
            ~ 'of `vars:`. Your own models and run-operations see only top-level vars.'
        ) %}
    {% endif %}
    {% set theirs = footfall.check_snowplow_web_settings(declared, faults, notes) %}

    {% for name in declared if name not in known and name not in theirs and modules.re.match('(?i)snow?plo\\w*_|foot?fal+_|shopif\\w*_', name) %}
        {% set nearest, prefix = footfall.nearest_name(name, known), name.split('_')[0] %}
        {# A project's own shopify_schema, say, is no slip. #}
        {% set has_our_prefix = name.startswith(('snowplow__', 'footfall__', 'shopify__')) %}
        {% set is_ours = has_our_prefix and (prefix == 'footfall' or not footfall.has_package(prefix)) %}
        {% if is_ours or nearest.likeness >= 0.85 and prefix != 'shopify' %}
            {% do faults.append('there is no setting ' ~ name ~ '.' ~ (footfall.suggestion(nearest) or ' Remove or rename it.')) %}
        {% elif has_our_prefix and prefix == 'snowplow' %}
            {% do notes.append('footfall ignores ' ~ name ~ '.' ~ (footfall.suggestion(nearest) or ' Keep it only while another package reads it.')) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# A far-fetched suggestion would mislead more than none. #}
{% macro suggestion(nearest) %}
    {{ return(' Did you mean ' ~ nearest.name ~ '?' if nearest.likeness >= 0.75 else '') }}
{% endmacro %}


{# Other Snowplow and Shopify packages share our prefixes, so an unknown name may be theirs. #}
{% macro has_package(prefix) %}
    {% for package in graph.nodes.values() | map(attribute='package_name') | unique %}
        {% if package.startswith(prefix) and package != project_name %}
            {{ return(true) }}
        {% endif %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{# The candidate that shares the largest part of its letter pairs with the name, prefix aside. #}
{% macro nearest_name(name, candidates) %}
    {% set wanted = footfall.letter_pairs(name) %}
    {% set ranked = [] %}
    {# Of two that are alike, the first wins, so those with the name's own prefix go first. #}
    {% for candidate in modules.re.findall('(?m)^' ~ name[:2] | lower ~ '.+', candidates | join('\n')) + candidates | list %}
        {% set pairs = footfall.letter_pairs(candidate) %}
        {% set shared = pairs | select('in', wanted) | list | length %}
        {% do ranked.append({
            'name': candidate, 'likeness': 2 * shared / (pairs | length + wanted | length),
        }) %}
    {% endfor %}
    {{ return(ranked | max(attribute='likeness')) }}
{% endmacro %}


{% macro letter_pairs(name) %}
    {% set letters = modules.re.sub('^[a-z]+_|_', '', name | lower) %}
    {{ return(modules.re.findall('(?=(..))', '^' ~ letters ~ '$')) }}
{% endmacro %}

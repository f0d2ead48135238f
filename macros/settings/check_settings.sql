{# Stops on a wrong value, a misspelt name, or a setting that users' models would not see. #}
{% macro check_settings() %}
    {% set known = footfall.known_settings() %}
    {% for name in known %} {% do footfall.setting(name) %} {% endfor %}

    {% if footfall.setting('snowplow__conversion_events') and not footfall.setting('snowplow__enabled') %}
        {% do footfall.stop('snowplow__conversion_events credits visits, so it needs snowplow__enabled: true.') %}
    {% endif %}

    {# dbt has no public way to list vars, so names go unchecked where this one is absent. #}
    {% set project = adapter.config %}
    {% if not (project and project.vars and project.vars.to_dict) %} {{ return('') }} {% endif %}
    {% set declared = dict(project.vars.to_dict(), **project.cli_vars) %}

    {% if declared.footfall is mapping and declared.footfall %}
        {% do footfall.stop(
            'move ' ~ declared.footfall | join(', ') ~ ' from under `footfall:` to the top level '
            ~ 'of `vars:`. Your own models and run-operations see only top-level vars.'
        ) %}
    {% endif %}

    {% do footfall.check_snowplow_web_settings(declared) %}
    {% set recognised = known | list + footfall.needless_settings() | list %}
    {% for name in declared if name not in recognised and modules.re.match('(?i)snow?plo\\w*_|foot?fal+_|shopif\\w*_', name) %}
        {% set nearest = footfall.nearest_name(name, known) %}
        {% set prefix = name.split('_')[0] %}
        {% set may_be_theirs = prefix != 'footfall' and footfall.has_package(prefix) %}
        {# A project's own shopify_schema, say, is no slip. #}
        {% set is_ours = name.startswith(('snowplow__', 'footfall__', 'shopify__')) and not may_be_theirs %}
        {% if nearest.likeness >= 0.85 and (prefix != 'shopify' or is_ours) %}
            {% do footfall.stop('there is no setting ' ~ name ~ '. Did you mean ' ~ nearest.name ~ '?') %}
        {% elif is_ours %}
            {% do footfall.stop(
                'there is no setting ' ~ name ~ '. Remove or rename it; the nearest is ' ~ nearest.name ~ '.'
            ) %}
        {% endif %}
    {% endfor %}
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

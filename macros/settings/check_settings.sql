{# Stops on a wrong value, a misspelt name, or a setting that users' models would not see. #}
{% macro check_settings() %}
    {% set known = footfall.known_settings() %}
    {% for name in known %} {% do footfall.setting(name) %} {% endfor %}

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

    {% for name in declared if name not in known and modules.re.match('(?i)snow?plo\\w*_|foot?fal+_', name) %}
        {% set nearest = footfall.nearest_name(name, known) %}
        {% if nearest.likeness >= 0.85 %}
            {% do footfall.stop('there is no setting ' ~ name ~ '. Did you mean ' ~ nearest.name ~ '?') %}
        {% elif name.startswith('footfall__')
            or (name.startswith('snowplow__') and not footfall.has_snowplow_package()) %}
            {% do footfall.stop(
                'there is no setting ' ~ name ~ '. Remove or rename it; the nearest is ' ~ nearest.name ~ '.'
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# Snowplow's own packages share the prefix, so beside them an unknown name may be theirs. #}
{% macro has_snowplow_package() %}
    {% for package in graph.nodes.values() | map(attribute='package_name') | unique %}
        {% if package.startswith('snowplow_') and package != project_name %}
            {{ return(true) }}
        {% endif %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}


{# The candidate that shares the largest part of its letter pairs with the name, prefix aside. #}
{% macro nearest_name(name, candidates) %}
    {% set wanted = footfall.letter_pairs(name) %}
    {% set ranked = [] %}
    {% for candidate in candidates %}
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

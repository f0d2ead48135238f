{# Matched against the user agent in lower case. #}
{% macro robot_pattern() %}
    {% set patterns = [
        'bot([^a-z]|$)', 'robot', 'botify', 'crawl', 'spider', 'slurp', 'scrap(er|y)', 'archiver',
        'headless', 'phantomjs', 'puppeteer', 'playwright', 'selenium', 'lighthouse', 'prerender',
        'pingdom', 'gtmetrix', 'statuscake', 'site24x7', 'synthetics', 'ptst/', 'bingpreview',
        'facebookexternalhit', 'facebookcatalog', 'meta-external', 'ia_archiver', 'feedfetcher',
        'mediapartners-google', 'apis-google', 'googleother', 'semrush', 'ahrefs', 'yandex[.]com/bots',
        'google-(inspectiontool|read-aloud|extended|safety|adwords)', 'google (web preview|favicon)',
        '(chatgpt|claude|perplexity|mistralai)-(user|web)', '(anthropic|cohere)-ai', 'omgili',
        '^(curl|wget|python-requests|python-urllib|go-http-client|libwww-perl)/',
    ] %}
    {% for text in footfall.setting('snowplow__bot_patterns') %}
        {% do patterns.append(modules.re.sub('([][\\\\.^$*+?(){}|])', '\\\\\\1', text | lower)) %}
    {% endfor %}
    {{ return(patterns | join('|')) }}
{% endmacro %}


{# Joins `robots` to each row. The match runs once for each user agent, not for each event. #}
{% macro robot_join(events, hours, join) %}
    {% if footfall.setting('snowplow__ua_bot_filter') and 'useragent' in events.columns %}
        {# Cubot makes phones, so its name must not end in bot. The min() keeps planners from matching before they group. #}
        {% set agent = "replace(lower(min(ev.useragent)), 'cubot', 'cubotx')" %}
        {{ join }}
        (
            select ev.useragent as robot_agent
            from {{ events.relation }} as ev
            where {{ footfall.event_bounds(events, hours) }}
            group by ev.useragent
            having {{ footfall.has_match(agent, footfall.robot_pattern()) }}
        ) as robots
        on robots.robot_agent = ev.useragent
    {% endif %}
{% endmacro %}


{% macro is_robot(events) %}
    {% if not footfall.setting('snowplow__ua_bot_filter') %} {{ return('false') }} {% endif %}
    {% set entities = footfall.entity_names() %}
    {% set signs = ['robots.robot_agent is not null'] if 'useragent' in events.columns else [] %}
    {% for entity, field, test in [
        [entities.iab, 'spiderOrRobot', "= 'true'"],
        [entities.yauaa, 'deviceClass', "like 'robot%'"],
        [entities.yauaa, 'agentClass', "like 'robot%'"],
    ] %}
        {% set value = footfall.entity_value(events, entity, field) %}
        {% if value %} {% do signs.append('lower(' ~ value ~ ') ' ~ test) %} {% endif %}
    {% endfor %}
    {{ return('coalesce(' ~ (signs | join(' or ') or 'false') ~ ', false)') }}
{% endmacro %}

{#
    CTEs that end in `classified`: the sessions or users of the CTE `rows`, each with its
    `traffic_source`, `traffic_medium` and `channel`.
#}
{% macro classify_traffic(rows) %}
    {% set host = footfall.plain_text('referer_url_host') %}
    tagged as (
        select
            {{ rows }}.*,
            {% for tag in ['source', 'medium', 'campaign'] %}
                coalesce(
                    {{ footfall.plain_text('marketing_' ~ tag) }},
                    {{ footfall.url_tag('utm_' ~ tag) }}
                ) as tagged_{{ tag }},
            {% endfor %}
            {{ footfall.paid_click() }} as paid_network,
            case
                when
                    referer_medium <> 'internal'
                    and {{ footfall.without_www(host) }}
                    <> coalesce({{ footfall.without_www(footfall.plain_text('_entry_host')) }}, '')
                    and
                    not {{ footfall.has_match("'|' || " ~ host ~ " || '|'", footfall.ignored_referers()) }}
                then {{ footfall.without_www(host) }}
            end as outside_host
        from {{ rows }} {{ footfall.computed_once() }}
    ),

    sourced as (
        select
            tagged.*,
            coalesce(tagged_source, tagged_medium, paid_network) is null
            and outside_host is not null as is_referred,
            case
                when coalesce(tagged_source, tagged_medium, paid_network) is not null
                then coalesce(tagged_source, paid_network, '(not set)')
                when outside_host is not null
                then coalesce({{ footfall.plain_text('referer_source') }}, outside_host)
                else '(direct)'
            end as traffic_source
        from tagged
    ),

    named as (
        select
            sourced.*,
            '|'
            || case when is_referred then outside_host else '' end
            || '|'
            || replace(traffic_source, '|', ' ')
            || '|' as site
        from sourced {{ footfall.computed_once() }}
    ),

    recognised as (
        select
            named.*,
            case
                when traffic_source = '(direct)'
                then null
                {% for kind, pattern in footfall.site_patterns().items() %}
                    when {{ footfall.has_match('site', pattern) }} then '{{ kind }}'
                {% endfor %}
                when is_referred
                then
                    case
                        lower(referer_medium)
                        when 'search'
                        then 'search'
                        when 'social'
                        then 'social'
                        when 'email'
                        then 'mail'
                        when 'chatbot'
                        then 'assistant'
                    end
            end as site_kind
        from named {{ footfall.computed_once() }}
    ),

    with_medium as (
        select
            recognised.*,
            case
                when tagged_medium is not null
                then tagged_medium
                when paid_network is not null
                then 'cpc'
                when tagged_source is not null
                then '(not set)'
                when not is_referred
                then '(none)'
                when site_kind = 'search'
                then 'organic'
                when site_kind = 'social'
                then 'social'
                when site_kind = 'mail'
                then 'email'
                when site_kind = 'assistant'
                then 'ai-assistant'
                else 'referral'
            end as traffic_medium
        from recognised {{ footfall.computed_once() }}
    ),

    classified as (
        select with_medium.*, {{ footfall.cast_to(footfall.channel() | trim, 'text') }} as channel
        from with_medium
    )
{% endmacro %}


{# The user's rules, and then Google Analytics 4's default channel group. #}
{% macro channel() %}
    {% set is_paid = "(traffic_medium like '%cp%' or traffic_medium like 'paid%' or traffic_medium in ('ppc', 'retargeting'))" %}
    {% set is_shopping = "(site_kind = 'shopping' or " ~ footfall.has_match('tagged_campaign', '([^a-df-z]|^)shop|shopping') ~ ')' %}
    {% set email = "('email', 'e-mail', 'e_mail', 'e mail')" %}
    case
        {% for rule in footfall.channel_rules() %}
            when ({{ rule.where }}) then {{ footfall.text_literal(rule.channel) }}
        {% endfor %}
        when traffic_source = '(direct)' and traffic_medium in ('(none)', '(not set)')
        then 'Direct'
        when site_kind = 'assistant' and not {{ is_paid }}
        then 'AI Assistant'
        when tagged_campaign like '%cross-network%'
        then 'Cross-network'
        when {{ is_paid }} and {{ is_shopping }}
        then 'Paid Shopping'
        when {{ is_paid }} and site_kind = 'search'
        then 'Paid Search'
        when {{ is_paid }} and site_kind = 'social'
        then 'Paid Social'
        when {{ is_paid }} and site_kind = 'video'
        then 'Paid Video'
        when traffic_medium in ('display', 'banner', 'expandable', 'interstitial', 'cpm')
        then 'Display'
        when {{ is_paid }}
        then 'Paid Other'
        when {{ is_shopping }}
        then 'Organic Shopping'
        when
            site_kind = 'social'
            or traffic_medium
            in ('social', 'social-network', 'social-media', 'sm', 'social network', 'social media')
        then 'Organic Social'
        when site_kind = 'video' or traffic_medium like '%video%'
        then 'Organic Video'
        when site_kind = 'search' or traffic_medium = 'organic'
        then 'Organic Search'
        when traffic_medium = 'ai-assistant'
        then 'AI Assistant'
        when traffic_medium in ('referral', 'app', 'link')
        then 'Referral'
        when traffic_source in {{ email }} or traffic_medium in {{ email }}
        then 'Email'
        when traffic_medium = 'affiliate'
        then 'Affiliates'
        when traffic_medium = 'audio'
        then 'Audio'
        when traffic_source = 'sms' or traffic_medium = 'sms'
        then 'SMS'
        when
            traffic_medium like '%push'
            or traffic_medium like '%mobile%'
            or traffic_medium like '%notification%'
            or traffic_source = 'firebase'
        then 'Mobile Push Notifications'
        else 'Unassigned'
    end
{% endmacro %}


{% macro channel_rules() %}
    {{ return(adapter.dispatch('channel_rules', 'footfall')()) }}
{% endmacro %}


{% macro default__channel_rules() %}
    {{ return(footfall.setting('snowplow__channel_rules')) }}
{% endmacro %}


{# The network of a click id that proves a paid click. The URL says best which id it is. #}
{% macro paid_click() -%}
    {% set network = footfall.plain_text('marketing_network') -%}
    case
        {% for name, (ids, _) in footfall.paid_clicks().items() -%}
            when {{ footfall.has_match('lower(_entry_query)', '(^|&)(' ~ ids ~ ')=[^&]') }}
            then '{{ name }}'
        {% endfor -%}
        when {{ footfall.plain_text('marketing_click_id') }} is not null
        then
            case
                {{ network }}
                {% for name, (_, networks) in footfall.paid_clicks().items() -%}
                    {% for spelling in networks -%}
                        when '{{ spelling }}' then '{{ name }}'
                    {% endfor -%}
                {% endfor -%}
            end
    end
{%- endmacro %}


{# A parameter of the first page's URL, with the escapes that tags commonly have undone. #}
{% macro url_tag(name) %}
    {% set value = namespace(sql=footfall.split_part(footfall.split_part("'&' || lower(_entry_query)", '&' ~ name ~ '=', 2), '&', 1)) %}
    {% for escaped, character in {'+': ' ', '%20': ' ', '%2d': '-', '%2e': '.', '%2f': '/', '%3a': ':', '%5f': '_', '%7c': '|', '%2b': '+', '%26': '&'}.items() %}
        {% set value.sql = 'replace(' ~ value.sql ~ ", '" ~ escaped ~ "', '" ~ character ~ "')" %}
    {% endfor %}
    {{ return('nullif(' ~ footfall.strip_spaces(value.sql) ~ ", '')") }}
{% endmacro %}


{% macro plain_text(text) %}
    {{ return('nullif(lower(' ~ footfall.strip_spaces(text) ~ "), '')") }}
{% endmacro %}


{% macro without_www(host) %}
    {{ return('case when ' ~ host ~ " like 'www.%' then substring(" ~ host ~ ', 5) else ' ~ host ~ ' end') }}
{% endmacro %}


{% macro ignored_referers() %}
    {% set own = footfall.setting('snowplow__ignored_referers') | map('replace', '.', '[.]') | join('|') %}
    {{ return(footfall.passed_through_pattern() ~ ('|[|.](' ~ own ~ ')[|]' if own else '')) }}
{% endmacro %}

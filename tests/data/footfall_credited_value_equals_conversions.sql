{# Fails for each conversion name and currency whose value or count some model does not share out whole. #}
{{ config(enabled=footfall.is_enabled('footfall_attribution')) }}

{% set models = footfall.attribution_models() %}

with
    amounts as (
        select
            conversion_name,
            currency,
            1 as conversions,
            conversion_value
            {%- for name in models %}, 0 as {{ name }}_credit, 0 as {{ name }}_value {% endfor %}
        from {{ ref('footfall_conversions').render() }}
        union all
        select
            conversion_name,
            currency,
            0,
            0
            {%- for name in models %}
                , {{ name }}_credit, {{ name }}_credit * conversion_value
            {% endfor %}
        from {{ ref('footfall_attribution').render() }}
    )

select
    conversion_name,
    currency,
    sum(conversions) as all_conversions,
    sum(conversion_value) as all_value
from amounts
group by conversion_name, currency
having
    {% for name in models %}
        {{ 'or' if not loop.first }} abs(sum({{ name }}_credit) - sum(conversions)) > 0.001
        or abs(sum({{ name }}_value) - sum(conversion_value))
        > 0.001 + sum(abs(conversion_value)) * 1e-10
    {% endfor %}

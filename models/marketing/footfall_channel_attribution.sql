{{ config(**footfall.table_config()) }}

{% set period = footfall.markov_period() %}
{% set models = footfall.attribution_models() %}

with
    credited as (
        select
            conversion_name,
            currency,
            channel,
            touches > 0 as is_attributed
            {%- for name in models %}
                ,
                sum({{ name }}_credit) as {{ name }}_conversions,
                sum({{ name }}_credit * conversion_value) as {{ name }}_value
            {% endfor %}
        from {{ ref('footfall_attribution').render() }}
        where {{ period.format('conversion_tstamp') }}
        group by 1, 2, 3, 4
    ),

    markov as ({{ footfall.markov_shares(period) }}),

    by_model as (
        {% for name in models %}
            select
                conversion_name,
                currency,
                '{{ name }}' as model,
                channel,
                {{ name }}_conversions as conversions,
                {{ name }}_value as conversion_value
            from credited
            union all
        {% endfor %}
        {# The chain shares out all that has a touch. The rest is the same in every model. #}
        select
            credited.conversion_name,
            currency,
            'markov',
            coalesce(markov.channel, credited.channel),
            last_touch_conversions * coalesce(markov.share, 1),
            last_touch_value * coalesce(markov.share, 1)
        from credited
        left join
            markov on markov.conversion_name = credited.conversion_name and credited.is_attributed
    )

select
    conversion_name,
    currency,
    {{ footfall.cast_to('model', 'id') }} as model,
    channel,
    sum(conversions) as conversions,
    {{ footfall.cast_to('sum(conversion_value)', 'decimal') }} as conversion_value,
    {{ footfall.run_stamp() }} as model_tstamp
from by_model
group by conversion_name, currency, by_model.model, channel

{{ config(
    full_refresh=none if footfall.parsed_setting('shopify__allow_refresh') else false,
    **footfall.table_config()
) }}

{% do footfall.wait_for_sample(['events'] + footfall.sample_entity_tables() + footfall.sample_shop_tables()) %}
{% set fields = footfall.shop_fields() %}
{% set erasure = footfall.erased_shop_rows(footfall.erasure_list(footfall.this_step().progress)) %}

with
    copied as (
        {% for table in footfall.tables_to_copy() %}
            select
                {{ footfall.shop_row_key(table) }} as row_key,
                {{ footfall.cast_to("'" ~ table.name ~ "'", 'id') }} as source_table
                {%- for name in fields %}
                    , {{ footfall.shop_field(table, name) }} as {{ name }}
                {% endfor %}
            from
                (
                    select
                        ev.*
                        {%- if 'context_shopify_details' in table.columns and table.kind in ['order', 'cart'] %}
                            , {{ footfall.shop_details(table) }} as footfall_details
                        {% endif %}
                    from {{ table.relation }} as ev
                    where {{ table.condition }}
                ) as ev
                {{ 'union all' if not loop.last }}
        {% endfor %}
    )

select
    copied.*,
    {{ footfall.message_key('source_table', 'message_id', 'loaded_tstamp', 'row_key') }}
    as message_key,
    {{ footfall.row_group() }} as row_group,
    {{ footfall.run_stamp() }} as model_tstamp
from copied {{ erasure.join }}
{% if erasure.is_erased %} where not {{ erasure.is_erased }} {% endif %}

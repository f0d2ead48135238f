{{ config(**footfall.table_config()) }}

-- depends_on: {{ ref('footfall_run_log') }}
{# footfall.erase and the start of a run add to this table. The model only creates it. #}
{% set other = footfall.other_erasures() %}
{% if other %}
    {# A first build leaves these people out. Tables that exist already may hold them. #}
    {% set is_built = footfall.existing_table('footfall_session_hours') or footfall.existing_table('footfall_shop_events') %}
    select distinct
        id_hash,
        erased_until,
        {{ 'true' if is_built else 'false' }} as is_pending,
        {{ footfall.run_stamp() }} as model_tstamp
    from {{ other }}
{% else %} {{ footfall.no_rows('footfall_erasures') }}
{% endif %}

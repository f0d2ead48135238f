{{ config(enabled=footfall.is_on('snowplow__enabled'), materialized='incremental', full_refresh=false) }}

{# The hooks append to this table. The model only creates it. #}
select *
from ({{ footfall.log_entry(0, 'created', footfall.initial_state()) }}) as first_entry
{% if is_incremental() %} where false {% endif %}

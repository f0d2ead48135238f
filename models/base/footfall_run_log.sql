{{ config(enabled=footfall.parsed_setting('snowplow__enabled'), full_refresh=false, **footfall.storage([])) }}

{# The hooks append to this table. The model only creates it. #}
select *
from ({{ footfall.log_entry(0, 'created', footfall.initial_state()) }}) as first_entry
{% if is_incremental() %} where false {% endif %}

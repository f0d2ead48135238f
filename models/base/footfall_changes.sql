{{ config(**footfall.table_config()) }}

-- depends_on: {{ ref('footfall_run_log') }}
{# The writes of other models add to this table. The model only creates it. #}
{{ footfall.no_rows('footfall_changes') }}

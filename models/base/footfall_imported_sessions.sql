{{ config(**footfall.table_config()) }}

-- depends_on: {{ ref('footfall_run_log') }}
{# footfall.import_snowplow_web fills this table. The model only creates it. #}
{{ footfall.no_rows('footfall_imported_sessions') }}

{{ config(**footfall.table_config()) }}

-- depends_on: {{ ref('footfall_run_log') }}, {{ ref('footfall_changes') }}
-- depends_on: {{ ref('footfall_erasures') }}, {{ ref('footfall_runs') }}
{# Every model adds its own entries to this table. The model only creates it. #}
{% set entries = footfall.first_entries() %}

select *
from ({{ footfall.progress_rows(entries or {'': footfall.entry_of({}, '')}) }}) as entries
where entry > 0

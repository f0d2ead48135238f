{{ config(**footfall.table_config()) }}

-- depends_on: {{ ref('footfall_run_log') }}
{# The start and the end of each run write to this table. The model only creates it. #}
{% set is_recorded = footfall.this_run().is_prepared and not flags.EMPTY %}

select {{ footfall.declared_types().footfall_runs | join(', ') }}
from
    (
        {{ footfall.run_row('running') if is_recorded else footfall.no_rows('footfall_runs') }}
    ) as first_run

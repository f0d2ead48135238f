{{ config(**footfall.table_config()) }}

-- depends_on: {{ ref('footfall_run_log') }}, {{ ref('footfall_changes') }}
{# Every model adds its own entries to this table. The model only creates it. #}
{% set entries = {} %}
{% for id, entry in footfall.this_run().state.get('progress', {}).items() if footfall.setting('snowplow__enabled') %}
    {% set table = footfall.existing_table(id) if footfall.is_ours(id) %}
    {% do entries.update({id: dict(entry, newest_write=footfall.newest_write(table) if table else 0)}) %}
{% endfor %}

select *
from ({{ footfall.progress_rows(entries or {'': footfall.entry_of({}, '')}) }}) as entries
where entry > 0

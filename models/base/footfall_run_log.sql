{{ config(**footfall.table_config()) }}

{# The start of a run and the operations add to this table. The model only creates it. #}
{% set state = footfall.this_run().state %}
{{ footfall.log_entry(0, 'created', footfall.without(state, ['progress', 'upgrades_from'])) }}

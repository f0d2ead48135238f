{{ config(enabled=footfall.parsed_setting('footfall__enable_time_spine'), materialized='table', **footfall.relation_options()) }}

-- Every day of 2010 to 2049.
select
    cast(
        {{ dbt.dateadd('day', 'cast(generated_number - 1 as ' ~ footfall.type_name('integer') ~ ')', "date '2010-01-01'") }}
        as date
    ) as date_day
from ({{ dbt.generate_series(14610) }}) as numbers

{{ config(
    enabled=footfall.parsed_setting('snowplow__enabled'),
    post_hook="{{ footfall.analyze(['session_id', 'batch', 'outcome', 'event_name', 'page_view_id', 'user_identifier', 'timing_source']) }}",
    **footfall.scratch_storage('session_id')
) }}

{% set step = footfall.this_step() %}

with {{ footfall.gather_events(step, footfall.read_source(step.run)) }}

select *
from gathered

name: footfall
version: 0.1.0
config-version: 2
require-dbt-version: [">=1.10.23", "<3.0.0"]

model-paths: [models]
macro-paths: [macros]
seed-paths: [seeds]
test-paths: [tests/data]

on-run-start: "{{ footfall.start_run() }}"
on-run-end: "{{ footfall.end_run(results) }}"

models:
  footfall:
    base:
      # Set here, not in the model, so that a project can override it. Not every Iceberg
      # catalog has views.
      footfall_base_events_this_run:
        +materialized: "{{ 'table' if target.type == 'spark' else 'view' }}"

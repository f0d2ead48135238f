version: 2

sources:
  - name: footfall
    description: The Snowplow loader's schema. Entities are read from tables in it, or from columns.
    # YAML cannot call macros, so the defaults here repeat those in known_settings().
    database: "{{ var('snowplow__database', none) or target.database or '' }}"
    schema: "{{ var('snowplow__atomic_schema', 'atomic') }}"
    tables:
      - name: events
        identifier: "{{ var('snowplow__events_table', 'events') }}"
        description: Enriched events, one row for each time that the pipeline delivered one.
        config:
          loaded_at_query: "{{ footfall.newest_load() }}"
          # With no count, as when the web model is off, dbt checks nothing.
          freshness:
            warn_after:
              count: "{{ (var('footfall__freshness_warn_hours', 6) | int(6) if var('snowplow__enabled', true) | string | lower == 'true' else none) | as_native }}"
              period: hour
            error_after:
              count: "{{ (var('footfall__freshness_error_hours', 24) | int(24) if var('snowplow__enabled', true) | string | lower == 'true' else none) | as_native }}"
              period: hour

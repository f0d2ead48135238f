version: 2

sources:
  - name: footfall
    description: The Snowplow loader's schema. Entities are read from tables in it, or from columns.
    # YAML cannot call macros, so these three defaults repeat those in known_settings().
    database: "{{ var('snowplow__database', none) or target.database or '' }}"
    schema: "{{ var('snowplow__atomic_schema', 'atomic') }}"
    tables:
      - name: events
        identifier: "{{ var('snowplow__events_table', 'events') }}"
        description: Enriched events, one row for each time that the pipeline delivered one.

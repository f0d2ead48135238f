# Written by `python -m integration_tests.sample`.
version: 2

seeds:
  - name: footfall_sample_flat_events
    description: The sample site's events.
    config:
      enabled: &enabled "{{ (var('footfall__sample', false) | string | lower == 'true') | as_bool }}"
      schema: footfall_sample
      column_types:
        collector_tstamp: &text "{{ 'string' if target.type in ['bigquery', 'spark', 'databricks'] else 'varchar(64)' }}"
        derived_tstamp: *text
        dvce_created_tstamp: *text
        dvce_sent_tstamp: *text
        load_tstamp: *text
        agent_version: *text
        foreground_sec: *text
        lcp: *text
        cls: *text
        tr_total: *text
  - name: footfall_sample_cart_update
    description: The sample store's cart_update.
    config:
      enabled: *enabled
      schema: footfall_sample
      column_types:
        timestamp: *text
        received_at: *text
        context_library_version: *text
        updated_at: *text
  - name: footfall_sample_identifies
    description: The sample store's identifies.
    config:
      enabled: *enabled
      schema: footfall_sample
      column_types:
        timestamp: *text
        received_at: *text
  - name: footfall_sample_order_cancelled
    description: The sample store's order_cancelled.
    config:
      enabled: *enabled
      schema: footfall_sample
      column_types:
        timestamp: *text
        received_at: *text
        context_library_version: *text
        total_price: *text
        current_total_price: *text
        created_at: *text
        updated_at: *text
        cancelled_at: *text
  - name: footfall_sample_order_created
    description: The sample store's order_created.
    config:
      enabled: *enabled
      schema: footfall_sample
      column_types:
        timestamp: *text
        received_at: *text
        context_library_version: *text
        current_total_price: *text
        created_at: *text
        updated_at: *text
        order_id: *text
        value: *text
  - name: footfall_sample_order_updated
    description: The sample store's order_updated.
    config:
      enabled: *enabled
      schema: footfall_sample
      column_types:
        timestamp: *text
        received_at: *text
        context_library_version: *text
        current_total_price: *text
        created_at: *text
        updated_at: *text
        order_id: *text
        value: *text
  - name: footfall_sample_pages
    description: The sample store's pages.
    config:
      enabled: *enabled
      schema: footfall_sample
      column_types:
        timestamp: *text
        received_at: *text
  - name: footfall_sample_tracks
    description: The sample store's tracks.
    config:
      enabled: *enabled
      schema: footfall_sample
      column_types:
        timestamp: *text
        received_at: *text
        context_library_version: *text
  - name: footfall_sample_expected_page_views
    description: What footfall_page_views must hold for the sample.
    config:
      enabled: *enabled
      schema: footfall_sample
      column_types:
        start_tstamp: *text
        page_view_start: *text
        page_view_start_local: *text
        page_view_week: *text
  - name: footfall_sample_expected_sessions
    description: What footfall_sessions must hold for the sample.
    config:
      enabled: *enabled
      schema: footfall_sample
      column_types:
        end_tstamp: *text
        session_end: *text
        session_date: *text
        time_engaged_in_s_tier: *text
  - name: footfall_sample_expected_session_events
    description: What footfall_session_events must hold for the sample.
    config:
      enabled: *enabled
      schema: footfall_sample
      column_types:
        first_tstamp: *text
        last_tstamp: *text
  - name: footfall_sample_expected_screen_views
    description: What footfall_screen_views must hold for the sample.
    config:
      enabled: *enabled
      schema: footfall_sample
      column_types:
        end_tstamp: *text
  - name: footfall_sample_expected_consent_events
    description: What footfall_consent_events must hold for the sample.
    config:
      enabled: *enabled
      schema: footfall_sample
      column_types:
        event_tstamp: *text
  - name: footfall_sample_expected_user_consent
    description: What footfall_user_consent must hold for the sample.
    config:
      enabled: *enabled
      schema: footfall_sample
      column_types:
        event_tstamp: *text
  - name: footfall_sample_expected_web_vitals
    description: What footfall_web_vitals must hold for the sample.
    config:
      enabled: *enabled
      schema: footfall_sample
      column_types:
        event_tstamp: *text
        lcp_in_ms: *text
        cls: *text
  - name: footfall_sample_expected_users
    description: What footfall_users must hold for the sample.
    config:
      enabled: *enabled
      schema: footfall_sample
      column_types:
        first_session_start: *text
        last_session_end: *text
  - name: footfall_sample_expected_daily_traffic
    description: What footfall_daily_traffic must hold for the sample.
    config:
      enabled: *enabled
      schema: footfall_sample
  - name: footfall_sample_expected_event_audit
    description: What footfall_event_audit must hold for the sample.
    config:
      enabled: *enabled
      schema: footfall_sample
  - name: footfall_sample_expected_conversions
    description: What footfall_conversions must hold for the sample.
    config:
      enabled: *enabled
      schema: footfall_sample
      column_types:
        conversion_id: *text
        conversion_tstamp: *text
        conversion_value: *text
  - name: footfall_sample_expected_attribution
    description: What footfall_attribution must hold for the sample.
    config:
      enabled: *enabled
      schema: footfall_sample
      column_types:
        conversion_id: *text
        customer_id: *text
        last_non_direct_credit: *text
        linear_credit: *text
        position_based_credit: *text
        time_decay_credit: *text
  - name: footfall_sample_expected_channel_attribution
    description: What footfall_channel_attribution must hold for the sample.
    config:
      enabled: *enabled
      schema: footfall_sample
      column_types:
        conversions: *text
        conversion_value: *text
  - name: footfall_sample_expected_customer_features
    description: What footfall_customer_features must hold for the sample.
    config:
      enabled: *enabled
      schema: footfall_sample
      column_types:
        customer_id: *text
        gross_amt_spent_in_past: *text
        net_amt_spent_in_past: *text
        median_transaction_value: *text
        avg_units_per_transaction: *text
        total_refund: *text
        last_cart_value_in_dollars: *text

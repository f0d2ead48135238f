{{ footfall.sample_differences('footfall_event_audit', 'footfall_sample_expected_event_audit') }}

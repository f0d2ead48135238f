{{ footfall.sample_differences('footfall_sessions', 'footfall_sample_expected_sessions') }}

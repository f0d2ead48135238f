{{ footfall.sample_differences('footfall_daily_traffic', 'footfall_sample_expected_daily_traffic') }}

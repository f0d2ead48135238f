{{ footfall.sample_differences('footfall_conversions', 'footfall_sample_expected_conversions') }}

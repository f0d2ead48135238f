{{ footfall.sample_differences('footfall_attribution', 'footfall_sample_expected_attribution') }}

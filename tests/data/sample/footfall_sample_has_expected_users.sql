{{ footfall.sample_differences('footfall_users', 'footfall_sample_expected_users') }}

{{ footfall.sample_differences('footfall_customer_features', 'footfall_sample_expected_customer_features') }}

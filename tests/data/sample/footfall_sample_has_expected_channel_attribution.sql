{{ footfall.sample_differences('footfall_channel_attribution', 'footfall_sample_expected_channel_attribution') }}

{{ footfall.sample_differences('footfall_page_views', 'footfall_sample_expected_page_views') }}

{# Fails for each page view with an impossible measure. #}
{{ config(enabled=footfall.parsed_setting('snowplow__enabled')) }}

select session_id, page_view_id
from {{ ref('footfall_page_views').render() }}
where
    end_tstamp < start_tstamp
    or time_engaged_in_s < 0
    or page_view_index < page_view_in_session_index
    or horizontal_pixels_scrolled < 0
    or vertical_pixels_scrolled < 0
    or horizontal_percentage_scrolled not between 0
    and 100
    or vertical_percentage_scrolled not between 0
    and 100

-- Defines made_sessions and made_events from the variables sessions_per_day, days, start and seed.

create or replace temp table devices as
from (
    values
    (1, 'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/133.0.6943.98 Safari/537.36',
        'Chrome', '133.0.6943', 'Blink', 'Windows', '10', 'Desktop', 'Other', 1920, 1080),
    (2, 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_3_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.3 Mobile/15E148 Safari/604.1',
        'Mobile Safari', '18.3', 'AppleWebKit', 'iOS', '18.3.1', 'Phone', 'iPhone', 393, 852),
    (3, 'Mozilla/5.0 (Linux; Android 14; Pixel 8) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/132.0.6834.163 Mobile Safari/537.36',
        'Chrome Mobile', '132.0.6834', 'Blink', 'Android', '14', 'Phone', 'Pixel 8', 412, 915),
    (4, 'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.6 Safari/605.1.15',
        'Safari', '17.6', 'AppleWebKit', 'Mac OS X', '10.15.7', 'Desktop', 'Mac', 1512, 982),
    (5, 'Mozilla/5.0 (X11; Linux x86_64; rv:135.0) Gecko/20100101 Firefox/135.0',
        'Firefox', '135.0', 'Gecko', 'Linux', null, 'Desktop', 'Other', 2560, 1440),
    (6, 'Mozilla/5.0 (iPad; CPU OS 17_7 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.7 Mobile/15E148 Safari/604.1',
        'Mobile Safari', '17.7', 'AppleWebKit', 'iOS', '17.7', 'Tablet', 'iPad', 820, 1180),
    (7, 'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)',
        'Googlebot', '2.1', 'Mozilla', 'Other', null, 'Robot', 'Spider', 1024, 1024),
    (8, 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) HeadlessChrome/131.0.6778.85 Safari/537.36',
        'HeadlessChrome', '131.0.6778', 'Blink', 'Linux', null, 'Robot', 'Other', 800, 600)
) as devices(
    device, useragent, browser, browser_version, engine, os, os_version, class, model, width, height
);

create or replace temp table places as
from (
    values
    (1, 'US', 'NY', 'New York', 'New York', '10001', 40.75, -73.99, 'America/New_York', 'en-US'),
    (2, 'GB', 'ENG', 'England', 'London', 'EC1A', 51.52, -0.10, 'Europe/London', 'en-GB'),
    (3, 'DE', 'BY', 'Bavaria', 'München', '80331', 48.14, 11.57, 'Europe/Berlin', 'de-DE'),
    (4, 'US', 'CA', 'California', 'Oakland', '94607', 37.80, -122.27, 'America/Los_Angeles', 'en-US'),
    (5, 'IN', 'KA', 'Karnataka', 'Bengaluru', '560001', 12.97, 77.59, 'Asia/Calcutta', 'en-IN'),
    (6, 'BR', 'SP', 'São Paulo', 'São Paulo', '01000', -23.55, -46.63, 'America/Sao_Paulo', 'pt-BR'),
    (7, 'AU', 'VIC', 'Victoria', 'Melbourne', '3000', -37.81, 144.96, 'Australia/Melbourne', 'en-AU')
) as places(place, country, region, region_name, city, zipcode, latitude, longitude, zone, language);

-- `opens` and `follows` are the percentages of first visits, and of later ones, that a channel
-- brings. `closes` is the percentage of a member's later visits through it that end in a purchase.
create or replace temp table channels as
from (
    values
    (1, 14, 30, 17, null, null, null, null, null, null, null),
    (2, 24, 12, 8, 'www.google.com', 'search', 'Google', null, null, null, null),
    (3, 4, 2, 8, 'duckduckgo.com', 'search', 'DuckDuckGo', null, null, null, null),
    (4, 9, 3, 8, 'www.google.com', 'search', 'Google', 'cpc', 'google', 'spring_sale', 'gclid'),
    (5, 1, 12, 28, 'www.google.com', 'search', 'Google', 'cpc', 'google', 'brand', 'gclid'),
    (6, 2, 2, 14, 'www.bing.com', 'search', 'Bing', null, null, null, 'msclkid'),
    (7, 20, 3, 3, 'l.instagram.com', 'social', 'Instagram', 'paid_social', 'instagram', 'trail_stories', 'fbclid'),
    (8, 5, 2, 3, 'www.reddit.com', 'social', 'Reddit', null, null, null, null),
    (9, 3, 1, 3, 'm.facebook.com', 'social', 'Facebook', null, null, null, 'fbclid'),
    (10, 7, 1, 3, 'www.youtube.com', 'social', 'Youtube', 'cpv', 'youtube', 'first_hike', null),
    (11, 4, 2, 8, 'chatgpt.com', 'unknown', null, null, 'chatgpt.com', null, null),
    (12, 1, 1, 8, 'www.perplexity.ai', 'unknown', null, null, null, null, null),
    (13, 5, 2, 6, 'blog.example.org', 'unknown', null, null, null, null, null),
    (14, 1, 14, 18, 'mail.google.com', 'email', 'Gmail', 'email', 'newsletter', 'new_arrivals', null),
    (15, 0, 8, 36, null, null, null, 'email', 'newsletter', 'basket_reminder', null),
    (16, 0, 4, 28, 'coupons.example.net', 'unknown', null, 'affiliate', 'coupons', 'ten_off', null),
    -- The session timed out while its visitor was paying.
    (17, 0, 1, 60, 'www.paypal.com', 'unknown', null, null, null, null, null)
) as channels(
    channel, opens, follows, closes, referer_host, medium, source,
    tag_medium, tag_source, campaign, click_parameter
);

-- A hundred lots for first visits, and a hundred for later ones.
create or replace temp table channel_lots as
select
    is_first,
    channel,
    closes,
    row_number() over (partition by is_first order by channel) - 1 as lot
from (
    select *, unnest(range(if(is_first, opens, follows)))
    from channels, (values (true), (false)) as visits(is_first)
);

create or replace temp table pages as
from (
    values
    (1, '/', 'Home', 2400),
    (2, '/tents', 'Tents', 5200),
    (3, '/boots', 'Boots', 4800),
    (4, '/tents/ridge-2', 'Ridge 2 tent', 3100),
    (5, '/boots/fell-runner', 'Fell Runner boots', 3300),
    (6, '/guides/first-hike', 'Your first hike', 8600),
    (7, '/guides/packing-list', 'What to pack', 7200),
    (8, '/search', 'Search', 1900),
    (9, '/basket', 'Basket', 1300),
    (10, '/checkout', 'Checkout', 1500),
    (11, '/survey', 'Tell us what you think', 1600),
    (12, '/thank-you', 'Thank you for your order', 1100)
) as pages(page, path, title, page_height);

create or replace temp table made_sessions as
with
    visits as (
        select
            session,
            case
                when chance(session, 'kind') < 0.03 then 'robot'
                when chance(session, 'kind') < 0.11 then 'round'
                else 'cookie'
            end as kind,
            -- Someone who returns takes the number of an earlier session.
            if(
                kind = 'cookie' and chance(session, 'returns') < 0.45,
                floor(session * chance(session, 'who'))::bigint,
                session
            ) as person,
            kind = 'cookie' and person % 3 = 0 as is_member,
            -- A visitor is one browser. Members often come back on a second.
            2 * person
            + (is_member and person < session and chance(session, 'switches') < 0.35)::integer
                as visitor,
            (session + chance(session, 'moment')) / getvariable('sessions_per_day') as day
        from range(getvariable('days')::bigint * getvariable('sessions_per_day')) as n(session)
    ),
    journeys as (
        select
            *,
            row_number() over (partition by person, kind order by session) = 1 as is_first,
            if(kind = 'robot', 0, below(session, 'channel', 100)) as lot
        from visits
    )
select
    session,
    kind,
    visitor,
    row_number() over (partition by visitor, kind order by session) as session_index,
    -- The sine crowds sessions into the middle of the day.
    epoch_ms(getvariable('start')) + (86400000 * (day + sin(2 * pi() * day) / 10))::bigint
        as session_ms,
    person,
    is_first,
    is_member and 100 * chance(session, 'purchases') < if(is_first, 1.5, closes) as buys,
    if(chance(session, 'bounces') < 0.25 and not buys, 1, 2 + below(session, 'views', 7)) as views,
    if(kind = 'robot', 7 + below(visitor, 'robot', 2), favourite(visitor, 'device', 6)) as device,
    favourite(visitor, 'place', 7) as place,
    channel,
    made_id(session, 'session') as session_id,
    made_id(visitor, 'cookie') as cookie,
    made_id(visitor, 'network') as network_id,
    if(is_member and (buys or chance(session, 'login') < 0.7), person // 3, null) as member,
    'member-' || member as login,
    -- What it buys, if it does. A store can take these orders as its own.
    6000000000000 + session as order_id,
    session_ms + (views - 1) * 130000 + 10000 as order_ms,
    favourite(session, 'ordered product', 40) as product,
    1 + below(session, 'ordered lines', 2) as lines,
    favourite(session, 'ordered quantity', 3) as quantity
from journeys
join channel_lots using (is_first, lot);

create or replace temp view made_events as
with
    numbered_views as (select *, unnest(range(views)) as view_index from made_sessions),
    page_views as (
        select
            *,
            session * 16 + view_index as view_key,
            made_id(view_key, 'view') as page_view_id,
            session_ms + view_index * 130000 + below(view_key, 'pause', 9000) as view_ms,
            buys and view_index = views - 1 as is_receipt,
            case when is_receipt then 12 when kind = 'round' then 11 else favourite(view_key, 'page', 10) end
                as page,
            if(chance(view_key, 'leaves') < 0.3, 0, 1 + below(view_key, 'pings', 10)) as pings,
            (chance(view_key, 'clicks') < 0.15)::integer as clicks,
            view_index = 0 as is_landing,
            40 + below(view_key, 'server', 400) as response_ms,
            response_ms + 200 + below(view_key, 'render', 1500) as ready_ms,
            -- Some devices go offline and send later, a few after the three days allowed.
            case
                when is_receipt then 5
                when chance(view_key, 'offline') < 0.002 then 4 * 86400000
                when chance(view_key, 'offline') < 0.015 then below(view_key, 'wait', 7200000)
                else 5
            end as offline_ms,
            -- Some events are held up after the collector.
            if(chance(view_key, 'held') < 0.01, below(view_key, 'hold', 43200000), 1500) as held_ms
        from numbered_views
    ),
    described_views as (
        select
            *,
            if(is_landing and click_parameter is not null, md5(session_id), null) as click_id,
            -- The enrichment knows only these networks' click ids.
            if(is_landing, case click_parameter when 'gclid' then 'Google' when 'msclkid' then 'Microsoft' end, null)
                as click_network,
            if(is_landing, nullif(concat_ws(
                '&', 'utm_medium=' || tag_medium, 'utm_source=' || tag_source,
                'utm_campaign=' || campaign, click_parameter || '=' || click_id
            ), ''), null) as query,
            case when is_landing then referer_host when is_receipt then 'checkout.stripe.com' else 'www.example.com' end
                as from_host,
            -- Older trackers send the first timing entity, and newer ones the second.
            if(person % 4 = 0, json_array(json_object(
                'navigationStart', view_ms - ready_ms, 'fetchStart', view_ms - ready_ms + 2,
                'domainLookupStart', view_ms - ready_ms + 4,
                'domainLookupEnd', view_ms - ready_ms + 12,
                'connectStart', view_ms - ready_ms + 12, 'connectEnd', view_ms - ready_ms + 30,
                'requestStart', view_ms - ready_ms + 31,
                'responseStart', view_ms - ready_ms + response_ms,
                'responseEnd', view_ms - ready_ms + response_ms + 20,
                'domLoading', view_ms - ready_ms + response_ms + 22,
                'domInteractive', view_ms - 90, 'domComplete', view_ms - 10,
                'loadEventStart', view_ms - 9, 'loadEventEnd', view_ms - 3
            ))::varchar, null) as timing,
            if(person % 4 > 0, json_array(json_object(
                'fetchStart', 2.1, 'domainLookupStart', 4.3, 'domainLookupEnd', 12.6,
                'connectStart', 12.6, 'connectEnd', 30.2, 'requestStart', 31.4,
                'responseStart', response_ms + 0.5, 'responseEnd', response_ms + 20.1,
                'domInteractive', ready_ms - 90.2, 'domComplete', ready_ms - 10.4,
                'loadEventStart', ready_ms - 9.8, 'loadEventEnd', ready_ms - 3.3
            ))::varchar, null) as navigation_timing
        from page_views
        join channels using (channel)
    ),
    -- Step 0 is the page view, then come its pings, its click and its transaction.
    steps as (
        select *, unnest(range(1 + pings + clicks + is_receipt::integer)) as step from described_views
    ),
    copies as (
        select
            *,
            view_key * 16 + step as event_key,
            case
                when step = 0 then 'page_view'
                when step <= pings then 'page_ping'
                when step <= pings + clicks then 'link_click'
                else 'transaction'
            end as action,
            if(action = 'transaction', order_ms, view_ms + greatest(0, step * 10000 - 5000)) as event_ms,
            -- One event in a hundred is sent twice.
            unnest(range(1 + (chance(event_key, 'resent') < 0.01)::integer)) as resend
        from steps
    ),
    parsed_devices as (
        select
            *,
            string_split(browser_version, '.') as browser_parts,
            string_split(os_version, '.') as os_parts,
            json_array(json_object(
                'useragentFamily', browser, 'useragentMajor', browser_parts[1],
                'useragentMinor', browser_parts[2], 'useragentPatch', browser_parts[3],
                'osFamily', os, 'osMajor', os_parts[1], 'osMinor', os_parts[2],
                'osPatch', os_parts[3], 'deviceFamily', model
            ))::varchar as ua_parser,
            json_array(json_object(
                'deviceClass', class, 'deviceName', model, 'operatingSystemName', os,
                'operatingSystemVersion', coalesce(os_version, '??'), 'layoutEngineName', engine,
                'agentClass', if(class = 'Robot', 'Robot', 'Browser'), 'agentName', browser,
                'agentVersion', browser_version
            ))::varchar as yauaa
        from devices
    )
select
    if(kind = 'round', 'survey', 'shop') as app_id,
    'web' as platform,
    epoch_ms(event_ms) as derived_tstamp,
    -- No device's clock is quite right.
    epoch_ms(event_ms + below(visitor, 'clock', 4000) - 2000) as dvce_created_tstamp,
    dvce_created_tstamp + to_milliseconds(offline_ms + resend * 5000) as dvce_sent_tstamp,
    derived_tstamp + to_milliseconds(offline_ms + resend * 5000) as collector_tstamp,
    collector_tstamp + to_milliseconds(held_ms) as etl_tstamp,
    if(action = 'link_click', 'unstruct', action) as event,
    made_id(event_key, 'event') as event_id,
    'sp' as name_tracker,
    if(timing is null, 'js-4.3.1', 'js-3.24.6') as v_tracker,
    'ssc-3.3.0-kinesis' as v_collector,
    'snowplow-enrich-kinesis-5.2.0' as v_etl,
    if(view_index >= views // 2, login, null) as user_id,
    if(kind = 'round', null, '203.0.113.' || below(visitor, 'address', 255)) as user_ipaddress,
    if(kind = 'round', null, cookie) as domain_userid,
    if(kind = 'round', null, session_id) as domain_sessionid,
    if(kind = 'round', null, session_index) as domain_sessionidx,
    if(kind = 'round', '00000000-0000-0000-0000-000000000000', network_id) as network_userid,
    country as geo_country,
    region as geo_region,
    region_name as geo_region_name,
    city as geo_city,
    zipcode as geo_zipcode,
    latitude as geo_latitude,
    longitude as geo_longitude,
    zone as geo_timezone,
    concat('https://www.example.com', path, '?' || query) as page_url,
    title as page_title,
    'https' as page_urlscheme,
    'www.example.com' as page_urlhost,
    443 as page_urlport,
    path as page_urlpath,
    query as page_urlquery,
    'https://' || from_host || '/' as page_referrer,
    if(from_host is null, null, 'https') as refr_urlscheme,
    from_host as refr_urlhost,
    if(from_host is null, null, 443) as refr_urlport,
    if(from_host is null, null, '/') as refr_urlpath,
    case when is_landing then medium when is_receipt then 'unknown' else 'internal' end as refr_medium,
    if(is_landing, source, null) as refr_source,
    if(is_landing, tag_medium, null) as mkt_medium,
    if(is_landing, tag_source, null) as mkt_source,
    if(is_landing, campaign, null) as mkt_campaign,
    if(click_network is null, null, click_id) as mkt_clickid,
    click_network as mkt_network,
    if(action = 'transaction', order_id, null) as tr_orderid,
    if(action = 'transaction', order_total(product, lines, quantity), null) as tr_total,
    if(action = 'transaction', 'USD', null) as tr_currency,
    if(action = 'page_ping', 0, null) as pp_xoffset_min,
    if(action = 'page_ping', 0, null) as pp_xoffset_max,
    if(action = 'page_ping', (step - 1) * page_height // 12, null) as pp_yoffset_min,
    if(action = 'page_ping', step * page_height // 12, null) as pp_yoffset_max,
    useragent,
    language as br_lang,
    kind <> 'round' as br_cookies,
    '24' as br_colordepth,
    width as br_viewwidth,
    height - 120 as br_viewheight,
    zone as os_timezone,
    width as dvce_screenwidth,
    height as dvce_screenheight,
    'UTF-8' as doc_charset,
    width as doc_width,
    page_height as doc_height,
    'com.snowplowanalytics.snowplow' as event_vendor,
    action as event_name,
    'jsonschema' as event_format,
    if(action = 'link_click', '1-0-1', '1-0-0') as event_version,
    '[{"id":"' || page_view_id || '"}]' as contexts_com_snowplowanalytics_snowplow_web_page_1,
    if(kind = 'round', '[{"id":"' || session_id || '"}]', null) as contexts_com_example_round_1,
    ua_parser as contexts_com_snowplowanalytics_snowplow_ua_parser_context_1,
    yauaa as contexts_nl_basjes_yauaa_context_1,
    timing as contexts_org_w3_performance_timing_1,
    navigation_timing as contexts_org_w3_performance_navigation_timing_1,
    if(action = 'link_click', '{"targetUrl":"https://www.example.com/basket"}', null)
        as unstruct_event_com_snowplowanalytics_snowplow_link_click_1,
    -- For extras.sql. Names that start with _ are not written.
    event_key as _key,
    session as _session,
    kind as _kind,
    is_first as _is_first_visit,
    is_landing and step = 0 as _is_landing,
    step = pings + clicks as _is_last,
    _is_last and view_index = views - 1 as _ends_session,
    response_ms as _response_ms,
    ready_ms as _ready_ms
from copies
join parsed_devices using (device)
join places using (place)
join pages using (page);

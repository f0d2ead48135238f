-- Defines the view all_events: made_events, and with them consent, web vitals, sign-ups and an app.

create or replace temp macro entity(object) as json_array(object)::varchar;

-- Each of these is a web event's row, changed into one that happens `_after_ms` later.
create or replace temp view added_web_events as
with
    roles as (
        select
            *,
            _is_landing and domain_sessionidx = 1 as _is_new,
            -- Someone who refuses cookies sends only the banner's events, with no id of any kind.
            _is_new and chance(_key, 'refuses') < 0.12 as _has_refuser,
            -- How many of the sign-up's three steps a first visit takes. Only members finish.
            case
                when not (_ends_session and _is_first_visit and chance(_session, 'signs up') < 0.2) then 0
                when user_id is not null then 3
                else 1 + (chance(_session, 'gives details') < 0.4)::integer
            end as _sign_up_steps,
            unnest([
                if(_sign_up_steps >= 1, 'sign_up_start', null),
                if(_sign_up_steps >= 2, 'sign_up_details', null),
                if(_sign_up_steps = 3, 'sign_up', null),
                if(_is_new, 'banner', null),
                if(_is_new and chance(_key, 'answers') < 0.85, 'answer', null),
                if(_is_landing and not _is_new and chance(_key, 'regrets') < 0.03, 'regret', null),
                if(_has_refuser, 'refused banner', null),
                if(_has_refuser, 'refusal', null),
                if(_is_last and chance(_session, 'measured') < 0.4, 'vitals', null),
                -- A click in a tab that was left open starts a session with no page view.
                if(event_name = 'link_click' and chance(_key, 'left open') < 0.03, 'old tab', null)
            ]) as _role
        from made_events
        where _kind = 'cookie'
    ),
    timed as (
        select
            *,
            _role in ('refused banner', 'refusal') as _is_anonymous,
            300 + below(_key, 'banner', 900) as _banner_ms,
            if(_is_anonymous, 600000, 0) + case
                when _role like '%banner' then _banner_ms
                when _role = 'vitals' then 4000
                when _role = 'sign_up_start' then 2000
                when _role = 'sign_up_details' then 25000
                when _role = 'sign_up' then 40000
                when _role = 'old tab' then 2700000 + below(_key, 'away', 3600000)
                else _banner_ms + 800 + below(_key, 'reads', 1800)
            end as _after_ms,
            case
                when _role like '%banner' then 'cmp_visible'
                when _role = 'vitals' then 'web_vitals'
                when _role like 'sign_up%' then _role
                when _role = 'old tab' then 'link_click'
                else 'consent_preferences'
            end as _name,
            case
                when _role = 'refusal' then 'deny_all'
                when _role = 'regret' then 'withdrawn'
                when chance(_key, 'chooses') < 0.25 then 'allow_selected'
                else 'allow_all'
            end as _choice,
            -- Most loads are quick, with a long tail.
            chance(_key, 'slow') ** 6 as _slowness
        from roles
        where _role is not null
    )
select
    * replace (
        derived_tstamp + to_milliseconds(_after_ms) as derived_tstamp,
        dvce_created_tstamp + to_milliseconds(_after_ms) as dvce_created_tstamp,
        dvce_sent_tstamp + to_milliseconds(_after_ms) as dvce_sent_tstamp,
        collector_tstamp + to_milliseconds(_after_ms) as collector_tstamp,
        etl_tstamp + to_milliseconds(_after_ms) as etl_tstamp,
        'unstruct' as event,
        made_id(_key, _role) as event_id,
        if(_role like 'sign_up%', 'com.example', event_vendor) as event_vendor,
        _name as event_name,
        if(_role = 'old tab', event_version, '1-0-0') as event_version,
        if(_is_anonymous, null, user_id) as user_id,
        if(_is_anonymous, null, user_ipaddress) as user_ipaddress,
        if(_is_anonymous, null, domain_userid) as domain_userid,
        case
            when _role = 'old tab' then made_id(_key, 'later session')
            when not _is_anonymous then domain_sessionid
        end as domain_sessionid,
        if(_is_anonymous, null, domain_sessionidx + (_role = 'old tab')::integer) as domain_sessionidx,
        if(_is_anonymous, '00000000-0000-0000-0000-000000000000', network_userid) as network_userid,
        null as pp_xoffset_min,
        null as pp_xoffset_max,
        null as pp_yoffset_min,
        null as pp_yoffset_max,
        if(
            _is_anonymous,
            entity({id: made_id(_key, 'refused view')}),
            contexts_com_snowplowanalytics_snowplow_web_page_1
        ) as contexts_com_snowplowanalytics_snowplow_web_page_1,
        if(_role = 'old tab', unstruct_event_com_snowplowanalytics_snowplow_link_click_1, null)
            as unstruct_event_com_snowplowanalytics_snowplow_link_click_1
    ),
    if(_name = 'cmp_visible', json_object('elapsedTime', _banner_ms)::varchar, null)
        as unstruct_event_com_snowplowanalytics_snowplow_cmp_visible_1,
    if(_name = 'consent_preferences', json_object(
        'eventType', _choice, 'basisForProcessing', 'consent', 'consentVersion', '2.1',
        'consentUrl', 'https://www.example.com/privacy',
        'consentScopes', ['necessary', 'statistics', 'preferences', 'marketing'][
            1:case _choice when 'allow_all' then 4 when 'allow_selected' then 2 else 1 end
        ],
        'domainsApplied', ['https://www.example.com/'], 'gdprApplies', geo_country in ('DE', 'GB')
    )::varchar, null) as unstruct_event_com_snowplowanalytics_snowplow_consent_preferences_1,
    if(_name = 'web_vitals', json_object(
        'navigationType', 'navigate', 'ttfb', _response_ms + 0.5,
        'fcp', round(_ready_ms + 1500 * _slowness, 1),
        'lcp', round(_ready_ms + 250 + 4500 * _slowness, 1),
        'cls', round(0.4 * chance(_key, 'shifts') ** 7, 3),
        -- Only a visitor who interacts has one.
        'inp', if(event = 'page_view', null, 8 * (3 + 80 * chance(_key, 'lags') ** 6)::integer),
        'fid', null
    )::varchar, null) as unstruct_event_com_snowplowanalytics_snowplow_web_vitals_1
from timed;

create or replace temp table phones as
from (
    values
    (1, 'Shop/412 CFNetwork/3826.400.120 Darwin/24.3.0', 'ios-6.1.0', 'ios', '18.3.1',
        'Apple Inc.', 'iPhone16,1', 1179, 2556),
    (2, 'okhttp/4.12.0', 'andr-6.1.1', 'android', '14', 'samsung', 'SM-S921B', 1080, 2340),
    (3, 'Dalvik/2.1.0 (Linux; U; Android 15; Pixel 8 Build/AP4A.250205.002)', 'andr-6.1.1',
        'android', '15', 'Google', 'Pixel 8', 1080, 2400)
) as phones(phone, useragent, tracker, os, os_version, manufacturer, model, width, height);

-- The app has one session for every eight on the web.
create or replace temp view app_events as
with
    visits as (
        select
            session,
            -- Most sessions are of an installation that came before.
            if(
                chance(session, 'app returns') < 0.7,
                floor(session * chance(session, 'app who'))::bigint,
                session
            ) as installation,
            8 * (session + chance(session, 'app moment')) / getvariable('sessions_per_day') as day
        from range(getvariable('days')::bigint * getvariable('sessions_per_day') // 8) as n(session)
    ),
    sessions as (
        select
            *,
            row_number() over earlier as session_index,
            lag(made_id(session, 'app session')) over earlier as previous_session_id,
            epoch_ms(getvariable('start')) + (86400000 * (day + sin(2 * pi() * day) / 10))::bigint
                as session_ms,
            -- A few are closed before they show a screen.
            if(chance(session, 'glances') < 0.04, 0, 1 + below(session, 'screens', 8)) as screens,
            list_transform(range(screens), lambda n: {
                id: made_id(session * 8 + n, 'screen'),
                name: if(n = 0, 'Home', ['Catalogue', 'Product', 'Search', 'Basket', 'Account'][
                    favourite(session * 8 + n, 'screen name', 5)
                ]),
                ms: 2000 + (90000 * chance(session * 8 + n, 'stays') ** 3)::integer
            }) as shown,
            favourite(installation, 'phone', 3) as phone,
            favourite(installation, 'app place', 7) as place,
            chance(installation, 'updated') < 0.8 as is_updated
        from visits
        window earlier as (partition by installation order by session)
    ),
    -- Each screen has a view and then an end. The last one ends as the app goes to the background.
    steps as (select *, unnest(range(greatest(1, 2 * screens))) as step from sessions),
    events as (
        select
            *,
            step // 2 + 1 as position,
            shown[position] as screen,
            if(position > 1, shown[position - 1], null) as previous,
            case
                when step >= 2 * screens - 1 then 'application_background'
                when step % 2 = 0 then 'screen_view'
                else 'screen_end'
            end as action,
            session_ms + step + coalesce(
                list_sum(list_transform(shown[1:(step + 1) // 2], lambda seen: seen.ms)), 0
            )::bigint as event_ms
        from steps
    )
select
    'shop-app' as app_id,
    'mob' as platform,
    epoch_ms(event_ms) as derived_tstamp,
    epoch_ms(event_ms + below(installation, 'app clock', 4000) - 2000) as dvce_created_tstamp,
    dvce_created_tstamp + interval 40 milliseconds as dvce_sent_tstamp,
    derived_tstamp + interval 40 milliseconds as collector_tstamp,
    collector_tstamp + interval 1500 milliseconds as etl_tstamp,
    'unstruct' as event,
    made_id(session * 16 + step, 'app event') as event_id,
    'app' as name_tracker,
    tracker as v_tracker,
    'ssc-3.3.0-kinesis' as v_collector,
    'snowplow-enrich-kinesis-5.2.0' as v_etl,
    -- The site's accounts, so that some people have both.
    if(chance(installation, 'app member') < 0.6, 'member-' || installation, null) as user_id,
    '198.51.100.' || below(installation, 'app address', 255) as user_ipaddress,
    made_id(installation, 'app network') as network_userid,
    country as geo_country,
    region as geo_region,
    region_name as geo_region_name,
    city as geo_city,
    zipcode as geo_zipcode,
    latitude as geo_latitude,
    longitude as geo_longitude,
    zone as geo_timezone,
    useragent,
    language as br_lang,
    zone as os_timezone,
    width as dvce_screenwidth,
    height as dvce_screenheight,
    'com.snowplowanalytics.' || if(action like 'screen%', 'mobile', 'snowplow') as event_vendor,
    action as event_name,
    'jsonschema' as event_format,
    '1-0-0' as event_version,
    entity({
        userId: made_id(installation, 'installation'), sessionId: made_id(session, 'app session'),
        sessionIndex: session_index, previousSessionId: previous_session_id,
        storageMechanism: 'LOCAL_STORAGE', eventIndex: step + 1
    }) as contexts_com_snowplowanalytics_snowplow_client_session_1,
    entity({osType: os, osVersion: os_version, deviceManufacturer: manufacturer, deviceModel: model})
        as contexts_com_snowplowanalytics_snowplow_mobile_context_1,
    entity({version: if(is_updated, '4.1.2', '4.0.7'), build: if(is_updated, '412', '407')})
        as contexts_com_snowplowanalytics_mobile_application_1,
    if(screens > 0, entity({id: screen.id, name: screen.name}), null)
        as contexts_com_snowplowanalytics_mobile_screen_1,
    if(step % 2 = 1, entity({foreground_sec: screen.ms / 1000, background_sec: 0}), null)
        as contexts_com_snowplowanalytics_mobile_screen_summary_1,
    if(action = 'screen_view', json_object(
        'id', screen.id, 'name', screen.name, 'type', if(position = 1, 'root', 'detail'),
        'previousId', previous.id, 'previousName', previous.name
    )::varchar, null) as unstruct_event_com_snowplowanalytics_mobile_screen_view_1,
    if(action = 'application_background', json_object('backgroundIndex', 1)::varchar, null)
        as unstruct_event_com_snowplowanalytics_snowplow_application_background_1
from events
join phones using (phone)
join places using (place);

create or replace temp view all_events as
from made_events
union all by name
from added_web_events
union all by name
from app_events;

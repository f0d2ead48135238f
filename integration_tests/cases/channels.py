"""Where a session came from: its source, medium and channel, and the daily totals by them."""

from datetime import date

from integration_tests.harness import YAUAA, event, ping, screen_view, view

from .table import AWKWARD_CHANNEL, Rows, case, session, user

DIRECT = ("(direct)", "(none)", "Direct")


def traffic(source, medium, channel):
    return {"traffic_source": source, "traffic_medium": medium, "channel": channel}


def tags(source=None, medium=None, campaign=None):
    return {"mkt_source": source, "mkt_medium": medium, "mkt_campaign": campaign}


def referer(host, medium="unknown", source=None):
    return {"refr_urlhost": host, "refr_medium": medium, "refr_source": source}


def query(text):
    return {"page_urlquery": text}


def clicked(network):
    return {"mkt_clickid": "abc", "mkt_network": network}


def landing(s, columns, *expected):
    return [
        view(s, "p", **{"page_urlhost": "www.tents.example"} | columns),
        session(s, **traffic(*expected)),
    ]


GOOGLE = referer("www.google.com", "search", "Google")


@case(
    direct=("(direct)", "(none)", None, "Direct"),
    direct_not_set=("(direct)", "(not set)", "shop", "Direct"),
    cross_network=("google", "cpc", "Spring Cross-Network", "Cross-network"),
    paid_shopping_site=("amazon", "cpc", None, "Paid Shopping"),
    paid_shopping_campaign=("google", "cpc", "spring_shop", "Paid Shopping"),
    shopping_within_a_word=("google", "cpc", "windowshopping", "Paid Shopping"),
    eshop=("google", "cpc", "eshop", "Paid Shopping"),
    a_workshop_is_no_shop=("google", "cpc", "workshop", "Paid Search"),
    ppc=("bing", "ppc", None, "Paid Search"),
    search_by_host=("www.google.co.uk", "ecpc", None, "Paid Search"),
    paid_social=("facebook", "paid_social", None, "Paid Social"),
    social_cpm=("m.facebook.com", "cpm", None, "Paid Social"),
    paid_video=("youtube", "retargeting", None, "Paid Video"),
    display=("google", "display", None, "Display"),
    banner=("adco", "banner", None, "Display"),
    expandable=("adco", "expandable", None, "Display"),
    interstitial=("adco", "interstitial", None, "Display"),
    cpm=("adco", "cpm", None, "Display"),
    paid_other=("adco", "cpc", None, "Paid Other"),
    unpaid_is_not_paid=("adco", "unpaid", None, "Unassigned"),
    shopping_site=("etsy", "listing", None, "Organic Shopping"),
    shopping_campaign=("news", "email", "Shop now", "Organic Shopping"),
    social_site=("instagram", "bio", None, "Organic Social"),
    social=("forum", "social", None, "Organic Social"),
    social_network=("forum", "social-network", None, "Organic Social"),
    social_media=("forum", "social media", None, "Organic Social"),
    sm=("forum", "sm", None, "Organic Social"),
    video_site=("vimeo", "referral", None, "Organic Video"),
    video=("partner", "my-video-1", None, "Organic Video"),
    search_site=("duckduckgo", "email", None, "Organic Search"),
    organic=("finder", "organic", None, "Organic Search"),
    assistant=("helper", "ai-assistant", None, "AI Assistant"),
    assistant_site=("perplexity", "organic", "shop", "AI Assistant"),
    paid_assistant=("chatgpt.com", "cpc", None, "Paid Other"),
    referral=("partner", "referral", None, "Referral"),
    app=("partner", "app", None, "Referral"),
    link=("email", "link", None, "Referral"),
    email=("news", "email", None, "Email"),
    e_mail=("news", "e mail", None, "Email"),
    email_source=("e_mail", "weekly", None, "Email"),
    affiliate=("partner", "affiliate", None, "Affiliates"),
    audio=("radio", "audio", None, "Audio"),
    sms=("alerts", "sms", None, "SMS"),
    sms_source=("sms", "alert", None, "SMS"),
    push=("alerts", "web-push", None, "Mobile Push Notifications"),
    pushed=("alerts", "pushed", None, "Unassigned"),
    mobile=("alerts", "a-mobile-b", None, "Mobile Push Notifications"),
    notification=("alerts", "notifications", None, "Mobile Push Notifications"),
    firebase=("firebase", "alert", None, "Mobile Push Notifications"),
    part_of_a_name=("notgoogle", "cpc", None, "Paid Other"),
    name_in_a_list=("a|google|b", "cpc", None, "Paid Other"),
    unassigned=("poster", "qr", None, "Unassigned"),
)
def default_channel_group(s, source, medium, campaign, channel):
    return landing(s, tags(source, medium, campaign), source, medium, channel)


@case(
    trimmed_and_lowered=(tags(" Google ", " CPC"), "google", "cpc", "Paid Search"),
    blank=(tags("", "  "), *DIRECT),
    campaign_alone=(tags(campaign="shop"), *DIRECT),
    source_alone=(tags("poster") | GOOGLE, "poster", "(not set)", "Unassigned"),
    medium_alone=(tags(medium="email") | GOOGLE, "(not set)", "email", "Email"),
    before_the_referer=(tags("news", "email") | GOOGLE, "news", "email", "Email"),
    before_a_click=(tags("news", "email") | query("gclid=1"), "news", "email", "Email"),
    medium_from_a_click=(tags("YouTube") | query("gclid=1"), "youtube", "cpc", "Paid Video"),
    source_from_a_click=(tags(medium="banner") | clicked("Google"), "google", "banner", "Display"),
    in_the_url=(query("utm_source=News&a=1&utm_medium=Email"), "news", "email", "Email"),
    enriched_first=(
        tags("bing") | query("utm_source=news&utm_medium=cpc"),
        *("bing", "cpc", "Paid Search"),
    ),
    campaign_in_the_url=(
        query("utm_campaign=Shop&utm_source=google&utm_medium=cpc"),
        *("google", "cpc", "Paid Shopping"),
    ),
    escaped=(
        query("utm_source=+A%2Fb%26c%2B&utm_medium=social%20media"),
        *("a/b&c+", "social media", "Organic Social"),
    ),
    empty_in_the_url=(query("utm_source=&utm_medium"), *DIRECT),
    another_parameter=(query("old_utm_source=news&utmxmedium=email"), *DIRECT),
    chatgpt=(query("utm_source=chatgpt.com"), "chatgpt.com", "(not set)", "AI Assistant"),
)
def campaign_tags(s, columns, *expected):
    return landing(s, columns, *expected)


@case(
    gclid=(query("a=1&gclid=x") | GOOGLE, "google", "cpc", "Paid Search"),
    gbraid=(query("gbraid=x"), "google", "cpc", "Paid Search"),
    wbraid=(query("wbraid=x"), "google", "cpc", "Paid Search"),
    msclkid=(query("msclkid=x"), "bing", "cpc", "Paid Search"),
    dclid=(query("dclid=x"), "doubleclick", "cpc", "Paid Other"),
    ttclid=(query("ttclid=x"), "tiktok", "cpc", "Paid Social"),
    twclid=(query("twclid=x"), "twitter", "cpc", "Paid Social"),
    li_fat_id=(query("li_fat_id=x"), "linkedin", "cpc", "Paid Social"),
    sccid=(query("ScCid=x"), "snapchat", "cpc", "Paid Social"),
    rdt_cid=(query("rdt_cid=x"), "reddit", "cpc", "Paid Social"),
    enriched=(clicked("Microsoft"), "bing", "cpc", "Paid Search"),
    the_url_first=(clicked("Google") | query("ttclid=x"), "tiktok", "cpc", "Paid Social"),
    network_alone=({"mkt_network": "Google"}, *DIRECT),
    empty=(query("gclid=&a=1"), *DIRECT),
    another_parameter=(query("notgclid=x"), *DIRECT),
    within_a_value=(query("next=/a?gclid=x"), *DIRECT),
    unpaid=(query("fbclid=x&epik=y&srsltid=z"), *DIRECT),
    fbclid=(
        clicked("Facebook") | query("fbclid=abc") | referer("l.facebook.com"),
        *("l.facebook.com", "social", "Organic Social"),
    ),
)
def click_ids(s, columns, *expected):
    return landing(s, columns, *expected)


@case(
    named=(GOOGLE, "google", "organic", "Organic Search"),
    country=(referer("WWW.Google.co.uk"), "google.co.uk", "organic", "Organic Search"),
    not_enriched=(referer("www.bing.com", None), "bing.com", "organic", "Organic Search"),
    subdomain=(referer("m.facebook.com"), "m.facebook.com", "social", "Organic Social"),
    by_name_alone=(referer("a.example", source="Reddit"), "reddit", "social", "Organic Social"),
    mail=(referer("mail.google.com"), "mail.google.com", "email", "Email"),
    named_mail=(referer("mail.google.com", "email", "Gmail"), "gmail", "email", "Email"),
    gemini=(
        referer("gemini.google.com", "search", "Google"),
        *("google", "ai-assistant", "AI Assistant"),
    ),
    documents=(referer("docs.google.com", "search", "Google"), "google", "referral", "Referral"),
    chatgpt=(referer("chatgpt.com"), "chatgpt.com", "ai-assistant", "AI Assistant"),
    claude=(referer("claude.ai"), "claude.ai", "ai-assistant", "AI Assistant"),
    video=(referer("www.youtube.com", "social", "Youtube"), "youtube", "referral", "Organic Video"),
    amazon=(referer("www.amazon.de", "search", "Amazon"), "amazon", "referral", "Organic Shopping"),
    ebay=(referer("www.ebay.co.uk"), "ebay.co.uk", "referral", "Organic Shopping"),
    etsy=(referer("www.etsy.com"), "etsy.com", "referral", "Organic Shopping"),
    alibaba=(referer("m.alibaba.com"), "m.alibaba.com", "referral", "Organic Shopping"),
    other_search=(referer("a.example", "search", "Finder"), "finder", "organic", "Organic Search"),
    other_social=(referer("a.example", "social"), "a.example", "social", "Organic Social"),
    other_mail=(referer("a.example", "email"), "a.example", "email", "Email"),
    other_chatbot=(referer("a.example", "chatbot"), "a.example", "ai-assistant", "AI Assistant"),
    other_kind=(referer("a.example", "paid"), "a.example", "referral", "Referral"),
    notgoogle=(referer("notgoogle.example"), "notgoogle.example", "referral", "Referral"),
    longer_name=(referer("notgoogle.com"), "notgoogle.com", "referral", "Referral"),
    longer_host=(referer("google.com.a.example"), "google.com.a.example", "referral", "Referral"),
    ends_like_t_co=(referer("tent.co"), "tent.co", "referral", "Referral"),
    own_subdomain=(referer("blog.tents.example"), "blog.tents.example", "referral", "Referral"),
    no_own_host=(GOOGLE | {"page_urlhost": None}, "google", "organic", "Organic Search"),
    not_paypal=(referer("notpaypal.com"), "notpaypal.com", "referral", "Referral"),
)
def referers(s, columns, *expected):
    return landing(s, columns, *expected)


@case(
    none=({},),
    internal=(referer("blog.tents.example", "internal"),),
    own_host=(referer("www.tents.example"),),
    own_host_without_www=(referer("Tents.example"),),
    own_host_with_www=(referer("www.tents.example") | {"page_urlhost": "tents.example"},),
    paypal=(referer("www.paypal.com"),),
    stripe=(referer("checkout.stripe.com"),),
    sign_in=(referer("accounts.google.com", "search", "Google"),),
)
def a_referer_that_is_no_source(s, columns):
    return landing(s, columns, *DIRECT)


@case("custom", host=("pay.example",), subdomain=("eu.pay.example",), built_in=("paypal.com",))
def ignored_referers(s, host):
    return landing(s, referer(host), *DIRECT)


@case("custom", longer=("repay.example",), a_dot_is_a_dot=("pay-example",))
def only_those_hosts_are_ignored(s, host):
    return landing(s, referer(host), host, "referral", "Referral")


@case(
    "custom",
    before_built_in=(tags("Google", "cpc", "brand"), "google", "cpc", "Brand"),
    in_order=(tags("google", "cpc", "brand") | referer("friend.example"), "google", "cpc", "Brand"),
    awkward_name=(referer("friend.example"), "friend.example", "referral", AWKWARD_CHANNEL),
    null_is_no_match=(tags("google", "cpc"), "google", "cpc", "Paid Search"),
)
def channel_rules(s, columns, *expected):
    return landing(s, columns, *expected)


@case()
def the_first_view_gives_the_channel(s):
    return [
        event("link_click", s, 0, **tags("news", "email")),
        view(s, "first", 10, **GOOGLE),
        view(s, "second", 20, **query("gclid=x")),
        session(s, **traffic("google", "organic", "Organic Search")),
    ]


@case(
    tagged=(query("utm_source=news&utm_medium=email"), "news", "email", "Email"),
    own_host=(referer("tents.example") | {"page_urlhost": "tents.example"}, *DIRECT),
)
def with_no_view_the_first_event_gives_the_channel(s, columns, *expected):
    return [
        event("link_click", s, 0, **columns),
        event("link_click", s, 10, **GOOGLE),
        session(s, **traffic(*expected)),
        user(f"user-{s}", **traffic(*expected)),
    ]


@case("cookieless")
def a_first_screen_gives_the_channel(s):
    return [
        screen_view(s, "home", **tags("firebase", "push")),
        view(s, "p", 10, **GOOGLE),
        session(s, **traffic("firebase", "push", "Mobile Push Notifications")),
    ]


@case()
def a_user_keeps_the_first_sessions_channel(s):
    return [
        event("link_click", f"{s}-viewless", 0, domain_userid=s, **tags("news", "email")),
        view(f"{s}-first", "p", 3600, domain_userid=s, **query("msclkid=x")),
        view(f"{s}-last", "p", 7200, domain_userid=s, **GOOGLE),
        user(s, **traffic("bing", "cpc", "Paid Search")),
    ]


@case()
def daily_traffic(s):
    def at(minutes):
        return 60 * minutes

    def row(day, campaign, device, *measures):
        names = """sessions sessions_with_views bounced_sessions engaged_sessions new_users
            page_views time_engaged_in_s"""
        return {
            **traffic(s, "email", "Email"),
            "start_date": date(2024, 3, day),
            "marketing_campaign": campaign,
            "device_type": device,
            **dict(zip(names.split(), measures, strict=True)),
        }

    mail = tags(s, "email")
    ann, phone = {"domain_userid": f"{s}-ann"}, {"entities": {YAUAA: {"deviceClass": "Phone"}}}
    return [
        event("link_click", f"{s}-viewless", **ann, **mail),
        *[view(f"{s}-engaged", f"p{n}", at(10 + n), **ann, **mail) for n in range(3)],
        *[ping(f"{s}-engaged", "p2", at(13 + n), **ann) for n in range(7)],
        view(f"{s}-no-user", "p", domain_userid=None, **mail),
        view(f"{s}-campaign", "p", **tags(s, "email", "Spring")),
        view(f"{s}-phone", "p", **mail, **phone),
        view(f"{s}-next-day", "p", at(24 * 60), **ann, **mail),
        Rows(
            "footfall_daily_traffic",
            {"traffic_source": s},
            [
                row(5, None, None, 3, 2, 1, 1, 1, 4, 65),
                row(5, "Spring", None, 1, 1, 1, 0, 1, 1, 0),
                row(5, None, "Mobile", 1, 1, 1, 0, 1, 1, 0),
                row(6, None, None, 1, 1, 1, 0, 0, 1, 0),
            ],
        ),
    ]

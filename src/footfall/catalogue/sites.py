"""The sites that send traffic, by kind, and the parameters that prove a paid click.

An entry with a dot is a host, with its subdomains, and `.*` stands for `.com` or any country's
ending. Any other is a name, as a campaign tag or Snowplow's `refr_source` spells it.
"""

# The first kind that matches wins, so a host stands above any that it is a subdomain of.
SITES = {
    "other": """
        docs.google.com, drive.google.com, sites.google.com, calendar.google.com, meet.google.com,
        groups.google.com, support.google.com, play.google.com, translate.google.*, keep.google.com,
        classroom.google.com, chat.google.com, aws.amazon.com, finance.yahoo.com, news.yahoo.com
    """,
    "mail": """
        gmail, outlook, hotmail, yahoo! mail, yahoo mail, aol mail, protonmail,
        mail.google.com, inbox.google.com, com.google.android.gm, gmail.com, outlook.com,
        outlook.live.com, mail.live.com, outlook.office.com, outlook.office365.com, mail.yahoo.*,
        mail.aol.com, mail.proton.me, mail.yandex.*, e.mail.ru, mail.zoho.com, fastmail.com,
        mail.qq.com, mail.163.com, mail.naver.com, gmx.net, gmx.com
    """,
    "assistant": """
        chatgpt, openai, claude, gemini, copilot, perplexity, grok, deepseek, mistral, poe, meta ai,
        chatgpt.com, chat.openai.com, claude.ai, gemini.google.com, bard.google.com,
        notebooklm.google.com, copilot.microsoft.com, copilot.com, perplexity.ai, meta.ai,
        chat.mistral.ai, poe.com, character.ai, grok.com, deepseek.com, phind.com, chat.qwen.ai
    """,
    "video": """
        youtube, vimeo, twitch, dailymotion, netflix, hulu, bilibili,
        youtube.com, youtu.be, com.google.android.youtube, vimeo.com, twitch.tv, dailymotion.com,
        netflix.com, hulu.com, disneyplus.com, bilibili.com, youku.com, rumble.com, wistia.com
    """,
    "shopping": """
        amazon, ebay, etsy, alibaba, aliexpress, walmart, shopify, google shopping, rakuten, temu,
        amazon.*, ebay.*, etsy.com, alibaba.com, aliexpress.*, walmart.*, shopping.google.*,
        shopping.yahoo.*, shop.app, rakuten.*, temu.com, taobao.com, mercadolibre.*, shopee.*,
        flipkart.com, idealo.*, pricerunner.*, shopzilla.com
    """,
    "social": """
        facebook, fb, meta, instagram, ig, twitter, x, linkedin, pinterest, reddit, tiktok,
        snapchat, whatsapp, telegram, threads, bluesky, mastodon, tumblr, quora, discord, vkontakte,
        weibo, wechat, hacker news,
        facebook.com, fb.com, fb.me, messenger.com, instagram.com, twitter.com, x.com, t.co,
        linkedin.com, lnkd.in, com.linkedin.android, pinterest.*, pin.it, reddit.com, tiktok.com,
        snapchat.com, whatsapp.com, wa.me, telegram.org, t.me, threads.net, threads.com, bsky.app,
        mastodon.social, tumblr.com, quora.com, discord.com, vk.com, weibo.com, nextdoor.com,
        news.ycombinator.com, medium.com, xing.com
    """,
    "search": """
        google, bing, yahoo, yahoo!, duckduckgo, baidu, yandex, ecosia, naver, qwant, brave, aol,
        ask, seznam, startpage, sogou,
        google.*, com.google.android.googlequicksearchbox, bing.com, yahoo.*, duckduckgo.com,
        baidu.com, yandex.*, ya.ru, ecosia.org, naver.com, qwant.com, search.brave.com, aol.com,
        ask.com, seznam.cz, startpage.com, sogou.com, so.com, daum.net, kagi.com
    """,
}

# A visit comes back from these in the middle of paying or signing in.
PASSED_THROUGH = """
    paypal.*, checkout.stripe.com, billing.stripe.com, hooks.stripe.com, pay.google.com,
    pay.shopify.com, checkout.shopify.com, payments.amazon.*, pay.amazon.*, klarna.com,
    afterpay.com, affirm.com, adyen.com, mollie.com, worldpay.com, braintreegateway.com,
    checkout.square.site,
    accounts.google.*, accounts.youtube.com, appleid.apple.com, login.microsoftonline.com,
    login.live.com, login.yahoo.com, auth0.com, okta.com
"""

# Each network's click ids, and its names in `mkt_network`. Unpaid links carry `fbclid` and `epik`.
PAID_CLICKS = {
    "google": ("gclid|gbraid|wbraid", ["google"]),
    "bing": ("msclkid", ["microsoft", "bing"]),
    "doubleclick": ("dclid", ["doubleclick"]),
    "tiktok": ("ttclid", ["tiktok"]),
    "twitter": ("twclid", ["twitter", "x"]),
    "linkedin": ("li_fat_id", ["linkedin"]),
    "snapchat": ("sccid", ["snapchat"]),
    "reddit": ("rdt_cid", ["reddit"]),
}


def pattern(entries: str) -> str:
    """A regular expression for text that has each host or name between two `|`."""
    listed = [entry.strip() for entry in entries.split(",")]
    names = [entry for entry in listed if "." not in entry]
    hosts = [entry.replace(".", "[.]") for entry in listed if "." in entry and "*" not in entry]
    if brands := [entry[:-2].replace(".", "[.]") for entry in listed if entry.endswith(".*")]:
        hosts.append(f"({'|'.join(brands)})[.](com|(com?[.])?[a-z][a-z])")
    return f"[|.]({'|'.join(hosts)})[|]" + (f"|[|]({'|'.join(names)})[|]" if names else "")

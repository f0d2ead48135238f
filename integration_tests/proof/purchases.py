"""The conversions that the proof's settings list, and values for the events that may be one."""

from integration_tests.harness.purchases import ACTION, TRANSACTION

CONVERSIONS_ON = {
    "snowplow__conversion_events": [
        "purchase",
        {"name": "a click", "condition": "event_name = 'click'", "value": "se_property"},
    ]
}
_AMOUNTS = [None, 0.0, 19.99, 250.0, -5.5]
_CURRENCIES = [None, "EUR", "EUR", "usd"]


def add_sale(columns, name, story, random):
    """A story has two order ids, so that its receipts are often opened again."""
    order_id = random.choice([None, f"{story}/order", f"{story}/Order"])
    amount, currency = random.choice(_AMOUNTS), random.choice(_CURRENCIES)
    if name == "click":
        columns["se_property"] = random.choice([None, "3", " 0.25", "free", "1e2"])
    elif name == "transaction":
        columns |= {"tr_orderid": order_id, "tr_total": amount, "tr_currency": currency}
        if random.random() < 0.3:
            columns |= {"tr_total_base": 12.5, "base_currency": "GBP"}
    elif name == "snowplow_ecommerce_action":
        action = random.choice(["transaction"] * 3 + ["checkout_step", "trns_error"])
        columns["body"] = {ACTION: {"type": action}}
        sale = {"transaction_id": order_id, "revenue": amount, "currency": currency}
        columns["entities"][TRANSACTION] = sale

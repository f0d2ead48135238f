"""Builders of Snowplow's ecommerce events, new and old."""

from .events import event

ACTION = "com_snowplowanalytics_snowplow_ecommerce_snowplow_ecommerce_action_1"
TRANSACTION = "com_snowplowanalytics_snowplow_ecommerce_transaction_1"


def purchase(session, at, id, revenue, currency="EUR", *, action="transaction", **columns):
    """An ecommerce action with a transaction entity."""
    entity = {"transaction_id": id, "revenue": revenue, "currency": currency}
    entities = {TRANSACTION: entity} | columns.pop("entities", {})
    body = {ACTION: {"type": action}}
    return event("snowplow_ecommerce_action", session, at, entities=entities, body=body, **columns)


def old_purchase(session, at, id, total, currency="EUR", **columns):
    atomic = {"event": "transaction", "tr_orderid": id, "tr_total": total, "tr_currency": currency}
    return event("transaction", session, at, **atomic | columns)

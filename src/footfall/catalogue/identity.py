"""The tables of the identity graph."""

from footfall.catalogue import visit
from footfall.catalogue.schema import (
    IDENTITY,
    MODEL_TSTAMP,
    WEB,
    Column,
    Derivation,
    Grain,
    Holds,
    Kind,
    Storage,
    Table,
    Type,
)

CUSTOMER = Column(
    "customer_id", Type.ID, "The customer. Null if no id is usable.", holds=(Holds.HASH,)
)
_ID = (
    Column(
        "id_type",
        Type.ID,
        "`user_id`, `email`, `anonymous_id`, `cart_token`, `domain_userid` or `web_user_id`.",
    ),
    Column("id_value", Type.ID, "The id.", holds=(Holds.ANY_ID,)),
)
_LINK = (
    *_ID,
    Column("linked_type", Type.ID, "The other id's type. Null where the id was seen alone."),
    Column("linked_value", Type.ID, "The other id.", holds=(Holds.ANY_ID,)),
    Column("source_table", Type.ID, "Where they were first seen together: a table, or `web`."),
    Column("first_seen_at", Type.TIMESTAMP, "When they were first seen together."),
)
_LIMITS = ("user_ids_per_device", "emails_per_device", "user_ids_per_email", "emails_per_user_id")

ID_SIGHTINGS = Table(
    "footfall_id_sightings",
    "Every link between ids that are not excluded, for each place where it was seen.",
    key=("origin", "link_key", "first_seen_at"),
    storage=Storage(
        {Grain.ORIGIN: "origin", Grain.KEY: "link_key"},
        kind=Kind.DERIVED,
        indexed=("id_hash", "linked_hash", "first_seen_at"),
        enabled_by=IDENTITY,
        notes=("link_key",),
        derivation=Derivation(
            "touched_origins",
            ("footfall_session_users", "footfall_shop_events", "footfall_shop_order_keys"),
            ("footfall__excluded_ids", "footfall__web_user_id_type"),
        ),
    ),
    columns=(
        Column(
            "origin",
            Type.ID,
            "An order, a group of the shop's rows, a cookie, or a login without one.",
            holds=(Holds.ORDER, Holds.DOMAIN_USERID),
        ),
        Column("link_key", Type.ID, "A hash of both ids."),
        *_LINK[:2],
        Column("id_hash", Type.ID, "The id's hash.", holds=(Holds.HASH,)),
        *_LINK[2:4],
        Column("linked_hash", Type.ID, "The other id's hash.", holds=(Holds.HASH,)),
        _LINK[4],
        Column("is_server", Type.BOOLEAN, "Whether that was a webhook."),
        _LINK[5],
        MODEL_TSTAMP,
    ),
)

ID_LINKS = Table(
    "footfall_id_links",
    "Each pair of ids that stood on one row or one order, which is why two ids are one person."
    " Excluded ids are left out. A link to a shared id is here, but joins nothing.",
    key=("_link_key",),
    storage=Storage(
        {Grain.KEY: "_link_key"},
        kind=Kind.DERIVED,
        indexed=("_id_hash", "_linked_hash"),
        enabled_by=IDENTITY,
        notes=("_id_hash", "_linked_hash"),
        derivation=Derivation("touched_links", (ID_SIGHTINGS.name,), is_clocked=True),
    ),
    columns=(
        *_LINK,
        Column("_link_key", Type.ID, "A hash of both ids."),
        Column("_id_hash", Type.ID, "The id's hash.", holds=(Holds.HASH,)),
        Column("_linked_hash", Type.ID, "The other id's hash.", holds=(Holds.HASH,)),
        Column("_in_browser", Type.BOOLEAN, "Whether any row but a webhook had the link."),
        MODEL_TSTAMP,
    ),
)

SHARED_IDS = Table(
    "footfall_shared_ids",
    "The ids that are linked to too many people to identify any of them.",
    key=("id_type", "id_value"),
    storage=Storage(
        {Grain.KEY: "_id_hash"},
        kind=Kind.DERIVED,
        enabled_by=IDENTITY,
        notes=("_id_hash",),
        watched=("_id_hash",),
        derivation=Derivation(
            "relinked_ids", (ID_LINKS.name,), tuple(f"footfall__max_{limit}" for limit in _LIMITS)
        ),
    ),
    columns=(
        *_ID,
        Column("user_ids", Type.BIGINT, "The number of user ids linked directly to it."),
        Column("emails", Type.BIGINT, "The number of emails linked directly to it."),
        ID_LINKS["_id_hash"],
        MODEL_TSTAMP,
    ),
)

ID_GRAPH = Table(
    "footfall_id_graph",
    "One row for each usable id, with its customer: all the ids that any chain of links joins.",
    key=("id_type", "id_value"),
    storage=Storage(
        {Grain.KEY: "id_hash", Grain.CUSTOMER: "customer_id"},
        kind=Kind.DERIVED,
        indexed=("id_value",),
        enabled_by=IDENTITY,
        notes=("id_value", "id_hash", "customer_id"),
        derivation=Derivation("ids_to_solve", (ID_LINKS.name, SHARED_IDS.name)),
    ),
    columns=(
        *_ID,
        Column(
            "customer_id",
            Type.ID,
            "The `id_hash` of the customer's earliest id.",
            required=True,
            holds=(Holds.HASH,),
        ),
        Column("first_seen_at", Type.TIMESTAMP, "When the id was first seen."),
        Column(
            "id_hash",
            Type.ID,
            "The `customer_id` that this id would give, so that any earlier one leads to today's.",
            holds=(Holds.HASH,),
        ),
        MODEL_TSTAMP,
    ),
)

SESSION_CUSTOMERS = Table(
    "footfall_session_customers",
    "One row for each web or app session, with the customer of its latest usable `user_id`, or else"
    " of its user.",
    key=("session_id",),
    storage=Storage(
        {Grain.SESSION: "session_id", Grain.CUSTOMER: "customer_id"},
        kind=Kind.DERIVED,
        enabled_by=(*WEB, *IDENTITY),
        notes=("session_id", "customer_id"),
        derivation=Derivation(
            "reassigned_sessions",
            ("footfall_sessions", "footfall_session_users", ID_SIGHTINGS.name, ID_GRAPH.name),
            is_clocked=True,
        ),
    ),
    columns=(visit.SESSION_ID, CUSTOMER, MODEL_TSTAMP),
)

IDENTITY_TABLES = (ID_GRAPH, ID_LINKS, SHARED_IDS, SESSION_CUSTOMERS)

"""The columns of the consent tables."""

from dataclasses import replace

from footfall.catalogue import visit
from footfall.catalogue.entities import CONSENT
from footfall.catalogue.page_views import EVENT_ID, EVENT_TSTAMP
from footfall.catalogue.schema import (
    MODEL_TSTAMP,
    WEB,
    Column,
    Grain,
    Holds,
    Storage,
    Table,
    Type,
    from_entity,
    macro,
    taken_from,
)

_CHOSEN = "consent_preferences"
_SCOPES = from_entity(
    "consent_scopes", _CHOSEN, "consentScopes", "The purposes, as they were sent."
)
_CHOICE = (
    replace(EVENT_ID, description="The event's id, or `~` and its time.", sql=macro("id_or_time")),
    replace(EVENT_TSTAMP, required=True),
    from_entity("event_type", _CHOSEN, "eventType", "The choice, such as `allow_all`."),
    from_entity("consent_version", _CHOSEN, "consentVersion", "The version of the policy."),
    replace(_SCOPES, type=Type.LIST, sql=macro("json_list", "consent_scopes")),
    from_entity("basis_for_processing", _CHOSEN, "basisForProcessing", "The legal basis."),
    from_entity("gdpr_applies", _CHOSEN, "gdprApplies", "Whether the GDPR applies.", Type.BOOLEAN),
    Column(
        "session_id",
        Type.ID,
        "The session. Null if the event has none, as when cookies were refused.",
        f"case when not {macro('is_lone_event')} then session_id end",
        holds=(Holds.SESSION,),
    ),
    *visit.VISITOR,
)

CONSENT_EVENTS = Table(
    "footfall_consent_events",
    "One row for each `consent_preferences` or `cmp_visible` event, with a session or without. It"
    f" needs `{CONSENT}`.",
    key=("_session_id", "_event_key"),
    storage=Storage(
        {Grain.SESSION: "_session_id", Grain.USER: "user_snowplow_domain_id"},
        dated_by="event_tstamp",
        enabled_by=(*WEB, CONSENT),
    ),
    columns=(
        Column("event_name", Type.ID, "Which it is.", values=(_CHOSEN, "cmp_visible")),
        *_CHOICE,
        from_entity(
            "cmp_load_time",
            "cmp_visible",
            "elapsedTime",
            "How long the banner took to show, in the tracker's unit.",
            Type.FLOAT,
        ),
        Column(
            "_session_id",
            Type.ID,
            "The session, or the event's stand-in.",
            "session_id",
            holds=(Holds.SESSION,),
        ),
        Column("_event_key", Type.ID, "The event's id, or a number.", "event_key"),
        MODEL_TSTAMP,
    ),
)

USER_CONSENT = Table(
    "footfall_user_consent",
    f"One row for each user who has made a choice, with the latest. It needs `{CONSENT}`.",
    key=("user_snowplow_domain_id",),
    storage=Storage(
        {Grain.USER: "user_snowplow_domain_id"}, dated_by="event_tstamp", enabled_by=(*WEB, CONSENT)
    ),
    columns=(*taken_from("choices", _CHOICE), MODEL_TSTAMP),
)

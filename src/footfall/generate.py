"""The package's own generated files."""

from pathlib import Path

from footfall.catalogue import identity, marketing, shop, sites, technology, visit
from footfall.catalogue.apps import SCREEN_VIEWS
from footfall.catalogue.consent import CONSENT_EVENTS
from footfall.catalogue.customers import CUSTOMER_FEATURES
from footfall.catalogue.entities import ENTITIES
from footfall.catalogue.imported import IMPORTED_SESSIONS, IMPORTED_VIEWS, OLD_COLUMNS
from footfall.catalogue.legacy import LEGACY_VIEWS
from footfall.catalogue.openers import OPENER_COLUMNS, SESSION_OPENERS
from footfall.catalogue.page_views import PAGE_VIEWS, PING_MEASURES
from footfall.catalogue.privacy import held_ids
from footfall.catalogue.schema import Grain, Kind, Storage, Table
from footfall.catalogue.sessions import SESSIONS
from footfall.catalogue.shop_events import SHOP_EVENTS, SHOP_FIELDS
from footfall.catalogue.state import (
    CHANGES,
    ERASURES,
    MANIFEST,
    PROGRESS,
    RUNS,
    SESSION_HOURS,
    SESSION_OUTCOMES,
    SESSION_USERS,
    STATE_TABLES,
)
from footfall.catalogue.users import FROM_FIRST_SESSION, USER_TOTALS, USERS
from footfall.catalogue.vitals import WEB_VITALS
from footfall.catalogue.web import BASE_EVENTS, EVENTS_THIS_RUN, OPTIONAL_TABLES, WEB_TABLES
from footfall.generated_files import GeneratedFiles
from footfall.rendering import MARKER, render_markdown, render_properties, render_sql, render_yaml
from footfall.semantic_layer import semantic_properties

_CATALOGUE = "src/footfall/catalogue"
# The tables that say which sessions, users or dates a batch touches.
_TOUCHED_IN = {
    Grain.SESSION: (SESSION_OUTCOMES, SESSION_USERS),
    Grain.USER: (SESSION_OUTCOMES, SESSION_USERS),
    Grain.DATE: (SESSION_OUTCOMES, SESSION_HOURS, MANIFEST),
}
# The tables that macros create, add columns to, or read as empty while they are switched off.
_TYPED = (
    CHANGES,
    ERASURES,
    RUNS,
    IMPORTED_SESSIONS,
    SCREEN_VIEWS,
    SHOP_EVENTS,
    identity.ID_GRAPH,
    identity.SESSION_CUSTOMERS,
)


def package_files(root: Path) -> GeneratedFiles:
    files = {
        f"models/web/{table.name}.sql": render_sql(
            f"{table.name}.sql.j2",
            "src/footfall/catalogue and src/footfall/templates",
            table=table,
            marks=technology.MARKS,
            ping_measures=PING_MEASURES,
            opener_columns=[column.name for column in OPENER_COLUMNS],
        )
        for table in (PAGE_VIEWS, SESSION_OPENERS, SESSIONS, USER_TOTALS, USERS, *OPTIONAL_TABLES)
    }
    # These get no YAML: while they are off, dbt would apply it to snowplow_web's own models.
    files |= {
        f"models/legacy/{view.older.table.name}.sql": render_sql(
            "legacy_view.sql.j2", _CATALOGUE, view=view
        )
        for view in LEGACY_VIEWS
    }
    base_tables = (
        *STATE_TABLES,
        IMPORTED_SESSIONS,
        EVENTS_THIS_RUN,
        BASE_EVENTS,
        marketing.CONVERSION_EVENTS,
    )
    files |= {
        "models/web/web.yml": render_properties(
            (*WEB_TABLES, *OPTIONAL_TABLES, SESSION_OPENERS, USER_TOTALS), _CATALOGUE
        ),
        "models/base/base.yml": render_properties(base_tables, _CATALOGUE),
        "models/shop/footfall_customer_features.sql": render_sql(
            "features.sql.j2", _CATALOGUE, declared=CUSTOMER_FEATURES, is_ours=True
        ),
        "models/marketing/marketing.yml": render_properties(marketing.MARKETING_TABLES, _CATALOGUE),
        "models/identity/identity.yml": render_properties(
            (*identity.IDENTITY_TABLES, identity.ID_SIGHTINGS), _CATALOGUE
        ),
        "models/shop/shop.yml": render_properties(
            (*shop.SHOP_TABLES, SHOP_EVENTS, shop.ORDER_KEYS), _CATALOGUE
        ),
        "models/metrics/metrics.yml": render_yaml(semantic_properties(), _CATALOGUE),
        "macros/legacy/imported_views.sql": render_sql(
            "imported_views.sql.j2", _CATALOGUE, table=IMPORTED_VIEWS
        ),
        "macros/catalogue.sql": render_sql("catalogue.sql.j2", _CATALOGUE, facts=_facts()),
        "docs/columns.md": render_markdown(
            "columns.md.j2",
            _CATALOGUE,
            tables=(
                *WEB_TABLES,
                RUNS,
                *OPTIONAL_TABLES,
                *marketing.MARKETING_TABLES,
                *identity.IDENTITY_TABLES,
                *shop.SHOP_TABLES,
            ),
        ),
    }
    attributes = [f"# {MARKER}.", *(f"/{path} linguist-generated" for path in sorted(files))]
    files[".gitattributes"] = "\n".join(attributes) + "\n"
    return GeneratedFiles(root, files, ("docs", "macros", "models"))


def _facts() -> dict[str, tuple[str, object]]:
    """What the hand-written macros need to know of the catalogue, by the macro that gives it."""
    described = (PAGE_VIEWS, SESSION_OPENERS, SCREEN_VIEWS, CONSENT_EVENTS, WEB_VITALS)
    gathered = {"event_id", *(column.name for column in EVENTS_THIS_RUN.columns)}
    fields_read = {table.name: _fields(table, gathered) for table in described}
    fields_read[EVENTS_THIS_RUN.name] = _fields(EVENTS_THIS_RUN, set())
    entities = {name: entity._asdict() for name, entity in ENTITIES.items()}
    declared_columns = {
        table.name: {
            "names": [column.name for column in table.columns],
            "copied": [column.name for column in table.columns if column.is_event_column],
        }
        for table in (PAGE_VIEWS, SESSIONS)
    }
    declared_tables = {
        table.name: _engine_facts(table, table.storage)
        for table in (
            *STATE_TABLES,
            IMPORTED_SESSIONS,
            EVENTS_THIS_RUN,
            SESSION_OPENERS,
            USER_TOTALS,
            *WEB_TABLES,
            *OPTIONAL_TABLES,
            marketing.CONVERSION_EVENTS,
            *marketing.MARKETING_TABLES,
            identity.ID_SIGHTINGS,
            *identity.IDENTITY_TABLES,
            SHOP_EVENTS,
            shop.ORDER_KEYS,
            *shop.SHOP_TABLES,
        )
        if table.storage
    }
    return {
        "declared_tables": ("How the engine keeps each of its tables.", declared_tables),
        "declared_types": (
            "The types of some tables' columns.",
            {
                table.name: {column.name: column.type.value for column in table.columns}
                for table in _TYPED
            },
        ),
        "made_from": (
            "For each event column, those made from it, and their values without it.",
            _made_from(
                (
                    *WEB_TABLES,
                    *OPTIONAL_TABLES,
                    SESSION_OPENERS,
                    USER_TOTALS,
                    EVENTS_THIS_RUN,
                    marketing.CONVERSION_EVENTS,
                )
            ),
        ),
        "site_patterns": (
            "The sites of each kind. The first that matches wins.",
            {kind: sites.pattern(entries) for kind, entries in sites.SITES.items()},
        ),
        "passed_through_pattern": (
            "The payment and sign-in pages.",
            sites.pattern(sites.PASSED_THROUGH),
        ),
        "paid_clicks": (
            "Each network's click ids, and its names in `mkt_network`.",
            sites.PAID_CLICKS,
        ),
        "channel_inputs": (
            "The stored columns from which a channel is worked out.",
            [column.name for column in visit.REFERER + visit.MARKETING + visit.ENTRY],
        ),
        "feature_windows": (
            "For each table, the times by which features take its rows, and for how many days.",
            _feature_windows(),
        ),
        "declared_entities": ("The entities and events that the models read.", entities),
        "fields_read": (
            "What each model reads from the source: a column's type, or an entity, key and type.",
            fields_read,
        ),
        "timing_keys": (
            "Each timing mark's key in the two entities that have it.",
            technology.MARKS,
        ),
        "first_session_columns": (
            "Each column of sessions that users take from their first, and its name there.",
            FROM_FIRST_SESSION,
        ),
        "old_columns": ("What the import reads of snowplow_web's page views.", OLD_COLUMNS),
        "opener_columns": (
            "The columns that a first page view and any other opener both have.",
            [column.name for column in OPENER_COLUMNS],
        ),
        "shop_fields": (
            "Where each field of a shop row may be, for each kind of table.",
            {
                field.column.name: {"type": field.column.type.value, "places": field.places}
                for field in SHOP_FIELDS
            },
        ),
        "web_session_columns": (
            "What customer features can read of a web session.",
            {column.name: column.type.value for column in shop.WEB_SESSION_COLUMNS},
        ),
        "declared_columns": (
            "Each table's columns, and those that copy the event column of the same name.",
            declared_columns,
        ),
    }


def _fields(table: Table, known: set[str]) -> dict[str, object]:
    return {
        field.name: (field.entity, field.key, field.type.value)
        if field.entity
        else field.type.value
        for field in table.reads
        if field.name not in known
    }


def _made_from(tables: tuple[Table, ...]) -> dict[str, dict[str, dict[str, str]]]:
    made: dict[str, dict[str, dict[str, str]]] = {}
    for table in tables:
        for column in table.columns:
            read = [field.name for field in column.reads if not field.entity]
            for source in (*read, *column.made_from):
                made.setdefault(source, {}).setdefault(table.name, {})[column.name] = column.cleared
    return made


def _feature_windows() -> dict[str, list[tuple[str, int]]]:
    # Lines have the times of their order or cart.
    stored_in = {
        shop.ORDER_LINES.name: shop.SHOP_ORDERS.name,
        shop.CART_LINES.name: shop.SHOP_CARTS.name,
    }
    windows: dict[str, set[tuple[str, int]]] = {}
    for feature in CUSTOMER_FEATURES.features:
        model, dated_by = feature.source.model, feature.dated_by or feature.source.dated_by
        for days in filter(None, feature.days_by_label.values()):
            windows.setdefault(stored_in.get(model, model), set()).update(
                {(dated_by, 0), (dated_by, days)}
            )
    return {model: sorted(found) for model, found in windows.items()}


def _engine_facts(table: Table, storage: Storage) -> dict[str, object]:
    grain = next(iter(storage.found_by), None)
    needs = (
        [table.name for table in _TOUCHED_IN[grain]]
        if grain and storage.kind is Kind.PUBLIC
        else []
    )
    looked_up = (*storage.found_by.values(), *storage.indexed)
    first = looked_up[:1] if storage.derivation else table.key[:1]
    facts: dict[str, object] = {
        "kind": storage.kind.value,
        "key": list(table.key or first * bool(storage.derivation)),
        "grain": grain and grain.value,
        "found_by": {grain.value: column for grain, column in storage.found_by.items()},
        "dated_by": storage.dated_by,
        "lookups": [column for column in dict.fromkeys(looked_up) if column not in first],
        "needs": needs,
        "corrections": dict(storage.corrections),
        "takes_source_types": bool(table.reads) and not storage.derivation,
        "enabled_by": list(storage.enabled_by),
        "also_touched": storage.also_touched,
        "notes": list(storage.notes),
        "watched": list(storage.watched),
        "holds": held_ids(table),
    }
    if derivation := storage.derivation:
        facts |= {
            "touched_by": derivation.touched_by,
            "needs": [PROGRESS.name, *derivation.parents],
            "settings": list(derivation.settings),
            "is_clocked": derivation.is_clocked,
        }
    return facts

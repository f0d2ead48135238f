"""The kinds of thing that the catalogue declares."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum


class Type(StrEnum):
    """A column's type, by the name that the `cast_to` macro takes."""

    TEXT = "text"
    ID = "id"
    LONG_TEXT = "long_text"
    LIST = "list"
    DECIMAL = "decimal"
    INTEGER = "integer"
    BIGINT = "bigint"
    FLOAT = "float"
    BOOLEAN = "boolean"
    DATE = "date"
    TIMESTAMP = "timestamp"
    CLOCK = "clock"


class Holds(StrEnum):
    """The kind of id in a column, by which erasure finds a person's rows."""

    SESSION = "session"
    DOMAIN_USERID = "domain_userid"
    # Snowplow's `user_id`. The next four are the shop's.
    WEB_USER_ID = "web_user_id"
    USER_ID = "user_id"
    EMAIL = "email"
    ANONYMOUS_ID = "anonymous_id"
    CART_TOKEN = "cart_token"
    # An order's id or `order_key`.
    ORDER = "order"
    ORDER_TOKEN = "order_token"
    # An `id_hash`, as a `customer_id` is.
    HASH = "hash"
    # A `user_id` from another session. The row stays, and the value is reset.
    STITCHED = "stitched"
    # These two may be someone else's as well, so another column must find the row.
    ANY_ID = "any_id"
    ORDER_NUMBER = "order_number"
    # Erasure does not look for it. It goes when another column finds the row.
    OTHER = "other"


@dataclass(frozen=True)
class EventField:
    """A value that is read from the source: an event column, or `key` of an entity."""

    name: str
    type: Type
    entity: str | None = None
    key: str | None = None


@dataclass(frozen=True)
class Column:
    """One column. `sql` may call dbt macros; without it, the column passes through by name.

    A column that others are computed from has a `stage`: the CTE, counted from 1, that adds it.
    It is `made_from` event columns besides those that it `reads`, and is `cleared` without them.
    One that has ids says what it `holds`, which is all that erasure needs.
    """

    name: str
    type: Type
    description: str
    sql: str = ""
    stage: int = 0
    reads: tuple[EventField, ...] = ()
    required: bool = False
    values: tuple[str, ...] = ()
    made_from: tuple[str, ...] = ()
    cleared: str = "null"
    holds: tuple[Holds, ...] = ()

    def holding(self, *kinds: Holds) -> "Column":
        return replace(self, holds=kinds)

    @property
    def is_copy(self) -> bool:
        """Whether it holds an event column unchanged."""
        return len(self.reads) == 1 and self.sql == self.reads[0].name

    @property
    def is_event_column(self) -> bool:
        """Whether it holds the event column of the same name, unchanged."""
        return self.reads == (EventField(self.name, self.type),)


class Grain(StrEnum):
    """What a run redoes whole. The writer replaces all the rows of each that it touches."""

    HOUR = "hour"
    SESSION = "session"
    USER = "user"
    DATE = "date"
    CUSTOMER = "customer"
    KEY = "key"
    ORIGIN = "origin"
    OWNER = "owner"


class Kind(StrEnum):
    """The part that a table plays for the engine."""

    PUBLIC = "public"
    STATE = "state"
    DERIVED = "derived"
    COPY = "copy"
    SCRATCH = "scratch"
    LOG = "log"


WEB = ("snowplow__enabled",)
SHOP = ("shopify__enabled",)
IDENTITY = ("footfall__enable_identity",)


@dataclass(frozen=True)
class Derivation:
    """How a table follows changes in others, where the web model's tables follow batches.

    `touched_by` is the macro whose query gives the values of its grain to redo, from the notes of
    the `parents`, or is `everything`.
    It is rebuilt when one of `settings` changes: a var, or what a macro of that name
    gives. One that `is_clocked` applies the as-of time.
    """

    touched_by: str
    parents: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    is_clocked: bool = False


@dataclass(frozen=True)
class Storage:
    """How the engine keeps a table.

    `found_by` names the column that holds its grain, and then any others by which models read it.
    `dated_by` is the time or date by which a scan can be bounded, and `indexed` are further columns
    that runs look up. `corrections` maps a column that depends on rows of other grains to the macro
    whose SELECT gives the stored rows in which it has changed. All the settings of `enabled_by`
    must be on. For derived tables, a write `notes` the old and new values that these columns have
    on the rows that it changes. If some are `watched`, a change in the others does not count.
    `also_touched` is a macro whose query gives more values of its grain to redo.
    """

    found_by: Mapping[Grain, str] = field(default_factory=dict)
    dated_by: str | None = None
    kind: Kind = Kind.PUBLIC
    indexed: tuple[str, ...] = ()
    corrections: Mapping[str, str] = field(default_factory=dict)
    enabled_by: tuple[str, ...] = WEB
    notes: tuple[str, ...] = ()
    watched: tuple[str, ...] = ()
    derivation: Derivation | None = None
    also_touched: str | None = None


@dataclass(frozen=True)
class Table:
    """A model. `working` columns are computed on the way, and not stored."""

    name: str
    description: str
    key: tuple[str, ...]
    columns: tuple[Column, ...]
    working: tuple[Column, ...] = ()
    storage: Storage | None = None

    def __getitem__(self, name: str) -> Column:
        return {column.name: column for column in self.columns}[name]

    @property
    def reads(self) -> tuple[EventField, ...]:
        """What its columns read from the source."""
        columns = self.working + self.columns
        return tuple(dict.fromkeys(field for column in columns for field in column.reads))

    def stage(self, number: int) -> list[Column]:
        return [column for column in self.working + self.columns if column.stage == number]


def macro(name: str, *arguments: str | int) -> str:
    """A call to one of the package's macros, as it stands in a model."""
    return f"{{{{ footfall.{name}({', '.join(map(repr, arguments))}) }}}}"


def from_event(name: str, source: str, description: str, type_: Type = Type.TEXT) -> Column:
    """A column that copies the event column `source`."""
    return Column(name, type_, description, source, reads=(EventField(source, type_),))


def from_entity(
    name: str, entity: str, key: str, description: str, type_: Type = Type.TEXT
) -> Column:
    """A column that copies the field `key` of an entity or a self-describing event."""
    return Column(name, type_, description, reads=(EventField(name, type_, entity, key),))


def total(name: str, description: str, aggregate: str) -> Column:
    """A count or a sum, which some warehouses would otherwise widen to a decimal."""
    return Column(name, Type.BIGINT, description, macro("cast_to", aggregate, "bigint"), stage=1)


def taken_from(
    alias: str, columns: Iterable[Column], rename: tuple[str, str] = ("", ""), note: str = ""
) -> tuple[Column, ...]:
    """Another table's columns, read through `alias`, with one prefix of their names replaced."""
    old, new = rename
    return tuple(
        replace(
            column,
            name=new + column.name.removeprefix(old),
            description=f"{column.description} {note}".strip(),
            sql=f"{alias}.{column.name}",
            stage=0,
        )
        for column in columns
    )


def tiers(name: str, description: str, measure: str, unit: str, *starts: int, top: str) -> Column:
    """A column that names the band in which `measure` falls. The first band starts at zero."""
    labels = [
        f"{low}{unit} to {high - 1}{unit}" for low, high in zip((0, *starts), starts, strict=False)
    ]
    labels.append(f"{starts[-1]}{unit} {top}")
    tests = [f"< {start}" for start in starts] + [f">= {starts[-1]}"]
    cases = " ".join(
        f"when {measure} {test} then '{label}'" for test, label in zip(tests, labels, strict=True)
    )
    return Column(name, Type.TEXT, description, f"case {cases} end", values=tuple(labels))


MODEL_TSTAMP = Column(
    "model_tstamp",
    Type.TIMESTAMP,
    "When the run that last wrote the row began.",
    macro("run_stamp"),
)

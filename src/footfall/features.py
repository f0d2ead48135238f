"""The classes that declare customer features: footfall's own, and yours."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import ClassVar

from footfall.catalogue.schema import Column, Table, Type, macro
from footfall.errors import FootfallError

__all__ = [
    "ACTIVITY",
    "CARTS",
    "CART_LINES",
    "ORDERS",
    "ORDER_LINES",
    "SESSIONS",
    "WEB_SESSIONS",
    "ActiveDays",
    "Average",
    "Count",
    "DaysSince",
    "Ever",
    "Every",
    "Feature",
    "FeatureTable",
    "Latest",
    "ListOf",
    "Max",
    "Median",
    "Min",
    "Source",
    "Sum",
    "Type",
]


@dataclass(frozen=True)
class Source:
    """A model with a `customer_id`, and the UTC time by which windows take its rows."""

    model: str
    dated_by: str

    def __post_init__(self) -> None:
        if not re.fullmatch(r"\w+", self.model, re.ASCII):
            raise FootfallError(f"{self.model!r} is not the name of a model.")


SESSIONS = Source("footfall_shop_sessions", "session_start_time")
ACTIVITY = Source("footfall_shop_activity", "event_tstamp")
ORDERS = Source("footfall_shop_orders", "placed_tstamp")
ORDER_LINES = Source("footfall_shop_order_lines", "placed_tstamp")
CARTS = Source("footfall_shop_carts", "first_seen_tstamp")
CART_LINES = Source("footfall_shop_cart_lines", "first_seen_tstamp")
WEB_SESSIONS = Source("footfall_customer_web_sessions", "start_tstamp")


@dataclass(frozen=True)
class Rows:
    """The rows that one feature covers: those of a source that meet all the conditions."""

    feature: str
    dated_by: str
    conditions: tuple[str, ...]

    def only(self, value: str) -> str:
        """`value` on these rows, and null on the source's others."""
        if not self.conditions:
            return value
        return f"case when {' and '.join(self.conditions)} then {value} end"


def _call(name: str, *arguments: str) -> str:
    """A call to a macro whose arguments are SQL that may itself call macros."""
    return f"{{{{ footfall.{name}({', '.join(map(_as_jinja, arguments))}) }}}}"


def _as_jinja(sql: str) -> str:
    parts = re.split(r"\{\{ *(.*?) *\}\}", sql)
    return " ~ ".join(part if i % 2 else repr(part) for i, part in enumerate(parts) if part)


class Aggregate(ABC):
    """How a customer's rows become one value. With no rows, that value is `empty`."""

    type: Type
    empty: ClassVar[str | None] = None

    @abstractmethod
    def sql(self, rows: Rows) -> str: ...

    def helpers(self, rows: Rows) -> dict[str, str]:
        """Window functions that `sql` reads by name."""
        return {}

    def window(self, dated_by: str, days: int) -> str:
        return macro("in_past_days", dated_by, days)


@dataclass(frozen=True)
class Count(Aggregate):
    """The number of rows."""

    type = Type.BIGINT
    empty = "0"

    def sql(self, rows: Rows) -> str:
        return f"count({rows.only('1')})"


@dataclass(frozen=True)
class ActiveDays(Aggregate):
    """The number of dates with a row. Its window is of dates too, ending with the as-of date."""

    type = Type.BIGINT
    empty = "0"

    def sql(self, rows: Rows) -> str:
        return f"count(distinct {rows.only(macro('reporting_date', rows.dated_by))})"

    def window(self, dated_by: str, days: int) -> str:
        return f"{macro('days_since', dated_by)} between 0 and {days - 1}"


@dataclass(frozen=True)
class DaysSince(Aggregate):
    """Calendar days since the latest row, or the first."""

    first: bool = False
    type = Type.INTEGER

    def sql(self, rows: Rows) -> str:
        return _call("days_since", f"{'min' if self.first else 'max'}({rows.only(rows.dated_by)})")


@dataclass(frozen=True)
class _OfValue(Aggregate):
    value: str
    type: Type = Type.DECIMAL


class Sum(_OfValue):
    empty = "0"

    def sql(self, rows: Rows) -> str:
        return f"sum({rows.only(self.value)})"


class Max(_OfValue):
    def sql(self, rows: Rows) -> str:
        return f"max({rows.only(self.value)})"


class Min(_OfValue):
    def sql(self, rows: Rows) -> str:
        return f"min({rows.only(self.value)})"


class Average(_OfValue):
    def sql(self, rows: Rows) -> str:
        if self.type in (Type.INTEGER, Type.BIGINT):
            # Redshift truncates an average of integers, and Spark a cast to one.
            return f"round({Average(self.value, Type.DECIMAL).sql(rows)})"
        return f"avg({_call('cast_to', rows.only(self.value), self.type.value)})"


class Median(_OfValue):
    """Exact on every warehouse: the mean of the middle one or two values."""

    def helpers(self, rows: Rows) -> dict[str, str]:
        value = rows.only(self.value)
        return {
            f"{rows.feature}_place": "row_number() over"
            f" (partition by customer_id order by {value} nulls last)",
            f"{rows.feature}_of": f"count({value}) over (partition by customer_id)",
        }

    def sql(self, rows: Rows) -> str:
        place, count = self.helpers(rows)
        is_middle = f"2 * {place} between {count} and {count} + 2"
        middle = replace(rows, conditions=(*rows.conditions, is_middle))
        return Average(self.value, self.type).sql(middle)


@dataclass(frozen=True)
class Latest(_OfValue):
    """The latest value that is not null. A tie goes to the one that is greatest as text."""

    type: Type = Type.TEXT

    def sql(self, rows: Rows) -> str:
        # The value travels as text, behind its time, so it takes its type before and after.
        value = self._typed(rows.only(self.value))
        return self._typed(_call("latest", value, macro("time_key", rows.dated_by)))

    def _typed(self, sql: str) -> str:
        return sql if self.type is Type.TEXT else _call("cast_to", sql, self.type.value)


@dataclass(frozen=True)
class ListOf(Aggregate):
    """The distinct values as text, sorted, in a native array."""

    value: str
    type = Type.LIST
    empty = macro("empty_list")

    def sql(self, rows: Rows) -> str:
        conditions = [" and ".join(rows.conditions)] if rows.conditions else []
        return _call("sorted_list", self.value, *conditions)


@dataclass(frozen=True)
class Ever(Aggregate):
    """Whether a condition holds on any row. Rows on which it is null do not count."""

    condition: str
    type = Type.BOOLEAN
    function: ClassVar[str] = "max"

    def sql(self, rows: Rows) -> str:
        truth = _call("cast_to", self.condition, "integer")
        return f"{self.function}({rows.only(truth)}) = 1"


class Every(Ever):
    """Whether a condition holds on all rows."""

    function = "min"


@dataclass(frozen=True)
class Feature:
    """One column, or a column for each of `windows`, with `{}` in the name standing for it.

    A window is a number of days up to the as-of time. A mapping names each window; there, None
    is all time. `where` and the aggregate's value are SQL over the source's columns.
    """

    name: str
    source: Source
    aggregate: Aggregate
    description: str
    _: KW_ONLY
    where: str = ""
    windows: Sequence[int] | Mapping[str, int | None] = ()
    dated_by: str = ""

    def __post_init__(self) -> None:
        checks = {
            "its source is a Source, such as ORDERS": isinstance(self.source, Source),
            "its aggregate is one such as Count()": isinstance(self.aggregate, Aggregate),
            "a type is a Type, such as Type.INTEGER": isinstance(
                getattr(self.aggregate, "type", None), Type
            ),
            "windows is a list or a dict of days": isinstance(self.windows, Sequence | Mapping),
            "its name has {} but it has no windows": self.windows or "{}" not in self.name,
        }
        for rule, holds in checks.items():
            if not holds:
                raise FootfallError(f"{self.name}: {rule}.")

    @property
    def days_by_label(self) -> Mapping[str, int | None]:
        if isinstance(self.windows, Mapping):
            return self.windows
        return {str(days): days for days in self.windows}

    def variants(self) -> Iterator[tuple[Rows, Column]]:
        dated_by = self.dated_by or self.source.dated_by
        for label, days in (self.days_by_label or {"": None}).items():
            name, description = self.name.replace("{}", str(label)), self.description
            where = f"({self.where})" if re.search(r"(?i)\bor\b", self.where) else self.where
            conditions = [where] if where else []
            if days is not None:
                if not isinstance(days, int) or not 1 <= days <= 36500:
                    raise FootfallError(f"{name}: a window is 1 to 36500 days, not {days!r}.")
                conditions.append(self.aggregate.window(dated_by, days))
                description += f" Over the past {days} day{'s' * (days > 1)}."
            rows = Rows(name, dated_by, tuple(conditions))
            yield rows, Column(name, self.aggregate.type, description, self.aggregate.sql(rows))


@dataclass(frozen=True)
class FeatureTable:
    """A model with one row for each customer. Features of one source share one scan of it.

    `combined` columns are SQL over the `parts`: features that are computed, but not stored.
    """

    name: str
    description: str
    features: Sequence[Feature]
    _: KW_ONLY
    parts: Sequence[Feature] = ()
    combined: Sequence[Column] = ()

    def __post_init__(self) -> None:
        names = [column.name for column in self.table.columns]
        for name in (self.name, *names):
            if not re.fullmatch("[a-z][a-z0-9_]{0,55}", name):
                raise FootfallError(
                    f"{name!r} is not a name of up to 56 lower-case letters, digits and _."
                )
        for name in names:
            if names.count(name) > 1:
                raise FootfallError(f"{self.name} has more than one column named {name}.")

    @property
    def table(self) -> Table:
        key = Column("customer_id", Type.ID, "The customer, as in the graph.", required=True)
        columns = [column for feature in self.features for _, column in feature.variants()]
        return Table(self.name, self.description, ("customer_id",), (key, *columns, *self.combined))

    @property
    def by_model(self) -> dict[str, list[Feature]]:
        features: dict[str, list[Feature]] = {}
        for feature in (*self.features, *self.parts):
            features.setdefault(feature.source.model, []).append(feature)
        return features

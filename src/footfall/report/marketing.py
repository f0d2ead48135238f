"""What the report shows of conversions. Different names or currencies are never added up."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from footfall.catalogue.marketing import MODELS
from footfall.errors import FootfallError
from footfall.report.figures import Compared, number
from footfall.report.queries import CREDITED_BY
from footfall.report.readers import Row, Rows


@dataclass
class Credit:
    """Some conversions, and their value in each currency in which they have any."""

    conversions: float = 0
    revenue: dict[str, float] = field(default_factory=dict)

    def add(self, row: Row, conversions: str, value: str) -> None:
        self.conversions += number(row, conversions)
        if amount := number(row, value):
            currency = row["currency"] or ""
            self.revenue[currency] = self.revenue.get(currency, 0) + amount


@dataclass
class Goal:
    """The conversions of one name."""

    now: Credit = field(default_factory=Credit)
    before: Credit = field(default_factory=Credit)


def goals(rows: Rows) -> dict[str, Goal]:
    """The most valuable first."""
    found: dict[str, Goal] = defaultdict(Goal)
    for row in sorted(rows, key=lambda row: row["currency"] or ""):
        goal = found[str(row["conversion_name"])]
        credit = goal.now if number(row, "is_current") else goal.before
        credit.add(row, "all_conversions", "all_value")

    def rank(name: str) -> tuple[float, float, str]:
        now = found[name].now
        return -round(max(now.revenue.values(), default=0), 2), -now.conversions, name

    return {name: found[name] for name in sorted(found, key=rank)}


def choose_goal(found: Mapping[str, Goal], asked: str | None) -> str | None:
    if asked and asked not in found:
        others = f"Choose one of {', '.join(found)}." if found else "It has no conversion."
        raise FootfallError(f"The period has no conversion named {asked}. {others}")
    return asked or next(iter(found), None)


def sources(
    visits: Mapping[str | None, Compared], credits: Rows, column: str
) -> list[tuple[str, Compared, Credit]]:
    """Channels or campaigns, by their conversions and then their sessions."""
    credited: dict[str | None, Credit] = defaultdict(Credit)
    for row in sorted(credits, key=lambda row: row["currency"] or ""):
        credited[row[column]].add(row, CREDITED_BY, f"{CREDITED_BY}_value")
    lines = [
        (label, visits.get(label, Compared()), credited[label])
        for label in {*visits, *credited}
        if label is not None
    ]
    return sorted(
        (line for line in lines if line[1].now.sessions or line[2].conversions),
        key=lambda line: (-round(line[2].conversions, 6), -line[1].now.sessions, line[0]),
    )


def model_shares(credits: Rows, markov: Rows, currency: str | None) -> dict[str, dict[str, float]]:
    """For each channel, each model's share of one currency's value or, with None, of the count."""
    suffix = "" if currency is None else "_value"
    amounts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for models, rows in ((MODELS, credits), (["markov"], markov if credits else [])):
        for row in rows:
            if currency in (None, row["currency"] or ""):
                for model in models:
                    amounts[model][str(row["channel"])] += number(row, model + suffix)
    totals = {model: total for model, own in amounts.items() if (total := sum(own.values()))}
    shares = {
        channel: {model: amounts[model][channel] / total for model, total in totals.items()}
        for channel in {channel for model in totals for channel in amounts[model]}
    }
    return dict(
        sorted(shares.items(), key=lambda item: (-round(sum(item[1].values()), 9), item[0]))
    )

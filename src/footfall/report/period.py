"""The dates that a report covers, on the reporting clock."""

from dataclasses import dataclass
from datetime import date, timedelta

from footfall.errors import FootfallError

DEFAULT_DAYS = 30
EARLIEST, LATEST = date(1970, 1, 1), date(2199, 12, 31)


@dataclass(frozen=True)
class Period:
    """Both ends are included."""

    first: date
    last: date

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def before(self) -> "Period":
        """As many days, just before."""
        return Period(self.first - timedelta(days=self.days), self.first - timedelta(days=1))

    def dates(self) -> list[date]:
        return [self.first + timedelta(days=number) for number in range(self.days)]

    def holds(self, column: str) -> str:
        return f"{column} between date '{self.first}' and date '{self.last}'"

    def __str__(self) -> str:
        return str(self.first) if self.days == 1 else f"{self.first} to {self.last}"


def check_dates(first: date | None, last: date | None) -> None:
    for option, day in (("--from", first), ("--to", last)):
        if day and not EARLIEST <= day <= LATEST:
            raise FootfallError(f"{option} must be from {EARLIEST} to {LATEST}, not {day}.")
    if first and last and last < first:
        raise FootfallError(f"--to {last} is before --from {first}.")


def choose_period(first: date | None, last: date | None, data: Period) -> Period:
    """The dates that were asked for. An end that was not follows from those with data."""
    last = last or max(data.last, first or data.last)
    default_first = max(last - timedelta(days=DEFAULT_DAYS - 1), min(data.first, last))
    return Period(first or default_first, last)

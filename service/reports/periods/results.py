"""A period's figures by name, whether they come from the books, from a budget or from a translation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Self, cast

from service.reports.figures import FIGURES, Figure, Figures, ratio
from service.reports.revenue.figures import REVENUE_FIGURES, Revenue
from service.reports.sheets import CellType, Column

RATIOS = {
    "win_rate": ("win", "handle"),
    "hold": ("counted_win", "drop"),
    "rolling_win_rate": ("rolling_win", "rolling_volume"),
    "non_rolling_hold": ("non_rolling_win", "non_rolling_drop"),
}
_ADDITIVE = [column for column in FIGURES if column.kind is not CellType.RATIO]

BALANCES = ("commission_outstanding",)


@dataclass(frozen=True, slots=True)
class PeriodResults:
    """Counts, and amounts in smallest units. A figure that is not `known` is not zero: a budget may leave it out."""

    known: Mapping[str, int]

    @classmethod
    def of(cls, figures: Figures, revenue: Revenue) -> Self:
        play = {column.key: cast(int, column.read(figures)) for column in _ADDITIVE}
        return cls(play | {column.key: cast(int, column.read(revenue)) for column in REVENUE_FIGURES})

    @classmethod
    def total(cls, parts: Sequence[Self]) -> Self:
        """It knows only the figures that every part knows."""
        shared = [key for key in parts[0].known if all(key in part.known for part in parts)] if parts else []
        return cls({key: sum(part.known[key] for part in parts) for key in shared})

    @classmethod
    def over_months(cls, months: Sequence[Self]) -> Self:
        """Months in order, added up. A balance is that of the last."""
        total = cls.total(months).known
        return cls({key: months[-1].known[key] if key in BALANCES else value for key, value in total.items()})

    def get(self, key: str) -> int | float | None:
        if key not in RATIOS:
            return self.known.get(key)
        part, whole = map(self.known.get, RATIOS[key])
        return None if part is None or whole is None else ratio(part, whole)


NOTHING = PeriodResults.of(Figures(), Revenue())


def measure(column: Column) -> Figure:
    """The same column, read from `Results`."""
    return Figure(column.key, column.label, column.kind, partial(_read, column.key))


def _read(key: str, results: object) -> int | float | None:
    return cast(PeriodResults, results).get(key)

"""The table that a listed casino company prints: a period against earlier ones, and against its budget."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from service.money import Currency
from service.reports.figures import Figure, cells, named_figures, ratio
from service.reports.periods.results import PeriodResults, measure
from service.reports.periods.trade import CURRENT, Trade, Trades
from service.reports.revenue.figures import REVENUE_FIGURES
from service.reports.sheets import CURRENCY, Cell, CellType, Column, Points, Row, Sheet, count, money, text

PER_TABLE = (count("tables_in_play"), count("table_days"), money("win_per_table_day", "Win per table per day"))
_FIRST = (
    *named_figures("drop", "counted_win", "hold", "handle", "win", "theoretical_win", "win_rate"),
    *PER_TABLE,
    *named_figures("cagnotte"),
)
BY_STAKE = named_figures(
    "rolling_volume", "rolling_win", "rolling_win_rate", "non_rolling_drop", "non_rolling_win", "non_rolling_hold"
)
MEASURES = tuple(map(measure, (*_FIRST, *BY_STAKE, *REVENUE_FIGURES)))


def change_columns(measured: Column) -> tuple[Column, ...]:
    """A ratio changes in points. Anything else changes by an amount, and by a percentage."""
    if measured.kind is CellType.RATIO:
        return (Points(f"{measured.key}_change", f"{measured.label}, change in points", CellType.RATIO),)
    return (
        Column(f"{measured.key}_change", f"{measured.label}, change", measured.kind),
        Column(f"{measured.key}_growth", f"{measured.label}, change in percent", CellType.RATIO),
    )


@dataclass(frozen=True, slots=True)
class Comparison:
    """The sections `comparison` and `changes`. `unit` is the name of the column that says which period a row is."""

    unit: str
    measures: Sequence[Figure] = MEASURES

    def sheets(self, trades: Trades) -> list[Sheet]:
        """With no trades they are the sections' definitions."""
        which = (text("basis"), text(self.unit), CURRENCY, text("coverage"))
        compared = (*which, count("days_closed"), count("days"), *self.measures, count("days_loaded"))
        changed = (*which, *(column for each in self.measures for column in change_columns(each)))
        return [
            Sheet("comparison", f"{self.unit.capitalize()}s compared", compared).filled(self._compared(trades)),
            Sheet("changes", f"Changes on earlier {self.unit}s", changed).filled(self._changes(trades)),
        ]

    def _which(self, basis: str, trade: Trade, currency: Currency) -> Row:
        coverage = trade.coverage.value
        return {"basis": basis, self.unit: trade.period.name, "currency": currency.code, "coverage": coverage}

    def _compared(self, trades: Trades) -> Iterator[Row]:
        for currency, by_basis in trades.items():
            for basis, trade in by_basis.items():
                yield {
                    **self._which(basis, trade, currency),
                    "days_closed": trade.days_closed,
                    "days": trade.days,
                    **cells(trade.results, currency, self.measures),
                    "days_loaded": trade.days_loaded,
                }

    def _changes(self, trades: Trades) -> Iterator[Row]:
        for currency, by_basis in trades.items():
            for basis, trade in by_basis.items():
                if basis != CURRENT:
                    row = dict(self._which(basis, trade, currency))
                    for each in self.measures:
                        change = _change(each, by_basis[CURRENT].results, trade.results, currency)
                        row.update(zip((column.key for column in change_columns(each)), change, strict=False))
                    yield row


def _change(measured: Figure, current: PeriodResults, earlier: PeriodResults, currency: Currency) -> tuple[Cell, Cell]:
    now, then = measured.read(current), measured.read(earlier)
    if now is None or then is None:
        return None, None
    if not (isinstance(now, int) and isinstance(then, int)):
        return now - then, None
    difference = currency.major(now - then) if measured.kind is CellType.MONEY else now - then
    return difference, ratio(now - then, then) if then > 0 else None  # A percentage of a loss means nothing.

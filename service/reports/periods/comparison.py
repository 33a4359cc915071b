"""The table that a listed casino company prints: a quarter against the one before, and the same a year earlier."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from service.books.calendar import Period, add_months
from service.money import Amount, Currency, nearest
from service.reports.days.revision import DayTotals
from service.reports.days.stored import latest_totals
from service.reports.figures import Figure, Figures, cells, figure, over_days, ratio
from service.reports.sheets import CURRENCY, Cell, CellType, Column, Points, Row, Sheet, count, text
from service.store.books import list_tables
from service.store.database import Session
from service.store.properties import Property

CURRENT, PREVIOUS, YEAR_EARLIER = "current", "previous_quarter", "year_earlier"
_MONTHS_BACK = {PREVIOUS: 3, YEAR_EARLIER: 12}


@dataclass(frozen=True, slots=True)
class Trade:
    """A quarter in one currency. `days_in_play` has, for each house-banked table that played, on how many days."""

    quarter: Period
    days_closed: int
    figures: Figures
    days_in_play: Sequence[int]

    @property
    def days(self) -> int:
        return (self.quarter.last - self.quarter.first).days + 1

    @property
    def coverage(self) -> str:
        return "none" if not self.days_closed else "full" if self.days_closed == self.days else "partial"

    @property
    def tables_in_play(self) -> int:
        return len(self.days_in_play)

    @property
    def table_days(self) -> int:
        return sum(self.days_in_play)

    @property
    def win_per_table_day(self) -> Amount | None:
        return nearest(Fraction(self.figures.play.win, self.table_days)) if self.table_days else None


MEASURES = (
    figure("figures.counted.drop"),
    figure("figures.counted.counted_win"),
    figure("figures.hold", kind=CellType.RATIO),
    figure("figures.play.handle"),
    figure("figures.play.win"),
    figure("figures.theoretical_win"),
    figure("figures.win_rate", kind=CellType.RATIO),
    figure("tables_in_play", kind=CellType.COUNT),
    figure("table_days", kind=CellType.COUNT),
    figure("win_per_table_day", "Win per table per day"),
    figure("figures.play.cagnotte"),
    figure("figures.play.rolling_volume"),
    figure("figures.play.rolling_win"),
    figure("figures.rolling_win_rate", kind=CellType.RATIO),
    figure("figures.non_rolling_drop"),
    figure("figures.non_rolling_win"),
    figure("figures.non_rolling_hold", kind=CellType.RATIO),
)


def change_columns(measure: Column) -> tuple[Column, ...]:
    """A ratio changes in points. Anything else changes by an amount, and by a percentage."""
    if measure.kind is CellType.RATIO:
        return (Points(f"{measure.key}_change", f"{measure.label}, change in points", CellType.RATIO),)
    return (
        Column(f"{measure.key}_change", f"{measure.label}, change", measure.kind),
        Column(f"{measure.key}_growth", f"{measure.label}, change in percent", CellType.RATIO),
    )


_WHICH = (text("basis"), text("quarter"), CURRENCY, text("coverage"))
COMPARISON = Sheet("comparison", "Quarters compared", (*_WHICH, count("days_closed"), count("days"), *MEASURES))
CHANGES = Sheet(
    "changes",
    "Changes on earlier quarters",
    (*_WHICH, *(column for measure in MEASURES for column in change_columns(measure))),
)

Trades = Mapping[Currency, Mapping[str, Trade]]
"""By currency, then by basis."""


def read_trades(session: Session, casino: Property, quarter: Period, days: Sequence[DayTotals]) -> Trades:
    """A lock covers every earlier day too, so nothing that is read here for a locked quarter can change."""
    quarters = {CURRENT: (quarter, days)}
    for basis, months in _MONTHS_BACK.items():
        earlier = casino.calendar.quarter_of(add_months(quarter.first, -months))
        quarters[basis] = earlier, latest_totals(session, casino.id, earlier.first, earlier.last)
    setups = [cutoff.setup for cutoff in list_tables(session, casino.id)]
    currency_of = {setup.table: setup.currency for setup in setups if setup.game.house_banked}
    currencies = sorted({currency for each in days for currency in each.totals}, key=lambda currency: currency.code)
    trades: dict[Currency, dict[str, Trade]] = {currency: {} for currency in currencies}
    for basis, (period, closed) in quarters.items():
        played = session.rows("days_in_play", tables=list(currency_of), days=[each.day for each in closed])
        for currency in currencies:
            figures = over_days([each.totals.get(currency, Figures()) for each in closed])
            in_play = [row.days for row in played if currency_of[row.table_id] == currency]
            trades[currency][basis] = Trade(period, len(closed), figures, in_play)
    return trades


def comparison_sheets(trades: Trades) -> list[Sheet]:
    return [COMPARISON.filled(_compared(trades)), CHANGES.filled(_changes(trades))]


def _which(basis: str, trade: Trade, currency: Currency) -> Row:
    return {"basis": basis, "quarter": trade.quarter.name, "currency": currency.code, "coverage": trade.coverage}


def _compared(trades: Trades) -> Iterator[Row]:
    for currency, by_basis in trades.items():
        for basis, trade in by_basis.items():
            measures = cells(trade, currency, MEASURES)
            known = measures if trade.days_closed else dict.fromkeys(measures)
            yield {**_which(basis, trade, currency), "days_closed": trade.days_closed, "days": trade.days, **known}


def _changes(trades: Trades) -> Iterator[Row]:
    for currency, by_basis in trades.items():
        for basis in _MONTHS_BACK:
            row = dict(_which(basis, by_basis[basis], currency))
            for measure in MEASURES:
                change = _change(measure, by_basis[CURRENT], by_basis[basis], currency)
                row.update(zip((column.key for column in change_columns(measure)), change, strict=False))
            yield row


def _change(measure: Figure, current: Trade, earlier: Trade, currency: Currency) -> tuple[Cell, Cell]:
    now, then = measure.read(current), measure.read(earlier)
    if now is None or then is None or not earlier.days_closed:
        return None, None
    if not (isinstance(now, int) and isinstance(then, int)):
        return now - then, None
    difference = currency.major(now - then) if measure.kind is CellType.MONEY else now - then
    return difference, ratio(now - then, then) if then > 0 else None  # A percentage of a loss means nothing.

"""Reading a period's trade, and what it is set against."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from service.books.calendar import Period
from service.money import Currency, nearest
from service.reports.days.revision import DayTotals
from service.reports.days.stored import latest_totals
from service.reports.periods.months import closed_months
from service.reports.periods.results import Results
from service.reports.periods.trade import CURRENT, Trade, Trades, earlier_periods
from service.store.books import list_tables
from service.store.database import Session
from service.store.properties import Property


def read_trades(session: Session, casino: Property, period: Period, days: Sequence[DayTotals]) -> Trades:
    """A lock covers every earlier day too, so nothing that is read here for a locked period can change."""
    periods = {CURRENT: (period, days)}
    for basis, earlier in earlier_periods(casino.calendar, period).items():
        periods[basis] = earlier, latest_totals(session, casino.id, earlier.first, earlier.last)
    setups = [cutoff.setup for cutoff in list_tables(session, casino.id)]
    currency_of = {setup.table: setup.currency for setup in setups if setup.game.house_banked}
    currencies = sorted({currency for each in days for currency in each.totals}, key=lambda currency: currency.code)
    trades: dict[Currency, dict[str, Trade]] = {currency: {} for currency in currencies}
    for basis, (span, closed) in periods.items():
        played = session.rows("days_in_play", tables=list(currency_of), days=[each.day for each in closed])
        for currency, months in closed_months(closed, currencies).items():
            in_play = [row.days for row in played if currency_of[row.table_id] == currency]
            trades[currency][basis] = _per_table(Trade.of(basis, span, list(months.values())), in_play)
    return trades


def _per_table(trade: Trade, days_in_play: Sequence[int]) -> Trade:
    """`days_in_play` has, for each house-banked table that played, on how many days. Loaded figures have no tables."""
    if trade.days_loaded or not trade.days_closed:
        return trade
    known = {**trade.results.known, "tables_in_play": len(days_in_play), "table_days": sum(days_in_play)}
    if days_in_play:
        known["win_per_table_day"] = nearest(Fraction(known["win"], known["table_days"]))
    return replace(trade, results=Results(known))

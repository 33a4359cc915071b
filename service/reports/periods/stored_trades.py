"""Reading a period's trade, and what it is set against."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from service.books.calendar import Period
from service.money import Currency, nearest
from service.reports.days.revision import DayTotals
from service.reports.days.stored import latest_totals
from service.reports.finance.comparatives import COMPARATIVE, comparatives_in
from service.reports.finance.stored import read_settings
from service.reports.periods.months import Months
from service.reports.periods.results import PeriodResults
from service.reports.periods.trade import BUDGET, Trade, Trades, periods_compared, since_a_year_before
from service.reports.revenue.reading import revenue_by_month
from service.store.books import list_tables
from service.store.database import Session
from service.store.properties import Property


def read_months(session: Session, casino: Property, span: Period) -> tuple[Months, list[DayTotals]]:
    """A lock covers every earlier day too, so nothing that is read here for a locked period can change."""
    days = latest_totals(session, casino.id, span.first, span.last)
    given = comparatives_in(read_settings(session, casino.id, COMPARATIVE, span.last))
    revenue = revenue_by_month(session, casino, span)
    return Months.gather(days, revenue, (each for each in given if each.month >= span.first)), days


def read_trades(session: Session, casino: Property, period: Period) -> Trades:
    months, days = read_months(session, casino, since_a_year_before(period))
    setups = [cutoff.setup for cutoff in list_tables(session, casino.id)]
    currency_of = {setup.table: setup.currency for setup in setups if setup.game.house_banked}
    trades: dict[Currency, dict[str, Trade]] = {currency: {} for currency in months.currencies(period)}
    for basis, span in periods_compared(casino.calendar, period).items():
        closed = [each.day for each in days if basis != BUDGET and span.first <= each.day <= span.last]
        played = session.rows("days_in_play", tables=list(currency_of), days=closed)
        for currency, by_basis in trades.items():
            own = [month for each in span.months() if (month := months.month(basis, each, currency))]
            if own or basis != BUDGET:
                in_play = [row.days for row in played if currency_of[row.table_id] == currency]
                by_basis[basis] = _per_table(Trade.of(basis, span, own), in_play)
    return trades


def _per_table(trade: Trade, days_in_play: Sequence[int]) -> Trade:
    """`days_in_play` has, for each house-banked table that played, on how many days. Loaded figures have no tables."""
    if trade.days_loaded or not trade.days_closed:
        return trade
    known = {**trade.results.known, "tables_in_play": len(days_in_play), "table_days": sum(days_in_play)}
    if days_in_play:
        known["win_per_table_day"] = nearest(Fraction(known["win"], known["table_days"]))
    return replace(trade, results=PeriodResults(known))

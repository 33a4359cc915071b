"""A draft of the note that tells a company's readers how much of a quarter was luck. It names no patron."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from service.books.calendar import Period
from service.money import Amount, Currency
from service.reports.periods.comparison import CURRENT, PREVIOUS, YEAR_EARLIER, Trade, Trades
from service.reports.periods.luck import Luck
from service.reports.sheets import CURRENCY, Sheet, text
from service.store.books import list_tables
from service.store.database import Session

DISCLOSURE = Sheet("disclosure", "Draft disclosure note", (CURRENCY, text("text", "Note")))


def first_play(session: Session, property_id: str, quarter: Period) -> dict[Currency, date]:
    """The day of each currency's first hand against the house, if that is no later than the quarter."""
    setups = [cutoff.setup for cutoff in list_tables(session, property_id)]
    currency_of = {setup.table: setup.currency for setup in setups if setup.game.house_banked}
    began: dict[Currency, date] = {}
    for table, day in session.rows("first_hands", tables=list(currency_of), last=quarter.last):
        began.setdefault(currency_of[table], day)
    return began


def disclosure_sheet(
    trades: Trades,
    patrons: Mapping[Currency, Mapping[str, Amount]],
    began: Mapping[Currency, date],
    closed: Sequence[date],
) -> Sheet:
    def note(currency: Currency) -> str:
        when = _when(trades[currency][CURRENT].quarter, began.get(currency, date.min), closed)
        return " ".join(_sentences(when, trades[currency], patrons[currency], currency))

    return DISCLOSURE.filled(
        {"currency": currency.code, "text": note(currency)}
        for currency, by_basis in trades.items()
        if by_basis[CURRENT].figures.play.handle > 0
    )


def _when(quarter: Period, began: date, closed: Sequence[date]) -> str:
    """The days before the first play are neither reported nor missing."""
    first = max(quarter.first, began)
    reported, days = sum(day >= first for day in closed), (quarter.last - first).days + 1
    since = f", from the first play on {first}" if first > quarter.first else ""
    if reported == days:
        return quarter.name + since
    return f"the {reported} of {days} days of {quarter.name} that are reported{since}"


def _sentences(
    when: str, trades: Mapping[str, Trade], patrons: Mapping[str, Amount], currency: Currency
) -> Iterator[str]:
    def said(amount: Amount) -> str:
        return f"{currency.code} {currency.major(amount):,}"

    def result(win: Amount) -> str:
        return f"a {'loss' if win < 0 else 'win'} of {said(abs(win))}"

    trade = trades[CURRENT]
    luck = Luck.of(trade.figures)
    whole = [each for each in (trades[YEAR_EARLIER], trades[PREVIOUS]) if each.coverage == trade.coverage == "full"]
    against = "".join(f", against {result(each.figures.play.win)} in {each.quarter.name}" for each in whole[:1])
    yield f"In {when}, baccarat produced {result(luck.win)} on wagers of {said(luck.handle)}{against}."
    yield (
        f"The win rate was {luck.win_rate:.2%} where {luck.theoretical_rate:.2%} was expected, which put the result "
        f"{said(abs(luck.luck))} {'below' if luck.luck < 0 else 'above'} the theoretical win and {luck.verdict} the "
        f"range that chance gives 95 times in 100 for the bets placed "
        f"({said(luck.range_low)} to {said(luck.range_high)})."
    )
    if largest := max(patrons.values(), key=lambda win: (abs(win), win), default=0):
        yield f"The largest result with any one patron was {result(largest)} for the house."

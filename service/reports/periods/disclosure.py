"""A draft of the note that tells a company's readers how much of a quarter was luck. It names no patron."""

from collections.abc import Iterator, Mapping

from service.money import Amount, Currency
from service.reports.periods.comparison import CURRENT, PREVIOUS, YEAR_EARLIER, Trade, Trades
from service.reports.periods.luck import Luck
from service.reports.sheets import CURRENCY, Sheet, text

DISCLOSURE = Sheet("disclosure", "Draft disclosure note", (CURRENCY, text("text", "Note")))


def disclosure_sheet(trades: Trades, patrons: Mapping[Currency, Mapping[str, Amount]]) -> Sheet:
    return DISCLOSURE.filled(
        {"currency": currency.code, "text": " ".join(_sentences(by_basis, patrons[currency], currency))}
        for currency, by_basis in trades.items()
        if by_basis[CURRENT].figures.play.handle > 0
    )


def _sentences(trades: Mapping[str, Trade], patrons: Mapping[str, Amount], currency: Currency) -> Iterator[str]:
    def said(amount: Amount) -> str:
        return f"{currency.code} {currency.major(amount):,}"

    def result(win: Amount) -> str:
        return f"a {'loss' if win < 0 else 'win'} of {said(abs(win))}"

    trade = trades[CURRENT]
    luck = Luck.of(trade.figures)
    when = trade.quarter.name
    if trade.coverage != "full":
        when = f"the {trade.days_closed} of {trade.days} days of {when} that are reported"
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

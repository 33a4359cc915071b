"""A draft of the note that tells a company's readers how much of a quarter was luck. It names no patron."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from service.books.calendar import Period
from service.money import Amount, Currency
from service.reports.figures import Figures
from service.reports.periods.bridge import Bridge
from service.reports.periods.luck import Luck
from service.reports.periods.trade import CURRENT, PREVIOUS, YEAR_EARLIER, Trade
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


@dataclass(frozen=True, slots=True)
class Quarter:
    """What the note of one currency is drafted from. `patrons` has the house's win from each."""

    currency: Currency
    figures: Figures
    trades: Mapping[str, Trade]
    patrons: Mapping[str, Amount]
    began: date

    def said(self, amount: Amount) -> str:
        return f"{self.currency.code} {self.currency.major(amount):,}"

    def result(self, win: Amount) -> str:
        return f"a {'loss' if win < 0 else 'win'} of {self.said(abs(win))}"


def disclosure_sheet(quarters: Iterable[Quarter], closed: Sequence[date], *, in_full: bool) -> Sheet:
    """Unless `in_full`, it has the wording that a lock of format 1 fixed."""

    def note(quarter: Quarter) -> str:
        when, all_reported = _when(quarter.trades[CURRENT].period, quarter.began, closed)
        sentences = [_headline(when, quarter), _luck(quarter)]
        if in_full:
            sentences += [*_by_stake(quarter), *(_bridges(quarter) if all_reported else ())]
        return " ".join([*sentences, *_largest_patron(quarter)])

    return DISCLOSURE.filled(
        {"currency": each.currency.code, "text": note(each)} for each in quarters if each.figures.play.handle > 0
    )


def _when(quarter: Period, began: date, closed: Sequence[date]) -> tuple[str, bool]:
    """The words, and whether every day is reported. The days before the first play are neither reported nor missing."""
    first = max(quarter.first, began)
    reported, days = sum(day >= first for day in closed), (quarter.last - first).days + 1
    since = f", from the first play on {first}" if first > quarter.first else ""
    if reported == days:
        return quarter.name + since, True
    return f"the {reported} of {days} days of {quarter.name} that are reported{since}", False


def _headline(when: str, quarter: Quarter) -> str:
    play, earlier = quarter.figures.play, (quarter.trades[YEAR_EARLIER], quarter.trades[PREVIOUS])
    whole = [each for each in earlier if each.is_whole and "win" in each.results.known]
    against = ""
    if whole and quarter.trades[CURRENT].is_whole:
        against = f", against {quarter.result(whole[0].results.known['win'])} in {whole[0].period.name}"
    return f"In {when}, baccarat produced {quarter.result(play.win)} on wagers of {quarter.said(play.handle)}{against}."


def _luck(quarter: Quarter) -> str:
    luck, said = Luck.of(quarter.figures), quarter.said
    return (
        f"The win rate was {luck.win_rate:.2%} where {luck.theoretical_rate:.2%} was expected, which put the result "
        f"{said(abs(luck.luck))} {'below' if luck.luck < 0 else 'above'} the theoretical win and {luck.verdict} the "
        f"range that chance gives 95 times in 100 for the bets placed "
        f"({said(luck.range_low)} to {said(luck.range_high)})."
    )


def _by_stake(quarter: Quarter) -> Iterator[str]:
    figures, said = quarter.figures, quarter.said
    if figures.play.rolling_volume > 0:
        volume = said(figures.play.rolling_volume)
        yield f"Rolling volume was {volume}, with a win rate of {figures.rolling_win_rate:.2%}."
    if figures.non_rolling_drop > 0:
        yield f"Non-rolling drop was {said(figures.non_rolling_drop)}, with a hold of {figures.non_rolling_hold:.2%}."


def _bridges(quarter: Quarter) -> Iterator[str]:
    def moved(amount: Amount) -> str:
        return f"{'took away' if amount < 0 else 'added'} {quarter.said(abs(amount))}"

    for earlier in (quarter.trades[YEAR_EARLIER], quarter.trades[PREVIOUS]):
        if bridge := Bridge.between(earlier.results, quarter.trades[CURRENT].results):
            part = f", which has figures for only {earlier.days_covered} of its {earlier.period.days} days"
            change = f"{'fell' if bridge.change < 0 else 'rose'} by {quarter.said(abs(bridge.change))}"
            yield (
                f"Against {earlier.period.name}{'' if earlier.is_whole else part}, win "
                f"{change if bridge.change else 'was unchanged'}: the volume of wagers {moved(bridge.volume)}, "
                f"the mix of bets {moved(bridge.mix)}, and luck {moved(bridge.luck)}."
            )


def _largest_patron(quarter: Quarter) -> Iterator[str]:
    if largest := max(quarter.patrons.values(), key=lambda win: (abs(win), win), default=0):
        yield f"The largest result with any one patron was {quarter.result(largest)} for the house."

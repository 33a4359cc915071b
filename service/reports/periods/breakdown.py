"""Days added up, and broken down by currency, game, table, bet and patron."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from service.games.bets import Bet
from service.games.rules import Game
from service.money import Amount, Currency
from service.reports.days.revision import TablePart
from service.reports.days.tally import TableDay
from service.reports.figures import BET_FIGURES, FIGURES, BetFigures, Figures, cells
from service.reports.sheets import CURRENCY, Row, Sheet, text

TOTALS = Sheet("totals", "Totals", (CURRENCY, *FIGURES))
GAMES = Sheet("games", "By game", (text("game"), CURRENCY, *FIGURES))
TABLES = Sheet("tables", "By table", (text("table"), text("game"), CURRENCY, *FIGURES))
BETS = Sheet("bets", "By bet", (text("bet"), CURRENCY, *BET_FIGURES))
PRIOR_PERIOD = Sheet("prior_period", "Of which from locked periods", (CURRENCY, *FIGURES))
SECTIONS = (TOTALS, GAMES, TABLES, BETS, PRIOR_PERIOD)


class _Place(NamedTuple):
    table: str
    game: Game
    currency: Currency


class Breakdown:
    """Add days in order, then ask for sheets. It keeps only running sums, however many days there are."""

    def __init__(self) -> None:
        self._currencies: set[Currency] = set()
        self._tables: dict[_Place, Figures] = defaultdict(Figures)
        self._prior: dict[Currency, Figures] = defaultdict(Figures)
        self._bets: dict[Currency, dict[str, BetFigures]] = defaultdict(lambda: defaultdict(BetFigures))
        self._outstanding: dict[str, int] = {}
        self.patrons: dict[Currency, dict[str, Amount]] = defaultdict(lambda: defaultdict(int))
        """The house's win from each."""

    def add(self, tables: Iterable[TablePart]) -> None:
        for part in tables:
            self._currencies.add(part.currency)
            books = part.books
            self._outstanding[part.table] = books.figures.commission_outstanding if books else 0
            if books is not None:
                self._add_books(_Place(part.table, part.game, part.currency), books)

    def _add_books(self, place: _Place, books: TableDay) -> None:
        self._tables[place] += books.figures.at(place.game)
        if books.prior_period:
            self._prior[place.currency] += books.prior_period.at(place.game)
        bets, patrons = self._bets[place.currency], self.patrons[place.currency]
        for bet, figures in books.bets.items():
            bets[bet] += figures
        for patron, win in books.patrons.items():
            patrons[patron] += win

    @property
    def currencies(self) -> list[Currency]:
        return sorted(self._currencies, key=lambda currency: currency.code)

    def sheets(self) -> list[Sheet]:
        tables = {
            place: replace(figures, commission_outstanding=self._outstanding[place.table])
            for place, figures in sorted(self._tables.items(), key=lambda item: item[0].table)
        }

        def summed(currency: Currency, game: Game | None = None) -> Row:
            parts = (
                each for place, each in tables.items() if place.currency == currency and game in (None, place.game)
            )
            return {"currency": currency.code, **cells(Figures.total(parts), currency)}

        played = {(place.currency, place.game) for place in tables}
        totals = [summed(currency) for currency in self.currencies]
        games = [
            {"game": game.value, **summed(currency, game)}
            for currency in self.currencies
            for game in Game
            if (currency, game) in played
        ]
        by_table = [
            {"table": table, "game": game.value, "currency": currency.code, **cells(figures, currency)}
            for (table, game, currency), figures in tables.items()
        ]
        return [
            TOTALS.filled(totals),
            GAMES.filled(games),
            TABLES.filled(by_table),
            BETS.filled(self._bet_rows()),
            PRIOR_PERIOD.filled(self._prior_rows()),
        ]

    def _bet_rows(self) -> list[Row]:
        return [
            {"bet": bet.value, "currency": currency.code, **cells(figures, currency, BET_FIGURES)}
            for currency in self.currencies
            for bet in Bet
            if (figures := self._bets[currency].get(bet)) is not None
        ]

    def _prior_rows(self) -> list[Row]:
        return [
            {"currency": currency.code, **cells(self._prior[currency], currency)}
            for currency in self.currencies
            if currency in self._prior
        ]

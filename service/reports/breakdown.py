"""Days added up, and broken down by currency, game, table, bet and patron."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from service.games.bets import Bet
from service.games.rules import Game
from service.money import Currency
from service.reports.figures import BET_FIGURES, FIGURES, BetFigures, Figures, cells
from service.reports.revisions import Covered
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
    """Add days in order, then ask for sheets."""

    def __init__(self) -> None:
        self._currencies: set[Currency] = set()
        self._days: dict[_Place, list[Figures]] = defaultdict(list)
        self._prior: dict[Currency, list[Figures]] = defaultdict(list)
        self._bets: dict[tuple[Currency, str], list[BetFigures]] = defaultdict(list)
        self._outstanding: dict[str, int] = {}
        self.patrons: dict[Currency, Counter[str]] = defaultdict(Counter)
        """The house's win from each."""

    def add(self, tables: Iterable[Covered]) -> None:
        for covered in tables:
            self._currencies.add(covered.currency)
            books = covered.books
            self._outstanding[covered.table] = books.figures.commission_outstanding if books else 0
            if books is None:
                continue
            self._days[_Place(covered.table, covered.game, covered.currency)].append(books.figures)
            self.patrons[covered.currency].update(books.patrons)
            if books.prior_period:
                self._prior[covered.currency].append(books.prior_period)
            for bet, figures in books.bets.items():
                self._bets[covered.currency, bet].append(figures)

    @property
    def currencies(self) -> list[Currency]:
        return sorted(self._currencies, key=lambda currency: currency.code)

    def sheets(self) -> list[Sheet]:
        tables = {
            place: replace(Figures.total(days), commission_outstanding=self._outstanding[place.table])
            for place, days in sorted(self._days.items(), key=lambda item: item[0].table)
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
            {"bet": bet.value, "currency": currency.code, **cells(BetFigures.total(days), currency, BET_FIGURES)}
            for currency in self.currencies
            for bet in Bet
            if (days := self._bets.get((currency, bet)))
        ]

    def _prior_rows(self) -> list[Row]:
        return [
            {"currency": currency.code, **cells(Figures.total(self._prior[currency]), currency)}
            for currency in self.currencies
            if currency in self._prior
        ]

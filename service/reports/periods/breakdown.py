"""Days added up, and broken down by currency, game, pit, table, bet and patron."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

from service.games.bets import Bet
from service.games.rules import Game
from service.money import Amount, Currency
from service.reports.days.revision import CagePart, TablePart
from service.reports.days.tally import TableDay
from service.reports.figures import BET_FIGURES, FIGURES, BetFigures, Figures, cells
from service.reports.sheets import CURRENCY, Row, Sheet, text

TOTALS = Sheet("totals", "Totals", (CURRENCY, *FIGURES))
GAMES = Sheet("games", "By game", (text("game"), CURRENCY, *FIGURES))
TABLES = Sheet("tables", "By table", (text("table"), text("game"), CURRENCY, *FIGURES, text("name")))
PITS = Sheet("pits", "By pit", (text("pit"), CURRENCY, *FIGURES))
BETS = Sheet("bets", "By bet", (text("bet"), CURRENCY, *BET_FIGURES))
PRIOR_PERIOD = Sheet("prior_period", "Of which from locked periods", (CURRENCY, *FIGURES))
SECTIONS = (TOTALS, GAMES, TABLES, BETS, PRIOR_PERIOD, PITS)

K = TypeVar("K")


class _Place(NamedTuple):
    table: str
    game: Game
    currency: Currency
    moved_to: str | None


@dataclass(frozen=True, slots=True)
class FloorPlan:
    """What a revision does not hold, by table: the pit in which it was opened, and its name."""

    first_pits: Mapping[str, str | None] = field(default_factory=dict)
    names: Mapping[str, str | None] = field(default_factory=dict)


class Breakdown:
    """Add days in order, then ask for sheets. It keeps only running sums, however many days there are."""

    def __init__(self) -> None:
        self._currencies: set[Currency] = set()
        self._tables: dict[_Place, Figures] = defaultdict(Figures)
        self._prior: dict[Currency, Figures] = defaultdict(Figures)
        self._bets: dict[Currency, dict[str, BetFigures]] = defaultdict(lambda: defaultdict(BetFigures))
        self._outstanding: dict[str, tuple[str | None, int]] = {}
        """By table: where it stood on the last day, and its tabs then."""
        self.patrons: dict[Currency, dict[str, Amount]] = defaultdict(lambda: defaultdict(int))
        """The house's win from each."""
        self.cages: list[CagePart] = []

    def add(self, tables: Iterable[TablePart]) -> None:
        for part in tables:
            self._currencies.add(part.currency)
            books = part.books
            self._outstanding[part.table] = (
                (books.moved_to, books.figures.commission_outstanding) if books else (None, 0)
            )
            if books is not None:
                self._add_books(_Place(part.table, part.game, part.currency, books.moved_to), books)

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

    def sheets(self, plan: FloorPlan | None = None) -> list[Sheet]:
        plan = plan or FloorPlan()

        def by(key: Callable[[_Place], K]) -> dict[K, Figures]:
            parts = defaultdict(list)
            for place, figures in self._tables.items():
                last_pit, owed = self._outstanding[place.table]
                parts[key(place)].append(replace(figures, commission_outstanding=owed * (place.moved_to == last_pit)))
            return {group: Figures.total(each) for group, each in parts.items()}

        def row(currency: Currency, figures: Figures) -> Row:
            return {"currency": currency.code, **cells(figures, currency)}

        totals = by(lambda place: place.currency)
        games = by(lambda place: (place.currency, place.game))
        tables = by(lambda place: (place.table, place.game, place.currency))
        pits = by(lambda place: (place.currency, place.moved_to or plan.first_pits.get(place.table)))
        return [
            TOTALS.filled(row(currency, totals.get(currency, Figures())) for currency in self.currencies),
            GAMES.filled(
                {"game": game.value, **row(currency, games[currency, game])}
                for currency in self.currencies
                for game in Game
                if (currency, game) in games
            ),
            TABLES.filled(
                {"table": table, "game": game.value, **row(currency, figures), "name": plan.names.get(table)}
                for (table, game, currency), figures in sorted(tables.items(), key=lambda item: item[0][0])
            ),
            BETS.filled(self._bet_rows()),
            PRIOR_PERIOD.filled(self._prior_rows()),
            PITS.filled(
                {"pit": pit, **row(currency, pits[currency, pit])}
                for currency, pit in sorted(pits, key=lambda key: (key[0].code, key[1] is None, key[1]))
            ),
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

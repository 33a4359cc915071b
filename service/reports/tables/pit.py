"""The floor as it stands: what a supervisor needs of every table, without finance's reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from service.books.actors import Actor
from service.books.format.documents import Document, to_document
from service.books.table.state import Table
from service.books.table.tabs import Tab
from service.floor.entries import shown_with_corrections
from service.games.rules import Game
from service.money import Amount, Currency
from service.reports.days.summing import sum_day
from service.reports.figures import PLAY_FIGURES, Figures, cells
from service.reports.sheets import row_document
from service.store.books import list_tables, load_table
from service.store.database import Database, Session
from service.store.properties import read_property

EXCEPTIONS_SHOWN = 10
RECENT_ENTRIES = 500
"""How far back each journal is read for exceptions: about a shift's play, or one whole batch."""


@dataclass(frozen=True, slots=True)
class PitTable:
    """`shift` is the open shift and `tray` what its tray should hold now. Both are null between shifts.

    `round` and `exposure` are the open round's.
    """

    table: str
    pit: str | None
    game: Game
    shoe: int | None
    shift: int | None
    tray: Amount | None
    last_hand_at: datetime | None
    tabs: tuple[Tab, ...]
    name: str | None
    retired: bool
    round: str | None
    exposure: Amount | None


@dataclass(frozen=True, slots=True)
class LiveTable:
    state: PitTable
    currency: Currency
    today: Figures

    @property
    def on_the_floor(self) -> bool:
        """A retired table comes back while play has left a shift or a tab open at it."""
        return not self.state.retired or self.state.shift is not None or bool(self.state.tabs)


@dataclass(frozen=True, slots=True)
class Pit:
    property: str
    gaming_day: date
    tables: Sequence[LiveTable]
    exceptions: Sequence[Document]

    def document(self) -> Document:
        counted = {table.currency for table in self.tables if table.on_the_floor or table.today}
        currencies = sorted(counted, key=lambda currency: currency.code)
        return {
            "property": self.property,
            "gaming_day": self.gaming_day.isoformat(),
            "totals": [_figures(self._total(currency), currency) for currency in currencies],
            "tables": [
                to_document(table.state, table.currency) | _figures(table.today, table.currency)
                for table in self.tables
                if table.on_the_floor
            ],
            "exceptions": list(self.exceptions),
        }

    def _total(self, currency: Currency) -> Figures:
        return Figures.total(table.today for table in self.tables if table.currency == currency)


def live_pit(database: Database, actor: Actor, property_id: str) -> Pit:
    """The current gaming day of the tables that the actor may touch, all as of one moment."""
    with database.snapshot() as session:
        day = read_property(session, property_id).calendar.gaming_day(session.now())
        tables = [
            LiveTable(
                _state(load_table(session, part.table).book, day),
                part.currency,
                part.books.figures if part.books else Figures(),
            )
            for part in sum_day(session, list_tables(session, property_id, actor.tables), day)
        ]
        return Pit(property_id, day, tables, _new_exceptions(session, tables))


def _new_exceptions(session: Session, tables: Sequence[LiveTable]) -> list[Document]:
    """They go by when they were recorded, since a void or a late entry has the time of the play that it concerns."""
    currencies = {table.state.table: table.currency.code for table in tables}
    rows = session.rows("new_exceptions", tables=list(currencies), depth=RECENT_ENTRIES, limit=EXCEPTIONS_SHOWN)
    return [shown_with_corrections(row) | {"currency": currencies[row.table_id]} for row in rows]


def _state(table: Table, day: date) -> PitTable:
    shoe, latest, locked = table.shoes.latest, table.shifts.latest, table.open_round
    shift = latest if latest and latest.ends_at is None else None
    return PitTable(
        table=table.setup.table,
        pit=table.placing.pit_on(day),
        game=table.setup.game,
        shoe=shoe.number if shoe else None,
        shift=shift.number if shift else None,
        tray=shift.tray if shift else None,
        last_hand_at=table.head.latest_hand_at,
        tabs=tuple(table.tabs.open()),
        name=table.placing.name_on(),
        retired=table.placing.is_retired(),
        round=locked.round if locked else None,
        exposure=locked.exposure if locked else None,
    )


def _figures(figures: Figures, currency: Currency) -> Document:
    return row_document({"currency": currency.code, **cells(figures, currency, PLAY_FIGURES)})

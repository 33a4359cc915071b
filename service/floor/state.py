"""What a terminal needs to know of a table as it stands."""

from dataclasses import dataclass
from datetime import date

from service.books.actors import Actor
from service.books.table import RulesVersion, Setup
from service.books.tabs import Tab, open_tabs
from service.games.rules import Game, Rules
from service.money import Currency
from service.store.database import Database, Session
from service.store.pages import Page, page
from service.store.properties import read_property
from service.store.tables import StoredShelf, list_tables, load_table, read_setup


@dataclass(frozen=True, slots=True)
class TableState:
    """`shoe` is the current shoe and `shift` the open shift, by number. `seq` and `hash` are the last entry's."""

    id: str
    property: str
    pit: str | None
    game: Game
    currency: str
    digits: int
    gaming_day: date
    rules: Rules
    rules_version: int
    shoe: int | None
    last_number: int | None
    shift: int | None
    tabs: tuple[Tab, ...]
    seq: int
    hash: str
    locked_through: date | None


def currency_of(state: TableState) -> Currency:
    return Currency(state.currency, state.digits)


def table_state(database: Database, table: str) -> TableState:
    with database.snapshot() as session:
        return _state(session, table)


def table_states(database: Database, actor: Actor, property_id: str | None, after: str, limit: int) -> Page[TableState]:
    with database.snapshot() as session:
        if property_id is not None:
            read_property(session, property_id)
        tables = list_tables(session, property_id, actor.tables, after, limit + 1)
        return page([_state(session, cover.setup.table) for cover in tables], limit, lambda state: (state.id,))


def _state(session: Session, table_id: str) -> TableState:
    loaded = load_table(session, table_id)
    table, setup = loaded.table, loaded.table.setup
    rules = table.rules_at(loaded.now)
    shoe = table.shoes.latest
    shift = table.shifts.latest
    return TableState(
        id=setup.table,
        property=setup.property,
        pit=setup.pit,
        game=setup.game,
        currency=setup.currency.code,
        digits=setup.currency.digits,
        gaming_day=setup.calendar.gaming_day(loaded.now),
        rules=rules.rules,
        rules_version=rules.number,
        shoe=shoe.number if shoe else None,
        last_number=shoe.last_number if shoe else None,
        shift=shift.number if shift and shift.ends_at is None else None,
        tabs=tuple(open_tabs(table)),
        seq=table.head.seq,
        hash=table.head.hash,
        locked_through=table.head.locked_through,
    )


def rules_versions(database: Database, table: str, after: int, limit: int) -> tuple[Setup, Page[RulesVersion]]:
    with database.session() as session:
        setup = read_setup(session, table)
        versions = StoredShelf(session, setup, RulesVersion).page(after, limit + 1)
    return setup, page(versions, limit, lambda version: (version.number,))

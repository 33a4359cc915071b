"""What a terminal needs to know of a table as it stands."""

from dataclasses import dataclass
from datetime import date, datetime

from service.books.actors import Actor
from service.books.table.bank import state_in
from service.books.table.state import RulesVersion
from service.books.table.tabs import Tab
from service.games.banked.state import Bank, BankState
from service.games.rules import BankRules, Game, Rules
from service.money import Currency
from service.store.books import list_tables, load_table, read_setup
from service.store.database import Database, Session
from service.store.history import StoredShelf
from service.store.pages import Page, page
from service.store.properties import read_property


@dataclass(frozen=True, slots=True)
class TableState:
    """`shoe` is the current shoe and `shift` the open shift, by number. `seq` and `hash` are the last entry's.

    `bank` is null while nobody banks, and `next_seat` is the seat whose turn it is next in chemin de fer.
    `bank_state` has all else about a player-banked table, and is null where the house banks.
    `round` is the id of the open round.
    """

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
    bank: Bank | None
    next_seat: int | None
    bank_state: BankState | None
    seq: int
    hash: str
    locked_through: date | None
    name: str | None
    retired: bool
    round: str | None


@dataclass(frozen=True, slots=True)
class RulesInForce:
    """The first version has no start: it reaches back for ever."""

    version: int
    starts_at: datetime | None
    rules: Rules


def table_state(database: Database, table: str) -> TableState:
    with database.snapshot() as session:
        return _state(session, table)


def table_states(database: Database, actor: Actor, property_id: str | None, after: str, limit: int) -> Page[TableState]:
    with database.snapshot() as session:
        if property_id is not None:
            read_property(session, property_id)
        tables = list_tables(session, property_id, actor.tables, after, limit + 1)
        return page([_state(session, cutoff.setup.table) for cutoff in tables], limit, lambda state: (state.id,))


def _state(session: Session, table_id: str) -> TableState:
    loaded = load_table(session, table_id)
    table, setup = loaded.book, loaded.book.setup
    today = setup.calendar.gaming_day(loaded.now)
    rules = table.rules_at(loaded.now)
    shoe = table.shoes.latest
    shift = table.shifts.latest
    banked = None
    if isinstance(rules.rules, BankRules):
        banked = state_in(shoe.number if shoe else None, table.head.bank, rules.rules)
    return TableState(
        id=setup.table,
        property=setup.property,
        pit=table.placing.pit_on(today),
        game=setup.game,
        currency=setup.currency.code,
        digits=setup.currency.digits,
        gaming_day=today,
        rules=rules.rules,
        rules_version=rules.number,
        shoe=shoe.number if shoe else None,
        last_number=shoe.last_number if shoe else None,
        shift=shift.number if shift and shift.ends_at is None else None,
        tabs=tuple(table.tabs.open()),
        bank=banked.bank if banked else None,
        next_seat=banked.next_seat if banked else None,
        bank_state=banked,
        seq=table.head.seq,
        hash=table.head.hash,
        locked_through=table.head.locked_through,
        name=table.placing.name_on(),
        retired=table.placing.is_retired(),
        round=table.open_round.round if table.open_round else None,
    )


def tabs_page(database: Database, table_id: str, skip: int, limit: int) -> tuple[Currency, Page[Tab]]:
    with database.snapshot() as session:
        table = load_table(session, table_id).book
        tabs = table.tabs.open(skip + limit + 1)[skip:]
    return table.setup.currency, page(tabs, limit, lambda _: (skip + limit,))


def rules_versions(database: Database, table: str, after: int, limit: int) -> tuple[Currency, Page[RulesInForce]]:
    with database.session() as session:
        setup = read_setup(session, table)
        stored = StoredShelf(session, setup, RulesVersion).page(after, limit + 1)
    versions = [RulesInForce(each.number, each.starts_at if each.number > 1 else None, each.rules) for each in stored]
    return setup.currency, page(versions, limit, lambda each: (each.version,))

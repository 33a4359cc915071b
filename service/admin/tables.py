"""Setting up a table or a cage, which starts its journal, and changing a table's place on the floor."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from service.books.actors import PITBOOK, Actor, Role
from service.books.cage.kinds.opening import CageOpening, OpenCage
from service.books.cage.state import Cage, CageSetup
from service.books.requests import Request
from service.books.table.kinds.changes import AlreadySo, ChangeTable
from service.books.table.kinds.opening import Opening, OpenTable
from service.books.table.state import Table, TableSetup
from service.floor.writing import Event, RefusedEvent, record_batch, write
from service.games.rules import Game, amend, default_rules
from service.money import Currency
from service.names import cage_id
from service.refusals import Conflict, Invalid, NotFound
from service.store.books import create_book, list_books, read_setup
from service.store.database import Database, Session
from service.store.properties import Property, lock_property
from service.store.spellings import registered_id


@dataclass(frozen=True, slots=True, kw_only=True)
class NewTable:
    id: str
    property: str
    game: Game
    currency: str
    name: str | None = None
    pit: str | None = None
    rules: Mapping[str, Any] = field(default_factory=dict)


def open_table(database: Database, actor: Actor, new: NewTable, simulated_now: datetime | None = None) -> None:
    actor.require([Role.ADMIN])
    with database.transaction() as session:
        new = replace(new, id=registered_id(session, new.id, "/id"))
        property_id = registered_id(session, new.property, "/property")
        actor = _with_new_book(actor, property_id, new.id)
        actor.require_table(new.id)
        casino = _locked_property(session, property_id)
        currency = currency_in_books(session, new.currency)
        rules = amend(default_rules(new.game, currency), new.rules, currency)
        setup = TableSetup(
            table=new.id, property=casino.id, currency=currency, calendar=casino.calendar, pit=new.pit, game=new.game
        )
        create_book(session, Table(setup))
        opening = Opening(
            casino.id, new.pit, new.game, currency.code, currency.digits, casino.calendar, rules, casino.locked_through
        )
        _write_one(session, actor, new.id, OpenTable(opening=opening), simulated_now)
        if new.name is not None:
            _write_one(session, actor, new.id, ChangeTable(name=new.name), simulated_now)


def change_table(database: Database, actor: Actor, table: str, change: ChangeTable) -> None:
    """A change that is already so records nothing, so it is safe to send again."""
    with database.session() as session:
        read_setup(session, table)
    try:
        record_batch(database, actor, table, [Event(None, change)])
    except RefusedEvent as refused:
        if not isinstance(refused.refusal, AlreadySo):
            raise refused.refusal from None


def open_cage(
    database: Database,
    actor: Actor,
    property_id: str,
    code: str,
    opens_at: datetime | None = None,
    simulated_now: datetime | None = None,
) -> str:
    """Returns its id. The tables' marker transfers from `opens_at` on arrive with it."""
    actor.require([Role.ADMIN])
    with database.transaction() as session:
        casino, currency = lock_property(session, property_id), currency_in_books(session, code)
        name, opens_at = cage_id(casino.id, currency.code), opens_at or simulated_now or session.now()
        actor = _with_new_book(actor, casino.id, name)
        if list_books(session, only=[name]):
            raise Conflict("cage_exists", f"This property already has a cage for {currency.code}.", "/currency")
        setup = CageSetup(
            table=name, property=casino.id, currency=currency, calendar=casino.calendar, opens_at=opens_at
        )
        create_book(session, Cage(setup))
        opening = CageOpening(
            casino.id, currency.code, currency.digits, casino.calendar, opens_at, casino.locked_through
        )
        _write_one(session, actor, name, OpenCage(opening=opening), simulated_now)
        write(session, PITBOOK, name, [], simulated_now)
    return name


def _with_new_book(actor: Actor, property_id: str, book: str) -> Actor:
    """Whoever has a property whole has its new books too."""
    if actor.properties is None:
        return actor
    actor.require_property(property_id)
    return replace(actor, tables=frozenset([book]))


def _write_one(session: Session, actor: Actor, book: str, request: Request, simulated_now: datetime | None) -> None:
    try:
        write(session, actor, book, [Event(None, request)], simulated_now)
    except RefusedEvent as refused:
        raise refused.refusal from None


def _locked_property(session: Session, property_id: str) -> Property:
    # Locked, so that a period's lock either reaches this table or is seen by it.
    try:
        return lock_property(session, property_id)
    except NotFound as missing:
        raise Invalid(missing.code, f"{missing} Create it at /v1/properties first.", "/property") from None


def currency_in_books(session: Session, code: str) -> Currency:
    """Tables of one currency are added together, so a new one takes the digits of those before it."""
    digits = session.value("currency_digits", code=code)
    return Currency.named(code) if digits is None else Currency(code, digits)

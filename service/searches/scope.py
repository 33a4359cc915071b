"""Which books a search looks at."""

from service.books.actors import CAGE_READERS, Actor
from service.books.book import Setup
from service.books.table.state import Table, TableSetup
from service.refusals import Invalid, NotFound
from service.store.books import Cutoff, list_books, require_book
from service.store.database import Session
from service.store.properties import read_property


def tables_in_scope(
    session: Session, actor: Actor, property_id: str | None, table: str | None
) -> dict[str, TableSetup]:
    books = books_in_scope(session, actor, property_id, table)
    return {name: setup for name, setup in books.items() if isinstance(setup, TableSetup)}


def books_in_scope(session: Session, actor: Actor, property_id: str | None, table: str | None) -> dict[str, Setup]:
    return {cutoff.setup.table: cutoff.setup for cutoff in cutoffs_in_scope(session, actor, property_id, table)}


def cutoffs_in_scope(session: Session, actor: Actor, property_id: str | None, table: str | None) -> list[Cutoff[Setup]]:
    """The books that the filters name and the actor may see. A misspelt name is refused, not found empty."""
    try:
        if property_id is not None:
            read_property(session, property_id)
        if table is not None:
            actor.require_table(table)
            require_book(session, table)
    except NotFound as missing:
        raise Invalid(missing.code, missing.detail, missing.pointer or "/table") from None
    sort = Table if set(actor.roles).isdisjoint(CAGE_READERS) else None
    return list_books(session, property_id, actor.tables if table is None else [table], sort=sort)

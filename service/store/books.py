"""Reading a book's state, and listing books."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache, partial
from typing import Any, Generic, TypeVar, cast

import msgspec

from service.books.book import Book, Setup, later
from service.books.cage.state import Cage, CageSetup
from service.books.format import chain
from service.books.format.documents import canonical, from_document, to_document
from service.books.table.shift import Shift
from service.books.table.shoe import Shoe
from service.books.table.state import RulesVersion, Table, TableSetup
from service.money import Currency
from service.names import cage_id
from service.refusals import NotFound
from service.store.database import Session
from service.store.floor import StoredFloor
from service.store.history import TABS_AT_ONCE, StoredArchive, StoredShelf, StoredTabs, stored_record
from service.store.queries import require_migrated_to

B = TypeVar("B", bound=Book, covariant=True)
U = TypeVar("U", bound=Setup, covariant=True)


@dataclass(frozen=True, slots=True)
class Cutoff(Generic[U]):
    """A book's journal up to a certain entry."""

    setup: U
    seq: int
    hash: str


@dataclass(frozen=True, slots=True)
class Loaded(Generic[B]):
    """`recorded` has the stored texts of each key that was asked about and is already used."""

    book: B
    now: datetime
    opens_on: date
    recorded: Mapping[str, Sequence[str]]


def load_book(session: Session, name: str, keys: Collection[str] = ()) -> Loaded[Book]:
    """The book reads from `session` when it needs its past, so it is good only as long as that is."""
    return _only(session, name, session.fetch("book_states", **_asking({name: keys})))


def load_locked_book(session: Session, name: str, keys: Collection[str]) -> Loaded[Book]:
    """The same, after `lock_book`. One statement that did both would miss what the lock's last holder committed."""
    lock_book(session, name)
    return _only(session, name, session.fetch("locked_book_states", **_asking({name: keys})))


def load_free_books(session: Session, keys: Mapping[str, Collection[str]]) -> dict[str, Loaded[Book]]:
    """Lock and load several books, each with its keys. Those that another writer holds are passed over."""
    asking = _asking(keys)
    session.plan_by_keys()
    locked, states = session.fetch_each(("lock_free_books", asking), ("locked_book_states", asking))
    return {name: _loaded(session, states[name]) for name in locked or ()}


def _asking(keys: Mapping[str, Collection[str]]) -> dict[str, bytes]:
    return {"asked": msgspec.json.encode(keys), "tabs": b"%d" % TABS_AT_ONCE}


def _only(session: Session, name: str, states: Mapping[str, Any] | None) -> Loaded[Book]:
    if states is None:
        raise unknown_book(name)
    return _loaded(session, states[name])


def _loaded(session: Session, row: Mapping[str, Any]) -> Loaded[Book]:
    require_migrated_to(row["migrated_to"])
    empty = _empty_book(row["setup"])
    setup = empty.setup
    book = type(empty)(
        setup, from_document(row["head"], type(empty.head), setup.currency), StoredArchive(session, setup)
    )
    for kind, register in book.registers().items():
        register.stored = partial(stored_record, session, setup, kind, register.record)
    if isinstance(book, Table):
        book.tabs = StoredTabs(session, setup).with_first(row["tabs"] or ())
        book.rules = StoredShelf(session, setup, RulesVersion).timeline(row["timelines"])
        book.shoes = StoredShelf(session, setup, Shoe).timeline(row["timelines"])
        book.shifts = StoredShelf(session, setup, Shift).timeline(row["timelines"])
    elif isinstance(book, Cage):
        book.floor = StoredFloor(session, setup)
    recorded = defaultdict(list)
    for key, text in row["recorded"] or ():
        recorded[key].append(text)
    # A clock that is set back must not make the journal's own times run backwards.
    now = later(book.head.recorded_at, datetime.fromisoformat(row["now"]))
    return Loaded(book, now, date.fromisoformat(row["opens_on"]), dict(recorded))


def load_table(session: Session, table_id: str) -> Loaded[Table]:
    loaded = load_book(session, table_id)
    if not isinstance(loaded.book, Table):
        raise unknown_table(table_id)
    return cast(Loaded[Table], loaded)


def load_cage(session: Session, name: str) -> Loaded[Cage]:
    """Only a cage has such a name as `cage_id` gives."""
    return cast(Loaded[Cage], load_book(session, name))


def lock_book(session: Session, name: str) -> None:
    """Wait for the book's other writers, and hold them off until the transaction ends. It then plans by keys."""
    session.plan_by_keys()
    session.send("lock_book", table=name.encode())


def create_book(session: Session, book: Book) -> None:
    """Add the book's row, ready for its first entry."""
    setup, head = (canonical(to_document(part)) for part in (book.setup, book.head))
    session.run("create_book", id=book.setup.table, property=book.setup.property, setup=setup, head=head)


def list_books(
    session: Session,
    property_id: str | None = None,
    only: Collection[str] | None = None,
    after: str = "",
    limit: int | None = None,
    sort: type[Book] | None = None,
) -> list[Cutoff[Setup]]:
    """Books by id, each as far as its journal goes at one and the same moment."""
    names = None if only is None else list(only)
    rows = session.rows("books", property=property_id, only=names, after=after, limit=limit, sort=sort and sort.sort)
    return [Cutoff(_empty_book(row.setup).setup, row.seq, row.hash) for row in rows]


def list_tables(
    session: Session,
    property_id: str | None = None,
    only: Collection[str] | None = None,
    after: str = "",
    limit: int | None = None,
) -> list[Cutoff[TableSetup]]:
    """The same, of tables alone."""
    return cast(list[Cutoff[TableSetup]], list_books(session, property_id, only, after, limit, Table))


def list_cages(session: Session, property_id: str | None = None) -> list[Cutoff[CageSetup]]:
    return cast(list[Cutoff[CageSetup]], list_books(session, property_id, sort=Cage))


def require_book(session: Session, name: str) -> None:
    if not list_books(session, only=[name]):
        raise unknown_book(name)


def books_currency(session: Session, property_id: str, code: str) -> Currency:
    """With the digits that the property's books keep it in, if any does."""
    kept = (book.setup.currency for book in list_books(session, property_id))
    return next((currency for currency in kept if currency.code == code), None) or Currency.named(code)


def read_cutoff(session: Session, table_id: str) -> Cutoff[TableSetup]:
    for cutoff in list_tables(session, only=[table_id]):
        return cutoff
    raise unknown_table(table_id)


def read_setup(session: Session, table_id: str) -> TableSetup:
    return read_cutoff(session, table_id).setup


def unknown_book(name: str) -> NotFound:
    property_id, is_cage, currency = name.partition(cage_id("", ""))
    if not is_cage:
        return unknown_table(name)
    way_out = f"An admin opens one at /v1/properties/{property_id}/cages."
    return NotFound("unknown_cage", f"There is no {currency} cage at a property {property_id!r}. {way_out}")


def unknown_table(table_id: str) -> NotFound:
    return NotFound("unknown_table", f"There is no table {table_id!r}. An admin sets one up at /v1/tables.")


@lru_cache(maxsize=4096)
def _empty_book(setup: str) -> Book:
    return chain.empty_book(msgspec.json.decode(setup))

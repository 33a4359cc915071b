"""Patrons' balances at a cage, as they stand."""

from collections.abc import Sequence
from dataclasses import dataclass

from service.books.cage.state import Cage
from service.books.cage.trips import NEVER
from service.books.format.documents import Document, to_document
from service.money import Amount
from service.names import folded_id, plain_id
from service.store.books import load_cage
from service.store.database import Database
from service.store.pages import Page, page


@dataclass(frozen=True, slots=True)
class PatronAccount:
    """`available` is the limit plus front money, less all markers. `trip` is the one that is not settled yet.

    `limit_seq` is the entry that set the limit.
    """

    patron: str
    currency: str
    front_money: Amount
    markers: Amount
    markers_at_tables: Amount
    limit: Amount
    limit_seq: int | None
    available: Amount
    written_off: Amount
    trip: str | None


def patron_account(database: Database, cage: str, patron: str) -> Document:
    """A patron is never registered, so one who is new has nothing."""
    with database.snapshot() as session:
        return _accounts(load_cage(session, cage).book, [plain_id(patron) or patron])[0]


def patron_accounts(database: Database, cage: str, after: str, limit: int, part: str | None = None) -> Page[Document]:
    """`part` is a part of the id, in any case and spacing. PostgreSQL cannot fold those, so all ids are then read."""
    with database.snapshot() as session:
        book = load_cage(session, cage).book
        rows = session.rows("cage_patrons", cage=cage, after=after, limit=None if part else limit + 1)
        wanted = folded_id(part or "")
        names = [row.name for row in rows if wanted in folded_id(row.name)][: limit + 1]
        return page(_accounts(book, names), limit, lambda account: (account["patron"],))


def _accounts(cage: Cage, names: Sequence[str]) -> list[Document]:
    currency, accounts = cage.setup.currency, []
    for name, out in cage.floor.markers_out(names).items():
        patron, at_tables = cage.patron(name), cage.markers_at_tables(out)
        latest = max(cage.visits_of(name).visits, key=lambda visit: visit.until, default=None)
        account = PatronAccount(
            name,
            currency.code,
            patron.front_money,
            patron.markers,
            at_tables,
            patron.limit,
            max(patron.limits).seq if patron.limits else None,
            patron.available(at_tables),
            patron.written_off,
            latest.trip if latest and latest.until == NEVER else None,
        )
        accounts.append(to_document(account, currency))
    return accounts

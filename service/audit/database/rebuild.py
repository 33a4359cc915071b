"""Rewriting the projections from the journal, as the database's owner."""

from dataclasses import asdict, dataclass
from datetime import date

from psycopg import Rollback, errors

from service.audit.checks.faults import Check, Fault, causes
from service.audit.checks.parallel import Progress, counting
from service.audit.checks.recount import Task
from service.audit.database.stored_rows import PROJECTIONS, marked_days, on_relation
from service.audit.database.stored_seals import StoredClaims, read_claims
from service.audit.database.stored_table import StoredTable
from service.audit.database.verification import tables_in_scope
from service.books.book import Book
from service.books.format.documents import canonical, to_document
from service.processes import Advance
from service.refusals import Forbidden
from service.reports.days.revision import totals_document
from service.store.books import lock_book
from service.store.database import Database, Session
from service.store.journal import append

_IN_THE_JOURNAL = (Check.CHAIN, Check.ENTRY, Check.SEAL)


@dataclass(frozen=True, slots=True)
class Rebuilt:
    """A table with `faults` in its journal is left as it was, and is not among `tables`."""

    tables: tuple[str, ...]
    entries: int
    faults: tuple[Fault, ...]


def rebuild(
    owner: Database,
    property_id: str | None = None,
    table_id: str | None = None,
    progress: Progress = lambda done, total: None,
) -> Rebuilt:
    """Each table is rebuilt whole or not at all, and takes no writes meanwhile."""
    with owner.transaction() as session:
        sizes = tables_in_scope(session, property_id, table_id)
    advance = counting(progress, sum(sum(tables.values()) for tables in sizes.values()))
    rebuilt: dict[str, int] = {}
    faults: list[Fault] = []
    try:
        for casino, tables in sizes.items():
            # A revision that is built after this can only have its day marked once more than it need be.
            with owner.snapshot() as session:
                claims = read_claims(session, casino, None, tables=frozenset(tables))
            for table, size in tables.items():
                refused = _rebuild_table(owner, claims, table, advance)
                faults += refused
                rebuilt |= {} if refused else {table: size}
            _restore_totals(owner, claims)
        if property_id is None and table_id is None:
            with owner.transaction() as session:
                for relation in (*PROJECTIONS, "marked_days"):
                    session.connection.execute(on_relation("forget_stray_tables", relation))
    except errors.InsufficientPrivilege as error:
        advice = "A rebuild needs the database's owner. Set PITBOOK_OWNER_DATABASE_URL."
        raise Forbidden("not_the_owner", advice) from error
    return Rebuilt(tuple(rebuilt), sum(rebuilt.values()), causes(faults))


def _rebuild_table(owner: Database, claims: StoredClaims, table_id: str, advance: Advance) -> list[Fault]:
    property_id = claims.property
    with owner.session() as session, session.connection.transaction():  # The driver's own, which `Rollback` leaves.
        session.allow_idling()
        lock_book(session, table_id)
        audit = StoredTable(
            session, Task(property=property_id, table=table_id, claims=tuple(claims.by_table[table_id]))
        )
        # Once these rows are gone, nothing may show that the journal has lost its end.
        audit.check_end(session.value("journal_length", table=table_id))
        marked = marked_days(session, property_id)
        for relation in (*PROJECTIONS, "verifications"):
            session.connection.execute(on_relation("forget_table", relation), {"table": table_id})
        for count, rows in audit.chunks():
            if book := audit.book:
                append(session, book, [], rows, book.setup.calendar.gaming_day(session.now()))
            advance(count)
        faults = [fault for fault in audit.faults.listed() if fault.check in _IN_THE_JOURNAL]
        if faults or audit.book is None:
            raise Rollback
        _restore_setup(session, audit.book)
        _mark_only(session, audit.book, claims.closed_days() - marked, audit.outdated(claims.closed_days()))
    return faults


def _restore_setup(session: Session, book: Book) -> None:
    setup = book.setup
    session.run("restore_setup", table=setup.table, property=setup.property, setup=canonical(to_document(setup)))
    session.run("restore_calendar", property=setup.property, **asdict(setup.calendar))


def _mark_only(session: Session, book: Book, unmarked: frozenset[date], outdated: list[date]) -> None:
    """Appending has marked every day. Of the closed ones, only those that are out of date need another revision."""
    session.run("unmark_days", table=book.setup.table, days=list(unmarked))
    session.run("mark_days", table=book.setup.table, days=outdated, seq=book.head.seq)


def _restore_totals(owner: Database, claims: StoredClaims) -> None:
    """A revision's row repeats parts of its text, and is restored from it if that text is the sealed one."""
    with owner.session() as session:
        for revision in claims.misfiled:
            with session.connection.transaction():
                session.run("open_revisions")
                session.run(
                    "restore_totals",
                    property=claims.property,
                    day=revision.day,
                    revision=revision.revision,
                    built_at=revision.built_at,
                    totals=canonical(totals_document(revision)),
                )
                session.run("close_revisions")

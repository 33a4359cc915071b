"""A day's revisions: what each one changed, and the entries that changed it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from service.books.accounts import Account
from service.money import Currency
from service.reports.days.revision import CagePart, Posted, Revision, totals_of
from service.reports.days.stored import read_revision
from service.reports.figures import FIGURES, ROLLING, Figures
from service.reports.sheets import CellType, text
from service.store.database import Database, Session
from service.store.pages import Page, page
from service.store.properties import read_property

MOST_ENTRIES = 100


@dataclass(frozen=True, slots=True)
class FigureChange:
    """Money is a string and a count a number. `table` is null in a change of the totals."""

    table: str | None
    currency: str
    figure: str
    label: str
    before: Decimal | int
    after: Decimal | int
    change: Decimal | int


@dataclass(frozen=True, slots=True)
class RevisingEntry:
    table: str
    seq: int
    kind: str
    actor: str
    at: datetime
    recorded_at: datetime
    booked_day: date
    voids: int | None


@dataclass(frozen=True, slots=True)
class RevisionNote:
    """Revision 1 changes nothing. `entries` has the first hundred of `entry_count`."""

    revision: int
    built_at: datetime
    changes: tuple[FigureChange, ...] = ()
    table_changes: tuple[FigureChange, ...] = ()
    entries: tuple[RevisingEntry, ...] = ()
    entry_count: int = 0


def list_revisions(database: Database, property_id: str, day: date, after: int, limit: int) -> Page[RevisionNote]:
    notes: list[RevisionNote] = []
    with database.snapshot() as session:
        read_property(session, property_id)
        before = read_revision(session, property_id, day, after)
        for number in range(after + 1, min(after + limit + 2, 2**31)):
            revision = read_revision(session, property_id, day, number)
            if revision is None:
                break
            notes.append(_note(session, before, revision) if before else RevisionNote(number, revision.built_at))
            before = revision
    return page(notes, limit, lambda note: (note.revision,))


def _note(session: Session, before: Revision, after: Revision) -> RevisionNote:
    old_books, old_totals = before.books(), totals_of(before.tables)
    old_seqs = {part.table: part.seq for part in before.parts()}
    changed = [part for part in after.parts() if part.books != old_books.get(part.table)]
    rows = session.rows(
        "revising_entries",
        day=after.day,
        tables=[part.table for part in changed],
        afters=[old_seqs.get(part.table, 0) for part in changed],
        seqs=[part.seq for part in changed],
        limit=MOST_ENTRIES,
    )
    old, new = _figures_by_table(before), _figures_by_table(after)
    return RevisionNote(
        after.revision,
        after.built_at,
        changes=tuple(
            change
            for currency, totals in totals_of(after.tables).items()
            for change in _changes(None, currency, old_totals.get(currency), totals)
        ),
        table_changes=tuple(
            change
            for each in changed
            for change in (
                _cage_changes(before, each)
                if isinstance(each, CagePart)
                else _changes(each.table, each.currency, old.get(each.table), new.get(each.table))
            )
        ),
        entries=tuple(RevisingEntry(*row[:-1]) for row in rows),
        entry_count=rows[0].total if rows else 0,
    )


def _figures_by_table(revision: Revision) -> Mapping[str, Figures]:
    return {part.table: part.books.figures.at(part.game) for part in revision.tables if part.books}


def _cage_changes(before: Revision, after: CagePart) -> Iterator[FigureChange]:
    """What the day adds to each account. A debit is positive."""
    earlier = next((part.books for part in before.cages if part.table == after.table), None)
    for account in Account:
        sides = ((books or {}).get(account, Posted()) for books in (earlier, after.books))
        old, new = (after.currency.major(each.debit - each.credit) for each in sides)
        if old != new:
            yield FigureChange(after.table, after.currency.code, account, text(account).label, old, new, new - old)


def _changes(
    table: str | None, currency: Currency, before: Figures | None, after: Figures | None
) -> Iterator[FigureChange]:
    # Without rolling chips, the non-rolling figures would only repeat the changes in drop and counted win.
    rolled = any(each.has_rolling for each in (before, after) if each)
    for column in FIGURES:
        if column.key in ROLLING and not rolled:
            continue
        old, new = column.read(before or Figures()), column.read(after or Figures())
        if isinstance(old, int) and isinstance(new, int) and old != new:  # Ratios only follow from the rest.
            shown: Any = currency.major if column.kind is CellType.MONEY else int
            yield FigureChange(table, currency.code, column.key, column.label, shown(old), shown(new), shown(new - old))

"""The typed rows that are derived from an entry, for searching and summing.

Each class is one database table, field for column. Amounts are in smallest units.
A hand has a dozen rows, and a frozen struct is made several times as fast as a frozen dataclass.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime

from msgspec import Struct

from service.books.accounts import Account
from service.books.book import Book
from service.books.entry import Entry
from service.books.figures import Counted, Play
from service.books.table.round import RoundStep


class EntryRow(Struct, frozen=True, gc=False):
    table_id: str
    seq: int
    kind: str
    at: datetime
    recorded_at: datetime
    gaming_day: date
    booked_day: date
    shoe: int | None
    shift: int | None
    actor: str
    flags: tuple[str, ...]
    dealer: str | None
    number: int | None
    outcome: str | None
    action: str | None
    patron: str | None
    amount: int | None


class PostingRow(Struct, frozen=True, gc=False, omit_defaults=True):
    """`balance` is a tab's running balance. `issued_on` is set where a cage's marker is issued, or that is voided."""

    table_id: str
    seq: int
    line: int
    booked_day: date
    account: str
    patron: str | None
    seat: int | None
    amount: int
    balance: int | None
    trip: str | None = None
    issued_on: date | None = None


class WagerRow(Struct, frozen=True, gc=False):
    """A void has its hand's rows again, with `sign` -1 and the amounts negated.

    A reassignment has one such row for whoever held the wager, and a plain one for who holds it now.
    """

    table_id: str
    seq: int
    line: int
    sign: int
    at: datetime
    gaming_day: date
    booked_day: date
    rules_version: int
    patron: str | None
    seat: int | None
    bet: str
    against_house: bool
    amount: int
    action: int
    commission: int
    net: int
    stake_type: str | None


class FigureRow(Struct, frozen=True, gc=False):
    """An entry's `Play` (in table `figures`) or its change to `Counted` (in `counts`), a column for each field.

    Line 1 takes a shift's counted figures off a day that it has left.
    """

    table_id: str
    seq: int
    booked_day: date
    prior_period: bool
    shift: int | None
    figures: Play | Counted
    line: int = 0


class MoveRow(Struct, frozen=True, gc=False):
    """That entry `seq` moves the earlier `entry` to `shift`."""

    table_id: str
    seq: int
    line: int
    entry: int
    shift: int | None


class ReassignmentRow(Struct, frozen=True, gc=False):
    """That entry `seq` gives the wager on line `wager` of the earlier `hand` to this patron and seat."""

    table_id: str
    seq: int
    hand: int
    wager: int
    patron: str | None
    seat: int | None


@dataclass(slots=True)
class Projection:
    """The rows of one or more entries of one book."""

    entries: list[EntryRow] = field(default_factory=list)
    postings: list[PostingRow] = field(default_factory=list)
    wagers: list[WagerRow] = field(default_factory=list)
    figures: list[FigureRow] = field(default_factory=list)
    counts: list[FigureRow] = field(default_factory=list)
    moves: list[MoveRow] = field(default_factory=list)
    reassignments: list[ReassignmentRow] = field(default_factory=list)
    rounds: list[RoundStep] = field(default_factory=list)

    def add(self, book: Book, entry: Entry) -> None:
        """Add an entry's rows. `book` is as that entry has just left it."""
        own = entry.table, entry.seq
        self.entries.append(_entry_row(entry))
        self.postings.extend(_posting_rows(book, entry))
        self.wagers.extend(_wager_rows(entry))
        if play := book.figures(entry).under(entry.format):
            prior_period = entry.booked_day != entry.gaming_day
            self.figures.append(FigureRow(*own, entry.booked_day, prior_period, entry.shift, play))
        for line, change in enumerate((entry.shift_change, entry.shift_withdrawal)):
            if change and change.figures:
                place = (*own, change.booked_day, change.prior_period, entry.shift)
                self.counts.append(FigureRow(*place, change.figures, line))
        if entry.moved and entry.move:
            shift = entry.shift if entry.move.into else None
            self.moves.extend(MoveRow(*own, line, moved, shift) for line, moved in enumerate(entry.moved))
        if entry.amends and (given := entry.body.reassigned()):
            self.reassignments.append(ReassignmentRow(entry.table, entry.seq, entry.amends, *given))
        if step := entry.body.round_step(entry):
            self.rounds.append(step)


def _entry_row(entry: Entry) -> EntryRow:
    found = entry.body.particulars()
    return EntryRow(
        entry.table,
        entry.seq,
        entry.kind,
        entry.at,
        entry.recorded_at,
        entry.gaming_day,
        entry.booked_day,
        entry.shoe,
        entry.shift,
        entry.actor,
        entry.flags,
        found.dealer,
        found.number,
        found.outcome,
        found.action,
        found.patron,
        found.amount,
    )


def _posting_rows(book: Book, entry: Entry) -> Iterator[PostingRow]:
    for line, posting in enumerate(entry.postings):
        balance = book.running_balance(posting)
        day = posting.booked_day or entry.booked_day
        issued_on = entry.body.issued_on(entry) if posting.account is Account.MARKERS else None
        place, held = (entry.table, entry.seq, line, day), (posting.account, posting.patron, posting.seat)
        yield PostingRow(*place, *held, posting.amount, balance, posting.trip, issued_on)


def _wager_rows(entry: Entry) -> Iterator[WagerRow]:
    for line, wager in enumerate(entry.body.played()):
        yield WagerRow(
            entry.table,
            entry.seq,
            line,
            wager.sign,
            entry.at,
            entry.gaming_day,
            entry.booked_day,
            entry.rules_version,
            wager.patron,
            wager.seat,
            wager.bet,
            wager.against_house,
            wager.amount,
            wager.action,
            wager.commission,
            wager.net,
            wager.stake_type,
        )

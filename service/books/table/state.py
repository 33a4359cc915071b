"""A table as its journal leaves it. Writing, verifying and rebuilding all fold entries into this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from typing import Any

from service.books.accounts import Account, AccountHolder, net
from service.books.calendar import Calendar
from service.books.entry import Body, Entry, Link
from service.books.table.bank import BankPosition
from service.books.table.shift import Shift
from service.books.table.shoe import Shoe
from service.books.table.timeline import Timeline
from service.games.rules import Game, Rules
from service.money import Amount, Currency

GENESIS = "0" * 64
"""What entry 1 has in place of a previous hash."""

FOR_EVER = datetime(1900, 1, 1, tzinfo=UTC)
"""When a table's first rules start: before any moment that an entry may have."""


@dataclass(frozen=True, slots=True)
class Setup:
    """What never changes about a table."""

    table: str
    property: str
    pit: str | None
    game: Game
    currency: Currency
    calendar: Calendar


@dataclass(frozen=True, slots=True)
class RulesVersion:
    """`changes` is what was asked for; the first version and restated ones have none."""

    number: int
    starts_at: datetime
    rules: Rules
    changes: dict[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class Head:
    """Where the journal stands. `latest_unshifted_at` is the time of the latest play outside any shift."""

    seq: int = 0
    hash: str = GENESIS
    recorded_at: datetime | None = None
    first_day: date | None = None
    locked_through: date | None = None
    latest_hand_at: datetime | None = None
    latest_unshifted_at: datetime | None = None
    slips: int = 0
    bank: BankPosition | None = None


@dataclass(frozen=True, slots=True)
class TabLine:
    """One entry's change to a tab. `forgiven` marks a waiver or a write-off."""

    seq: int
    amount: Amount
    charged: bool
    forgiven: bool


class Archive:
    """The earlier entries, which only a void reaches for. This one is empty."""

    def entry(self, seq: int) -> Entry | None:
        return None

    def voided_by(self, seq: int) -> int | None:
        return None

    def tab_history(self, holder: AccountHolder) -> Sequence[TabLine]:
        """A tab's lines in order, without voids and what they voided."""
        return ()


@dataclass(slots=True)
class Table:
    setup: Setup
    head: Head = field(default_factory=Head)
    tabs: dict[AccountHolder, Amount] = field(default_factory=dict)
    rules: Timeline[RulesVersion] = field(default_factory=Timeline)
    shoes: Timeline[Shoe] = field(default_factory=Timeline)
    shifts: Timeline[Shift] = field(default_factory=Timeline)
    archive: Archive = field(default_factory=Archive)

    def rules_at(self, moment: datetime) -> RulesVersion:
        return self.rules.at(moment) or self.rules[1]

    def shift_at(self, moment: datetime) -> int | None:
        shift = self.shifts.at(moment)
        return shift.number if shift and shift.holds(moment) else None

    def is_locked(self, day: date) -> bool:
        return self.head.locked_through is not None and day <= self.head.locked_through

    def timelines(self) -> Mapping[str, Timeline[Any]]:
        return {"rules": self.rules, "shoe": self.shoes, "shift": self.shifts}

    def note_play(self, entry: Entry) -> None:
        """Remember the entry's time, since no opener or closer may later move it into or out of a shift."""
        if entry.shift is None:
            self.head = replace(self.head, latest_unshifted_at=later(self.head.latest_unshifted_at, entry.at))
        else:
            shift = self.shifts[entry.shift]
            self.shifts.put(replace(shift, latest_play_at=later(shift.latest_play_at, entry.at)))

    def apply(self, link: Link) -> None:
        entry = link.entry
        entry.body.apply(self, entry)
        if entry.shift is not None:
            self.shifts.put(replace(entered(self.shifts[entry.shift], entry.body), last_seq=entry.seq))
        for posting in entry.postings:
            if posting.account is Account.TAB:
                self._change_tab(posting.holder, posting.amount)
        day = min(entry.booked_day, self.head.first_day or entry.booked_day)
        self.head = replace(self.head, seq=entry.seq, hash=link.hash, recorded_at=entry.recorded_at, first_day=day)

    def _change_tab(self, holder: AccountHolder, amount: Amount) -> None:
        balance = self.tabs.pop(holder, 0) + amount
        if balance:
            self.tabs[holder] = balance


def entered(shift: Shift, body: Body) -> Shift:
    """The shift after an entry of its own."""
    return body.tally(shift, 1).posted(net(body.transfers()))


def later(known: datetime | None, moment: datetime) -> datetime:
    return moment if known is None else max(known, moment)

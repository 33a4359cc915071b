"""What is asked of a table, and the draft of the entry that answers it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import ClassVar

from service.books.actors import FLOOR, Actor, Role
from service.books.entry import Body, Entry
from service.books.flags import Flag, raised
from service.books.table.state import Table
from service.money import Amount
from service.refusals import Invalid

CLOCK_ALLOWANCE = timedelta(minutes=5)


@dataclass(frozen=True, slots=True, kw_only=True)
class Draft:
    """What a kind decides. The gaming day and the rules are those of `at` unless they are given."""

    body: Body
    at: datetime
    flags: frozenset[Flag] = frozenset()
    shoe: int | None = None
    shift: int | None = None
    gaming_day: date | None = None
    rules_version: int | None = None
    voids: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Context:
    """All that a decision may depend on. `void` is the void just made, when a replacement is being decided."""

    table: Table
    actor: Actor
    now: datetime
    opens_on: date
    void: Entry | None = None

    def when(self, at: datetime | None, *, ahead: bool = False) -> datetime:
        """The moment of an entry: as given, else that of what it replaces, else now."""
        if at is None:
            at = self.now if self.void is None else self.void.at
        if not ahead and at > self.now + CLOCK_ALLOWANCE:
            raise Invalid(
                "at_in_future",
                f"`at` may be at most five minutes ahead, and it is now {self.now:%Y-%m-%dT%H:%M:%SZ}. "
                "Check the terminal's clock and the offset.",
                "/at",
            )
        self.require_open(self.table.setup.calendar.gaming_day(at), "/at")
        return at

    def dealer(self, named: str | None) -> str | None:
        """The dealer as named, else that of what is replaced."""
        return named or (self.void.body.particulars().dealer if self.void else None)

    def require_open(self, day: date, pointer: str) -> None:
        if day < self.opens_on:
            raise Invalid(
                "before_opening",
                f"Gaming day {day} is before the property's books open, on {self.opens_on}. "
                "Correct the time, or have an admin move `opens_on` earlier.",
                pointer,
            )

    def amount(self, major: Decimal, pointer: str, *, may_be_zero: bool = False) -> Amount:
        """An amount from the request, in the table's currency."""
        amount = self.table.setup.currency.amount(major, pointer)
        if amount < (0 if may_be_zero else 1):
            least = "zero or more" if may_be_zero else "more than zero"
            raise Invalid("amount_not_positive", f"This amount must be {least}, not {major}.", pointer)
        return amount

    def play(self, body: Body, at: datetime, flags: frozenset[Flag], shoe: int | None = None) -> Draft:
        """The draft of something that happened at the table, in whichever shift holds its moment."""
        shift = self.table.shift_at(at)
        flags |= raised(no_shift=shift is None and self.table.shifts.count)
        return Draft(body=body, at=at, flags=flags, shoe=shoe, shift=shift)


@dataclass(frozen=True, slots=True, kw_only=True)
class Request(ABC):
    """A parsed request, before defaults: what was not sent is None, and amounts are still in major units.

    The route and the fields make its fingerprint, which is stored. So their names are part of the format.
    """

    route: ClassVar[str]
    at: datetime | None = None

    def roles(self) -> Sequence[Role]:
        """The roles of which the actor needs one."""
        return FLOOR

    @abstractmethod
    def decide(self, context: Context) -> Draft:
        """Say what to record, or raise a refusal. This changes nothing."""

    def sequels(self, table: Table, entry: Entry) -> Sequence["Request"]:
        """What must be recorded together with `entry`, now that it is on the table."""
        return ()

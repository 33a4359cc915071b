"""What is asked of a book, and all that the answer may depend on."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from service.books.actors import FLOOR, Actor, Role
from service.books.book import Book
from service.books.entry import Draft, Entry
from service.books.format.versions import FORMAT, added_after
from service.money import Amount
from service.names import plain_id
from service.refusals import Invalid

B = TypeVar("B", bound=Book, covariant=True)

CLOCK_ALLOWANCE = timedelta(minutes=5)


@dataclass(frozen=True, slots=True, kw_only=True)
class Context(Generic[B]):
    """All that a decision may depend on. `void` is the void just made, when a replacement is being decided."""

    book: B
    actor: Actor
    now: datetime
    opens_on: date
    format: int = FORMAT
    void: Entry | None = None

    def has(self, rule: str) -> bool:
        """Whether a rule that some format added holds for this entry."""
        return rule not in added_after(self.format).rules

    def is_by(self, actor: str) -> bool:
        """Whether that is the one who acts now. Names that look the same are one person."""
        return plain_id(actor) == plain_id(self.actor.name) if self.has("plain_ids") else actor == self.actor.name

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
        self.require_open(self.book.setup.calendar.gaming_day(at), "/at")
        return at

    def dealer(self, named: str | None) -> str | None:
        """The dealer as named, else that of what is replaced."""
        return named or (self.void.body.particulars().dealer if self.void else None)

    def require_open(self, day: date, pointer: str) -> None:
        if day < self.opens_on:
            way_out = (
                "Correct the time, or have an admin move `opens_on` earlier."
                if self.book.head.locked_through is None
                else "A period is locked, so the books cannot open earlier. Correct the time, or give one from then on."
            )
            raise Invalid(
                "before_opening",
                f"Gaming day {day} is before the property's books open, on {self.opens_on}. {way_out}",
                pointer,
            )

    def amount(self, major: Decimal, pointer: str, *, may_be_zero: bool = False) -> Amount:
        """An amount from the request, in the book's currency."""
        amount = self.book.setup.currency.amount(major, pointer)
        if amount < (0 if may_be_zero else 1):
            least = "zero or more" if may_be_zero else "more than zero"
            raise Invalid("amount_not_positive", f"This amount must be {least}, not {major}.", pointer)
        return amount


@dataclass(frozen=True, slots=True, kw_only=True)
class Request(ABC):
    """A parsed request, before defaults: what was not sent is None, and amounts are still in major units.

    The route and the fields make its fingerprint, which is stored. So their names are part of the format.
    The API's schema is drawn from the fields, and a string in `Annotated` describes one there.
    """

    route: ClassVar[str]
    roles: ClassVar[Sequence[Role]] = FLOOR
    sums_stored_rows: ClassVar[bool] = False
    """If so, what the same write has recorded before it is stored first."""
    at: Annotated[datetime | None, "When it happened. It defaults to now."] = None

    def roles_needed(self) -> Sequence[Role]:
        """Those of `roles` that may ask for this very thing."""
        return self.roles

    def held_as(self, book: Any, sent: str, /) -> str | None:
        """The spelling of this id under which the book holds what the request is about, if it holds any."""
        return None

    def other_wordings(self, entry: Entry, /) -> Sequence["Request"]:
        """The requests that say the same as this one, if it is the one that made `entry`. Any of them is its retry."""
        return ()

    @abstractmethod
    def decide(self, context: Context[Any]) -> Draft:
        """Say what to record, or raise a refusal. This changes nothing."""

    def sequels(self, book: Any, entry: Entry, /) -> Sequence["Request"]:
        """What must be recorded together with `entry`, now that it is in the book."""
        return ()

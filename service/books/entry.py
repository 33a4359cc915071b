"""A journal entry, and what every kind of entry must be able to say about itself.

The fields of these classes are the stored format. One that is added later must default to None: such a field is
left out of the text while it is None, so that older entries keep their bytes.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from service.books.accounts import Posting, Transfer
from service.books.figures import Counted, Play
from service.books.flags import Flag
from service.books.table.round import AbandonedRound, RoundStep
from service.books.table.shift import Move, Shift
from service.games.rules import Rules
from service.money import Amount

if TYPE_CHECKING:
    from service.books.requests import Context, Request


@dataclass(frozen=True, slots=True)
class Particulars:
    """What an entry is searched by, beyond its heading. A hand's `amount` is its largest stake."""

    dealer: str | None = None
    number: int | None = None
    outcome: str | None = None
    action: str | None = None
    patron: str | None = None
    amount: Amount | None = None


class Played(NamedTuple):
    """One wager, as searches, ratings and theoretical win need it. Cash chips have no `stake_type`."""

    patron: str | None
    seat: int | None
    bet: str
    amount: Amount
    action: Amount
    commission: Amount
    net: Amount
    against_house: bool = True
    stake_type: str | None = None
    sign: int = 1

    def reversed(self) -> Played:
        negated = {name: -getattr(self, name) for name in ("sign", "amount", "action", "commission", "net")}
        return self._replace(**negated)


class Body(ABC):
    """What happened. Each kind of entry is a frozen dataclass that overrides the parts that it has.

    Each `book` is of the sort that has the kind.
    """

    __slots__ = ()
    kind: ClassVar[str]

    @abstractmethod
    def request(self, entry: Entry, book: Any, /) -> Request:
        """A request that leads to this very entry, which verification decides again."""

    @property
    def is_play(self) -> bool:
        """Whether it happened at a table, and so belongs to whichever shift holds its moment."""
        return False

    def transfers(self) -> Sequence[Transfer]:
        return ()

    def figures(self, rules: Rules) -> Play:
        return Play()

    def particulars(self) -> Particulars:
        return Particulars()

    def revises_from(self) -> date | None:
        """The first day, if it changes the report of every day from then on."""
        return None

    def played(self) -> Sequence[Played]:
        return ()

    def reassigned(self) -> tuple[int, str | None, int | None] | None:
        """The wager of an earlier hand that it puts in another name, with that patron and seat."""
        return None

    def round_step(self, entry: Entry) -> RoundStep | None:
        """What it does to a round."""
        return None

    def issued_on(self, entry: Entry) -> date | None:
        """The day from which the debt that it makes at a cage is aged."""
        return None

    def tally(self, shift: Shift, sign: int) -> Shift:
        """The shift with this entered on it, or with `sign` -1 taken off it again."""
        return shift

    def apply(self, book: Any, entry: Entry, /) -> None:  # noqa: B027
        """Change what the book remembers. Balances follow from the postings by themselves."""

    def require_voidable(self, book: Any, entry: Entry, /) -> None:  # noqa: B027
        """Refuse if something that came later rests on the entry."""

    def voided_alone(self, context: Context[Any], void: Draft, /) -> Draft:
        """The draft of its void when nothing is to replace it."""
        return void

    def undo(self, book: Any, void: Entry, /) -> None:  # noqa: B027
        """Take back what `apply` did."""


class PlayBody(Body):
    __slots__ = ()

    @property
    def is_play(self) -> bool:
        return True


@dataclass(frozen=True, slots=True)
class ShiftChange:
    """How an entry changes its shift's counted figures, and the day on which that is reported."""

    booked_day: date
    prior_period: bool
    figures: Counted


@dataclass(frozen=True, slots=True)
class ShiftEffect:
    """What an entry does to its shift's counted figures, and what it sends to over/short.

    When the shift leaves its day, `withdrawal` takes its figures off that day, and `carried` are its postings there.
    """

    change: ShiftChange | None = None
    over_short: tuple[Transfer, ...] = ()
    leaves_difference: bool = False
    withdrawal: ShiftChange | None = None
    carried: tuple[Transfer, ...] = ()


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
    amends: int | None = None
    moved: tuple[int, ...] | None = None
    move: Move | None = None
    recalls: int | None = None
    abandoned: tuple[AbandonedRound, ...] | None = None
    shift_leaves_day: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """`part` counts the entries that one request made, from 0: a void's replacement is part 1.

    `tzdata` is the edition of the IANA time zone database by which its days were drawn.
    `amends` is an earlier entry that it corrects in part, and that still stands.
    `moved` are the earlier entries that it brings into its shift or takes out, and `move` is what they add up to.
    `recalls` is a round that it ends after play had gone on, and `abandoned` are the rounds that it found open.
    """

    format: int
    previous: str
    table: str
    seq: int
    at: datetime
    recorded_at: datetime
    gaming_day: date
    booked_day: date
    tzdata: str
    shoe: int | None
    shift: int | None
    actor: str
    key: str | None
    part: int
    fingerprint: str | None
    flags: tuple[Flag, ...]
    rules_version: int
    body: Body
    postings: tuple[Posting, ...]
    voids: int | None = None
    replaces: int | None = None
    amends: int | None = None
    shift_change: ShiftChange | None = None
    shift_withdrawal: ShiftChange | None = None
    moved: tuple[int, ...] | None = None
    move: Move | None = None
    recalls: int | None = None
    abandoned: tuple[AbandonedRound, ...] | None = None

    @property
    def kind(self) -> str:
        return self.body.kind


@dataclass(frozen=True, slots=True)
class Link:
    """An entry as it stands in the chain: the very text that is stored, and that text's SHA-256."""

    entry: Entry
    text: str
    hash: str

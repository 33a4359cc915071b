"""Giving a wager to the patron who really placed it, while its hand stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, ClassVar

from service.books.accounts import Account, Transfer, net
from service.books.actors import Role
from service.books.entry import Body, Draft, Entry, Particulars, PlayBody, Played
from service.books.flags import raised
from service.books.kind import Kind, Route, declare
from service.books.requests import Context, Request
from service.books.table.forgiving import require_unforgiven
from service.books.table.kinds.banked_hands import BankedHand
from service.books.table.kinds.hands import Hand
from service.books.table.reassigned import GivenWager, with_holder
from service.books.table.state import Table
from service.games.banked.hands import require_not_the_banker
from service.names import Id, Index, Input, Seat, Text
from service.refusals import Conflict, Forbidden, Invalid, NotFound


@dataclass(frozen=True, slots=True)
class Reassignment(PlayBody):
    """It holds the hand as it stood until now, so that its postings and rows follow from its own text.

    The hand is not settled again, so no figure changes but what each patron won and owes.
    """

    kind: ClassVar[str] = "reassignment"
    wager: int
    patron: str | None
    seat: int | None
    reason: str
    original: Body

    def _amended(self) -> Body:
        return with_holder(self.original, self.wager, self.patron, self.seat)

    def transfers(self) -> Sequence[Transfer]:
        return [*map(Transfer.reversed, self.original.transfers()), *self._amended().transfers()]

    def particulars(self) -> Particulars:
        return Particulars(dealer=self.original.particulars().dealer, amount=self.original.played()[self.wager].amount)

    def played(self) -> Sequence[Played]:
        return [self.original.played()[self.wager].reversed(), self._amended().played()[self.wager]]

    def reassigned(self) -> tuple[int, str | None, int | None]:
        return self.wager, self.patron, self.seat

    def apply(self, table: Table, entry: Entry) -> None:
        given = GivenWager(self.wager, self.patron, self.seat, entry.actor)
        table.reassigned.put(str(entry.amends), table.given_wagers(entry.amends or 0).after(given))

    def request(self, entry: Entry, table: Table) -> Request:
        return ReassignWager(
            seq=entry.amends or 0, wager=self.wager, patron=self.patron, seat=self.seat, reason=self.reason
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class ReassignWager(Request):
    """Give one wager of a hand to the right patron

    The hand stands, and commission on a tab moves with the wager. It takes a supervisor other than whoever recorded
    the hand or, if this wager was reassigned before, other than whoever did that.
    """

    route: ClassVar[str] = "reassign"
    roles: ClassVar = (Role.SUPERVISOR,)
    at: Annotated[datetime | None, Input.INTERNAL] = None
    seq: int
    wager: Annotated[Index, "Its index in the hand's `wagers`, from 0."]
    patron: Annotated[Id | None, "Whose it is. Without one it is the `seat`'s, and no known patron's."] = None
    seat: Annotated[Seat | None, "It defaults to the wager's own."] = None
    reason: Text

    def decide(self, context: Context[Table]) -> Draft:
        table = context.book
        if self.patron is None and self.seat is None:
            raise Invalid("wager_unowned", "Say whose wager it is, with `patron`, `seat` or both.", "/patron")
        entry, hand = self._standing_hand(table)
        held = hand.wagers[self.wager]
        named_by = (table.given_wagers(self.seq).find(self.wager) or entry).actor
        if context.is_by(named_by):
            raise Forbidden(
                "second_person_required", f"{named_by!r} said whose wager this is, so someone else must reassign it."
            )
        body = Reassignment(self.wager, self.patron, self.seat or held.seat, self.reason, hand)
        if (body.patron, body.seat) == (held.patron, held.seat):
            raise Conflict("already_assigned", "The wager is theirs already. Check `wager` and `patron`.", "/patron")
        if isinstance(hand, BankedHand):
            require_not_the_banker(body, hand.bank_before, table.setup.game, "/patron" if self.patron else "/seat")
        for line in net(body.transfers()):
            if line.account is Account.TAB and line.amount < 0:
                require_unforgiven(table, line.holder, self.seq, -line.amount)
        shift, gaming_day = table.whereabouts(entry)
        return Draft(
            body=body,
            at=entry.at,
            flags=raised(wager_reassigned=True),
            shoe=entry.shoe,
            shift=shift,
            gaming_day=gaming_day,
            rules_version=entry.rules_version,
            amends=self.seq,
        )

    def _standing_hand(self, table: Table) -> tuple[Entry, Hand | BankedHand]:
        """The entry, and its hand as amended so far, which has the wager."""
        entry = table.archive.entry(self.seq)
        if entry is None:
            raise NotFound("unknown_entry", f"This table has no entry {self.seq}.")
        hand = table.amended(entry)
        if not isinstance(hand, Hand | BankedHand):
            raise Conflict("not_a_hand", f"Entry {self.seq} is of kind `{entry.kind}`. Name the hand with the wager.")
        if void := table.archive.voided_by(self.seq):
            detail = f"Entry {self.seq} was voided by entry {void}. If it was replaced, name the replacement."
            raise Conflict("already_voided", detail, voided_by=void)
        if self.wager >= len(hand.wagers):
            has = f"wagers 0 to {len(hand.wagers) - 1}" if hand.wagers else "no wagers"
            raise Invalid("unknown_wager", f"The hand of entry {self.seq} has {has}.", "/wager")
        return entry, hand


_EXAMPLE = {"wager": 0, "patron": "P1002", "reason": "Entered under the wrong card"}
declare(
    Kind(
        Table,
        Reassignment,
        Route("entries/<number:seq>/reassign", ReassignWager, "reassign_wager", "Journal", _EXAMPLE),
    )
)

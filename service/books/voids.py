"""Reversing an entry, with a reason and a second person, and perhaps recording the right one in its place."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from service.books.accounts import Account, Transfer
from service.books.actors import Role
from service.books.entry import Body, Entry, Particulars, Played
from service.books.figures import Play
from service.books.flags import raised
from service.books.requests import Context, Draft, Request
from service.books.table.kinds.turns import require_newest
from service.books.table.shift import Shift
from service.books.table.state import Table
from service.books.table.tabs import waiver_in_the_way
from service.games.rules import Rules
from service.refusals import Conflict, Forbidden, NotFound

_VOIDABLE = frozenset({"hand", "misdeal", "commission", "movement", "bank"})
_ONLY_REPLACEABLE = frozenset({"opener", "closer", "count"})


@dataclass(frozen=True, slots=True)
class Void(Body):
    """It holds the body that it reverses, so that its postings and figures follow from its own text.

    `replaced` says that the next entry is the replacement.
    """

    kind: ClassVar[str] = "void"
    reason: str
    replaced: bool
    original: Body

    def transfers(self) -> Sequence[Transfer]:
        return [transfer._replace(amount=-transfer.amount) for transfer in self.original.transfers()]

    def figures(self, rules: Rules) -> Play:
        return Play(voids=1) - self.original.figures(rules)

    def particulars(self) -> Particulars:
        found = self.original.particulars()
        return found if found.amount is None else replace(found, amount=-found.amount)

    def played(self) -> Sequence[Played]:
        return [
            wager._replace(amount=-wager.amount, action=-wager.action, commission=-wager.commission, net=-wager.net)
            for wager in self.original.played()
        ]

    def tally(self, shift: Shift, sign: int) -> Shift:
        return self.original.tally(shift, -sign)

    def apply(self, table: Table, entry: Entry) -> None:
        self.original.undo(table, entry)

    def request(self, entry: Entry, table: Table) -> Request:
        # The replacement is an entry of its own, and is checked as one. Any request marks its place here.
        voided = VoidEntry(seq=entry.voids or 0, reason=self.reason)
        return replace(voided, replacement=voided) if self.replaced else voided


@dataclass(frozen=True, slots=True, kw_only=True)
class VoidEntry(Request):
    route: ClassVar[str] = "void"
    seq: int
    reason: str
    replacement: Request | None = None

    def roles(self) -> Sequence[Role]:
        return (Role.SUPERVISOR, Role.FINANCE)

    def decide(self, context: Context) -> Draft:
        original = context.table.archive.entry(self.seq)
        if original is None:
            raise NotFound("unknown_entry", f"This table has no entry {self.seq}.")
        require_voidable(original.kind)
        context.actor.require([Role.FINANCE if original.kind == "count" else Role.SUPERVISOR])
        if original.actor == context.actor.name:
            raise Forbidden(
                "second_person_required", f"{original.actor!r} recorded entry {self.seq}, so someone else must void it."
            )
        self._require_standing(context.table, original)
        return Draft(
            body=Void(self.reason, self.replacement is not None, original.body),
            at=original.at,
            flags=raised(void=True),
            shoe=original.shoe,
            shift=original.shift,
            gaming_day=original.gaming_day,
            rules_version=original.rules_version,
            voids=original.seq,
        )

    def sequels(self, table: Table, entry: Entry) -> Sequence[Request]:
        return () if self.replacement is None else (self.replacement,)

    def _require_standing(self, table: Table, original: Entry) -> None:
        if voided_by := table.archive.voided_by(self.seq):
            raise Conflict("already_voided", f"Entry {self.seq} was voided by entry {voided_by}.", voided_by=voided_by)
        require_newest(table, original)
        if original.kind in _ONLY_REPLACEABLE and self.replacement is None:
            raise Conflict(
                "not_voidable",
                f"A shift's {original.kind} can only be replaced. Send the right one as `replacement`.",
                "/replacement",
            )
        charges = [p for p in original.postings if p.account is Account.TAB and original.kind == "hand"]
        for charge in charges:
            if waiver := waiver_in_the_way(table.archive.tab_history(charge.holder), self.seq, charge.amount):
                raise Conflict(
                    "commission_forgiven",
                    f"Entry {waiver} forgave the commission of {charge.holder} on this hand, so this void would "
                    f"refund what was never paid. Void entry {waiver} first.",
                    waiver=waiver,
                )


def require_voidable(kind: str) -> None:
    if kind not in _VOIDABLE | _ONLY_REPLACEABLE:
        raise Conflict("not_voidable", f"An entry of kind `{kind}` cannot be voided. Record a new entry instead.")

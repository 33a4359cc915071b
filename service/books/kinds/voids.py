"""Reversing an entry, with a reason and a second person, and perhaps recording the right one in its place."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import ClassVar

from service.books.accounts import Transfer
from service.books.actors import Role
from service.books.book import Book
from service.books.entry import Body, Draft, Entry, Particulars, Played
from service.books.figures import Play
from service.books.flags import raised
from service.books.format.versions import FORMAT
from service.books.kind import DECLARED, Kind, declare
from service.books.requests import Context, Request
from service.books.table.round import RoundStep
from service.books.table.shift import Shift
from service.games.rules import Rules
from service.names import Text
from service.refusals import Conflict, Forbidden, NotFound


@dataclass(frozen=True, slots=True)
class Void(Body):
    """It holds the body that it reverses, so that its postings and figures follow from its own text.

    `replaced` says that the next entry is the replacement. `original_format` is given if it is an earlier one.
    """

    kind: ClassVar[str] = "void"
    reason: str
    replaced: bool
    original: Body
    original_format: int | None = None

    @property
    def is_play(self) -> bool:
        return self.original.is_play

    def transfers(self) -> Sequence[Transfer]:
        return [transfer.reversed() for transfer in self.original.transfers()]

    def figures(self, rules: Rules) -> Play:
        return Play(voids=1) - self.original.figures(rules).under(self.original_format or FORMAT)

    def particulars(self) -> Particulars:
        found = self.original.particulars()
        return found if found.amount is None else replace(found, amount=-found.amount)

    def played(self) -> Sequence[Played]:
        return [wager.reversed() for wager in self.original.played()]

    def round_step(self, entry: Entry) -> RoundStep | None:
        step = self.original.round_step(entry)
        return step and step.undone()

    def issued_on(self, entry: Entry) -> date | None:
        return self.original.issued_on(entry)

    def tally(self, shift: Shift, sign: int) -> Shift:
        return self.original.tally(shift, -sign)

    def apply(self, book: Book, entry: Entry) -> None:
        self.original.undo(book, entry)

    def request(self, entry: Entry, book: Book) -> Request:
        # The replacement is an entry of its own, and is checked as one. Any request marks its place here.
        voided = VoidEntry(seq=entry.voids or 0, reason=self.reason)
        return replace(voided, replacement=voided) if self.replaced else voided


@dataclass(frozen=True, slots=True, kw_only=True)
class VoidEntry(Request):
    route: ClassVar[str] = "void"
    roles: ClassVar = (Role.SUPERVISOR, Role.FINANCE)
    seq: int
    reason: Text
    replacement: Request | None = None

    def decide(self, context: Context[Book]) -> Draft:
        original = context.book.archive.entry(self.seq)
        if original is None:
            raise NotFound("unknown_entry", f"This {context.book.sort} has no entry {self.seq}.")
        original = replace(original, body=context.book.amended(original))
        context.actor.require(voidable(original.kind).voided_by)
        if context.is_by(original.actor):
            raise Forbidden(
                "second_person_required", f"{original.actor!r} recorded entry {self.seq}, so someone else must void it."
            )
        self._require_standing(context.book, original)
        earlier_format = None if original.format == context.format else original.format
        shift, gaming_day = context.book.whereabouts(original)
        draft = Draft(
            body=Void(self.reason, self.replacement is not None, original.body, earlier_format),
            at=original.at,
            flags=raised(void=True),
            shoe=original.shoe,
            shift=shift,
            gaming_day=gaming_day,
            rules_version=original.rules_version,
            voids=original.seq,
        )
        return draft if self.replacement else original.body.voided_alone(context, draft)

    def sequels(self, book: Book, entry: Entry) -> Sequence[Request]:
        return () if self.replacement is None else (self.replacement,)

    def _require_standing(self, book: Book, original: Entry) -> None:
        if voided_by := book.archive.voided_by(self.seq):
            raise Conflict("already_voided", f"Entry {self.seq} was voided by entry {voided_by}.", voided_by=voided_by)
        original.body.require_voidable(book, original)
        if DECLARED[original.kind].only_replaced and self.replacement is None:
            raise Conflict(
                "not_voidable",
                f"A shift's {original.kind} can only be replaced. Send the right one as `replacement`.",
                "/replacement",
            )


def replaced_body(context: Context[Book]) -> Body | None:
    """That of the entry whose replacement is being decided."""
    return context.void.body.original if context.void and isinstance(context.void.body, Void) else None


def voidable(name: str) -> Kind:
    kind = DECLARED[name]
    if not kind.voided_by:
        raise Conflict("not_voidable", f"An entry of kind `{name}` cannot be voided. {kind.instead_of_void}")
    return kind


declare(Kind(None, Void))

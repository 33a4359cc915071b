"""The tray as a shift leaves it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, cast

from service.books.accounts import Account, Transfer
from service.books.actors import Role
from service.books.entry import Body, Draft, Entry
from service.books.flags import raised
from service.books.kind import Kind, Route, declare
from service.books.kinds.voids import Void
from service.books.requests import Context, Request
from service.books.table.abandoning import with_abandoned
from service.books.table.bounds import numbered_shift, only_replaced, overlap, require_consent, with_play
from service.books.table.kinds.chips import Chips, RollingPart, Stacks, add_up, as_given, rolling_as_given, rolling_part
from service.books.table.shift import Shift
from service.books.table.state import Table
from service.books.timeline import END_OF_TIME
from service.money import Amount
from service.names import Text
from service.refusals import Conflict


@dataclass(frozen=True, slots=True)
class Closer(Body):
    kind: ClassVar[str] = "closer"
    closer: Amount
    chips: Stacks | None = None
    reason: str | None = None
    rolling: Amount | None = None

    def transfers(self) -> Sequence[Transfer]:
        return [Transfer(Account.CAGE, Account.TRAY, self.closer)]

    def tally(self, shift: Shift, sign: int) -> Shift:
        closer, rolling = (self.closer, self.rolling) if sign > 0 else (None, None)
        return replace(shift, closer=closer, rolling_closer=rolling)

    def apply(self, table: Table, entry: Entry) -> None:
        table.shifts.put(replace(numbered_shift(table, entry.shift), ends_at=entry.at))
        table.hold_rounds(table.rounds_outlasting(self, entry.at))

    def voided_alone(self, context: Context[Table], void: Draft) -> Draft:
        shift = numbered_shift(context.book, void.shift)
        if shift.cash is not None or shift != context.book.shifts.latest or not context.has("shift_corrections"):
            raise only_replaced("A closer can be taken back only while its shift is the last, and is not counted.")
        return with_play(context, void, void.at, END_OF_TIME, into=True)

    def undo(self, table: Table, void: Entry) -> None:
        if not cast(Void, void.body).replaced:
            table.shifts.put(replace(numbered_shift(table, void.shift), ends_at=None))

    def request(self, entry: Entry, table: Table) -> Request:
        return CloseShift(
            at=entry.at,
            shift=entry.shift,
            closer=as_given(self.closer, self.chips, table.setup.currency),
            rolling=rolling_as_given(self.rolling, table.setup.currency),
            move_entries=bool(entry.moved),
            reason=self.reason,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class CloseShift(Request):
    """Close a shift"""

    route: ClassVar[str] = "close"
    roles: ClassVar = (Role.SUPERVISOR,)
    shift: int | None = None
    closer: Annotated[Chips, "The tray, as a total or by denomination."]
    rolling: RollingPart = None
    move_entries: Annotated[bool | None, "Go ahead although entries would change their shift."] = None
    reason: Annotated[Text | None, "Required beside `move_entries`, except in a replacement."] = None

    def other_wordings(self, entry: Entry) -> Sequence[Request]:
        """Its own route names the shift, and a batch need not."""
        if self.shift is None:
            return [replace(self, shift=entry.shift)]
        return [replace(self, shift=None)] if self.shift == entry.shift else []

    def decide(self, context: Context[Table]) -> Draft:
        table = context.book
        shift = numbered_shift(table, table.shifts.count if self.shift is None else self.shift)
        at = context.when(self.at)
        closer, chips = add_up(context, self.closer, "/closer", may_be_zero=True)
        body = Closer(closer, chips, self.reason, rolling_part(context, self.rolling, closer))
        if shift.closer is not None:
            raise Conflict(
                "already_closed",
                f"Shift {shift.number} is already closed. To correct its closer, void it with a replacement.",
            )
        if at <= shift.starts_at:
            raise Conflict(
                "shift_reversed" if self.move_entries else "entries_would_move",
                f"Shift {shift.number} opened at {shift.starts_at:%Y-%m-%dT%H:%M:%SZ}, and closes after that. "
                "Send a later `at`, or first void its opener with an earlier replacement.",
                "/at",
            )
        for following in table.shifts.after(shift.starts_at)[:1]:
            if at > following.starts_at:
                raise overlap(following, "Close this one by then, or first void that opener with a later replacement.")
        draft = Draft(body=body, at=at, shift=shift.number, gaming_day=shift.gaming_day)
        was = shift.ends_at or END_OF_TIME
        draft = with_play(context, draft, min(at, was), max(at, was), into=at > was)
        closed = body.tally(shift, 1).moved(draft.move)
        draft = replace(draft, flags=raised(rolling_over_short=closed.rolling_shortage()))
        return require_consent(context, with_abandoned(context, draft), self.move_entries, self.reason)


_ROUTE = Route("shifts/<number:shift>/close", CloseShift, "close_shift", "Shifts", {"closer": "94000"}, batched=True)
declare(Kind(Table, Closer, _ROUTE, voided_by=(Role.SUPERVISOR,)))

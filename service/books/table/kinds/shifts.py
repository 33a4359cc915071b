"""The three counts of a shift: its opener, its closer and its box."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Annotated, ClassVar

from service.books.accounts import Account, Transfer
from service.books.actors import Role
from service.books.entry import Body, Draft, Entry
from service.books.flags import raised
from service.books.kind import Kind, Route, declare
from service.books.requests import Context, Request
from service.books.table.kinds.chips import Chips, Stacks, add_up, as_given
from service.books.table.shift import Shift
from service.books.table.state import Table
from service.money import Amount
from service.names import Id
from service.refusals import Conflict, Invalid, NotFound


@dataclass(frozen=True, slots=True)
class Opener(Body):
    kind: ClassVar[str] = "opener"
    name: str | None
    opener: Amount
    chips: Stacks | None = None

    def transfers(self) -> Sequence[Transfer]:
        return [Transfer(Account.TRAY, Account.CAGE, self.opener)]

    def tally(self, shift: Shift, sign: int) -> Shift:
        return replace(shift, name=self.name, opener=shift.opener + sign * self.opener)

    def apply(self, table: Table, entry: Entry) -> None:
        if entry.replaces is None:
            number = table.shifts.count + 1
            table.shifts.put(Shift.opened(number, entry.at, entry.gaming_day, entry.booked_day, entry.seq))

    def request(self, entry: Entry, table: Table) -> Request:
        opener = as_given(self.opener, self.chips, table.setup.currency)
        return OpenShift(at=entry.at, name=self.name, opener=opener, gaming_day=entry.gaming_day)


@dataclass(frozen=True, slots=True, kw_only=True)
class OpenShift(Request):
    """Open a shift"""

    route: ClassVar[str] = "shifts"
    roles: ClassVar = (Role.SUPERVISOR,)
    opener: Annotated[Chips, "The tray, as a total or by denomination."]
    name: Id | None = None
    gaming_day: Annotated[date | None, "The shift's day: that of `at`, or the one before or after."] = None

    def decide(self, context: Context[Table]) -> Draft:
        table, at = context.book, _moment(context, self.at)
        opener, chips = add_up(context, self.opener, "/opener", may_be_zero=True)
        if context.void is None:
            _require_room(table, at)
            number, day, name = table.shifts.count + 1, self._day(context, at), self.name
        else:
            shift = _shift(table, context.void.shift)
            if self.gaming_day not in (None, shift.gaming_day):
                raise Invalid("shift_day_fixed", f"This shift stays on {shift.gaming_day}.", "/gaming_day")
            number, day, name = shift.number, shift.gaming_day, self.name or shift.name
        before = table.shifts.find(number - 1)
        flags = raised(opener_mismatch=before and before.closer != opener)
        return Draft(body=Opener(name, opener, chips), at=at, flags=flags, shift=number, gaming_day=day)

    def _day(self, context: Context[Table], at: datetime) -> date:
        own = context.book.setup.calendar.gaming_day(at)
        day = self.gaming_day or own
        if abs((day - own).days) > 1:
            raise Invalid(
                "shift_day_too_far",
                f"The opener falls on gaming day {own}, so it may name only that day or the one before or after.",
                "/gaming_day",
            )
        context.require_open(day, "/gaming_day")
        return day


@dataclass(frozen=True, slots=True)
class Closer(Body):
    kind: ClassVar[str] = "closer"
    closer: Amount
    chips: Stacks | None = None

    def transfers(self) -> Sequence[Transfer]:
        return [Transfer(Account.CAGE, Account.TRAY, self.closer)]

    def tally(self, shift: Shift, sign: int) -> Shift:
        return replace(shift, closer=self.closer if sign > 0 else None)

    def apply(self, table: Table, entry: Entry) -> None:
        table.shifts.put(replace(_shift(table, entry.shift), ends_at=entry.at))

    def request(self, entry: Entry, table: Table) -> Request:
        closer = as_given(self.closer, self.chips, table.setup.currency)
        return CloseShift(at=entry.at, shift=_shift(table, entry.shift).number, closer=closer)


@dataclass(frozen=True, slots=True, kw_only=True)
class CloseShift(Request):
    """Close a shift"""

    route: ClassVar[str] = "close"
    roles: ClassVar = (Role.SUPERVISOR,)
    shift: int
    closer: Annotated[Chips, "The tray, as a total or by denomination."]

    def decide(self, context: Context[Table]) -> Draft:
        shift, at = _shift(context.book, self.shift), _moment(context, self.at)
        closer, chips = add_up(context, self.closer, "/closer", may_be_zero=True)
        if shift.closer is not None:
            raise Conflict(
                "already_closed",
                f"Shift {shift.number} is already closed. To correct its closer, void it with a replacement.",
            )
        latest = shift.latest_play_at or shift.starts_at
        if at <= latest:
            raise _would_move(f"Shift {shift.number} has an entry", latest, "closer")
        return Draft(body=Closer(closer, chips), at=at, shift=shift.number, gaming_day=shift.gaming_day)


@dataclass(frozen=True, slots=True)
class Count(Body):
    kind: ClassVar[str] = "count"
    cash: Amount
    cagnotte: Amount | None
    notes: Stacks | None = None
    chips: Stacks | None = None

    def transfers(self) -> Sequence[Transfer]:
        return [
            Transfer(Account.CAGE, Account.DROP_BOX, self.cash),
            Transfer(Account.CAGE, Account.CAGNOTTE_BOX, self.cagnotte or 0),
        ]

    def tally(self, shift: Shift, sign: int) -> Shift:
        cash, cagnotte = (self.cash, self.cagnotte) if sign > 0 else (None, None)
        return replace(shift, cash=cash, cagnotte=cagnotte)

    def request(self, entry: Entry, table: Table) -> Request:
        currency = table.setup.currency
        return CountBox(
            at=entry.at,
            shift=_shift(table, entry.shift).number,
            cash=as_given(self.cash, self.notes, currency),
            cagnotte=None if self.cagnotte is None else as_given(self.cagnotte, self.chips, currency),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class CountBox(Request):
    """Enter the count of a closed shift's box"""

    route: ClassVar[str] = "count"
    roles: ClassVar = (Role.FINANCE,)
    shift: int
    cash: Annotated[Chips, "The cash in the drop box."]
    cagnotte: Annotated[Chips | None, "The cagnotte's box, at a player-banked table."] = None

    def decide(self, context: Context[Table]) -> Draft:
        shift, at = _shift(context.book, self.shift), _moment(context, self.at)
        body = self._count(context)
        if shift.cash is not None:
            raise Conflict(
                "already_counted",
                f"Shift {shift.number} is already counted. To correct its count, void it with a replacement.",
            )
        if shift.ends_at is None or at < shift.ends_at:
            raise Conflict("shift_open", f"Shift {shift.number} is not closed by then. A count follows the closer.")
        return Draft(body=body, at=at, shift=shift.number, gaming_day=shift.gaming_day)

    def _count(self, context: Context[Table]) -> Count:
        cash, notes = add_up(context, self.cash, "/cash", may_be_zero=True)
        if context.book.setup.game.house_banked != (self.cagnotte is None):
            raise Invalid("wrong_game", "A count has `cagnotte` at a player-banked table, and only there.", "/cagnotte")
        if self.cagnotte is None:
            return Count(cash, None, notes)
        cagnotte, chips = add_up(context, self.cagnotte, "/cagnotte", may_be_zero=True)
        return Count(cash, cagnotte, notes, chips)


def _shift(table: Table, number: int | None) -> Shift:
    shift = table.shifts.find(number or 0)
    if shift is None:
        raise NotFound("unknown_shift", f"This table has no shift {number}; it has had {table.shifts.count}.")
    return shift


def _moment(context: Context[Table], asked: datetime | None) -> datetime:
    at = context.when(asked)
    if context.void is not None and at != context.void.at:
        raise Invalid("at_fixed", "An opener, closer or count is replaced at the same `at`. Leave it out.", "/at")
    return at


def _require_room(table: Table, at: datetime) -> None:
    last = table.shifts.latest
    if last is not None and (last.ends_at is None or at < last.ends_at):
        until = "is still open" if last.ends_at is None else f"runs until {last.ends_at:%Y-%m-%dT%H:%M:%SZ}"
        raise Conflict("shift_overlap", f"Shift {last.number} {until}, and the next opens only after its closer.")
    if table.head.latest_unshifted_at is not None and at <= table.head.latest_unshifted_at:
        raise _would_move("The table has an entry outside any shift", table.head.latest_unshifted_at, "opener")


def _would_move(what: str, moment: datetime, count: str) -> Conflict:
    return Conflict(
        "entries_would_move",
        f"{what} at {moment:%Y-%m-%dT%H:%M:%SZ}, and an entry never changes its shift, even once voided. "
        f"Give the {count} a later `at`.",
        "/at",
    )


_OPEN = Route("shifts", OpenShift, "open_shift", "Shifts", {"name": "swing", "opener": {"1000": 90, "100": 100}})
_CLOSE = Route("shifts/<number:shift>/close", CloseShift, "close_shift", "Shifts", {"closer": "94000"})
_COUNT = Route("shifts/<number:shift>/count", CountBox, "count_box", "Shifts", {"cash": "5000"})
declare(Kind(Table, Opener, _OPEN, voided_by=(Role.SUPERVISOR,), only_replaced=True))
declare(Kind(Table, Closer, _CLOSE, voided_by=(Role.SUPERVISOR,), only_replaced=True))
declare(Kind(Table, Count, _COUNT, voided_by=(Role.FINANCE,), only_replaced=True))

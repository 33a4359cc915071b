"""The tray as a shift starts with it."""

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
from service.books.table.bounds import numbered_shift, only_replaced, overlap, require_consent, with_play
from service.books.table.kinds.chips import Chips, RollingPart, Stacks, add_up, as_given, rolling_as_given, rolling_part
from service.books.table.shift import Shift
from service.books.table.state import Table
from service.books.timeline import END_OF_TIME, INSTANT
from service.money import Amount
from service.names import Id, Text
from service.refusals import Conflict, Invalid


@dataclass(frozen=True, slots=True)
class Opener(Body):
    """`until` bounds a shift that is entered after later ones, until its closer does."""

    kind: ClassVar[str] = "opener"
    name: str | None
    opener: Amount
    chips: Stacks | None = None
    reason: str | None = None
    until: datetime | None = None
    rolling: Amount | None = None

    def follows(self, previous: Shift) -> bool:
        """Whether the tray is as that shift left it, as far as both say."""
        same_rolling = None in (self.rolling, previous.rolling_closer) or self.rolling == previous.rolling_closer
        return self.opener == previous.closer and same_rolling

    def transfers(self) -> Sequence[Transfer]:
        return [Transfer(Account.TRAY, Account.CAGE, self.opener)]

    def tally(self, shift: Shift, sign: int) -> Shift:
        rolling = self.rolling if sign > 0 else None
        return replace(shift, name=self.name, opener=shift.opener + sign * self.opener, rolling_opener=rolling)

    def apply(self, table: Table, entry: Entry) -> None:
        if entry.replaces is None:
            opened = Shift.opened(table.shifts.count + 1, entry.at, entry.gaming_day, entry.booked_day, entry.seq)
            table.shifts.put(replace(opened, ends_at=self.until))
            return
        shift = numbered_shift(table, entry.shift)
        booked_day = shift.booked_day if entry.gaming_day == shift.gaming_day else entry.booked_day
        table.shifts.put(replace(shift, starts_at=entry.at, gaming_day=entry.gaming_day, booked_day=booked_day))

    def voided_alone(self, context: Context[Table], void: Draft) -> Draft:
        shift = numbered_shift(context.book, void.shift)
        if (
            shift.closer is not None
            or shift.number != context.book.shifts.count
            or not context.has("shift_corrections")
        ):
            raise only_replaced("An opener can be taken back only while its shift is the last, and has no closer.")
        void = replace(void, shift_leaves_day=True)
        return with_play(context, void, shift.starts_at, shift.ends_at or END_OF_TIME, into=False)

    def undo(self, table: Table, void: Entry) -> None:
        if void.shift_withdrawal:
            table.shifts.drop_last()

    def request(self, entry: Entry, table: Table) -> Request:
        return OpenShift(
            at=entry.at,
            name=self.name,
            opener=as_given(self.opener, self.chips, table.setup.currency),
            rolling=rolling_as_given(self.rolling, table.setup.currency),
            gaming_day=entry.gaming_day,
            until=self.until,
            move_entries=bool(entry.moved),
            reason=self.reason,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class OpenShift(Request):
    """Open a shift"""

    route: ClassVar[str] = "shifts"
    roles: ClassVar = (Role.SUPERVISOR,)
    opener: Annotated[Chips, "The tray, as a total or by denomination."]
    rolling: RollingPart = None
    name: Id | None = None
    gaming_day: Annotated[date | None, "The shift's day: that of `at`, or the one before or after."] = None
    until: Annotated[datetime | None, "When it ended, for a shift that is entered after later ones."] = None
    move_entries: Annotated[bool | None, "Go ahead although entries would change their shift."] = None
    reason: Annotated[Text | None, "Required beside `move_entries`, except in a replacement."] = None

    def decide(self, context: Context[Table]) -> Draft:
        table, at = context.book, context.when(self.at)
        opener, chips = add_up(context, self.opener, "/opener", may_be_zero=True)
        rolling = rolling_part(context, self.rolling, opener)
        known = None if context.void is None else numbered_shift(table, context.void.shift)
        previous = table.shifts.at(known.starts_at - INSTANT if known else at)
        end = self._end(table, at, previous, known)
        day = self._day(context, at, known)
        body = Opener(self.name or (known.name if known else None), opener, chips, self.reason, self.until, rolling)
        draft = Draft(
            body=body,
            at=at,
            flags=raised(opener_mismatch=previous and not body.follows(previous)),
            shift=known.number if known else table.shifts.count + 1,
            gaming_day=day,
            shift_leaves_day=known is not None and day != known.gaming_day,
        )
        was = known.starts_at if known else end
        draft = with_play(context, draft, min(at, was), max(at, was), into=at < was)
        return require_consent(context, draft, self.move_entries, self.reason)

    def _end(self, table: Table, at: datetime, previous: Shift | None, known: Shift | None) -> datetime:
        """Where the shift ends as far as is known, if there is room for it."""
        if previous and (previous.ends_at is None or at < previous.ends_at):
            raise overlap(previous, "The next opens only after its closer: enter that, or void it with a replacement.")
        following = None if known else next(iter(table.shifts.after(at)), None)
        if following and (self.until is None or self.until > following.starts_at):
            raise overlap(following, "To enter a shift that was left out before it, send `until`, no later than that.")
        if self.until and not following:
            raise Invalid("until_not_needed", "`until` is for a new shift before later ones. Leave it out.", "/until")
        end = (known.ends_at if known else self.until) or END_OF_TIME
        if end <= at:
            detail = f"The shift ends at {end:%Y-%m-%dT%H:%M:%SZ}, and opens before that. Correct its end first."
            raise Conflict("shift_reversed", detail, "/at")
        return end

    def _day(self, context: Context[Table], at: datetime, known: Shift | None) -> date:
        day_of = context.book.setup.calendar.gaming_day
        # A replacement on the same day as its original keeps whatever day that named.
        day = self.gaming_day or (known.gaming_day if known and day_of(known.starts_at) == day_of(at) else day_of(at))
        if abs((day - day_of(at)).days) > 1:
            raise Invalid(
                "shift_day_too_far",
                f"The opener falls on gaming day {day_of(at)}, so it may name only that or the day before or after.",
                "/gaming_day",
            )
        context.require_open(day, "/gaming_day")
        return day


_EXAMPLE = {"name": "swing", "opener": {"1000": 90, "100": 100}}
_ROUTE = Route("shifts", OpenShift, "open_shift", "Shifts", _EXAMPLE, batched=True)
declare(Kind(Table, Opener, _ROUTE, voided_by=(Role.SUPERVISOR,)))

"""What a shift's boxes held."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from service.books.accounts import Account, Transfer
from service.books.actors import Role
from service.books.entry import Body, Draft, Entry
from service.books.kind import Kind, Route, declare
from service.books.requests import Context, Request
from service.books.table.bounds import numbered_shift
from service.books.table.kinds.chips import Chips, Stacks, add_up, as_given
from service.books.table.shift import Shift
from service.books.table.state import Table
from service.books.timeline import END_OF_TIME
from service.money import Amount
from service.refusals import Conflict, Invalid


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
            shift=numbered_shift(table, entry.shift).number,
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
        shift, at = numbered_shift(context.book, self.shift), context.when(self.at)
        if context.void is not None and at != context.void.at:
            raise Invalid("at_fixed", "A count is replaced at the same `at`. Leave it out.", "/at")
        body = self._count(context)
        if shift.cash is not None:
            raise Conflict(
                "already_counted",
                f"Shift {shift.number} is already counted. To correct its count, void it with a replacement.",
            )
        if shift.closer is None or (context.void is None and at < (shift.ends_at or END_OF_TIME)):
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


_ROUTE = Route("shifts/<number:shift>/count", CountBox, "count_box", "Shifts", {"cash": "5000"})
declare(Kind(Table, Count, _ROUTE, voided_by=(Role.FINANCE,), only_replaced=True))

"""Chips, cash and credit that move at a table other than by play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, ClassVar

from service.books.accounts import Account, AccountHolder, Transfer
from service.books.actors import FLOOR, Role
from service.books.entry import Draft, Entry, Particulars, PlayBody
from service.books.figures import Play
from service.books.flags import raised
from service.books.kind import Kind, Route, declare
from service.books.requests import Context, Request
from service.books.table.kinds.chips import Chips, RollingPart, Stacks, add_up, as_given, rolling_as_given, rolling_part
from service.books.table.shift import Movements, Rolling, Shift
from service.books.table.state import Table
from service.games.rules import Rules
from service.money import Amount
from service.names import Id, Seat, Text
from service.refusals import Invalid


class MovementType(StrEnum):
    BUY_IN = "buy_in"
    FILL = "fill"
    CREDIT = "credit"
    MARKER = "marker"
    MARKER_CHIPS = "marker_chips"
    MARKER_CASH = "marker_cash"
    MARKER_TRANSFER = "marker_transfer"
    MISPAY_RECOVERY = "mispay_recovery"


_DEBIT_AND_CREDIT = {
    MovementType.BUY_IN: (Account.DROP_BOX, Account.TRAY),
    MovementType.FILL: (Account.TRAY, Account.CAGE),
    MovementType.CREDIT: (Account.CAGE, Account.TRAY),
    MovementType.MARKER: (Account.MARKERS, Account.TRAY),
    MovementType.MARKER_CHIPS: (Account.TRAY, Account.MARKERS),
    MovementType.MARKER_CASH: (Account.DROP_BOX, Account.MARKERS),
    MovementType.MARKER_TRANSFER: (Account.CAGE, Account.MARKERS),
    MovementType.MISPAY_RECOVERY: (Account.TRAY, Account.MISPAYS),
}
_ON_A_SLIP = frozenset({MovementType.FILL, MovementType.CREDIT, MovementType.MARKER})
_MAY_ROLL = frozenset({MovementType.FILL, MovementType.CREDIT, MovementType.MISPAY_RECOVERY})


@dataclass(frozen=True, slots=True)
class Movement(PlayBody):
    """A table's slips are one series. A voided slip keeps its number, and its replacement takes the next."""

    kind: ClassVar[str] = "movement"
    type: MovementType
    amount: Amount
    patron: str | None
    seat: int | None
    slip: int | None
    reason: str | None
    dealer: str | None
    chips: Stacks | None = None
    rolling: Amount | None = None

    def transfers(self) -> Sequence[Transfer]:
        return [Transfer(*_DEBIT_AND_CREDIT[self.type], self.amount, AccountHolder(self.patron))]

    def figures(self, rules: Rules) -> Play:
        return Play(mispaid=-self.amount if self.type is MovementType.MISPAY_RECOVERY else 0)

    def particulars(self) -> Particulars:
        return Particulars(dealer=self.dealer, action=self.type, patron=self.patron, amount=self.amount)

    def tally(self, shift: Shift, sign: int) -> Shift:
        shift = replace(shift, movements=shift.movements + Movements(**{self.type.value: sign * self.amount}))
        into_tray = _DEBIT_AND_CREDIT[self.type][0] is Account.TRAY
        return shift.rolled(Rolling(chips=self.rolling or 0), sign if into_tray else -sign)

    def apply(self, table: Table, entry: Entry) -> None:
        table.head = replace(table.head, slips=self.slip or table.head.slips)

    def voided_alone(self, context: Context[Table], void: Draft) -> Draft:
        repaid = self.type is MovementType.MARKER and self.amount > context.book.markers_of(self.patron or "")
        return replace(void, flags=void.flags | raised(marker_overpaid=repaid))

    def request(self, entry: Entry, table: Table) -> Request:
        return RecordMovement(
            at=entry.at,
            type=self.type,
            amount=as_given(self.amount, self.chips, table.setup.currency),
            rolling=rolling_as_given(self.rolling, table.setup.currency),
            patron=self.patron,
            seat=self.seat,
            reason=self.reason,
            dealer=self.dealer,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class RecordMovement(Request):
    """Record a buy-in, fill, credit, marker or recovery

    All but a buy-in need a supervisor.
    """

    route: ClassVar[str] = "movements"
    type: MovementType
    amount: Chips
    rolling: RollingPart = None
    patron: Annotated[Id | None, "Required for a marker and its repayment or transfer."] = None
    seat: Seat | None = None
    reason: Text | None = None
    dealer: Id | None = None

    def roles_needed(self) -> Sequence[Role]:
        return FLOOR if self.type is MovementType.BUY_IN else (Role.SUPERVISOR,)

    def held_as(self, table: Table, sent: str) -> str | None:
        repays = _DEBIT_AND_CREDIT[self.type][1] is Account.MARKERS and sent == self.patron
        return sent if repays and table.markers_of(sent) > 0 else None

    def decide(self, context: Context[Table]) -> Draft:
        if Account.MARKERS in _DEBIT_AND_CREDIT[self.type] and self.patron is None:
            raise Invalid("patron_required", "A marker is a patron's debt, so it needs a `patron`.", "/patron")
        if self.rolling is not None and self.type not in _MAY_ROLL:
            detail = "Rolling chips are bought at the cage. Only a fill, a credit or a mispay's recovery has `rolling`."
            raise Invalid("rolling_not_allowed", detail, "/rolling")
        amount, chips = add_up(context, self.amount, "/amount")
        rolling = rolling_part(context, self.rolling, amount)
        slip = context.book.head.slips + 1 if self.type in _ON_A_SLIP else None
        dealer = context.dealer(self.dealer)
        body = Movement(self.type, amount, self.patron, self.seat, slip, self.reason, dealer, chips, rolling)
        table, at = context.book, context.when(self.at)
        shift, source = table.shifts.find(table.shift_at(at) or 0), _DEBIT_AND_CREDIT[self.type][1]
        flags = raised(
            marker_overpaid=source is Account.MARKERS and amount > table.markers_of(self.patron or ""),
            tray_exceeded=source is Account.TRAY and shift and amount > shift.tray + (shift.closer or 0),
        )
        return table.draft_play(body, at, flags)


_EXAMPLE = {"type": "buy_in", "amount": "5000", "patron": "P1001"}
_ROUTE = Route("movements", RecordMovement, "record_movement", "Shifts", _EXAMPLE, batched=True)
declare(Kind(Table, Movement, _ROUTE, voided_by=(Role.SUPERVISOR,)))

"""Money, chips and credit that pass between a patron and the cage."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, ClassVar, NamedTuple

from service.books.accounts import Account, AccountHolder, Transfer, net
from service.books.actors import Role
from service.books.cage.balances import (
    changes,
    credit_used,
    over_the_limit,
    require_reversible,
    require_within_balances,
)
from service.books.cage.state import Cage, time_at_cage
from service.books.cage.tenders import PAYABLE, Tender, require_tender
from service.books.entry import Body, Draft, Entry, Particulars
from service.books.flags import raised
from service.books.kind import Kind, Route, declare
from service.books.requests import Context, Request
from service.money import Amount
from service.names import Id, Input, Text
from service.refusals import Forbidden, Invalid


class CageMovementType(StrEnum):
    DEPOSIT = "deposit"
    WITHDRAWAL = "withdrawal"
    MARKER = "marker"
    MARKER_PAYMENT = "marker_payment"
    ROLLING_OUT = "rolling_out"
    ROLLING_IN = "rolling_in"
    DISCOUNT = "discount"
    COMP = "comp"
    WRITE_OFF = "write_off"
    RECOVERY = "recovery"


class _Definition(NamedTuple):
    """A movement debits its own `account` and credits its tender, or with `sign` -1 the other way round."""

    account: Account
    sign: int
    tenders: frozenset[Tender]
    by_finance: bool = False


_ANY = frozenset(Tender)
_DEFINITIONS = {
    CageMovementType.DEPOSIT: _Definition(Account.FRONT_MONEY, -1, _ANY - {Tender.FRONT_MONEY}),
    CageMovementType.WITHDRAWAL: _Definition(Account.FRONT_MONEY, 1, PAYABLE - {Tender.FRONT_MONEY}),
    CageMovementType.MARKER: _Definition(Account.MARKERS, 1, _ANY - {Tender.MARKERS}),
    CageMovementType.MARKER_PAYMENT: _Definition(Account.MARKERS, -1, PAYABLE - {Tender.MARKERS}),
    CageMovementType.ROLLING_OUT: _Definition(Account.ROLLING_CHIPS, -1, _ANY),
    CageMovementType.ROLLING_IN: _Definition(Account.ROLLING_CHIPS, 1, PAYABLE),
    CageMovementType.DISCOUNT: _Definition(Account.DISCOUNTS, 1, PAYABLE, by_finance=True),
    CageMovementType.COMP: _Definition(Account.COMPS, 1, PAYABLE, by_finance=True),
    CageMovementType.WRITE_OFF: _Definition(Account.BAD_DEBT, 1, frozenset({Tender.MARKERS}), by_finance=True),
    CageMovementType.RECOVERY: _Definition(Account.BAD_DEBT, -1, PAYABLE - {Tender.MARKERS}),
}


@dataclass(frozen=True, slots=True)
class AllowedTender:
    tender: Tender
    roles: tuple[Role, ...]


@dataclass(frozen=True, slots=True)
class AllowedMovement:
    type: CageMovementType
    needs_reason: bool
    tenders: tuple[AllowedTender, ...]


def allowed_movements() -> list[AllowedMovement]:
    return [
        AllowedMovement(
            movement,
            definition.by_finance,
            tuple(AllowedTender(each, _roles(movement, each)) for each in Tender if each in definition.tenders),
        )
        for movement, definition in _DEFINITIONS.items()
    ]


def _roles(movement: CageMovementType, tender: Tender | None) -> tuple[Role, ...]:
    if tender is Tender.BROUGHT_FORWARD:
        return Role.CAGE, Role.FINANCE
    return (Role.FINANCE,) if _DEFINITIONS[movement].by_finance else (Role.CAGE,)


@dataclass(frozen=True, slots=True)
class CageMovement(Body):
    """`markers_at_tables` is what the credit limit was checked with, if it was."""

    kind: ClassVar[str] = "cage_movement"
    type: CageMovementType
    patron: str
    amount: Amount
    tender: Tender
    reason: str | None
    issued: date | None = None
    markers_at_tables: Amount | None = None

    def transfers(self) -> Sequence[Transfer]:
        account, sign, *_ = _DEFINITIONS[self.type]
        return [Transfer(account, self.tender.account, sign * self.amount, AccountHolder(self.patron))]

    def particulars(self) -> Particulars:
        return Particulars(action=self.type, patron=self.patron, amount=self.amount)

    def issued_on(self, entry: Entry) -> date | None:
        lends = changes(net(self.transfers()))[self.patron, Account.MARKERS] > 0
        return self.issued or entry.gaming_day if lends else None

    def voided_alone(self, context: Context[Cage], void: Draft) -> Draft:
        require_reversible(context, void)
        return void

    def request(self, entry: Entry, cage: Cage) -> Request:
        return RecordCageMovement(
            at=entry.at,
            type=self.type,
            patron=self.patron,
            amount=cage.setup.currency.major(self.amount),
            tender=self.tender,
            reason=self.reason,
            issued=self.issued,
            markers_at_tables=self.markers_at_tables,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class RecordCageMovement(Request):
    """Record front money, credit, rolling chips or an allowance

    A discount, comp or write-off needs finance and a `reason`. The rest need the role `cage`.
    """

    route: ClassVar[str] = "movements"
    roles: ClassVar = (Role.CAGE, Role.FINANCE)
    type: CageMovementType
    patron: Id
    amount: Decimal
    tender: Annotated[Tender | None, "Required, but for a write-off."] = None
    reason: Text | None = None
    issued: Annotated[date | None, "For a marker that is brought forward: the day from which it is aged."] = None
    markers_at_tables: Annotated[Amount | None, Input.INTERNAL] = None

    def roles_needed(self) -> Sequence[Role]:
        return _roles(self.type, self.tender)

    def decide(self, context: Context[Cage]) -> Draft:
        definition, at = _DEFINITIONS[self.type], time_at_cage(context, self.at)
        tender = require_tender(self.tender, definition.tenders, f"`{self.type}`")
        if definition.by_finance and self.reason is None:
            raise Invalid("reason_required", f"A `{self.type}` gives money up, so it needs a `reason`.", "/reason")
        self._require_sound_issue(context.book, at)
        amount = context.amount(self.amount, "/amount")
        body = CageMovement(self.type, self.patron, amount, tender, self.reason, self.issued)
        if self.type is CageMovementType.WRITE_OFF:
            self._require_second_person(context)
        require_within_balances(context, net(body.transfers()), "Correct the amount, or the patron.")
        credit = credit_used(context.book, net(body.transfers()), self.patron, self.markers_at_tables)
        has_happened = context.void is not None or tender is Tender.BROUGHT_FORWARD
        if credit.is_exceeded and not has_happened:
            raise over_the_limit(context.book, self.patron, credit)
        body = replace(body, markers_at_tables=credit.markers_at_tables)
        return Draft(body=body, at=at, flags=raised(over_credit_limit=credit.is_exceeded))

    def _require_sound_issue(self, cage: Cage, at: datetime) -> None:
        if self.issued is None:
            return
        if (self.type, self.tender) != (CageMovementType.MARKER, Tender.BROUGHT_FORWARD):
            raise Invalid("bad_issue_day", "Only a marker that is brought forward may have `issued`.", "/issued")
        if self.issued > cage.setup.calendar.gaming_day(at):
            raise Invalid("bad_issue_day", "A marker cannot be issued after it is brought forward.", "/issued")

    def _require_second_person(self, context: Context[Cage]) -> None:
        cage, name = context.book, context.actor.name
        patron = cage.patron(self.patron)
        if any(map(context.is_by, {*patron.lenders, *patron.limit_set_by, *cage.floor.marker_issuers(self.patron)})):
            raise Forbidden(
                "second_person_required",
                f"{name!r} set the limit of {self.patron} or issued a marker, so someone else must write it off.",
            )


_EXAMPLE = {"type": "deposit", "patron": "V1", "amount": "1000000", "tender": "bank"}
_ROUTE = Route("movements", RecordCageMovement, "record_cage_movement", "Cage", _EXAMPLE)
declare(Kind(Cage, CageMovement, _ROUTE, voided_by=(Role.FINANCE,)))

"""Settling a tab: collecting it, refunding it, or forgiving it."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, ClassVar

from service.books.accounts import Account, AccountHolder, Transfer
from service.books.actors import FLOOR, Role
from service.books.entry import Draft, Entry, Particulars, PlayBody
from service.books.figures import Play
from service.books.flags import raised
from service.books.kind import Kind, Route, declare
from service.books.requests import Context, Request
from service.books.table.forgiving import require_paid
from service.books.table.state import Table
from service.books.table.tabs import TabAction
from service.games.rules import Rules
from service.money import Amount
from service.names import Id, Seat, Text
from service.refusals import Conflict, Invalid


@dataclass(frozen=True, slots=True)
class TabSettlement(PlayBody):
    """`balance` is the tab's, afterwards."""

    kind: ClassVar[str] = "commission"
    action: TabAction
    patron: str | None
    seat: int | None
    amount: Amount
    balance: Amount
    reason: str | None
    dealer: str | None

    def transfers(self) -> Sequence[Transfer]:
        debit = Account.COMMISSION_FORGIVEN if self.action.forgives else Account.TRAY
        return [Transfer(debit, Account.TAB, self.action.sign * self.amount, AccountHolder.of(self.patron, self.seat))]

    def figures(self, rules: Rules) -> Play:
        if self.action.forgives:
            return Play(commission_forgiven=self.amount)
        return Play(commission_collected=self.action.sign * self.amount)

    def particulars(self) -> Particulars:
        return Particulars(dealer=self.dealer, action=self.action, patron=self.patron, amount=self.amount)

    def request(self, entry: Entry, table: Table) -> Request:
        return SettleTab(
            at=entry.at,
            action=self.action,
            patron=self.patron,
            seat=self.seat,
            amount=table.setup.currency.major(self.amount),
            reason=self.reason,
            dealer=self.dealer,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class SettleTab(Request):
    """Collect, refund, waive or write off a tab

    The last two need a supervisor.
    """

    route: ClassVar[str] = "commission"
    action: TabAction
    patron: Id | None = None
    seat: Seat | None = None
    amount: Annotated[Decimal | None, "It defaults to the whole balance, but is required beside `at`."] = None
    reason: Annotated[Text | None, "Required to waive or write off."] = None
    dealer: Id | None = None

    def roles_needed(self) -> Sequence[Role]:
        return (Role.SUPERVISOR,) if self.action.forgives else FLOOR

    def held_as(self, table: Table, sent: str) -> str | None:
        return table.tabs.spelling_of(sent) if sent == self.patron else None

    def decide(self, context: Context[Table]) -> Draft:
        self._require_complete(in_the_past=self.at is not None or context.void is not None)
        table, at = context.book, context.when(self.at)
        holder = AccountHolder.of(self.patron, self.seat)
        balance = table.tabs.balance(holder)
        due = self.action.sign * balance
        amount = due if self.amount is None else context.amount(self.amount, "/amount")
        standing = f"The tab of {holder} stands at {table.setup.currency.format(balance)}"
        if amount <= 0:
            raise Conflict("nothing_owed", f"{standing}, so there is nothing to {self.action}.")
        if amount > due and self.action is not TabAction.COLLECT:
            most = table.setup.currency.format(max(due, 0))
            raise Conflict("exceeds_balance", f"{standing}, so `{self.action}` takes at most {most}.", "/amount")
        if self.action is TabAction.REFUND and context.has("refunds_only_what_was_paid"):
            require_paid(table, holder, amount)
        after = balance - self.action.sign * amount
        body = TabSettlement(
            self.action, self.patron, self.seat, amount, after, self.reason, context.dealer(self.dealer)
        )
        shoe = table.shoes.at(at)
        flags = raised(waiver=self.action.forgives, overcollected=amount > due)
        return context.book.draft_play(body, at, flags, shoe.number if shoe else None)

    def _require_complete(self, *, in_the_past: bool) -> None:
        if self.patron is None and self.seat is None:
            raise Invalid("tab_unnamed", "Say whose tab it is, with `patron` or `seat`.", "/patron")
        if self.action.forgives and not self.reason:
            raise Invalid("reason_required", "Forgiving commission needs a `reason`.", "/reason")
        if in_the_past and self.amount is None:
            raise Invalid(
                "amount_required",
                "Send `amount` beside `at`, and in a replacement: the tab may have changed since.",
                "/amount",
            )


_EXAMPLE = {"action": "collect", "patron": "P1001", "amount": "25"}
_ROUTE = Route("commission", SettleTab, "settle_tab", "Commission", _EXAMPLE, batched=True)
declare(Kind(Table, TabSettlement, _ROUTE, voided_by=(Role.SUPERVISOR,)))

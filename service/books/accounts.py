"""The accounts of tables and cages, and postings to them. A debit is positive."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple, Self

from service.money import Amount


class Account(StrEnum):
    TRAY = "tray"
    DROP_BOX = "drop_box"
    CAGNOTTE_BOX = "cagnotte_box"
    CAGE = "cage"
    TAB = "tab"
    MARKERS = "markers"
    GAMING_WIN = "gaming_win"
    COMMISSION = "commission"
    COMMISSION_FORGIVEN = "commission_forgiven"
    CAGNOTTE = "cagnotte"
    MISPAYS = "mispays"
    OVER_SHORT = "over_short"
    # A cage's. It has `markers` too, and its `tables` is the other side of a table's `cage`.
    CASH = "cash"
    BANK = "bank"
    CHIPS = "chips"
    ROLLING_CHIPS = "rolling_chips"
    FRONT_MONEY = "front_money"
    TABLES = "tables"
    BROUGHT_FORWARD = "brought_forward"
    ACCRUED = "accrued"
    WITHHOLDING = "withholding"
    PROGRAMME_COMMISSION = "programme_commission"
    REBATES = "rebates"
    DISCOUNTS = "discounts"
    COMPS = "comps"
    BAD_DEBT = "bad_debt"
    # No book has these. The general ledger works them out from the taxes.
    GAMING_TAX = "gaming_tax"
    TAX_PAYABLE = "tax_payable"


_KEPT_BY_HOLDER = frozenset({Account.TAB, Account.MARKERS, Account.FRONT_MONEY, Account.BAD_DEBT, Account.CASH})


class AccountHolder(NamedTuple):
    """Whose tab or marker it is: the patron's, or the seat's when no patron is named."""

    patron: str | None = None
    seat: int | None = None

    @classmethod
    def of(cls, patron: str | None, seat: int | None) -> Self:
        return cls(None, seat) if patron is None else cls(patron)

    def __str__(self) -> str:
        return f"seat {self.seat}" if self.patron is None else self.patron


NOBODY = AccountHolder()


class Transfer(NamedTuple):
    """A debit and its equal credit. All money moves in these, so an entry cannot be out of balance."""

    debit: Account
    credit: Account
    amount: Amount
    holder: AccountHolder = NOBODY
    trip: str | None = None

    def reversed(self) -> "Transfer":
        return self._replace(amount=-self.amount)


@dataclass(frozen=True, slots=True)
class Posting:
    """`booked_day` is set only on a line that is booked on another day than its entry, and `trip` on `accrued`."""

    account: Account
    amount: Amount
    patron: str | None = None
    seat: int | None = None
    booked_day: date | None = None
    trip: str | None = None

    @property
    def holder(self) -> AccountHolder:
        return AccountHolder(self.patron, self.seat)


def net(transfers: Iterable[Transfer], booked_day: date | None = None) -> tuple[Posting, ...]:
    """One posting for each account and holder that the transfers change, in order of first mention."""
    totals: dict[tuple[Account, AccountHolder, str | None], Amount] = defaultdict(int)
    for debit, credit, amount, holder, trip in transfers:
        for account, signed in ((debit, amount), (credit, -amount)):
            whose = holder if account in _KEPT_BY_HOLDER else NOBODY
            totals[account, whose, trip if trip and account is Account.ACCRUED else None] += signed
    return tuple(
        Posting(account, amount, holder.patron, holder.seat, booked_day, trip)
        for (account, holder, trip), amount in totals.items()
        if amount
    )

"""Commission that is still owed, and the rule that keeps forgiven commission from being refunded."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from service.books.accounts import AccountHolder
from service.books.table.state import Table, TabLine
from service.money import Amount


@dataclass(frozen=True, slots=True)
class Tab:
    patron: str | None
    seat: int | None
    balance: Amount

    @property
    def holder(self) -> AccountHolder:
        return AccountHolder(self.patron, self.seat)


def open_tabs(table: Table) -> list[Tab]:
    """The tabs that are not zero: patrons by id, then seats."""
    tabs = [Tab(holder.patron, holder.seat, balance) for holder, balance in table.tabs.items()]
    return sorted(tabs, key=lambda tab: (tab.patron is None, tab.patron or "", tab.seat or 0))


def waiver_in_the_way(history: Sequence[TabLine], hand: int, commission: Amount) -> int | None:
    """The waiver that must be voided before this hand can be, if there is one.

    A waiver forgives the latest commission that is not forgiven yet. Voiding a hand that it reached is still sound
    if the tab has owed at least the hand's commission ever since, for then that debt takes the waiver over.
    """
    balances = list(accumulate(line.amount for line in history))
    unforgiven: list[tuple[int, Amount]] = []
    for index, line in enumerate(history):
        if line.charged:
            unforgiven.append((line.seq, line.amount))
        left = -line.amount if line.forgiven else 0
        while left > 0 and unforgiven:
            seq, amount = unforgiven.pop()
            if seq == hand and min(balances[index:]) < commission:
                return line.seq
            if amount > left:
                unforgiven.append((seq, amount - left))
            left -= amount
    return None

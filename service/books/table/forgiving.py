"""The rule that keeps forgiven commission from being refunded."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from service.books.accounts import AccountHolder
from service.books.archive import TabLine
from service.books.table.state import Table
from service.books.table.tabs import TabAction
from service.money import Amount
from service.refusals import Conflict


def require_unforgiven(table: Table, holder: AccountHolder, hand: int, commission: Amount) -> None:
    if waiver := _waiver_in_the_way(_by_hand(table.archive.tab_history(holder) or ()), hand, commission):
        raise Conflict(
            "commission_forgiven",
            f"Entry {waiver} forgave the commission of {holder} on this hand, so this would refund what was never "
            f"paid. Void entry {waiver} first.",
            waiver=waiver,
        )


def require_paid(table: Table, holder: AccountHolder, refund: Amount) -> None:
    """Whatever order entries were voided in, only what was collected and not yet refunded can be given back."""
    history = table.archive.tab_history(holder) or ()
    waivers = [line.seq for line in history if line.action and TabAction(line.action).forgives]
    paid = -sum(line.amount for line in history if line.action in (TabAction.COLLECT, TabAction.REFUND))
    if waivers and refund > paid:
        raise Conflict(
            "commission_forgiven",
            f"{holder} has paid {table.setup.currency.format(max(paid, 0))} that is not refunded. The rest of this "
            f"credit was forgiven by entry {waivers[-1]} and never paid, so void that entry instead.",
            waiver=waivers[-1],
        )


def _by_hand(history: Sequence[TabLine]) -> list[TabLine]:
    """Each charge under its hand. One that was given away is as if voided, and one that came counts from then on."""
    lines: list[TabLine] = []
    for line in history:
        if line.amends is None or line.amount > 0:
            lines.append(replace(line, seq=line.amends or line.seq))
            continue
        left = -line.amount
        for index, charge in reversed(list(enumerate(lines))):
            if charge.seq == line.amends:
                taken = min(left, charge.amount)
                lines[index], left = replace(charge, amount=charge.amount - taken), left - taken
    return [line for line in lines if line.amount]


def _waiver_in_the_way(history: Sequence[TabLine], hand: int, commission: Amount) -> int | None:
    """The waiver that must be voided before this hand can be, if there is one.

    A waiver forgives the latest commission that is not forgiven yet. Voiding a hand that it reached is still sound
    if the tab has owed at least the hand's commission ever since, for then that debt takes the waiver over.
    """
    balances = list(accumulate(line.amount for line in history))
    unforgiven: list[tuple[int, Amount]] = []
    for index, line in enumerate(history):
        if line.action is None:
            unforgiven.append((line.seq, line.amount))
        left = -line.amount if line.action and TabAction(line.action).forgives else 0
        while left > 0 and unforgiven:
            seq, amount = unforgiven.pop()
            if seq == hand and min(balances[index:]) < commission:
                return line.seq
            if amount > left:
                unforgiven.append((seq, amount - left))
            left -= amount
    return None

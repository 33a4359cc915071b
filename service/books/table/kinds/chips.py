"""An amount of chips, given as a total or by denomination."""

from collections.abc import Mapping
from decimal import Decimal

from service.books.requests import Context
from service.books.table.state import Table
from service.money import Amount, Currency

Chips = Decimal | Mapping[Decimal, int]
Stacks = dict[Amount, int]
"""How many chips there are of each denomination."""


def add_up(
    context: Context[Table], chips: Chips, pointer: str, *, may_be_zero: bool = False
) -> tuple[Amount, Stacks | None]:
    if isinstance(chips, Decimal):
        return context.amount(chips, pointer, may_be_zero=may_be_zero), None
    stacks = {context.amount(value, f"{pointer}/{value}"): count for value, count in chips.items()}
    total = context.book.setup.currency.major(sum(value * count for value, count in stacks.items()))
    return context.amount(total, pointer, may_be_zero=may_be_zero), stacks


def as_given(total: Amount, stacks: Stacks | None, currency: Currency) -> Chips:
    if stacks is None:
        return currency.major(total)
    return {currency.major(value): count for value, count in stacks.items()}

"""An amount of chips, given as a total or by denomination."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated

from service.books.requests import Context
from service.books.table.state import Table
from service.money import Amount, Currency
from service.refusals import Invalid

Chips = Decimal | Mapping[Decimal, int]
Stacks = dict[Amount, int]
"""How many chips there are of each denomination."""
RollingPart = Annotated[Decimal | None, "The part of the amount that is rolling chips, where the house banks."]


def add_up(
    context: Context[Table], chips: Chips, pointer: str, *, may_be_zero: bool = False
) -> tuple[Amount, Stacks | None]:
    if isinstance(chips, Decimal):
        return context.amount(chips, pointer, may_be_zero=may_be_zero), None
    stacks = {context.amount(value, f"{pointer}/{value}"): count for value, count in chips.items()}
    total = context.book.setup.currency.major(sum(value * count for value, count in stacks.items()))
    return context.amount(total, pointer, may_be_zero=may_be_zero), stacks


def rolling_part(context: Context[Table], rolling: Decimal | None, total: Amount) -> Amount | None:
    if rolling is None:
        return None
    setup = context.book.setup
    if not setup.game.house_banked:
        raise Invalid("wrong_game", "Rolling chips play only against the house. Leave `rolling` out.", "/rolling")
    part = context.amount(rolling, "/rolling", may_be_zero=True)
    if part > total:
        detail = (
            f"The rolling chips are more than the {setup.currency.format(total)} in all. Include them in the total."
        )
        raise Invalid("rolling_exceeds_total", detail, "/rolling")
    return part


def rolling_as_given(rolling: Amount | None, currency: Currency) -> Decimal | None:
    return None if rolling is None else currency.major(rolling)


def as_given(total: Amount, stacks: Stacks | None, currency: Currency) -> Chips:
    if stacks is None:
        return currency.major(total)
    return {currency.major(value): count for value, count in stacks.items()}

"""A tax as finance defines it, and the revenue of a casino's other games, which fills the same brackets."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import TypeVar

from service.books.calendar import Calendar
from service.books.format.documents import from_document
from service.money import Amount, Currency
from service.refusals import Invalid
from service.reports.finance.settings import Setting, in_force

TAX, OTHER_REVENUE = "tax", "other_revenue"
"""Their sorts of setting."""


class TaxPeriod(StrEnum):
    MONTH = "month"
    QUARTER = "quarter"
    HALF_YEAR = "half_year"
    YEAR = "year"

    @property
    def months(self) -> int:
        return {"month": 1, "quarter": 3, "half_year": 6, "year": 12}[self]

    @property
    def noun(self) -> str:
        return self.replace("_", "-")

    def months_gone(self, month: date, calendar: Calendar) -> int:
        """How many months of its period lie before this one."""
        return (month.month - calendar.fiscal_year_starts) % self.months


class TaxedPlay(StrEnum):
    ALL = "all"
    ROLLING = "rolling"
    NON_ROLLING = "non_rolling"


class Adjustment(StrEnum):
    """Each is a figure of `Earnings`."""

    PROMO_TAKEN = "promo_taken"
    PROMO_PAID = "promo_paid"
    REBATES = "rebates"
    DISCOUNTS = "discounts"
    PROGRAMME_COMMISSION = "programme_commission"
    BAD_DEBT = "bad_debt"
    UNCOLLECTED_COMMISSION = "uncollected_commission"
    UNPAID_MARKERS = "unpaid_markers"


class Losses(StrEnum):
    CARRY = "carry"
    DROP = "drop"


@dataclass(frozen=True, slots=True)
class Bracket:
    """A marginal rate. The last has no `up_to`."""

    rate: Decimal
    up_to: Amount | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class TaxRules:
    """The parts of a tax that hold no amount, and so are stored just as they are asked for."""

    id: str
    period: TaxPeriod = TaxPeriod.MONTH
    play: TaxedPlay = TaxedPlay.ALL
    add: tuple[Adjustment, ...] = ()
    less: tuple[Adjustment, ...] = ()
    included: bool = False
    net_of: tuple[str, ...] = ()
    losses: Losses = Losses.CARRY


@dataclass(frozen=True, slots=True, kw_only=True)
class Tax(TaxRules):
    """One version of a tax. It holds from the month that begins on `starts`, until the next version."""

    currency: Currency
    starts: date
    brackets: tuple[Bracket, ...]
    step: Amount = 1

    @property
    def spans_months(self) -> bool:
        """Whether one month's base can change a later month's tax."""
        return self.period is not TaxPeriod.MONTH or self.losses is Losses.CARRY


@dataclass(frozen=True, slots=True)
class OtherRevenue:
    currency: Currency
    month: date
    amount: Amount


V = TypeVar("V", Tax, OtherRevenue)


def value_of(setting: Setting, cls: type[V]) -> V:
    return from_document(setting.value, cls, Currency(**setting.value["currency"]))


def taxes_in(settings: Iterable[Setting]) -> list[Tax]:
    return [value_of(each, Tax) for each in in_force(settings, TAX)]


def other_revenue_in(settings: Iterable[Setting]) -> list[OtherRevenue]:
    return [value_of(each, OtherRevenue) for each in in_force(settings, OTHER_REVENUE)]


def require_sound(tax: Tax) -> None:
    """Of a tax by itself. `Schedule` checks how it fits with the others."""
    floor = 0
    for index, bracket in enumerate(tax.brackets):
        _require_bracket(bracket, floor, tax.currency, f"/brackets/{index}", last=index == len(tax.brackets) - 1)
        floor = bracket.up_to or floor
    if tax.step <= 0:
        raise Invalid("bad_step", "`step` must be more than zero. Leave it out to round to the smallest unit.", "/step")
    for pointer, names in (("/add", tax.add), ("/less", tax.add + tax.less), ("/net_of", tax.net_of)):
        if twice := [name for name in names if names.count(name) > 1]:
            raise Invalid("named_twice", f"`{twice[0]}` is named twice, and would change the base twice.", pointer)


def _require_bracket(bracket: Bracket, floor: Amount, currency: Currency, pointer: str, *, last: bool) -> None:
    if not 0 <= bracket.rate <= 1:
        detail = f"A rate is from 0 to 1, and {bracket.rate:f} is not. Write 6.75% as 0.0675."
        raise Invalid("bad_rate", detail, f"{pointer}/rate")
    if bracket.up_to is None and not last:
        detail = "The brackets are out of order: only the last has no `up_to`. List them from the lowest up."
    elif bracket.up_to is not None and bracket.up_to <= floor:
        detail = (
            f"The brackets are out of order: {currency.format(bracket.up_to)} is not above {currency.format(floor)}. "
            "List them from the lowest up."
        )
    elif bracket.up_to is not None and last:
        detail = f"Nothing gives the rate above {currency.format(bracket.up_to)}. End with a bracket with no `up_to`."
    else:
        return
    raise Invalid("bad_brackets", detail, f"{pointer}/up_to")

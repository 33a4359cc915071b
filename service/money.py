"""Amounts, currencies and rounding. An amount is an integer of its currency's smallest unit."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from functools import cache
from typing import Annotated, Self

import iso4217
from babel import numbers

from service.refusals import Invalid

Amount = Annotated[int, "smallest units"]
"""Marks the integers that are money, which are written out as decimal strings."""

MAX_AMOUNT = 10**13
MAX_ENTRY_TOTAL = 10**18
_MAX_EXPONENT = 30  # Keeps 1e999999 from being expanded before it is refused.

_ISO_DIGITS = {each.code: each.exponent for each in iso4217.Currency if each.exponent is not None}
_WITHDRAWN_WHOLE = {"ADP", "BYR", "ESP", "ITL", "LUF", "MGF", "MRO", "SLL", "STD", "TMM", "TRL", "ZMK", "ZWD"}
"""Where ISO 4217 gives no digits, as for gold or a withdrawn currency, a code has two. These have none."""


@cache
def currency_codes() -> frozenset[str]:
    """Babel adds the withdrawn and unofficial codes. Its digits are for display, and vary with its version."""
    return frozenset({*_ISO_DIGITS, *numbers.list_currencies()})


@dataclass(frozen=True, slots=True)
class Currency:
    code: str
    digits: int

    @classmethod
    def named(cls, code: str) -> Self:
        """Look a currency up by its ISO 4217 code. A table does this once, and keeps the digits."""
        if code not in currency_codes():
            raise Invalid(
                "unknown_currency", f"{code!r} is not a currency. Use an ISO 4217 code, such as USD.", "/currency"
            )
        return cls(code, _ISO_DIGITS.get(code, 0 if code in _WITHDRAWN_WHOLE else 2))

    def amount(self, major: Decimal, pointer: str | None = None) -> Amount:
        """Convert an amount that came from outside, exactly. What would need rounding is refused."""
        if not major.is_finite() or (major and major.adjusted() > _MAX_EXPONENT):
            raise self._too_large(pointer)
        if major and major.adjusted() < -self.digits:
            raise self._too_fine(major, pointer)
        numerator, denominator = major.as_integer_ratio()
        units, remainder = divmod(numerator * int(10**self.digits), denominator)
        if remainder:
            raise self._too_fine(major, pointer)
        if abs(units) > MAX_AMOUNT:
            raise self._too_large(pointer)
        return units

    def format(self, amount: Amount) -> str:
        """Write an amount with exactly the currency's digits: "1250.00", or "1250" in yen."""
        if not self.digits:
            return str(amount)
        figures = str(abs(amount)).zfill(self.digits + 1)
        return f"{'-' if amount < 0 else ''}{figures[: -self.digits]}.{figures[-self.digits :]}"

    def read(self, text: str) -> Amount:
        """The inverse of `format`."""
        whole, _, fraction = text.partition(".")
        if len(fraction) != self.digits:
            raise ValueError(f"{text!r} is not an amount of {self.code}, which has {self.digits} decimals")
        return int(whole + fraction)

    def major(self, amount: Amount) -> Decimal:
        return Decimal(self.format(amount))

    def _too_large(self, pointer: str | None) -> Invalid:
        limit = self.format(MAX_AMOUNT)
        return Invalid("amount_too_large", f"An amount may be at most {limit} {self.code}.", pointer)

    def _too_fine(self, major: Decimal, pointer: str | None) -> Invalid:
        return Invalid(
            "amount_precision",
            f"{major} is not a multiple of {self.format(1)} {self.code}. Amounts are never rounded: "
            "send the exact one.",
            pointer,
        )


class Rounding(StrEnum):
    NEAREST = "nearest"
    UP = "up"
    DOWN = "down"


def share(amount: Amount, rate: Decimal, step: Amount, rounding: Rounding) -> Amount:
    """`rate` of an amount, as a multiple of `step` and never more than the amount. Halves go up."""
    numerator, denominator = rate.as_integer_ratio()
    steps, remainder = divmod(amount * numerator, denominator * step)
    if rounding is Rounding.UP:
        steps += remainder > 0
    elif rounding is Rounding.NEAREST:
        steps += 2 * remainder >= denominator * step
    return min(steps * step, amount)


def nearest(exact: Fraction) -> Amount:
    """Round to the smallest unit, halves away from zero, so that a reversal rounds as its original did."""
    units = int(abs(exact) + Fraction(1, 2))
    return units if exact >= 0 else -units

"""What is agreed for a trip, and what that gives on its play."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Self

from service.books.figures import Additive
from service.money import Amount, Currency, nearest
from service.names import Id
from service.refusals import Invalid


class Basis(StrEnum):
    TURNOVER = "turnover"
    VOLUME = "volume"


@dataclass(frozen=True, slots=True)
class Cost(Additive):
    """What a trip costs the house. The tax that is withheld is part of `commission`."""

    commission: Amount = 0
    rebate: Amount = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class TierOffered:
    from_: Annotated[Decimal, "The house's win at which this tier starts."]
    rate: Annotated[Decimal, "From 0 to 1, of all of the win."]


@dataclass(frozen=True, slots=True, kw_only=True)
class TermsOffered:
    """Terms as a request has them."""

    programme: Id | None = None
    commission: Annotated[Decimal | None, "A rate from 0 to 1, of the basis."] = None
    basis: Annotated[Basis | None, "It defaults to `turnover`."] = None
    withholding: Annotated[Decimal | None, "The part of the commission that is kept back for tax."] = None
    rebate: tuple[TierOffered, ...] | None = None


@dataclass(frozen=True, slots=True)
class Tier:
    from_: Amount
    rate: Decimal


@dataclass(frozen=True, slots=True)
class Terms:
    programme: str | None
    commission: Decimal
    basis: Basis
    withholding: Decimal
    rebate: tuple[Tier, ...]

    @classmethod
    def agreed(cls, offered: TermsOffered, currency: Currency) -> Self:
        tiers: list[Tier] = []
        for index, tier in enumerate(offered.rebate or ()):
            pointer = f"/terms/rebate/{index}"
            start = currency.amount(tier.from_, f"{pointer}/from")
            if start < 0 or (tiers and start <= tiers[-1].from_):
                detail = "List a rebate's tiers from the lowest up, each `from` zero or more and above the one before."
                raise Invalid("tiers_out_of_order", detail, f"{pointer}/from")
            tiers.append(Tier(start, _rate(tier.rate, f"{pointer}/rate")))
        commission = _rate(offered.commission, "/terms/commission")
        withholding = _rate(offered.withholding, "/terms/withholding")
        return cls(offered.programme, commission, offered.basis or Basis.TURNOVER, withholding, tuple(tiers))

    def offered(self, currency: Currency) -> TermsOffered:
        return TermsOffered(
            programme=self.programme,
            commission=self.commission,
            basis=self.basis,
            withholding=self.withholding,
            rebate=tuple(TierOffered(from_=currency.major(tier.from_), rate=tier.rate) for tier in self.rebate),
        )

    def rebate_rate(self, win: Amount) -> Decimal:
        return next((tier.rate for tier in reversed(self.rebate) if win >= tier.from_), Decimal())

    def cost(self, rolled: Amount, win: Amount) -> Cost:
        return Cost(_part(max(rolled, 0), self.commission), _part(win, self.rebate_rate(win)))

    def withheld(self, commission: Amount) -> Amount:
        return _part(commission, self.withholding)


def _part(amount: Amount, rate: Decimal) -> Amount:
    return nearest(amount * Fraction(rate))


def _rate(rate: Decimal | None, pointer: str) -> Decimal:
    if rate is not None and not 0 <= rate <= 1:
        raise Invalid("bad_rate", f"A rate is from 0 to 1, not {rate}. Write 1.25% as 0.0125.", pointer)
    return rate or Decimal()

"""What a month earned, and the lines from gross revenue down to contribution."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from service.books.accounts import Account
from service.books.figures import Additive
from service.money import Amount
from service.reports.figures import Figures, figure

FROM_ACCOUNTS: Mapping[str, str] = {
    Account.PROGRAMME_COMMISSION: "programme_commission",
    Account.REBATES: "rebates",
    Account.DISCOUNTS: "discounts",
    Account.COMPS: "comps",
    Account.BAD_DEBT: "bad_debt",
    Account.TAB: "uncollected_commission",
    Account.MARKERS: "unpaid_markers",
}
"""The accounts whose net debit, in tables and cages together, is a figure of `Earnings`."""


@dataclass(frozen=True, slots=True)
class Earnings(Additive):
    """All that revenue and tax need from the books, in one currency.

    `unpaid_markers` leaves out those brought forward: they were unpaid already, and an earlier return allowed for them.
    """

    gross_revenue: Amount = 0
    rolling_win: Amount = 0
    promo_taken: Amount = 0
    promo_paid: Amount = 0
    programme_commission: Amount = 0
    rebates: Amount = 0
    discounts: Amount = 0
    comps: Amount = 0
    bad_debt: Amount = 0
    uncollected_commission: Amount = 0
    unpaid_markers: Amount = 0

    @classmethod
    def of_play(cls, figures: Figures) -> Self:
        play = figures.play
        gross_revenue = play.win - play.mispaid + figures.counted.over_short + play.cagnotte
        return cls(gross_revenue, play.rolling_win, play.promo_taken, play.promo_paid)

    @classmethod
    def of_account(cls, account: str, net_debit: Amount) -> Self:
        return cls(**{FROM_ACCOUNTS[account]: net_debit})


@dataclass(frozen=True, slots=True)
class Revenue(Additive):
    gross_revenue: Amount = 0
    programme_commission: Amount = 0
    rebates: Amount = 0
    discounts: Amount = 0
    comps: Amount = 0
    gaming_tax: Amount = 0
    bad_debt: Amount = 0

    @classmethod
    def of(cls, earned: Earnings, gaming_tax: Amount) -> Self:
        given_back = earned.programme_commission, earned.rebates, earned.discounts, earned.comps
        return cls(earned.gross_revenue, *given_back, gaming_tax, earned.bad_debt)

    @property
    def net_revenue(self) -> Amount:
        return self.gross_revenue - self.programme_commission - self.rebates - self.discounts - self.comps

    @property
    def contribution(self) -> Amount:
        return self.net_revenue - self.gaming_tax - self.bad_debt


REVENUE_FIGURES = tuple(
    figure(name)
    for name in (
        *("gross_revenue", "programme_commission", "rebates", "discounts", "comps"),
        *("net_revenue", "gaming_tax", "bad_debt", "contribution"),
    )
)

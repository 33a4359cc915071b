"""Budgets, and the actual figures of months before the books begin. They are compared with, and never posted."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from service.books.format.documents import from_document
from service.money import Amount, Currency
from service.reports.finance.settings import Setting, in_force

COMPARATIVE = "comparative"
"""Their sort of setting."""

VOLUMES = ("handle", "drop", "rolling_volume", "non_rolling_drop")
LOADABLE = (
    *VOLUMES,
    *("win", "theoretical_win", "counted_win", "cagnotte", "rolling_win", "non_rolling_win"),
    *("gross_revenue", "programme_commission", "rebates", "discounts", "comps"),
    *("net_revenue", "gaming_tax", "bad_debt", "contribution"),
)
"""The figures that a comparative may give."""


class ComparativeBasis(StrEnum):
    BUDGET = "budget"
    ACTUAL = "actual"


@dataclass(frozen=True, slots=True)
class Comparative:
    """`month` is its first day. A figure that is left out is unknown, and not zero."""

    basis: ComparativeBasis
    month: date
    currency: Currency
    figures: dict[str, Amount]


def comparatives_in(settings: Iterable[Setting]) -> list[Comparative]:
    return [
        from_document(each.value, Comparative, Currency(**each.value["currency"]))
        for each in in_force(settings, COMPARATIVE)
    ]

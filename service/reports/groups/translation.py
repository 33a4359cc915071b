"""Bringing one month's figures into another currency."""

from fractions import Fraction

from service.money import Currency, nearest
from service.reports.figures import FIGURES
from service.reports.groups.group import Rate
from service.reports.periods.results import BALANCES, PeriodResults
from service.reports.sheets import CellType

COUNTS = {column.key for column in FIGURES if column.kind is CellType.COUNT}
_SUBTOTALS = {
    "net_revenue": ("gross_revenue", "programme_commission", "rebates", "discounts", "comps"),
    "contribution": ("net_revenue", "gaming_tax", "bad_debt"),
}
"""Each is its first line less the others."""


def needs_rate(results: PeriodResults) -> bool:
    return any(value for key, value in results.known.items() if key not in COUNTS)


def translated(results: PeriodResults, source: Currency, target: Currency, rate: Rate) -> PeriodResults:
    """Each amount is rounded on its own, and a subtotal then follows from its lines, so that the page still adds up.

    A budget may give a subtotal without its lines, or apart from them. That one is translated like any other amount.
    """
    scale = Fraction(10) ** (target.digits - source.digits)
    average, closing = Fraction(rate.average) * scale, Fraction(rate.closing) * scale
    known = {
        key: value if key in COUNTS else nearest(value * (closing if key in BALANCES else average))
        for key, value in results.known.items()
    }
    for subtotal, (first, *less) in _SUBTOTALS.items():
        whole = known.keys() >= {subtotal, first, *less}
        if whole and results.known[subtotal] == results.known[first] - sum(results.known[key] for key in less):
            known[subtotal] = known[first] - sum(known[key] for key in less)
    return PeriodResults(known)

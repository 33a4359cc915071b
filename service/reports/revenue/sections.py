"""The sections of a report that lead from win to contribution."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from service.books.calendar import Period
from service.money import Currency
from service.reports.figures import cells
from service.reports.revenue.assessment import Charge
from service.reports.revenue.figures import REVENUE_FIGURES, Revenue
from service.reports.revenue.months import MonthRevenue, by_currency
from service.reports.revenue.working import shown, working
from service.reports.sheets import CURRENCY, Row, Sheet, money, text

_CHARGE = (text("tax"), CURRENCY, money("base"), money("amount"), text("working"))

REVENUE = Sheet("revenue", "Revenue", (CURRENCY, *REVENUE_FIGURES, text("note")))
TAXES = Sheet("taxes", "Taxes", _CHARGE)
REVENUE_MONTHS = Sheet("revenue_months", "Revenue by month", (text("month"), CURRENCY, *REVENUE_FIGURES))
TAX_MONTHS = Sheet("tax_months", "Taxes by month", (text("month"), *_CHARGE))

SECTIONS = (REVENUE, TAXES)
MONTH_SECTIONS = (REVENUE_MONTHS, TAX_MONTHS)
"""What a period of several months is the sum of."""


def revenue_sheets(months: Sequence[MonthRevenue], period: Period, untaxed_through: date | None) -> list[Sheet]:
    """The days up to `untaxed_through` were locked by a release that kept neither taxes nor cages."""
    grouped, note = by_currency(months), None
    if untaxed_through and period.first <= untaxed_through:
        days = "This period was" if period.last <= untaxed_through else f"The days up to {untaxed_through} were"
        note = f"{days} locked under format 1, with no tax or cage: net revenue there is gross revenue."
    sheets = [
        REVENUE.filled(
            {**_revenue_row(Revenue.total(each.revenue for each in own), currency), "note": note}
            for currency, own in grouped.items()
        ),
        TAXES.filled(row for currency, own in grouped.items() for row in _tax_rows(own, currency)),
    ]
    return sheets + _month_sheets(months) if len(period.months()) > 1 else sheets


def _month_sheets(months: Sequence[MonthRevenue]) -> list[Sheet]:
    return [
        REVENUE_MONTHS.filled({"month": each.name, **_revenue_row(each.revenue, each.currency)} for each in months),
        TAX_MONTHS.filled({"month": each.name, **row} for each in months for row in _tax_rows([each], each.currency)),
    ]


def _revenue_row(revenue: Revenue, currency: Currency) -> Row:
    return {"currency": currency.code, **cells(revenue, currency, REVENUE_FIGURES)}


def _tax_rows(months: Sequence[MonthRevenue], currency: Currency) -> Iterator[Row]:
    by_tax: dict[str, dict[str, Charge]] = defaultdict(dict)
    for each in months:
        for charge in each.charges:
            by_tax[charge.tax.id][each.name] = charge
    for name, by_month in sorted(by_tax.items()):
        charges = list(by_month.values())
        added = " + ".join(f"{shown(charge.amount, currency)} for {month}" for month, charge in by_month.items())
        yield {
            "tax": name,
            "currency": currency.code,
            "base": currency.major(sum(charge.base for charge in charges)),
            "amount": currency.major(sum(charge.amount for charge in charges)),
            "working": working(charges[0]) if len(charges) == 1 else f"{added}.",
        }

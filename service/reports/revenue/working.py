"""A charge's working, in sentences that a controller can follow with a calculator."""

from collections.abc import Iterator
from decimal import Decimal

from service.money import Amount, Currency
from service.reports.revenue.assessment import Charge, Reckoning


def working(charge: Charge) -> str:
    sentences = [_base(charge.all_games), _tax(charge.all_games)]
    if deductions := list(_deductions(charge)):
        currency = charge.tax.currency
        taken = ", ".join(_signed(-amount, what, currency) for what, amount in deductions)
        sentences.append(f"That, {taken}, leaves {shown(charge.amount, currency)}.")
    return " ".join(sentences)


def shown(amount: Amount, currency: Currency) -> str:
    return f"{currency.major(amount):,}"


def _base(reckoning: Reckoning) -> str:
    currency = reckoning.tax.currency
    (first, opening), *terms = reckoning.terms
    terms += [
        (f"the {reckoning.tax.period.noun}'s earlier months", reckoning.earlier_base),
        ("losses brought forward", reckoning.loss),
    ]
    changes = [_signed(amount, what, currency) for what, amount in terms if amount]
    result = [f"makes {shown(reckoning.taxable, currency)}"] if changes else []
    return ", ".join([f"{first.capitalize()} {shown(opening, currency)}", *changes, *result]) + "."


def _tax(reckoning: Reckoning) -> str:
    tax = reckoning.tax
    parts = [f"{_rate(rate, tax.included)} of {shown(amount, tax.currency)}" for rate, amount in reckoning.slices()]
    if not parts:
        return "There is nothing to tax."
    rounded = f", to the nearest {shown(tax.step, tax.currency)}" if tax.step > 1 else ""
    return f"{' + '.join(parts)} = {shown(reckoning.due, tax.currency)}{rounded}."


def _deductions(charge: Charge) -> Iterator[tuple[str, Amount]]:
    if charge.all_games.earlier_tax:
        yield "the earlier months' tax", charge.all_games.earlier_tax
    if charge.other_games.amount:
        yield "the month's tax on the other games alone", charge.other_games.amount


def _signed(amount: Amount, what: str, currency: Currency) -> str:
    return f"{'less' if amount < 0 else 'plus'} {what} {shown(abs(amount), currency)}"


def _rate(rate: Decimal, included: bool) -> str:
    percent = (100 * rate).normalize()
    return f"{percent:f}/{100 + percent:f}" if included else f"{percent:f}%"

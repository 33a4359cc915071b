"""The section of a day's or a period's report that has the cages' accounts."""

from collections import defaultdict
from collections.abc import Iterable

from service.books.accounts import Account
from service.money import Currency
from service.reports.days.revision import CagePart, Posted
from service.reports.sheets import CURRENCY, Sheet, money, text

CAGE = Sheet("cage", "Cage", (CURRENCY, text("account"), money("debit"), money("credit")))


def cage_sheet(parts: Iterable[CagePart]) -> Sheet:
    posted: dict[tuple[Currency, str], Posted] = defaultdict(Posted)
    for part in parts:
        for account, of_day in (part.books or {}).items():
            posted[part.currency, account] += of_day
    return CAGE.filled(
        {
            "currency": currency.code,
            "account": account.value,
            "debit": currency.major(sides.debit),
            "credit": currency.major(sides.credit),
        }
        for currency in sorted({currency for currency, _ in posted}, key=lambda each: each.code)
        for account in Account
        if (sides := posted.get((currency, account)))
    )

"""Finance enters a tax, or the revenue of other games."""

from dataclasses import dataclass, fields
from decimal import Decimal

from service.books.calendar import Period
from service.books.format.documents import to_document
from service.money import Currency
from service.reports.finance.settings import Setting
from service.reports.finance.stored import add_setting, read_settings, require_open
from service.reports.revenue.schedule import Schedule
from service.reports.revenue.taxes import (
    OTHER_REVENUE,
    TAX,
    Bracket,
    OtherRevenue,
    Tax,
    TaxRules,
    require_sound,
    taxes_in,
)
from service.store.books import books_currency
from service.store.database import Database
from service.store.properties import lock_property


@dataclass(frozen=True, slots=True)
class NewBracket:
    rate: Decimal
    up_to: Decimal | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class NewTax(TaxRules):
    """As it is asked for, with its amounts in major units."""

    currency: str
    first: Period
    brackets: tuple[NewBracket, ...]
    step: Decimal | None = None

    def in_units(self, currency: Currency) -> Tax:
        brackets = tuple(
            Bracket(each.rate, None if each.up_to is None else currency.amount(each.up_to, f"/brackets/{index}/up_to"))
            for index, each in enumerate(self.brackets)
        )
        step = 1 if self.step is None else currency.amount(self.step, "/step")
        rules = {each.name: getattr(self, each.name) for each in fields(TaxRules)}
        return Tax(**rules, currency=currency, starts=self.first.first, brackets=brackets, step=step)


@dataclass(frozen=True, slots=True, kw_only=True)
class NewOtherRevenue:
    month: Period
    currency: str
    amount: Decimal


def set_tax(database: Database, property_id: str, new: NewTax, by: str) -> Setting:
    with database.transaction() as session:
        casino = lock_property(session, property_id)
        tax = new.in_units(books_currency(session, casino.id, new.currency))
        require_sound(tax)
        require_open(casino, new.first, "/from")
        others = [each for each in taxes_in(read_settings(session, casino.id, TAX)) if each.currency == tax.currency]
        Schedule(others, casino.calendar).require_room_for(tax)
        key = f"{tax.id} in {tax.currency.code}"
        return add_setting(session, casino, TAX, key, new.first, to_document(tax, tax.currency), by)


def set_other_revenue(database: Database, property_id: str, new: NewOtherRevenue, by: str) -> Setting:
    """It replaces the month's amount in that currency."""
    with database.transaction() as session:
        casino = lock_property(session, property_id)
        currency = books_currency(session, casino.id, new.currency)
        other = OtherRevenue(currency, new.month.first, currency.amount(new.amount, "/amount"))
        return add_setting(session, casino, OTHER_REVENUE, currency.code, new.month, to_document(other, currency), by)

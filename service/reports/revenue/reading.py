"""Reading what revenue and tax rest on: closed days, the accounts on those days, and finance's settings."""

from datetime import date

from service.books.calendar import DAY, Period
from service.reports.days.stored import latest_totals
from service.reports.finance.stored import read_settings
from service.reports.revenue.figures import FROM_ACCOUNTS, Earnings
from service.reports.revenue.months import Earned, MonthRevenue, months_of
from service.reports.revenue.sealed import SealedFinance, SealedMonth, earned_in
from service.reports.revenue.taxes import taxes_in
from service.store.books import list_books
from service.store.database import Session
from service.store.properties import Property


def revenue_by_month(session: Session, casino: Property, period: Period) -> list[MonthRevenue]:
    """A row for each month of the period and currency that has closed days, by month and then by currency."""
    last = min(period.last, Period.month_of(casino.calendar.gaming_day(session.now())).last)
    settings = read_settings(session, casino.id, through=last)
    first = min([period.first, *(tax.starts for tax in taxes_in(settings))])
    months = months_of(read_earned(session, casino.id, first, last), settings, casino.calendar, last)
    return [each for each in months if each.month >= period.first]


def finance_to_seal(session: Session, casino: Property, last: date) -> SealedFinance:
    settings = read_settings(session, casino.id, through=last)
    earned = read_earned(session, casino.id, date.min, last)
    return SealedFinance.of(settings, months_of(earned, settings, casino.calendar, last))


def read_earned(session: Session, property_id: str, first: date, last: date) -> Earned:
    """Locked months come from the last lock, so the work does not grow with the years. It may give earlier ones too."""
    lock = session.row("last_sealed_months", property=property_id)
    if lock is None:
        return count_earned(session, property_id, first, last)
    earned = earned_in(map(SealedMonth.read, lock.months))
    earned.update(count_earned(session, property_id, max(first, lock.through + DAY), last))
    return earned


def count_earned(session: Session, property_id: str, first: date, last: date) -> Earned:
    earned, days = Earned(), latest_totals(session, property_id, first, last)
    if not days:
        return earned
    for each in days:
        earned.add_totals(each.day, each.totals)
    currencies = {book.setup.table: book.setup.currency for book in list_books(session, property_id)}
    asked = {"first": days[0].day, "last": days[-1].day, "days": [each.day for each in days]}
    for row in session.rows("accounts_by_month", books=list(currencies), accounts=list(FROM_ACCOUNTS), **asked):
        earned.add(row.month, currencies[row.table_id], Earnings.of_account(row.account, row.amount))
    for row in session.rows("markers_brought_forward", books=list(currencies), days=asked["days"]):
        earned.add(row.booked_day, currencies[row.table_id], Earnings(unpaid_markers=-row.amount))
    return earned

"""Checking a property's stored settings against its locks, and those against its books."""

from collections.abc import Iterable
from datetime import date

from service.audit.checks.faults import Fault
from service.audit.checks.finance import FinanceAudit
from service.books.calendar import Calendar
from service.reports.finance.stored import setting_documents
from service.reports.periods.locks import list_locks, read_lock_text
from service.reports.revenue.months import Earned
from service.reports.revenue.reading import count_earned
from service.store.database import Session


def finance_faults(session: Session, property_id: str, locks: Iterable[str], earned: Earned | None) -> list[Fault]:
    """`earned` is None unless every book has been counted and found sound."""
    audit = FinanceAudit(property_id, setting_documents(session, property_id), locks)
    if earned is not None:
        audit.check_earnings(earned)
    audit.check_taxes(Calendar(*session.row("property_calendar", id=property_id)))
    return audit.faults.listed()


def faults_of_last_lock(session: Session, property_id: str) -> list[Fault]:
    """That lock has every month. It is set against the revisions and balances, which each book's audit vouches for."""
    for lock in list_locks(session, property_id)[-1:]:
        earned = count_earned(session, property_id, date.min, lock.through)
        return finance_faults(session, property_id, [read_lock_text(session, property_id, lock.period)], earned)
    return []

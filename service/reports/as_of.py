"""The books as they were known at a past moment."""

from datetime import date, datetime, timedelta

from service.books.documents import from_document
from service.money import Currency
from service.refusals import Invalid
from service.reports.figures import Figures
from service.reports.revisions import DayTotals, latest_totals
from service.reports.summing import bounds
from service.store.database import Session
from service.store.tables import Cover, list_tables

_CLOCKS_DIFFER_BY = timedelta(minutes=5)


def covers_as_of(session: Session, property_id: str, moment: datetime | None) -> list[Cover]:
    """The tables that there were, each as far as its journal went. With no moment, as they are now."""
    covers = list_tables(session, property_id)
    if moment is None:
        return covers
    if moment > session.now() + _CLOCKS_DIFFER_BY:
        raise Invalid("as_of_ahead", "`as_of` lies in the future. Leave it out for the books as they are.", "/as_of")
    then = {row.table_id: row for row in session.rows("covers_as_of", moment=moment, **bounds(covers))}
    return [Cover(cover.setup, row.seq, row.hash) for cover in covers if (row := then.get(cover.setup.table))]


def totals_as_of(
    session: Session, property_id: str, first: date, last: date, moment: datetime | None
) -> list[DayTotals]:
    """The totals of each day that was closed by then, in order."""
    if moment is None:
        return latest_totals(session, property_id, first, last)
    days = []
    for row in session.rows("totals_as_of", property=property_id, first=first, last=last, moment=moment):
        stored = [(Currency(**total["currency"]), total["figures"]) for total in row.totals]
        totals = {currency: from_document(figures, Figures, currency) for currency, figures in stored}
        days.append(DayTotals(row.day, row.revision, totals))
    return days

"""Storing revisions, and reading them."""

from datetime import date, datetime

from service.books.format.documents import canonical, from_document
from service.money import Currency
from service.reports.days.revision import DayTotals, Revision, parse_revision, revision_text, totals_document
from service.reports.figures import Figures
from service.store.database import Session


def store_revision(session: Session, revision: Revision) -> str:
    """Returns the text that is stored."""
    text = revision_text(revision)
    session.run(
        "store_revision",
        property=revision.property,
        day=revision.day,
        revision=revision.revision,
        built_at=revision.built_at,
        totals=canonical(totals_document(revision)),
        text=text,
    )
    return text


def read_revision(session: Session, property_id: str, day: date, number: int | None = None) -> Revision | None:
    """The revision with this number, or the latest."""
    text = session.value("revision", property=property_id, day=day, revision=number)
    return None if text is None else parse_revision(text)


def latest_totals(
    session: Session, property_id: str, first: date, last: date, as_of: datetime | None = None
) -> list[DayTotals]:
    """The totals of each day from `first` to `last` that is closed, or was at `as_of`, in order."""
    days = []
    query = "totals_as_of" if as_of else "latest_totals"
    for row in session.rows(query, property=property_id, first=first, last=last, moment=as_of):
        by_currency = {Currency(**total["currency"]): total["figures"] for total in row.totals}
        totals = {currency: from_document(figures, Figures, currency) for currency, figures in by_currency.items()}
        days.append(DayTotals(row.day, row.revision, totals))
    return days

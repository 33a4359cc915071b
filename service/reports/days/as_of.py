"""The books as they were known at a past moment."""

from datetime import datetime, timedelta

from service.books.table.state import TableSetup
from service.refusals import Invalid
from service.reports.days.summing import bounds
from service.store.books import Cutoff, U, list_tables
from service.store.database import Session

_CLOCKS_DIFFER_BY = timedelta(minutes=5)


def cutoffs_as_of(session: Session, property_id: str, moment: datetime | None) -> list[Cutoff[TableSetup]]:
    """The tables that there were, each as far as its journal went. With no moment, as they are now."""
    return as_they_were(session, list_tables(session, property_id), moment)


def as_they_were(session: Session, cutoffs: list[Cutoff[U]], moment: datetime | None) -> list[Cutoff[U]]:
    """The same, of any books."""
    if moment is None:
        return cutoffs
    if moment > session.now() + _CLOCKS_DIFFER_BY:
        raise Invalid("as_of_ahead", "`as_of` lies in the future. Leave it out for the books as they are.", "/as_of")
    then = {row.table_id: row for row in session.rows("cutoffs_as_of", moment=moment, **bounds(cutoffs))}
    return [Cutoff(cutoff.setup, row.seq, row.hash) for cutoff in cutoffs if (row := then.get(cutoff.setup.table))]

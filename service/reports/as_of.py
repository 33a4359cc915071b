"""The books as they were known at a past moment."""

from datetime import datetime, timedelta

from service.refusals import Invalid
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

"""Whether figures that bear tax are final. A tax rests on days before its own, and cannot be final before they are."""

from dataclasses import replace
from datetime import date

from service.books.calendar import DAY, Period
from service.reports.days.obstacles import Unfinished, unfinished
from service.reports.finality import Pending
from service.reports.finance.stored import read_settings
from service.reports.revenue.taxes import TAX, taxes_in
from service.store.database import Session
from service.store.properties import Property


def unfinished_with_tax(session: Session, casino: Property, first: date, last: date) -> Unfinished:
    """Only its `obstacles` look before `first`. A range that holds no month's last day bears no tax."""
    own = unfinished(session, casino, first, last)
    taxes = taxes_in(read_settings(session, casino.id, TAX, last))
    if not taxes or last < Period.month_of(first).last:
        return own
    since = min(tax.starts for tax in taxes) if any(tax.spans_months for tax in taxes) else first.replace(day=1)
    if since >= first:
        return own
    earlier = (
        replace(each, cause=f"The tax rests on earlier days too. {each.cause}")
        for each in unfinished(session, casino, since, first - DAY).obstacles
        if each.pending is not Pending.NOT_CLOSED  # Then the range's own last day has not ended either.
    )
    return replace(own, obstacles=(*own.obstacles, *earlier))

"""Keeping finance's settings. None is changed or removed, and none is taken for a locked month.

So the settings of the months up to a lock are the same for ever, and a report need not ask which were there then.
"""

from datetime import date

from service.books.calendar import Period
from service.books.format.documents import Document, canonical, from_document, to_document
from service.refusals import Conflict
from service.reports.finance.settings import Setting
from service.store.database import Session
from service.store.properties import Property


def add_setting(
    session: Session, casino: Property, sort: str, key: str, month: Period, value: Document, by: str
) -> Setting:
    """`casino` must come from `lock_property`, so that no lock can race with this."""
    require_open(casino, month)
    number = session.value("latest_finance_setting", property=casino.id) + 1
    setting = Setting(number, sort, key, month.name, value, session.now(), by)
    session.run("store_finance_setting", property=casino.id, setting=canonical(to_document(setting)))
    return setting


def require_open(casino: Property, month: Period, pointer: str = "/month") -> None:
    if casino.is_locked(month.first):
        detail = f"{month.name} is locked, as is every day up to {casino.locked_through}. Name a later month."
        raise Conflict("period_locked", detail, pointer)


def read_settings(
    session: Session,
    property_id: str,
    sort: str | None = None,
    through: date = date.max,
    *,
    after: int = 0,
    limit: int | None = None,
) -> list[Setting]:
    """Those of the months up to `through`, replaced or not, in the order in which they were set."""
    month = through.isoformat()[:7]
    rows = session.rows("finance_settings", property=property_id, sort=sort, month=month, after=after, limit=limit)
    return [from_document(row.setting, Setting) for row in rows]


def setting_documents(session: Session, property_id: str, through: date = date.max) -> list[Document]:
    """The same as they are stored, for an audit, which cannot count on their being readable."""
    month = through.isoformat()[:7]
    rows = session.rows("finance_settings", property=property_id, sort=None, month=month, after=0, limit=None)
    return [row.setting for row in rows]

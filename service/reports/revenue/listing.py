"""Finance's settings as they are shown: in the form in which they were entered, with who did so and when."""

from collections.abc import Sequence

from service.books.format.documents import Document, timestamp
from service.reports.finance.settings import Setting, in_force
from service.reports.finance.stored import read_settings
from service.reports.revenue.taxes import TAX
from service.store.database import Database
from service.store.properties import read_property


def list_settings(database: Database, property_id: str, sort: str, *, history: bool = False) -> list[Document]:
    with database.session() as session:
        return as_listed(read_settings(session, read_property(session, property_id).id, sort), sort, history=history)


def as_listed(settings: Sequence[Setting], sort: str, *, history: bool) -> list[Document]:
    """Those that stand, by month; or with `history` all, in the order in which they were set."""
    standing = in_force(settings, sort)
    numbers = {each.number for each in standing}
    return [as_entered(each, replaced=each.number not in numbers) for each in (settings if history else standing)]


def as_entered(setting: Setting, *, replaced: bool = False) -> Document:
    value = {name: inner for name, inner in setting.value.items() if name != "starts"}
    return value | {
        "currency": value["currency"]["code"] if "currency" in value else setting.key,
        "from" if setting.sort == TAX else "month": setting.month,
        "number": setting.number,
        "set_at": timestamp(setting.set_at),
        "set_by": setting.set_by,
        "replaced": replaced,
    }

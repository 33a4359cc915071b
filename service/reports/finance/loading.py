"""Finance loads comparatives: one, or a whole file's, all or none."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from service.books.calendar import Period
from service.books.format.documents import to_document
from service.money import Currency
from service.refusals import Conflict, Invalid, Refusal
from service.reports.finance.comparatives import COMPARATIVE, LOADABLE, VOLUMES, Comparative, ComparativeBasis
from service.reports.finance.settings import Setting
from service.reports.finance.stored import add_setting, require_open
from service.store.books import books_currency
from service.store.database import Database, Session
from service.store.properties import Property, lock_property, read_property


@dataclass(frozen=True, slots=True, kw_only=True)
class NewComparative:
    """As it is asked for, with its amounts in major units."""

    basis: ComparativeBasis
    month: Period
    currency: str
    figures: Mapping[str, Decimal]


def load_comparatives(database: Database, property_id: str, rows: Sequence[NewComparative], by: str) -> list[Setting]:
    """Each replaces all the figures of its basis, month and currency. The first refusal is raised, and none is kept."""
    return load_together(database, {property_id: rows}, by)


def load_together(database: Database, rows: Mapping[str, Sequence[NewComparative]], by: str) -> list[Setting]:
    """The rows of several properties, all or none. The properties are taken in order, so that no two loads deadlock."""
    with database.transaction() as session:
        stored = []
        for casino in [lock_property(session, property_id) for property_id in sorted(rows)]:
            for each in _checked(session, casino, rows[casino.id]):
                if isinstance(each, Refusal):
                    raise each
                key, value = f"{each.basis} in {each.currency.code}", to_document(each, each.currency)
                stored.append(add_setting(session, casino, COMPARATIVE, key, Period.month_of(each.month), value, by))
        return stored


def refused_comparatives(database: Database, property_id: str, rows: Sequence[NewComparative]) -> dict[int, Refusal]:
    """Every row that `load_comparatives` would refuse, by its index. Nothing is written."""
    with database.snapshot() as session:
        checked = _checked(session, read_property(session, property_id), rows)
        return {index: each for index, each in enumerate(checked) if isinstance(each, Refusal)}


def _checked(session: Session, casino: Property, rows: Sequence[NewComparative]) -> Iterator[Comparative | Refusal]:
    currencies: dict[str, Currency] = {}
    seen = set()
    for row in rows:
        try:
            if row.currency not in currencies:
                currencies[row.currency] = books_currency(session, casino.id, row.currency)
            if (place := (row.basis, row.month, row.currency)) in seen:
                detail = f"The {row.basis} of {row.month.name} in {row.currency} is given twice. Give it once."
                raise Invalid("duplicate_month", detail, "/month")
            seen.add(place)
            yield _comparative(casino, row, currencies[row.currency])
        except Refusal as refusal:
            yield refusal


def _comparative(casino: Property, row: NewComparative, currency: Currency) -> Comparative:
    if not row.figures:
        raise Invalid("no_figures", "Give at least one figure, such as `win` or `net_revenue`.", "/figures")
    figures = {name: _amount(name, major, currency) for name, major in row.figures.items()}
    require_open(casino, row.month)
    if row.basis is ComparativeBasis.ACTUAL and casino.first_day and casino.first_day <= row.month.last:
        detail = (
            f"The books begin on {casino.first_day}, so the actual figures of {row.month.name} come from them. "
            "Load only earlier months."
        )
        raise Conflict("month_in_books", detail, "/month")
    return Comparative(row.basis, row.month.first, currency, figures)


def _amount(name: str, major: Decimal, currency: Currency) -> int:
    if name not in LOADABLE:
        raise Invalid("unknown_figure", f"{name!r} cannot be loaded. Use {', '.join(LOADABLE)}.", "/figures")
    amount = currency.amount(major, f"/figures/{name}")
    if amount < 0 and name in VOLUMES:
        raise Invalid("negative_volume", f"`{name}` cannot be negative.", f"/figures/{name}")
    return amount

"""Voids, mispays and waivers, by dealer and by actor."""

from collections import Counter, defaultdict
from datetime import date

from service.books.actors import Actor
from service.money import Currency
from service.reports.sheets import CellType, Column, Row, Sheet, text
from service.searches.recorded import ANY_TIME, Recorded
from service.searches.scope import books_in_scope
from service.store.database import Database

_FIGURES = (
    Column("voids", "Voids made", CellType.COUNT),
    Column("voided", "Entries voided", CellType.COUNT),
    Column("mispays", "Mispays", CellType.COUNT),
    Column("mispaid", "Mispaid", CellType.MONEY),
    Column("waivers", "Waivers", CellType.COUNT),
    Column("waived", "Waived", CellType.MONEY),
)
COLUMNS = (text("by"), text("name"), text("currency"), *_FIGURES)


def corrections_summary(
    database: Database,
    actor: Actor,
    *,
    property: str | None = None,
    table: str | None = None,
    by: str | None = None,
    first: date = date.min,
    last: date = date.max,
    recorded: Recorded = ANY_TIME,
) -> Sheet:
    """`voided` counts the voids of a dealer's or an actor's own entries, and `voids` those that an actor made."""
    with database.session() as session:
        scope = books_in_scope(session, actor, property, table)
        groups = session.rows("corrections", tables=list(scope), first=first, last=last, **recorded.parameters())
    sums: dict[tuple[str, str | None, Currency], Counter[str]] = defaultdict(Counter)
    for group in groups:
        currency = scope[group.table_id].currency
        own = {name: getattr(group, name) for name in ("mispays", "mispaid", "waivers", "waived")}
        sums["dealer", group.dealer, currency].update(own, voided=group.voids)
        sums["actor", group.actor, currency].update(own, voids=group.voids)
        if group.voids:
            sums["actor", group.original_actor, currency]["voided"] += group.voids
    rows = [_row(*key, counted) for key, counted in sums.items() if any(counted.values()) and by in (None, key[0])]
    rows.sort(key=lambda row: (str(row["by"]), str(row["name"] or ""), str(row["currency"])))
    return Sheet("corrections", "Voids, mispays and waivers", COLUMNS, rows)


def _row(by: str, name: str | None, currency: Currency, sums: Counter[str]) -> Row:
    figures = {
        column.key: currency.major(sums[column.key]) if column.kind is CellType.MONEY else sums[column.key]
        for column in _FIGURES
    }
    return {"by": by, "name": name, "currency": currency.code, **figures}

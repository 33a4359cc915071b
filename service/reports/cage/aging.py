"""How old each patron's markers are."""

from collections.abc import Iterable
from datetime import date
from functools import cache
from itertools import pairwise
from typing import Any

from service.money import Amount
from service.reports.cage.papers import CagePaper, heading, through
from service.reports.periods.fixed import Fixed
from service.reports.sheets import Cell, Sheet, count, money, row_document, text
from service.store.books import load_cage
from service.store.database import Database

_AGES = (money("days_0_30", "0 to 30 days"), money("days_31_60", "31 to 60 days"), money("days_61_90", "61 to 90 days"))
_AMOUNTS = (*_AGES, money("over_90", "Over 90 days"), money("total"))
AGING = Sheet("markers", "By patron", (text("patron"), *_AMOUNTS))
AGING_TOTALS = Sheet("summary", "All patrons", (count("patrons"), *_AMOUNTS))


def aging(database: Database, cage: str, day: date | None) -> CagePaper:
    """At the end of a booked day, by default today."""
    with database.snapshot() as session:
        loaded = load_cage(session, cage)
        setup = loaded.book.setup
        fixed, day = Fixed.read(session, setup.property), day or setup.calendar.gaming_day(loaded.now)
        standing, obstacles = through(session, fixed, day)
        aged = {row.patron: _by_age(row) for row in session.stream("markers_by_age", cage=cage, day=day)}
    major = cache(setup.currency.major)

    def cells(amounts: Iterable[Amount]) -> dict[str, Cell]:
        return {column.key: major(amount) for column, amount in zip(_AMOUNTS, amounts, strict=True)}

    totals = {"patrons": len(aged), **cells(sum(each[age] for each in aged.values()) for age in range(len(_AMOUNTS)))}
    remarks = [
        f"Amounts in {setup.currency.code}. A marker ages from the gaming day of its issue at the cage, or of its "
        "transfer from a table. Whatever reduces a debt reduces its oldest part."
    ]
    return CagePaper(
        "Markers by age",
        heading(fixed, str(day), day, remarks),
        [
            AGING.filled({"patron": patron, **cells(each)} for patron, each in aged.items()),
            AGING_TOTALS.filled([totals]),
        ],
        obstacles,
        fixed.dated(day),
        standing=standing,
        about={"day": str(day), "currency": setup.currency.code},
        facts={"day": str(day), "currency": setup.currency.code, "totals": row_document(totals)},
    )


def _by_age(row: Any) -> tuple[Amount, ...]:
    """The oldest is repaid first, so what is still owed is the newest."""
    within = [0, *(min(row.total, issued) for issued in (row.within_30, row.within_60, row.within_90)), row.total]
    return (*(older - newer for newer, older in pairwise(within)), row.total)

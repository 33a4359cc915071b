"""The sections that only a day's report has: its shifts, and the month and year so far."""

from collections.abc import Sequence
from datetime import date

from service.money import Currency
from service.reports.days.revision import DayTotals, TablePart
from service.reports.figures import COUNTED_FIGURES, FIGURES, TRAY_FIGURES, Figures, cells, over_days
from service.reports.sheets import CURRENCY, CellType, Column, Row, Sheet, count, text
from service.store.database import Session

_COUNTS = (*TRAY_FIGURES, *COUNTED_FIGURES)
_TO_DATE = (CURRENCY, Column("first_day", "From", CellType.DAY), *FIGURES)

SHIFTS = Sheet("shifts", "By shift", (text("table"), count("shift"), text("name"), CURRENCY, *_COUNTS))
MONTH_TO_DATE = Sheet("month_to_date", "Month to date", _TO_DATE)
YEAR_TO_DATE = Sheet("year_to_date", "Year to date", _TO_DATE)


def shifts_sheet(session: Session, tables: Sequence[TablePart]) -> Sheet:
    """A locked shift that was corrected on this day is here too, with only what changed."""
    shifts = sorted(
        (part.table, int(number), part.currency, Figures(counted=counted).at(part.game))
        for part in tables
        if part.books
        for number, counted in part.books.shifts.items()
    )
    seqs = {part.table: part.seq for part in tables}
    asked = {
        "tables": [shift[0] for shift in shifts],
        "numbers": [shift[1] for shift in shifts],
        "seqs": [seqs[shift[0]] for shift in shifts],
    }
    names = {(row.table_id, row.number): row.name for row in session.rows("shift_names", **asked)}
    return SHIFTS.filled(
        {"table": table, "shift": number, "name": names.get((table, number)), "currency": currency.code}
        | cells(figures, currency, _COUNTS)
        for table, number, currency, figures in shifts
    )


def to_date_sheet(section: Sheet, first: date, days: Sequence[DayTotals], currencies: Sequence[Currency]) -> Sheet:
    def row(currency: Currency) -> Row:
        summed = over_days([each.totals.get(currency, Figures()) for each in days if each.day >= first])
        return {"currency": currency.code, "first_day": first, **cells(summed, currency)}

    return section.filled(map(row, currencies))

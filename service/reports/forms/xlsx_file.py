"""A report as a workbook: a worksheet for each section, in real numbers, dates and formulas."""

import io
from collections.abc import Mapping
from datetime import UTC, date, datetime
from decimal import Decimal
from functools import cache
from typing import Any

from xlsxwriter import Workbook

from service.refusals import Invalid
from service.reports.forms.formulas import formulas, worksheet_name
from service.reports.report import Report
from service.reports.sheets import Cell, CellType, Column, Row, Sheet, readable

_EXCEL_DIGITS = 15
_EXCEL_ROWS = 1_048_575  # Below the header.
_ADDED_LATER = ("pits", "cage", "revenue", "taxes", "revenue_months", "tax_months")
"""These come last, so that a released worksheet keeps its number."""
_ABOUT = Sheet("about", "About", (Column("text", "About", CellType.TEXT),))
_WIDEST = 70
_WARNING = "#A82A1E"
_FORMATS = {
    CellType.COUNT: "#,##0",
    CellType.RATIO: "0.00%",
    CellType.DAY: "yyyy-mm-dd",
    CellType.TIME: 'yyyy-mm-dd hh:mm:ss "UTC"',
}


def xlsx_file(report: Report) -> bytes:
    buffer = io.BytesIO()
    created = (report.dated or datetime.now(UTC)).astimezone(UTC)
    with Workbook(buffer, {"in_memory": True}) as workbook:
        workbook.set_properties({"title": report.caption, "author": "Pitbook", "created": created})
        writer = _Writer(workbook, final=report.final)
        for sheet in sorted(report.sheets, key=lambda sheet: sheet.name in _ADDED_LATER):
            writer.add(report.stamped(sheet), dict(formulas(sheet, report.sheets)))
        lines = [report.caption, report.verdict(), *report.heading.notes(), *report.heading.seal_lines()]
        writer.add(_ABOUT.filled({"text": line} for line in lines), {})
    return buffer.getvalue()


class _Writer:
    def __init__(self, workbook: Workbook, *, final: bool) -> None:
        self._final = final
        self._workbook = workbook
        self._style = cache(lambda **properties: workbook.add_format(properties))

    def add(self, sheet: Sheet, live: Mapping[tuple[int, str], str]) -> None:
        rows = list(sheet.rows)
        if len(rows) > _EXCEL_ROWS:
            raise Invalid("too_many_rows", f"A worksheet cannot hold {len(rows):,} rows. Ask for CSV or fewer days.")
        worksheet = self._workbook.add_worksheet(worksheet_name(sheet.name))
        for across, column in enumerate(sheet.columns):
            align = "left" if column.kind is CellType.TEXT else "right"
            heading = self._style(bold=True, text_wrap=True, align=align, bottom=1, bg_color="#E8ECF1")
            worksheet.write_string(0, across, column.label, heading)
            worksheet.set_column(across, across, _width(column, rows))
            for down, row in enumerate(rows, start=1):
                self._write(worksheet, (down, across), column, row, live.get((down - 1, column.key)))
        worksheet.freeze_panes(1, 1)
        worksheet.set_landscape()
        worksheet.repeat_rows(0)
        if not self._final:
            worksheet.set_tab_color(_WARNING)
            worksheet.set_header("&C&BNOT FINAL: see the sheet About")

    def _write(self, worksheet: Any, place: tuple[int, int], column: Column, row: Row, formula: str | None) -> None:
        cell = row.get(column.key)
        if isinstance(cell, str):
            self._write_text(worksheet, place, cell)
        elif isinstance(cell, date):
            moment = cell.astimezone(UTC).replace(tzinfo=None) if isinstance(cell, datetime) else cell
            worksheet.write_datetime(*place, moment, self._style(num_format=_FORMATS[column.kind]))
        elif isinstance(cell, Decimal) and len(cell.as_tuple().digits) > _EXCEL_DIGITS:
            worksheet.write_string(*place, f"{cell:f}", self._style(align="right"))  # As a number it would be rounded.
        elif cell is not None or formula:
            pattern = _money_format(cell, row.get("currency")) if isinstance(cell, Decimal) else _FORMATS[column.kind]
            if formula:  # With its value, for the readers that calculate nothing.
                worksheet.write_formula(*place, formula, self._style(num_format=pattern), "" if cell is None else cell)
            else:
                worksheet.write_number(*place, cell, self._style(num_format=pattern))

    def _write_text(self, worksheet: Any, place: tuple[int, int], text: str) -> None:
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter takes such a string for its own markup and leaves it unescaped, unless it comes in pieces.
            worksheet.write_rich_string(*place, text[0], text[1], text[2:])
        else:
            worksheet.write_string(*place, text, self._style(text_wrap=len(text) > _WIDEST))


def _money_format(amount: Decimal, currency: Cell) -> str:
    number = "#,##" + "".join("0" if letter.isdigit() else letter for letter in f"{abs(amount) * 0:f}")
    return f"[${currency}] {number};[${currency}] -{number}" if currency else number


def _width(column: Column, rows: list[Row]) -> int:
    texts = [readable(row.get(column.key), column.kind) for row in rows]
    # A letter outside ASCII may be twice as wide, and an amount has its currency's code in front.
    widest = max((len(text) + sum(not letter.isascii() for letter in text) for text in texts), default=0)
    widest += 4 * (column.kind is CellType.MONEY)
    return min(max(widest, *map(len, column.label.split()), len(column.label) // 2) + 3, _WIDEST)

"""The formats that a report comes in."""

from enum import StrEnum

import msgspec

from service.reports.forms.csv_file import csv_chunks
from service.reports.report import Report


class Format(StrEnum):
    JSON = "json"
    CSV = "csv"
    XLSX = "xlsx"
    PDF = "pdf"


def render(report: Report, form: Format, section: str | None = None) -> bytes:
    """A CSV holds one section, by default the tables, so that summing a column never counts a total twice."""
    main = report.sheet(section or ("tables" if report.has("tables") else report.sheets[0].name))
    # The writers of workbooks and PDFs are slow to load, and most processes never need them.
    match form:
        case Format.JSON:
            return msgspec.json.format(msgspec.json.encode(report.document())) + b"\n"
        case Format.CSV:
            return b"".join(csv_chunks(report.stamped(main)))
        case Format.XLSX:
            from service.reports.forms.xlsx_file import xlsx_file

            return xlsx_file(report)
        case Format.PDF:
            from service.reports.forms.pdf.pages import pdf_file

            return pdf_file(report)

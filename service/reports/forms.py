"""The formats that a report comes in."""

from enum import StrEnum

import msgspec

from service.reports.csv_form import csv_chunks
from service.reports.report import Report


class Format(StrEnum):
    JSON = "json"
    CSV = "csv"


def render(report: Report, form: Format, section: str | None = None) -> bytes:
    """A CSV holds one section, by default the tables, so that summing a column never counts a total twice."""
    if form is Format.CSV:
        return b"".join(csv_chunks(report.sheet(section or _main_section(report))))
    return msgspec.json.format(msgspec.json.encode(report.document())) + b"\n"


def _main_section(report: Report) -> str:
    return "tables" if report.has("tables") else report.sheets[0].name

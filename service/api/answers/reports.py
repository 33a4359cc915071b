"""Answering with a report, in the format that was asked for."""

from collections.abc import Iterable
from datetime import UTC
from functools import wraps
from typing import Any

from flask import Response

from service.api.access import database
from service.api.answers.downloads import download
from service.api.answers.shapes import TEXT, array, merged, named, nullable, page_of, record, row_of, shape
from service.api.requests import fields
from service.api.requests.schemas import Filters, JsonSchema
from service.api.routing import View, json_response
from service.books.format.documents import Document
from service.reports.finality import Pending
from service.reports.forms.rendering import Format, render
from service.reports.report import Report
from service.reports.sheets import Sheet

FINALITY = record({"final": shape(bool), "pending": array(shape(Pending))})


def ledger_shape(row: str, sheet: Sheet, on_request: Iterable[str] = ()) -> JsonSchema:
    """`on_request` are the text columns that only some answers have."""
    line = merged(row_of(sheet.columns), record({}, {str(key): nullable(TEXT) for key in on_request}))
    return merged(page_of(named(row, line)), FINALITY)


class Formatted(Filters):
    format = fields.choice(Format, load_default=Format.JSON)
    final = fields.truth("Refuse a report that is not final, with 409 `not_final`.")


def report_shape(name: str, heading: JsonSchema, sections: Iterable[Sheet], *on_request: Sheet) -> JsonSchema:
    def shapes(sheets: Iterable[Sheet]) -> dict[str, JsonSchema]:
        return {sheet.name: array(row_of(sheet.columns)) for sheet in sheets}

    return named(name, merged(heading, FINALITY, record(shapes(sections), shapes(on_request))))


def report_answer(report: Report, query: dict[str, Any], name: str | None = None) -> Document | Response:
    if query.get("final") and not report.final:
        raise report.refusal()
    if query["format"] is Format.JSON:
        return report.document()
    content = render(report, query["format"], query.get("section"))
    return download(content, f"{report.heading.property}-{name or report.heading.period}", query["format"])


def with_moment(view: View) -> View:
    """Says when a report was read. That goes in a header, since a locked report's bytes never change."""

    @wraps(view)
    def respond(**arguments: Any) -> Response:
        with database().session() as session:
            moment = session.now()
        answer = view(**arguments)
        response = answer if isinstance(answer, Response) else json_response(answer)
        response.headers["Pitbook-As-Of"] = moment.astimezone(UTC).isoformat()
        return response

    return respond

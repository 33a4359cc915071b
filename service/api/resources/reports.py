"""Reports and the trial balance."""

from typing import Any

from flask import Response

from service.api import fields
from service.api.access import database
from service.api.days import Days
from service.api.downloads import MEDIA_TYPES, download
from service.api.fields import Filters, JsonSchema
from service.api.routing import FINANCE_AND_AUDIT, Routes, View
from service.api.shapes import DAY, TEXT, array, fields_of, merged, named, page_of, record, row_of
from service.books.actors import Role
from service.books.calendar import parse_day
from service.books.documents import Document
from service.reports import periods, trial_balance
from service.reports.breakdown import Breakdown
from service.reports.closing import request_build
from service.reports.csv_form import csv_chunks
from service.reports.forms import Format, render

routes = Routes("Reports", "Win and loss by day, month and quarter.")

_SECTIONS = record({sheet.name: array(row_of(sheet.columns)) for sheet in Breakdown().sheets()})
_DAILY = named("DailyReport", merged(fields_of(periods.DailyHeading), _SECTIONS))
_MONTHLY = merged(fields_of(periods.PeriodHeading), _SECTIONS)
_QUARTERLY = merged(_MONTHLY, record({"months": array(row_of(periods.MONTH_COLUMNS))}))


class Formatted(Filters):
    format = fields.choice(Format, load_default=Format.JSON)


class ReportFilters(Formatted):
    section = fields.identifier("The one section that a CSV holds. It defaults to `tables`.")


class DailyFilters(ReportFilters):
    revision = fields.whole("It defaults to the latest.")


class BalanceFilters(Formatted, Days):
    pass


def _readable(rule: str, answer: JsonSchema, query: type[Filters]) -> View:
    rule = f"/properties/<id:property>/{rule}"
    return routes.declare("GET", rule, FINANCE_AND_AUDIT, answer, query=query, media_types=MEDIA_TYPES.values())


def _answer(report: periods.Report, query: dict[str, Any]) -> Document | Response:
    if query["format"] is Format.JSON:
        return report.document()
    name = f"{report.heading.property}-{report.heading.period}"
    return download(render(report, query["format"], query.get("section")), name, query["format"])


@_readable("reports/daily/<day>", _DAILY, DailyFilters)
def get_daily_report(property: str, day: str, query: dict[str, Any]) -> Document | Response:
    """Read a gaming day's report

    It is `provisional`, with live figures, until the workers have closed the day.
    """
    return _answer(periods.daily_report(database(), property, parse_day(day), query.get("revision")), query)


@routes.declare(
    "POST",
    "/properties/<id:property>/reports/daily/<day>",
    [Role.FINANCE],
    record({"property": TEXT, "day": DAY}),
    status=202,
)
def build_daily_report(property: str, day: str) -> Document:
    """Mark an ended day as due now

    If nothing is new, no revision is stored.
    """
    request_build(database(), property, parse_day(day))
    return {"property": property, "day": day}


@_readable("reports/monthly/<month>", named("MonthlyReport", _MONTHLY), ReportFilters)
def get_monthly_report(property: str, month: str, query: dict[str, Any]) -> Document | Response:
    """Read a month's report: the sum of its closed days"""
    return _answer(periods.monthly_report(database(), property, month), query)


@_readable("reports/quarterly/<quarter>", named("QuarterlyReport", _QUARTERLY), ReportFilters)
def get_quarterly_report(property: str, quarter: str, query: dict[str, Any]) -> Document | Response:
    """Read a fiscal quarter's report: the sum of its closed days"""
    return _answer(periods.quarterly_report(database(), property, quarter), query)


@_readable("trial-balance", page_of(named("AccountBalance", row_of(trial_balance.COLUMNS))), BalanceFilters)
def get_trial_balance(property: str, query: dict[str, Any]) -> Document | Response:
    """Read the trial balance

    `from` and `to` are booked days. It is never split into pages, so that it always balances.
    """
    sheet = trial_balance.trial_balance(database(), property, query.get("first"), query.get("last"))
    if query["format"] is Format.JSON:
        return {"items": sheet.documents(), "next": None}
    return download(csv_chunks(sheet), f"{property}-trial-balance", query["format"])

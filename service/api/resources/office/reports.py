"""Reports and ledgers."""

from typing import Any

from flask import Response
from marshmallow.validate import Range

from service.api.access import database
from service.api.answers.downloads import MEDIA_TYPES
from service.api.answers.reports import Formatted, ledger_shape, report_answer, report_shape, with_moment
from service.api.answers.shapes import DAY, TEXT, fields_of, page_of, record, shape
from service.api.requests import fields
from service.api.requests.days import Days
from service.api.requests.paging import ByNumber, after_number, listed
from service.api.requests.schemas import Filters, JsonSchema
from service.api.routing import FINANCE_AND_AUDIT, Routes, View
from service.books.actors import Role
from service.books.format.documents import Document, to_document
from service.reports.days.closing import request_build
from service.reports.days.history import RevisionNote, list_revisions
from service.reports.ledgers import cash, general
from service.reports.ledgers.general import Codes, CostCentre
from service.reports.ledgers.trial_balance import TRIAL_BALANCE, trial_balance
from service.reports.periods import reports as periods
from service.reports.report import DailyHeading, PeriodHeading, Report
from service.reports.tracing.shifts import SHIFT_PLAY, with_shift_play

routes = Routes("Reports", "Win and loss by day, month, quarter and year, and the ledgers.")


_DAILY = report_shape("DailyReport", fields_of(DailyHeading), periods.DAILY_SECTIONS, SHIFT_PLAY)
_MONTHLY = report_shape(
    "MonthlyReport", fields_of(PeriodHeading), periods.MONTHLY_SECTIONS, SHIFT_PLAY, *periods.MONTH_COMPARED_SECTIONS
)
_QUARTERLY = report_shape("QuarterlyReport", fields_of(PeriodHeading), periods.QUARTERLY_SECTIONS, SHIFT_PLAY)
_ANNUAL = report_shape("AnnualReport", fields_of(PeriodHeading), periods.ANNUAL_SECTIONS, SHIFT_PLAY)
_AS_OF = "A past moment. Only what had been recorded by then counts."


class ReportFilters(Formatted):
    section = fields.identifier("The one section that a CSV holds. It defaults to `tables`.")
    shift_play_of = fields.identifier("Add the section `shift_play`, for this table.")


class MonthlyFilters(ReportFilters):
    compared = fields.truth("Add `comparison`, `changes` and `bridge`, as a quarter has.", load_default=False)


class DailyFilters(ReportFilters):
    shift_play = fields.truth("Add the section `shift_play`, for every table.")
    revision = fields.whole("It defaults to the latest.")
    as_of = fields.moment(_AS_OF)


class DaysFormatted(Formatted, Days):
    pass


class BalanceFilters(DaysFormatted):
    as_of = fields.moment(_AS_OF)


class LedgerFilters(DaysFormatted):
    codes = fields.choice(Codes, "With `current`, locked days too have today's codes.", load_default=Codes.LOCKED)
    by = fields.choice(CostCentre, "Split the lines by cost centre. Each then has a field of this name.")


class CashFilters(DaysFormatted):
    late = fields.truth("Also count cash of these days that was entered after their lock.", load_default=False)
    threshold = fields.decimal(
        "It defaults to the property's `cash_threshold`.", validate=Range(min=0, error="Send zero or more.")
    )
    aliases = fields.choice(
        cash.Aliases, "`current` gathers locked days too by today's aliases.", load_default=cash.Aliases.LOCKED
    )


def _readable(rule: str, answer: JsonSchema, query: type[Filters]) -> View:
    rule = f"/properties/<id:property>/{rule}"
    declared = routes.declare("GET", rule, FINANCE_AND_AUDIT, answer, query=query, media_types=MEDIA_TYPES.values())
    return lambda view: declared(with_moment(view))


def _answer(report: Report, query: dict[str, Any]) -> Document | Response:
    if query.get("shift_play") or "shift_play_of" in query:
        report = with_shift_play(database(), report, query.get("shift_play_of"))
    return report_answer(report, query)


@_readable("reports/daily/<day>", _DAILY, DailyFilters)
def get_daily_report(property: str, day: str, query: dict[str, Any]) -> Document | Response:
    """Read a gaming day's report

    `day` may be `today` or `yesterday`. It is `provisional`, with live figures, until the workers have closed the day.
    """
    asked = periods.named_day(database(), property, day)
    report = periods.daily_report(database(), property, asked, query.get("revision"), query.get("as_of"))
    return _answer(report, query)


@routes.declare(
    "GET",
    "/properties/<id:property>/reports/daily/<day>/revisions",
    FINANCE_AND_AUDIT,
    page_of(shape(RevisionNote)),
    query=ByNumber,
)
@with_moment
def get_revisions(property: str, day: str, query: dict[str, Any]) -> Document:
    """List a day's revisions, each with what it changed and the entries that changed it"""
    asked = periods.named_day(database(), property, day)
    found = list_revisions(database(), property, asked, after_number(query), query["limit"])
    return listed(found, to_document)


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
    asked = periods.named_day(database(), property, day)
    request_build(database(), property, asked)
    return {"property": property, "day": asked.isoformat()}


@_readable("reports/monthly/<month>", _MONTHLY, MonthlyFilters)
def get_monthly_report(property: str, month: str, query: dict[str, Any]) -> Document | Response:
    """Read a month's report: the sum of its closed days"""
    read = periods.compared_monthly_report if query["compared"] else periods.monthly_report
    return _answer(read(database(), property, month), query)


@_readable("reports/quarterly/<quarter>", _QUARTERLY, ReportFilters)
def get_quarterly_report(property: str, quarter: str, query: dict[str, Any]) -> Document | Response:
    """Read a fiscal quarter's report: the sum of its closed days"""
    return _answer(periods.quarterly_report(database(), property, quarter), query)


@_readable("reports/annual/<year>", _ANNUAL, ReportFilters)
def get_annual_report(property: str, year: str, query: dict[str, Any]) -> Document | Response:
    """Read a fiscal year's report: the sum of its closed days

    A fiscal year is named by the calendar year in which it ends.
    """
    return _answer(periods.annual_report(database(), property, year), query)


@_readable("trial-balance", ledger_shape("AccountBalance", TRIAL_BALANCE), BalanceFilters)
def get_trial_balance(property: str, query: dict[str, Any]) -> Document | Response:
    """Read the trial balance

    `from` and `to` are booked days. It is never split into pages, so that it always balances.
    """
    report = trial_balance(database(), property, query.get("first"), query.get("last"), query.get("as_of"))
    return report_answer(report, query, "trial-balance")


@_readable("general-ledger", ledger_shape("LedgerLine", general.GENERAL_LEDGER, CostCentre), LedgerFilters)
def get_general_ledger(property: str, query: dict[str, Any]) -> Document | Response:
    """Export balanced lines for the general ledger, by day and account

    `from` and `to` are booked days. `code` comes from the property's `account_codes`, as a day's lock fixed them.
    A month's tax is on its last day.
    """
    first, last = query.get("first"), query.get("last")
    report = general.general_ledger(database(), property, first, last, query["codes"], query.get("by"))
    return report_answer(report, query, "general-ledger")


@_readable("cash-in", ledger_shape("PatronCash", cash.CASH_IN), CashFilters)
def get_cash_in(property: str, query: dict[str, Any]) -> Document | Response:
    """List the patrons whose cash in at the tables exceeds a threshold in one gaming day

    `from` and `to` are gaming days.
    """
    first, last = query.get("first"), query.get("last")
    report = cash.cash_in(
        database(), property, first, last, query.get("threshold"), query["aliases"], late=query["late"]
    )
    return report_answer(report, query, "cash-in")

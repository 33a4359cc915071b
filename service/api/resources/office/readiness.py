"""Whether a period can be locked."""

from collections.abc import Callable
from typing import Any

from flask import Response
from marshmallow.validate import Range

from service.api.access import database
from service.api.answers.downloads import MEDIA_TYPES
from service.api.answers.reports import Formatted, report_answer, report_shape
from service.api.answers.shapes import TEXT, fields_of, merged, record
from service.api.requests import fields
from service.api.routing import FINANCE_AND_AUDIT, Routes, View
from service.audit.readiness.groups import GroupReadinessHeading, group_readiness
from service.audit.readiness.report import BLOCKERS, SECTIONS, PropertyReadinessHeading, readiness
from service.books.calendar import Calendar, Period
from service.books.format.documents import Document
from service.reports.groups.heading import RENAMED

routes = Routes("Readiness", "`blockers` stop a period's lock. `warnings` do not, and are best read before it.")

_READINESS = report_shape("PeriodReadiness", fields_of(PropertyReadinessHeading), SECTIONS)
_GROUP_HEADING = merged(
    record(dict.fromkeys(RENAMED.values(), TEXT)), fields_of(GroupReadinessHeading), without=RENAMED
)
_GROUP_READINESS = report_shape("GroupReadiness", _GROUP_HEADING, [BLOCKERS])


class ReadinessFilters(Formatted):
    section = fields.identifier("The one section that a CSV holds. It defaults to `blockers`.")
    over_short = fields.decimal(
        "Warn of a shift that is out by more than this. It defaults to 1% of the shift's drop.",
        validate=Range(min=0, error="Send zero or more."),
    )


def _of(period: str) -> View:
    rule = f"/properties/<id:property>/reports/{period}/readiness"
    return routes.declare(
        "GET", rule, FINANCE_AND_AUDIT, _READINESS, query=ReadinessFilters, media_types=MEDIA_TYPES.values()
    )


def _answer(property_id: str, period_in: Callable[[Calendar], Period], query: dict[str, Any]) -> Document | Response:
    report = readiness(database(), property_id, period_in, query.get("over_short"))
    return report_answer(report, query, f"{report.heading.period}-readiness")


@_of("monthly/<month>")
def get_month_readiness(property: str, month: str, query: dict[str, Any]) -> Document | Response:
    """List what stops a month's lock, and what to know first"""
    return _answer(property, lambda _: Period.month(month), query)


@_of("quarterly/<quarter>")
def get_quarter_readiness(property: str, quarter: str, query: dict[str, Any]) -> Document | Response:
    """List what stops a quarter's lock, and what to know first"""
    return _answer(property, lambda calendar: calendar.quarter(quarter), query)


@_of("annual/<year>")
def get_year_readiness(property: str, year: str, query: dict[str, Any]) -> Document | Response:
    """List what stops a fiscal year's lock, and what to know first"""
    return _answer(property, lambda calendar: calendar.year(year), query)


def _of_group(period: str) -> View:
    rule = f"/groups/<id:group>/reports/{period}/readiness"
    return routes.declare(
        "GET", rule, FINANCE_AND_AUDIT, _GROUP_READINESS, query=Formatted, media_types=MEDIA_TYPES.values()
    )


def _group_answer(group: str, period_in: Callable[[Calendar], Period], query: dict[str, Any]) -> Document | Response:
    report = group_readiness(database(), group, period_in)
    return report_answer(report, query, f"{report.heading.period}-readiness")


@_of_group("monthly/<month>")
def get_group_month_readiness(group: str, month: str, query: dict[str, Any]) -> Document | Response:
    """List what stops the lock of a group's month"""
    return _group_answer(group, lambda _: Period.month(month), query)


@_of_group("quarterly/<quarter>")
def get_group_quarter_readiness(group: str, quarter: str, query: dict[str, Any]) -> Document | Response:
    """List what stops the lock of a group's quarter"""
    return _group_answer(group, lambda calendar: calendar.quarter(quarter), query)


@_of_group("annual/<year>")
def get_group_year_readiness(group: str, year: str, query: dict[str, Any]) -> Document | Response:
    """List what stops the lock of a group's fiscal year"""
    return _group_answer(group, lambda calendar: calendar.year(year), query)

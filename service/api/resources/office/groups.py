"""Groups of properties: their rates, reports and locks."""

from typing import Any

from flask import Response

from service.api.access import actor, database
from service.api.answers.downloads import MEDIA_TYPES
from service.api.answers.reports import Formatted, report_answer, report_shape, with_moment
from service.api.answers.shapes import DAY, MOMENT, TEXT, fields_of, merged, named, page_of, record, shape
from service.api.requests import fields
from service.api.requests.paging import ById, after_id, listed
from service.api.requests.schemas import Fields, Many
from service.api.resources.office.taxes import KEPT, HistoryFilters
from service.api.routing import FINANCE_AND_AUDIT, Routes, View
from service.books.actors import Role
from service.books.format.documents import Document, timestamp, to_document
from service.reports.groups.group import RATE, Group, PeriodLength, Rate
from service.reports.groups.heading import RENAMED, GroupHeading
from service.reports.groups.locking import lock_group
from service.reports.groups.reports import group_report
from service.reports.groups.sealed import SignedLock
from service.reports.groups.sections import sections_of
from service.reports.groups.stored import (
    NewGroup,
    NewRate,
    create_group,
    list_groups,
    list_locks,
    read_group,
    read_rates,
    set_rate,
)
from service.reports.revenue.listing import as_entered, as_listed
from service.seals.seal import SealShown
from service.store.pages import page

routes = Routes("Groups", "Several properties in one currency, at the rates that finance enters.")

_MOST_PROPERTIES = 200
_READERS = (Role.ADMIN, *FINANCE_AND_AUDIT)
_GROUP = named("Group", merged(fields_of(Group), record({"currency": TEXT})))
_RATE = named("ExchangeRate", merged(record({"month": TEXT}), fields_of(Rate), KEPT))
_LOCKED = {"group": TEXT, "period": TEXT, "through": DAY, "locked_at": MOMENT, "locked_by": TEXT}
_LOCK = named("GroupLock", record({**_LOCKED, "seal": shape(SealShown), "sealed_text": TEXT}))
_HEADING = merged(record(dict.fromkeys(RENAMED.values(), TEXT)), fields_of(GroupHeading), without=RENAMED)
_PATHS = {
    PeriodLength.MONTH: "monthly/<month>",
    PeriodLength.QUARTER: "quarterly/<quarter>",
    PeriodLength.YEAR: "annual/<year>",
}


class GroupRequest(Fields):
    makes = NewGroup
    id = fields.identifier(in_urls=True, required=True)
    name = fields.free_text("It defaults to the id.", most=200)
    currency = fields.identifier("The ISO 4217 code of the currency that it reports in.", required=True)
    properties = Many(fields.identifier(in_urls=True), _MOST_PROPERTIES, least=1, required=True)


class RateRequest(Fields):
    makes = NewRate
    month = fields.month(required=True)
    currency = fields.identifier("An ISO 4217 code.", required=True)
    average = fields.decimal("The group's currency for one unit, over the month.", required=True)
    closing = fields.decimal("The same at the month's end, for balances.", required=True)


class GroupReportFilters(Formatted):
    section = fields.identifier("The one section that a CSV holds. It defaults to `properties`.")


def _shown(group: Group) -> Document:
    return to_document(group) | {"currency": group.currency.code}


def _lock_shown(signed: SignedLock) -> Document:
    lock = signed.lock
    return {
        "group": lock.group.id,
        "period": lock.period.name,
        "through": lock.through.isoformat(),
        "locked_at": timestamp(lock.locked_at),
        "locked_by": lock.locked_by,
        "seal": to_document(signed.seal),
        "sealed_text": signed.text,
    }


_EXAMPLE = {"id": "corp", "currency": "USD", "properties": ["lv", "macau"]}


@routes.declare("POST", "/groups", [Role.ADMIN], _GROUP, status=201, body=GroupRequest, example=_EXAMPLE)
def add_group(body: NewGroup) -> Document:
    """Set up a group

    Its properties must share a fiscal year. A group never changes: for other properties, set up another.
    """
    actor().require_property(*body.properties)
    return _shown(create_group(database(), body, actor().name))


@routes.declare("GET", "/groups", _READERS, page_of(_GROUP), query=ById)
def get_groups(query: dict[str, Any]) -> Document:
    """List the groups

    A caller who is limited to some properties gets only the groups that lie wholly within them.
    """
    actor().require_property()
    with database().session() as session:
        found = [group for group in list_groups(session, after_id(query)) if actor().has_properties(group.properties)]
    return listed(page(found, query["limit"], lambda each: (each.id,)), _shown)


@routes.declare("GET", "/groups/<id:group>", _READERS, _GROUP)
def get_group(group: str) -> Document:
    """Read a group"""
    with database().session() as session:
        return _shown(read_group(session, group))


@routes.declare(
    "POST",
    "/groups/<id:group>/rates",
    [Role.FINANCE],
    _RATE,
    status=201,
    body=RateRequest,
    example={"month": "2026-07", "currency": "HKD", "average": "0.1280", "closing": "0.1278"},
)
def add_rate(group: str, body: NewRate) -> Document:
    """Enter a month's exchange rates for one currency

    They replace any earlier ones. A month that the group has locked is 409 `period_locked`.
    """
    return as_entered(set_rate(database(), group, body, actor().name))


@routes.declare("GET", "/groups/<id:group>/rates", FINANCE_AND_AUDIT, page_of(_RATE), query=HistoryFilters)
def get_rates(group: str, query: dict[str, Any]) -> Document:
    """List a group's exchange rates by month, with who entered them and when"""
    with database().session() as session:
        rates = read_rates(session, read_group(session, group).id)
    return {"items": as_listed(rates, RATE, history=query["history"]), "next": None}


def _report(span: PeriodLength, name: str) -> View:
    rule, answer = f"/groups/<id:group>/reports/{_PATHS[span]}", report_shape(name, _HEADING, sections_of(span))
    declared = routes.declare(
        "GET", rule, FINANCE_AND_AUDIT, answer, query=GroupReportFilters, media_types=MEDIA_TYPES.values()
    )
    return lambda view: declared(with_moment(view))


@_report(PeriodLength.MONTH, "GroupMonthlyReport")
def get_group_monthly_report(group: str, month: str, query: dict[str, Any]) -> Document | Response:
    """Read a group's month

    If it has figures in a currency that has no rate, the answer is 409 `rate_missing`.
    """
    return report_answer(group_report(database(), group, PeriodLength.MONTH, month), query)


@_report(PeriodLength.QUARTER, "GroupQuarterlyReport")
def get_group_quarterly_report(group: str, quarter: str, query: dict[str, Any]) -> Document | Response:
    """Read a group's fiscal quarter: the sum of its translated months"""
    return report_answer(group_report(database(), group, PeriodLength.QUARTER, quarter), query)


@_report(PeriodLength.YEAR, "GroupAnnualReport")
def get_group_annual_report(group: str, year: str, query: dict[str, Any]) -> Document | Response:
    """Read a group's fiscal year: the sum of its translated months"""
    return report_answer(group_report(database(), group, PeriodLength.YEAR, year), query)


def _lock(span: PeriodLength) -> View:
    return routes.declare("POST", f"/groups/<id:group>/reports/{_PATHS[span]}/lock", [Role.FINANCE], _LOCK, status=201)


@_lock(PeriodLength.MONTH)
def lock_group_month(group: str, month: str) -> Document:
    """Lock a group's month, and all before it

    Each property must be locked that far, and each month so far that has figures must have its rates.
    """
    return _lock_shown(lock_group(database(), actor(), group, PeriodLength.MONTH, month))


@_lock(PeriodLength.QUARTER)
def lock_group_quarter(group: str, quarter: str) -> Document:
    """Lock a group's quarter, and all before it"""
    return _lock_shown(lock_group(database(), actor(), group, PeriodLength.QUARTER, quarter))


@_lock(PeriodLength.YEAR)
def lock_group_year(group: str, year: str) -> Document:
    """Lock a group's fiscal year, and all before it"""
    return _lock_shown(lock_group(database(), actor(), group, PeriodLength.YEAR, year))


@routes.declare("GET", "/groups/<id:group>/locks", FINANCE_AND_AUDIT, page_of(_LOCK))
def get_group_locks(group: str) -> Document:
    """List a group's locks, each with the text that was signed"""
    with database().session() as session:
        locks = list_locks(session, read_group(session, group).id)
    return {"items": [_lock_shown(each) for each in locks], "next": None}

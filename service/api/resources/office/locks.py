"""Locking months, quarters and years."""

from service.api.access import actor, database
from service.api.answers.shapes import page_of, shape
from service.api.routing import FINANCE_AND_AUDIT, Routes
from service.books.actors import Role
from service.books.calendar import Period
from service.books.format.documents import Document, to_document
from service.reports.periods.locks import PeriodLock, list_locks, lock_period
from service.store.properties import read_property

routes = Routes("Locks", "A locked period's figures never change.")


@routes.declare(
    "POST", "/properties/<id:property>/reports/monthly/<month>/lock", [Role.FINANCE], shape(PeriodLock), status=201
)
def lock_month(property: str, month: str) -> Document:
    """Lock a month, and all before it"""
    return to_document(lock_period(database(), actor(), property, Period.month(month)))


@routes.declare(
    "POST", "/properties/<id:property>/reports/quarterly/<quarter>/lock", [Role.FINANCE], shape(PeriodLock), status=201
)
def lock_quarter(property: str, quarter: str) -> Document:
    """Lock a quarter, and all before it"""
    with database().session() as session:
        period = read_property(session, property).calendar.quarter(quarter)
    return to_document(lock_period(database(), actor(), property, period))


@routes.declare(
    "POST", "/properties/<id:property>/reports/annual/<year>/lock", [Role.FINANCE], shape(PeriodLock), status=201
)
def lock_year(property: str, year: str) -> Document:
    """Lock a fiscal year, and all before it"""
    with database().session() as session:
        period = read_property(session, property).calendar.year(year)
    return to_document(lock_period(database(), actor(), property, period))


@routes.declare("GET", "/properties/<id:property>/locks", FINANCE_AND_AUDIT, page_of(shape(PeriodLock)))
def get_locks(property: str) -> Document:
    """List a property's locks"""
    with database().session() as session:
        locks = list_locks(session, read_property(session, property).id)
    return {"items": [to_document(lock) for lock in locks], "next": None}

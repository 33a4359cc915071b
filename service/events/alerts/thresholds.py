"""Each property's thresholds. Every version is kept, with who changed it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from service.books.actors import Actor, Role
from service.books.format.documents import canonical, from_document, to_document
from service.money import Amount, Currency
from service.refusals import Invalid
from service.store.books import books_currency, list_tables
from service.store.database import Database, Session
from service.store.pages import Page, page
from service.store.properties import lock_property, read_property

SETTERS = (Role.SUPERVISOR, Role.ADMIN)

_USUAL_AHEAD = {
    code: Decimal(major)
    for major, codes in {
        50_000: "AUD CAD CHF EUR GBP NZD SGD USD",
        250_000: "AED BRL MYR PEN PLN RON",
        500_000: "CNY DKK HKD MOP NOK SEK",
        1_000_000: "CZK MXN TWD ZAR",
        5_000_000: "INR JPY NPR PHP RUB",
        50_000_000: "CLP KRW",
        200_000_000: "COP KHR",
        1_000_000_000: "IDR LAK VND",
    }.items()
    for code in codes.split()
}
"""Round sums of much the same worth. Any other currency has none until it is given one."""


class Range(NamedTuple):
    about: str
    least: int
    most: int
    may_be_off: bool = True


RANGES = {
    "luck_odds": Range("A patron's run must be as rare as once in so many hands.", 1000, 10**12),
    "tray_percent": Range("A tray needs a fill below this part of its opener.", 1, 90),
    "silent_minutes": Range("How long an open shift may go without play.", 1, 24 * 60),
    "mispay_odds": Range("A patron's overpayments must be as rare as once in so many times.", 1000, 10**12),
    "usual_mispay_one_in": Range("An honest dealer overpays one wager in so many.", 10, 10**6, may_be_off=False),
}
"""The thresholds that are whole numbers."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Thresholds:
    """A null turns its alert off. Version 0 is the defaults."""

    ahead: Mapping[str, Decimal | None] = field(default_factory=dict)
    luck_odds: int | None = 2_000_000
    tray_percent: int | None = 25
    silent_minutes: int | None = 30
    mispay_odds: int | None = 10_000_000
    usual_mispay_one_in: int = 500
    version: int = 0
    changed_at: datetime | None = None
    changed_by: str | None = None

    def ahead_in(self, currency: Currency) -> Amount | None:
        major = self.ahead.get(currency.code, _USUAL_AHEAD.get(currency.code))
        return None if major is None else currency.amount(major)

    def spelt_out(self, currencies: set[Currency]) -> "Thresholds":
        """With the sum that holds for each of these currencies, be it the default."""
        sums = {each.code: each.major(amount) if (amount := self.ahead_in(each)) else None for each in currencies}
        return replace(self, ahead=dict(sorted({**self.ahead, **sums}.items())))


def current_thresholds(session: Session, property_id: str) -> Thresholds:
    return next(iter(_versions(session, property_id, None, 1)), Thresholds())


def read_thresholds(database: Database, property_id: str) -> Thresholds:
    with database.snapshot() as session:
        read_property(session, property_id)
        return current_thresholds(session, property_id).spelt_out(_currencies(session, property_id))


def thresholds_history(database: Database, property_id: str, before: int | None, limit: int) -> Page[Thresholds]:
    """The latest first."""
    with database.snapshot() as session:
        read_property(session, property_id)
        return page(_versions(session, property_id, before, limit + 1), limit, lambda each: (each.version,))


def change_thresholds(database: Database, actor: Actor, property_id: str, changes: Mapping[str, Any]) -> Thresholds:
    """What `changes` leaves out stays, and so do the currencies that its `ahead` leaves out."""
    actor.require(SETTERS)
    with database.transaction() as session:
        lock_property(session, property_id)
        before = current_thresholds(session, property_id)
        sums = {code: _checked(session, property_id, code, major) for code, major in changes.get("ahead", {}).items()}
        after = replace(before, **{**changes, "ahead": {**before.ahead, **sums}})
        if after != before:
            after = replace(after, version=before.version + 1, changed_at=session.now(), changed_by=actor.name)
            text = canonical(to_document(after))
            session.run("store_alert_thresholds", property=property_id, version=after.version, thresholds=text)
        return after.spelt_out(_currencies(session, property_id))


def _checked(session: Session, property_id: str, code: str, major: Decimal | None) -> Decimal | None:
    try:
        currency = books_currency(session, property_id, code)
    except Invalid as unknown:
        raise Invalid(unknown.code, unknown.detail, "/ahead") from None
    if major is None:
        return None
    if major <= 0:
        raise Invalid("invalid_request", f"Give a sum of {code} above zero, or turn it off.", f"/ahead/{code}")
    return currency.major(currency.amount(major, f"/ahead/{code}"))


def _currencies(session: Session, property_id: str) -> set[Currency]:
    return {table.setup.currency for table in list_tables(session, property_id)}


def _versions(session: Session, property_id: str, before: int | None, limit: int) -> list[Thresholds]:
    rows = session.rows("alert_thresholds", property=property_id, before=before, limit=limit)
    return [from_document(row.thresholds, Thresholds) for row in rows]

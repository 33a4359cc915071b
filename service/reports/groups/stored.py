"""Keeping groups, their rates and their locks. None is ever changed or removed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from service.books.calendar import Period
from service.books.format.documents import canonical, from_document, to_document
from service.money import Currency
from service.refusals import Conflict, Invalid, NotFound
from service.reports.finance.settings import Setting
from service.reports.groups.group import RATE, Group, Rate
from service.reports.groups.sealed import SignedLock
from service.store.database import Database, Session
from service.store.properties import Property, read_property
from service.store.spellings import registered_id


@dataclass(frozen=True, slots=True, kw_only=True)
class NewGroup:
    id: str
    currency: str
    properties: Sequence[str]
    name: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class NewRate:
    month: Period
    currency: str
    average: Decimal
    closing: Decimal


def create_group(database: Database, new: NewGroup, by: str) -> Group:
    currency = Currency.named(new.currency)
    with database.transaction() as session:
        members = [_member(session, sent, f"/properties/{index}") for index, sent in enumerate(new.properties)]
        _require_one_year_and_each_once(members)
        group_id, ids = registered_id(session, new.id, "/id"), tuple(each.id for each in members)
        starts = members[0].calendar.fiscal_year_starts
        group = Group(group_id, new.name or group_id, currency, ids, starts, session.now(), by)
        if not session.row("create_group", id=group.id, definition=canonical(to_document(group))):
            raise Conflict("group_exists", f"There is already a group {group.id!r}. Choose another id.", "/id")
        return group


def _member(session: Session, sent: str, pointer: str) -> Property:
    try:
        return read_property(session, registered_id(session, sent, pointer))
    except NotFound as unknown:
        raise NotFound(unknown.code, unknown.detail, pointer) from None


def _require_one_year_and_each_once(members: Sequence[Property]) -> None:
    def year(member: Property) -> str:
        return f"that of {member.id!r} starts in month {member.calendar.fiscal_year_starts}"

    times = Counter(each.id for each in members)
    for index, member in enumerate(members):
        if times[member.id] > 1:
            detail = f"{member.id!r} is listed twice, and would be counted twice. List it once."
            raise Invalid("duplicate_property", detail, f"/properties/{index}")
        if member.calendar.fiscal_year_starts != members[0].calendar.fiscal_year_starts:
            detail = f"A group's properties must share a fiscal year, but {year(members[0])} and {year(member)}."
            raise Invalid("fiscal_years_differ", detail, f"/properties/{index}")


def list_groups(session: Session, after: str = "", limit: int | None = None) -> list[Group]:
    return [from_document(row.definition, Group) for row in session.rows("groups", after=after, limit=limit)]


def read_group(session: Session, group_id: str) -> Group:
    if (definition := session.value("group", id=group_id)) is None:
        raise NotFound("unknown_group", f"There is no group {group_id!r}.", "/group")
    return from_document(definition, Group)


def names_only_a_group(session: Session, name: str) -> bool:
    return bool(session.value("names_only_a_group", id=name))


def hold_group(session: Session, group_id: str) -> Group:
    """Hold off other rates and locks until the transaction ends."""
    session.run("hold_group", id=group_id)
    return read_group(session, group_id)


def set_rate(database: Database, group_id: str, new: NewRate, by: str) -> Setting:
    """It replaces the month's rates for that currency."""
    code, rate = Currency.named(new.currency).code, Rate(new.average, new.closing)
    with database.transaction() as session:
        group = hold_group(session, group_id)
        if code == group.currency.code:
            raise Invalid("own_currency", f"{code} is the group's own currency, and needs no rate.", "/currency")
        for name, value in (("average", rate.average), ("closing", rate.closing)):
            if value <= 0:
                detail = f"The {name} rate must be above zero. Give what 1 {code} is worth in {group.currency.code}."
                raise Invalid("bad_rate", detail, f"/{name}")
        if signed := lock_on(list_locks(session, group.id), new.month.last):
            detail = f"{new.month.name} is locked, by the lock of {signed.lock.period.name}. Name a later month."
            raise Conflict("period_locked", detail, "/month")
        number = session.value("latest_group_rate", id=group.id) + 1
        setting = Setting(number, RATE, code, new.month.name, to_document(rate), session.now(), by)
        session.run("store_group_rate", id=group.id, setting=canonical(to_document(setting)))
        return setting


def read_rates(session: Session, group_id: str, through: date = date.max) -> list[Setting]:
    """Those of the months up to `through`, replaced or not, in the order in which they were set."""
    rows = session.rows("group_rates", id=group_id, month=through.isoformat()[:7])
    return [from_document(row.setting, Setting) for row in rows]


def list_locks(session: Session, group_id: str) -> list[SignedLock]:
    return [SignedLock.read(row.text, row.signature) for row in session.rows("group_locks", id=group_id)]


def lock_on(locks: Sequence[SignedLock], day: date) -> SignedLock | None:
    """The first that covered the day."""
    return next((each for each in locks if day <= each.lock.through), None)

"""Locking a group's period, once each of its properties has been locked."""

from datetime import date

from service.books.actors import Actor, Role
from service.books.book import GENESIS
from service.books.calendar import DAY, YEARS, Period
from service.books.format.documents import canonical, to_document
from service.books.format.versions import FORMAT
from service.refusals import Conflict
from service.reports.finality import some_of
from service.reports.groups.consolidation import require_rates
from service.reports.groups.group import Group, PeriodLength
from service.reports.groups.reports import read_consolidation
from service.reports.groups.sealed import GroupLock, SignedLock, figures_to_seal
from service.reports.groups.stored import hold_group, list_locks, read_rates
from service.seals.signing import SigningKey, configured_key
from service.seals.stored import seal_of_period
from service.store.database import Database, Session


def lock_group(
    database: Database, actor: Actor, group_id: str, span: PeriodLength, name: str, key: SigningKey | None = None
) -> SignedLock:
    """It fixes the rates of all earlier months too, so each of those that has figures must have its rates by now."""
    actor.require([Role.FINANCE])
    actor.require_every_table()
    key = key or configured_key()
    with database.transaction() as session:
        group = hold_group(session, group_id)
        period, earlier = span.period(group.calendar, name), list_locks(session, group.id)
        for lock in (each.lock for each in earlier):
            if lock.period == period or lock.through > period.last:
                raise Conflict("already_locked", f"{period.name} is already locked, by the lock of {lock.period.name}.")
        seals = _seals_of_properties(session, group, period)
        first = min(period.first, earlier[-1].lock.through + DAY) if earlier else date(YEARS[0], 1, 1)
        rates = read_rates(session, group.id, period.last)
        books = read_consolidation(session, group, rates, Period(period.name, first, period.last))
        require_rates(group, books.missing_rates())
        lock = GroupLock(
            format=FORMAT,
            group=group,
            number=len(earlier) + 1,
            previous=earlier[-1].seal.digest if earlier else GENESIS,
            key_id=key.public.id,
            period=period,
            locked_at=session.now(),
            locked_by=actor.name,
            rates=tuple(rates),
            seals=seals,
            figures=figures_to_seal(books, period),
        )
        text = canonical(to_document(lock))
        signed = SignedLock(lock, text, key.sign(text))
        session.run("store_group_lock", id=group.id, number=lock.number, text=text, signature=signed.signature)
        return signed


def _seals_of_properties(session: Session, group: Group, period: Period) -> dict[str, str]:
    seals = {member: seal_of_period(session, member, period) for member in group.properties}
    if unlocked := [member for member, seal in seals.items() if seal is None]:
        detail = f"{period.name} cannot be locked for the group yet. First lock it at {some_of(unlocked)}."
        raise Conflict("period_not_ready", detail, unlocked_properties=unlocked)
    return {member: seal.digest for member, seal in seals.items() if seal}

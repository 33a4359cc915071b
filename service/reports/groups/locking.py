"""Locking a group's period, once each of its properties has been locked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Self

from service.books.actors import Actor, Role
from service.books.book import GENESIS
from service.books.calendar import DAY, YEARS, Period
from service.books.format.documents import canonical, to_document
from service.books.format.versions import FORMAT
from service.refusals import Conflict
from service.reports.finality import some_of
from service.reports.finance.settings import Setting
from service.reports.groups.consolidation import Consolidation, rate_missing
from service.reports.groups.group import Group, PeriodLength
from service.reports.groups.reports import read_consolidation
from service.reports.groups.sealed import GroupLock, SignedLock, figures_to_seal
from service.reports.groups.stored import hold_group, list_locks, read_rates
from service.seals.signing import SigningKey, configured_key
from service.seals.stored import seal_of_period
from service.store.database import Database, Session

_LONGEST_IDLE_S = 600


@dataclass(frozen=True, slots=True)
class Closing:
    """What a lock would rest on. `seals` has a digest for each property that is locked that far.

    It fixes the rates of all earlier months too, so `books` reach back to the last lock.
    """

    period: Period
    earlier: Sequence[SignedLock]
    seals: dict[str, str]
    rates: Sequence[Setting]
    books: Consolidation

    @classmethod
    def read(cls, session: Session, group: Group, period: Period) -> Self:
        earlier, rates = list_locks(session, group.id), read_rates(session, group.id, period.last)
        seals = {each: seal.digest for each in group.properties if (seal := seal_of_period(session, each, period))}
        first = min(period.first, earlier[-1].lock.through + DAY) if earlier else date(YEARS[0], 1, 1)
        books = read_consolidation(session, group, rates, Period(period.name, first, period.last))
        return cls(period, earlier, seals, rates, books)

    def unlocked(self) -> list[str]:
        return [member for member in self.books.group.properties if member not in self.seals]

    def blockers(self) -> Iterator[Conflict]:
        period, group = self.period, self.books.group
        for lock in (each.lock for each in self.earlier):
            if lock.period == period or lock.through > period.last:
                yield Conflict("already_locked", f"{period.name} is already locked, by the lock of {lock.period.name}.")
                return
        if unlocked := self.unlocked():
            detail = f"{period.name} cannot be locked for the group yet. First lock it at {some_of(unlocked)}."
            yield Conflict("period_not_ready", detail, unlocked_properties=unlocked)
        if missing := self.books.missing_rates():
            yield rate_missing(group, missing)


def lock_group(
    database: Database, actor: Actor, group_id: str, span: PeriodLength, name: str, key: SigningKey | None = None
) -> SignedLock:
    actor.require([Role.FINANCE])
    key = key or configured_key()
    with database.transaction() as session:
        session.allow_idling(_LONGEST_IDLE_S)  # A first lock sums all the years, and no table waits for it.
        group = hold_group(session, group_id)
        actor.require_property(*group.properties)
        closing = Closing.read(session, group, span.period(group.calendar, name))
        if refusal := next(closing.blockers(), None):
            raise refusal
        period, earlier = closing.period, closing.earlier
        lock = GroupLock(
            format=FORMAT,
            group=group,
            number=len(earlier) + 1,
            previous=earlier[-1].seal.digest if earlier else GENESIS,
            key_id=key.public.id,
            period=period,
            locked_at=session.now(),
            locked_by=actor.name,
            rates=tuple(closing.rates),
            seals=closing.seals,
            figures=figures_to_seal(closing.books, period),
        )
        text = canonical(to_document(lock))
        signed = SignedLock(lock, text, key.sign(text))
        session.run("store_group_lock", id=group.id, number=lock.number, text=text, signature=signed.signature)
        return signed

"""Checking the stored groups against their locks, and those against their properties' books."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from service.audit.checks.faults import Check, Fault, Faults, difference, reason
from service.audit.checks.groups import check_figures, check_rates, check_seals, genuine_lock
from service.books.book import GENESIS
from service.books.format.documents import Document, to_document
from service.reports.finance.settings import Setting
from service.reports.groups.reports import read_consolidation
from service.reports.groups.sealed import GroupLock
from service.reports.groups.stored import read_rates
from service.seals.signing import Keyring
from service.store.database import Session


@dataclass(frozen=True, slots=True)
class GroupFindings:
    """`digests` are those of the genuine locks."""

    faults: list[Fault] = field(default_factory=list)
    digests: set[str] = field(default_factory=set)


def verify_groups(
    session: Session, keys: Keyring, seals: Mapping[str, Collection[str]], unsound: Collection[str | None]
) -> GroupFindings:
    """`seals` has the digests of each property's. No figure is judged that rests on a property that is `unsound`."""
    found = GroupFindings()
    for group in session.rows("groups", after="", limit=None):
        faults, previous = Faults(group.id), GENESIS
        for row in session.rows("group_locks", id=group.id):
            signed = genuine_lock(row.text, row.signature, keys, f"the group's lock {row.number}", faults)
            if signed is None:
                break
            lock = signed.lock
            if (lock.group.id, lock.number, lock.previous) != (group.id, row.number, previous):
                faults.add(Check.SEAL, None, f"the group's lock {row.number} does not follow the one before it")
            previous = signed.seal.digest
            found.digests.add(previous)
            if not faults:  # Each lock seals all the earlier rates again, and would only repeat the fault.
                _check_sealed(session, lock, group.definition, seals, unsound, faults)
        found.faults.extend(faults.listed())
    return found


def _check_sealed(
    session: Session,
    lock: GroupLock,
    definition: Document,
    seals: Mapping[str, Collection[str]],
    unsound: Collection[str | None],
    faults: Faults,
) -> None:
    if differs := difference(definition, to_document(lock.group)):
        faults.add(Check.FINANCE, None, f"the group has changed since {lock} sealed it: {differs}")
    check_seals(lock, seals, faults)
    try:
        check_rates(lock, _named(read_rates(session, lock.group.id, lock.through)), _named(lock.rates), faults)
        if not faults and not any(member in unsound for member in lock.group.properties):
            check_figures(lock, read_consolidation(session, lock.group, lock.rates, lock.period), faults)
    except Exception as error:
        faults.add(Check.FINANCE, None, f"what {lock} sealed cannot be read: {reason(error)}")


def _named(rates: Iterable[Setting]) -> dict[str, Document]:
    return {str(each): to_document(each) for each in rates}

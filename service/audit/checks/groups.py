"""Checking a group's lock, and what it sealed."""

from collections.abc import Collection, Mapping

from service.audit.checks.faults import Check, Faults, difference, reason
from service.reports.groups.consolidation import Consolidation
from service.reports.groups.sealed import GroupLock, SignedLock, figures_to_seal
from service.seals.signing import Keyring


def genuine_lock(text: str, signature: str, keys: Keyring, name: str, faults: Faults) -> SignedLock | None:
    """Only then is its word taken."""
    try:
        signed = SignedLock.read(text, signature)
    except Exception as error:
        faults.add(Check.SEAL, None, f"{name} cannot be read: {reason(error)}")
        return None
    if (key := keys.get(signed.lock.key_id)) is None:
        detail = f"{name} names the key {signed.lock.key_id}, which is not among the trusted public keys"
        faults.add(Check.SEAL, None, detail)
    elif not key.signed(text, signature):
        faults.add(Check.SEAL, None, f"{name} does not match its signature")
    else:
        return signed
    return None


def check_rates(lock: GroupLock, given: Mapping[str, object], sealed: Mapping[str, object], faults: Faults) -> None:
    """Both have each rate under a name that says its currency and month."""
    for name in {**sealed, **given}:
        if name not in given:
            faults.add(Check.FINANCE, None, f"{name} is missing, though {lock} sealed it")
        elif name not in sealed:
            faults.add(Check.FINANCE, None, f"{name} was not there when {lock} closed its month")
        elif differs := difference(given[name], sealed[name]):
            faults.add(Check.FINANCE, None, f"{name} has changed since {lock} sealed it: {differs}")


def check_seals(lock: GroupLock, digests: Mapping[str, Collection[str]], faults: Faults) -> None:
    """`digests` are those of each property's genuine seals."""
    for member, sealed in lock.seals.items():
        if sealed not in digests.get(member, ()):
            faults.add(Check.SEAL, None, f"{lock} rests on the seal {sealed[:16]} of {member}, which is not there")


def check_figures(lock: GroupLock, books: Consolidation, faults: Faults) -> None:
    for member, figures in figures_to_seal(books, lock.period).items():
        if differs := difference(lock.figures.get(member), figures):
            faults.add(Check.REPORT, None, f"{lock} has other figures for {member} than its books give: {differs}")

"""Adding seals to a property's chain, and reading them."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Any

from service.books.book import GENESIS, Setup
from service.books.calendar import Period
from service.books.format.chain import digest
from service.books.format.documents import canonical, to_document
from service.books.format.versions import FORMAT
from service.seals.seal import Seal, SealedEntry, SealShown, SignedSeal, Subject
from service.seals.signing import SigningKey
from service.store.books import Cutoff
from service.store.database import Session


def add_seal(
    session: Session, key: SigningKey, property_id: str, subject: Subject, report: str, cutoffs: Iterable[Cutoff[Setup]]
) -> None:
    """Seal the text `report`, in the transaction that stores it. The property's other sealers wait for the commit."""
    session.run("lock_seals", property=property_id)
    last = session.row("last_seal", property=property_id)
    seal = Seal(
        format=FORMAT,
        property=property_id,
        number=last.number + 1 if last else 1,
        previous=digest(last.text) if last else GENESIS,
        key_id=key.public.id,
        sealed_at=session.now(),
        subject=subject,
        report=digest(report),
        tables=tuple(SealedEntry(cutoff.setup.table, cutoff.seq, cutoff.hash) for cutoff in cutoffs),
    )
    text = canonical(to_document(seal))
    session.run("store_seal", **seal_columns(seal), text=text, signature=key.sign(text))


def seal_columns(seal: Seal) -> dict[str, object]:
    """What a seal's row repeats of its text."""
    return {
        "property": seal.property,
        "number": seal.number,
        "day": seal.subject.day,
        "revision": seal.subject.revision,
        "period": seal.subject.period,
        "key_id": seal.key_id,
        "sealed_at": seal.sealed_at,
    }


def seal_of_revision(session: Session, property_id: str, day: date, revision: int) -> SealShown | None:
    row = session.row("seal_of_revision", property=property_id, day=day, revision=revision)
    return None if row is None else SealShown(*_shown(row))


def seal_of_period(session: Session, property_id: str, period: Period) -> SealShown | None:
    """The seal of the first lock that covered the period. No later lock, not even its own, takes that one's place."""
    row = session.row("seal_of_period", property=property_id, last=period.last)
    return None if row is None else SealShown(*_shown(row))


def list_seals(session: Session, property_id: str, after: int, limit: int) -> list[SignedSeal]:
    return [
        SignedSeal(*_shown(row), Subject(row.day, row.revision, row.period), row.text)
        for row in session.rows("seals", property=property_id, after=after, limit=limit)
    ]


def _shown(row: Any) -> tuple[int, str, datetime, str, str]:
    return row.number, row.key_id, row.sealed_at, digest(row.text), row.signature

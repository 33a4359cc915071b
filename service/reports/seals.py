"""Seals: a signature on each revision and each lock, and on the journals as they then stood, chained per property."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

import msgspec

from service.books.calendar import Period
from service.books.chain import digest
from service.books.documents import canonical, from_document, to_document
from service.books.table import GENESIS
from service.reports.signing import SigningKey
from service.store.database import Session
from service.store.tables import Cover

FORMAT = 1


@dataclass(frozen=True, slots=True)
class SealedEntry:
    """A table's last entry at the time. Its hash stands for every entry before it."""

    table: str
    seq: int
    hash: str


@dataclass(frozen=True, slots=True)
class Subject:
    """What a seal is on: a revision of a `day`, or the lock of a `period`."""

    day: date | None = None
    revision: int | None = None
    period: str | None = None

    def __str__(self) -> str:
        return f"revision {self.revision} of {self.day}" if self.period is None else f"the lock of {self.period}"


@dataclass(frozen=True, slots=True)
class Seal:
    """What is signed. `previous` is the SHA-256 of the last seal's text, and `report` that of its subject's."""

    format: int
    property: str
    number: int
    previous: str
    key_id: str
    sealed_at: datetime
    subject: Subject
    report: str
    tables: tuple[SealedEntry, ...]


@dataclass(frozen=True, slots=True)
class SealShown:
    """A seal as a report shows it. `digest` is the SHA-256 of the signed text, and `signature` is in base64."""

    number: int
    key_id: str
    sealed_at: datetime
    digest: str
    signature: str


@dataclass(frozen=True, slots=True)
class SignedSeal(SealShown):
    """With the very `text` that was signed."""

    subject: Subject
    text: str


def parse_seal(text: str) -> Seal:
    document = msgspec.json.decode(text)
    if document["format"] > FORMAT:
        raise ValueError(f"this seal is in format {document['format']}, which needs a later Pitbook")
    return from_document(document, Seal)


def add_seal(
    session: Session, key: SigningKey, property_id: str, subject: Subject, report: str, covers: Iterable[Cover]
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
        tables=tuple(SealedEntry(cover.setup.table, cover.seq, cover.hash) for cover in covers),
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

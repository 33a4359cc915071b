"""A seal: a signature on a revision or a lock, and on the journals as they then stood, chained per property."""

from dataclasses import dataclass
from datetime import date, datetime

import msgspec

from service.books.format.documents import from_document
from service.books.format.versions import require_known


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
    require_known(document["format"], "this seal")
    return from_document(document, Seal)

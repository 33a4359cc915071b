"""A group's lock. Its text is itself what is signed, and each names the one before."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Self

import msgspec

from service.books.calendar import Period
from service.books.format.chain import digest
from service.books.format.documents import from_document
from service.books.format.versions import require_known
from service.reports.finance.settings import Setting
from service.reports.groups.consolidation import Consolidation
from service.reports.groups.group import Group
from service.reports.groups.translation import COUNTS
from service.seals.seal import SealShown

SIGNS = "pitbook group lock"


@dataclass(frozen=True, slots=True, kw_only=True)
class GroupLock:
    """It fixes the `rates` of every month up to the period's end, replaced ones too.

    By property, `seals` has the digest of the seal on its own lock, which vouches for its books, and `figures` has
    the period as translated.
    """

    signs: str = SIGNS
    format: int
    group: Group
    number: int
    previous: str
    key_id: str
    period: Period
    locked_at: datetime
    locked_by: str
    rates: tuple[Setting, ...]
    seals: dict[str, str]
    figures: dict[str, dict[str, str]]

    @property
    def through(self) -> date:
        return self.period.last

    def __str__(self) -> str:
        return f"the lock of {self.period.name}"


@dataclass(frozen=True, slots=True)
class SignedLock:
    lock: GroupLock
    text: str
    signature: str

    @classmethod
    def read(cls, text: str, signature: str) -> Self:
        document = msgspec.json.decode(text)
        if document["signs"] != SIGNS:
            raise ValueError("it is not a group's lock")
        require_known(document["format"], "this lock")
        return cls(from_document(document, GroupLock), text, signature)

    @property
    def seal(self) -> SealShown:
        return SealShown(self.lock.number, self.lock.key_id, self.lock.locked_at, digest(self.text), self.signature)


def figures_to_seal(books: Consolidation, period: Period) -> dict[str, dict[str, str]]:
    """A figure is left out while it is zero, so that one which a later format adds changes no old lock."""
    write = books.group.currency.format
    return {
        member: {key: str(value) if key in COUNTS else write(value) for key, value in own.known.items() if value}
        for member, own in books.by_property(period).items()
    }

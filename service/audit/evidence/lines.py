"""The evidence file: JSON Lines in which each entry's line is the very text that was hashed."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

import msgspec

from service.books.calendar import DAY, Period, add_months
from service.books.format.documents import Document
from service.reports.days.revision import Revision
from service.reports.periods.breakdown import Breakdown
from service.reports.sheets import Sheet


class _Line(msgspec.Struct, frozen=True, tag_field="line", forbid_unknown_fields=True):
    """Any line but an entry. Each starts with `{"line":`, which no entry does."""


class FileHeading(_Line, frozen=True, tag="pitbook evidence"):
    format: int
    property: str
    first: date = msgspec.field(name="from")
    last: date = msgspec.field(name="to")
    exported_at: datetime

    def whole_months(self) -> Period | None:
        first, last = add_months(self.first - DAY, 1), (self.last + DAY).replace(day=1) - DAY
        return Period(f"{first} to {last}", first, last) if first < last else None


class SealLine(_Line, frozen=True, tag="seal"):
    """`report` is the text that it seals, if that is a lock or a revision of one of the file's days."""

    number: int
    text: str
    signature: str
    report: str | None


class Provisional(_Line, frozen=True, tag="provisional"):
    """The live figures of a day that is not closed, written as a revision with number 0. Nothing seals them."""

    report: str


class Finance(_Line, frozen=True, tag="finance"):
    """The `settings` of every month up to the file's last, or up to its last lock if that is later.

    `earlier` has the months before the file's first whole one, since their losses and brackets carry on into it.
    """

    settings: tuple[Document, ...] = ()
    earlier: tuple[Document, ...] = ()


class Journal(_Line, frozen=True, tag="journal"):
    """The next lines are this table's entries from `after` + 1 to `through`.

    `opening` is its state after entry `after`, and `earlier` has the entries before that which these reach for.
    """

    table: str
    after: int
    through: int
    opening: Document | None
    earlier: tuple[str, ...]


class End(_Line, frozen=True, tag="end"):
    """`text` is the JSON of a `Manifest`."""

    text: str
    signature: str


class Manifest(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`sha256` is of all the lines before the last. It has no field of a seal's, so neither passes for the other."""

    key_id: str
    sha256: str
    signs: Literal["pitbook evidence"]


Line = FileHeading | SealLine | Provisional | Finance | Journal | End
LINE_START = b'{"line":'


@dataclass(frozen=True, slots=True)
class Extent:
    """A table's entries in a file are those from `after` + 1 to `through`. Seals vouch for them up to `sealed`."""

    table: str
    after: int
    through: int
    sealed: int


@dataclass(frozen=True, slots=True)
class Contents:
    """`totals` sums each day's latest revision, or its live figures if it is among `provisional_days`."""

    heading: FileHeading
    extents: tuple[Extent, ...]
    provisional_days: tuple[date, ...]
    totals: Sheet


def totals_sheet(days: Iterable[Revision]) -> Sheet:
    """Days in order, added up just as a month's report adds them."""
    breakdown = Breakdown()
    for revision in days:
        breakdown.add(revision.tables)
    return breakdown.sheets()[0]

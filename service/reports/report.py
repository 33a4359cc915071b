"""A report is a heading and its sheets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum

from service.books.format.documents import Document, timestamp, to_document
from service.refusals import Conflict, Invalid
from service.reports.finality import Obstacle
from service.reports.sheets import Sheet, count, text
from service.seals.seal import SealShown

_STANDING = (text("status"), count("revision"), text("final"))


class Status(StrEnum):
    PROVISIONAL = "provisional"
    CLOSED = "closed"
    OPEN = "open"
    LOCKED = "locked"


@dataclass(frozen=True, slots=True)
class Reach:
    """The last entry of a table that a report covers."""

    table: str
    seq: int
    hash: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Heading:
    property: str
    property_name: str
    period: str
    status: Status

    def notes(self) -> list[str]:
        """What a reader must know before relying on the figures."""
        return []

    def seal_lines(self) -> list[str]:
        return []

    def document(self) -> Document:
        return to_document(self)


@dataclass(frozen=True, slots=True, kw_only=True)
class LedgerHeading(Heading):
    remarks: tuple[str, ...]

    def notes(self) -> list[str]:
        return list(self.remarks)


@dataclass(frozen=True, slots=True, kw_only=True)
class WinHeading(Heading):
    """`stale` says that a late entry has arrived, and new figures are on their way."""

    first_day: date
    last_day: date
    stale: bool
    missing_days: tuple[date, ...]
    seal: SealShown | None

    def seal_lines(self) -> list[str]:
        if (seal := self.seal) is None:
            return ["Not sealed. A day is sealed when it closes, and a longer period when it is locked."]
        return [
            f"Seal {seal.number}, signed {seal.sealed_at:%Y-%m-%d %H:%M} UTC with Ed25519 key {seal.key_id}",
            f"SHA-256 {seal.digest}",
            f"Signature {seal.signature}",
        ]

    def _cautions(self, left_out_of: str) -> list[str]:
        notes = []
        if missing := self.missing_days:
            days = str(missing[0]) if len(missing) == 1 else f"{len(missing)} days from {missing[0]} to {missing[-1]}"
            notes.append(f"Not closed yet, and left out of {left_out_of}: {days}.")
        return notes


@dataclass(frozen=True, slots=True, kw_only=True)
class DailyHeading(WinHeading):
    """`missing_days` are earlier days of the fiscal year that are not closed, and so not in the figures to date."""

    day: date
    revision: int | None
    built_at: datetime | None
    as_of: datetime | None
    locked: bool
    covers: tuple[Reach, ...]

    def notes(self) -> list[str]:
        standing = "Provisional: these figures are not those of a closed day."
        if self.locked and not self.built_at:
            standing = "Locked: this day lies before the first play."
        if self.built_at:
            built = f"{self.built_at:%Y-%m-%d %H:%M} UTC"
            standing = f"Closed{' and locked' if self.locked else ''}: revision {self.revision}, built {built}."
        return [standing, *as_known(self.as_of), *self._cautions("the figures to date")]


@dataclass(frozen=True, slots=True, kw_only=True)
class PeriodHeading(WinHeading):
    """`missing_days` have ended but are not closed yet, so they are not in the figures."""

    stale_days: tuple[date, ...]

    def notes(self) -> list[str]:
        standing = "Locked: these figures never change." if self.status is Status.LOCKED else "Not locked yet."
        return [f"Gaming days {self.first_day} to {self.last_day}.", standing, *self._cautions("the figures")]


def as_known(moment: datetime | None) -> list[str]:
    return [f"The books as they were known at {timestamp(moment)}."] if moment else []


@dataclass(frozen=True, slots=True)
class Report:
    """It is final unless it has `obstacles`. A file of it is `dated` by its lock, or else by the clock.

    `revisions` are those of the days that a longer period adds up.
    """

    title: str
    heading: Heading
    sheets: Sequence[Sheet]
    obstacles: Sequence[Obstacle] = ()
    dated: datetime | None = None
    revisions: Sequence[tuple[date, int]] = ()

    @property
    def final(self) -> bool:
        return not self.obstacles

    @property
    def pending(self) -> list[str]:
        return list(dict.fromkeys(obstacle.pending.value for obstacle in self.obstacles))

    def verdict(self) -> str:
        """What a reader is told first."""
        if self.obstacles:
            return " ".join(["NOT FINAL.", *(obstacle.cause for obstacle in self.obstacles)])
        return "Final." if self.dated else "Final, unless a late entry arrives before the period is locked."

    def refusal(self) -> Conflict:
        """For one who asked for final figures only."""
        reasons = " ".join(f"{obstacle.cause} {obstacle.way_out}" for obstacle in self.obstacles)
        return Conflict("not_final", f"This report is not final. {reasons}", pending=self.pending)

    def stamped(self, sheet: Sheet) -> Sheet:
        """With the report's standing in every row, for those who take the rows away from their heading."""
        revision = self.heading.revision if isinstance(self.heading, DailyHeading) else None
        stamp = {"status": self.heading.status.value, "revision": revision, "final": str(self.final).lower()}
        own = {column.key for column in sheet.columns}
        columns = (*sheet.columns, *(column for column in _STANDING if column.key not in own))
        return replace(sheet, columns=columns).filled({**stamp, **row} for row in sheet.rows)

    @property
    def caption(self) -> str:
        return f"{self.heading.property_name}: {self.title}, {self.heading.period}"

    def document(self) -> Document:
        standing = {"final": self.final, "pending": self.pending}
        if isinstance(self.heading, LedgerHeading):
            return {"items": self.sheets[0].documents(), "next": None} | standing
        return self.heading.document() | standing | {sheet.name: sheet.documents() for sheet in self.sheets}

    def has(self, name: str) -> bool:
        return any(sheet.name == name for sheet in self.sheets)

    def sheet(self, name: str) -> Sheet:
        for sheet in self.sheets:
            if sheet.name == name:
                return sheet
        names = ", ".join(sheet.name for sheet in self.sheets)
        raise Invalid("unknown_section", f"This report has no section {name!r}. It has {names}.", "/section")

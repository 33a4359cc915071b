"""Checking a property's chain of seals, and gathering what its seals and reports say about each table."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from hashlib import sha256

import msgspec

from service.audit.checks.faults import Check, Fault, Faults, reason
from service.books.book import GENESIS
from service.books.format.chain import digest
from service.books.format.documents import Document, canonical
from service.books.format.versions import require_known
from service.seals.seal import Seal, parse_seal
from service.seals.signing import Keyring


@dataclass(frozen=True, slots=True)
class ReportPlace:
    """`place` finds its text again: a revision's number in the database, or an offset in a file.

    `revision` is the number that its seal gives it. Live figures have none.
    """

    name: str
    day: date
    place: int
    revision: int | None


@dataclass(frozen=True, slots=True)
class Claim:
    """That a table's entry `seq` has this hash, says `source`; and that `report` has the table's figures as of it.

    The claims of a whole history are held at once, so of the figures only a `fingerprint` is kept.
    """

    seq: int
    hash: str
    source: str
    sealed: bool = False
    report: ReportPlace | None = None
    figures: bytes = b""


class _Outline(msgspec.Struct):
    """A report with its tables' parts left unread, since one table's audit has no use for the others'."""

    format: int
    day: date
    tables: list[msgspec.Raw]
    cages: list[msgspec.Raw] = []


class _Part(msgspec.Struct):
    table: str
    seq: int
    hash: str


_PART = msgspec.json.Decoder(_Part)


def fingerprint(part: Document) -> bytes:
    """Of what a report says of a table, apart from the entry as of which it says so."""
    return sha256(canonical({**part, "seq": None, "hash": None}).encode()).digest()


class Claims:
    """Feed it a property's seals in order, from the one after number `after`. With no `keys`, any signature will do.

    `tables` limits whose claims are kept. `reports` counts the sound ones, and `days` has their days.
    `locks` has the texts of the sound locks.
    """

    def __init__(
        self, property_id: str, keys: Keyring | None, *, after: int = 0, tables: frozenset[str] | None = None
    ) -> None:
        self.property = property_id
        self.faults = Faults(property_id)
        self.by_table: dict[str, list[Claim]] = defaultdict(list)
        self.days: set[date] = set()
        self.doubtful_days: set[date | None] = set()
        self.digests: set[str] = set()
        self.locks: list[str] = []
        self.last_seal = after
        self.reports = 0
        self._keys, self._tables = keys, tables
        self._previous = None if after else GENESIS

    def add_seal(self, number: int, text: str, signature: str) -> Seal | None:
        """The seal, if it is genuine and in its place. Only then is its word taken."""
        if number != self.last_seal + 1:
            first = self.last_seal + 1
            self.fault(
                f"seals {first} to {number - 1} are missing" if number > first + 1 else f"seal {first} is missing"
            )
            self._previous = None
        previous, self._previous, self.last_seal = self._previous, None, number
        seal = self._genuine(number, text, signature)
        if seal is None:
            return None
        if previous not in (None, seal.previous):
            self.fault(f"seal {number} does not follow the seal before it")
        self._previous = digest(text)
        self.digests.add(self._previous)
        source = f"seal {number}, on {seal.subject},"
        for entry in seal.tables:
            if self._wants(entry.table):
                self.by_table[entry.table].append(Claim(entry.seq, entry.hash, source, sealed=True))
        return seal

    def add_report(self, seal: Seal, text: str | None) -> bool:
        """Whether the text is the one that was sealed."""
        if text is not None and digest(text) == seal.report:
            if seal.subject.period is not None:
                self.locks.append(text)
            return True
        self.doubtful_days.add(seal.subject.day)
        state = "is missing, though it has" if text is None else "has changed since it was given"
        self.faults.add(Check.REPORT, None, f"{seal.subject} {state} seal {seal.number}")
        return False

    def add_revision(self, text: str, name: str, place: int, revision: int | None = None) -> date | None:
        """The day that it is of, if it can be read."""
        try:
            outline = msgspec.json.decode(text, type=_Outline)
            require_known(outline.format, "this report")
            parts = [(_PART.decode(raw), raw) for raw in (*outline.tables, *outline.cages)]
        except (ValueError, RecursionError) as error:
            self.faults.add(Check.REPORT, None, f"{name} cannot be read: {reason(error)}")
            return None
        if self._tables is None and canonical(msgspec.json.decode(text)) != text:
            self.faults.add(Check.REPORT, None, f"{name} is not written as a report is")
        if len({part.table for part, _ in parts}) < len(parts):
            self.faults.add(Check.REPORT, None, f"{name} has a table more than once")
        self.reports += 1
        self.days.add(outline.day)
        report = ReportPlace(name, outline.day, place, revision)
        for part, raw in parts:
            if self._wants(part.table):
                self._add_figures(part, report, fingerprint(msgspec.json.decode(raw)))
        return outline.day

    def closed_days(self) -> frozenset[date]:
        """The days whose latest revision is known."""
        return frozenset(self.days - self.doubtful_days)

    def fault(self, detail: str) -> None:
        self.faults.add(Check.SEAL, None, detail)

    def _genuine(self, number: int, text: str, signature: str) -> Seal | None:
        try:
            seal = parse_seal(text)
        except Exception as error:
            self.fault(f"seal {number} cannot be read: {reason(error)}")
            return None
        if self._keys is not None and seal.key_id not in self._keys:
            self.fault(f"seal {number} names the key {seal.key_id}, which is not among the trusted public keys")
        elif self._keys is not None and not self._keys[seal.key_id].signed(text, signature):
            self.fault(f"seal {number} does not match its signature")
        elif (seal.property, seal.number) != (self.property, number):
            self.fault(f"seal {seal.number} of {seal.property} stands in the place of seal {number}")
        else:
            return seal
        return None

    def _wants(self, table: str) -> bool:
        return self._tables is None or table in self._tables

    def _add_figures(self, part: _Part, report: ReportPlace, figures: bytes) -> None:
        """A report names the entry that its seal has just named, and one claim then serves for both."""
        claims, claim = self.by_table[part.table], Claim(part.seq, part.hash, report.name)
        if claims and claims[-1].report is None and (claims[-1].seq, claims[-1].hash) == (part.seq, part.hash):
            claim = claims.pop()
        claims.append(replace(claim, report=report, figures=figures))


def lacking(known_seals: Iterable[str], chains: Iterable[Iterable[str]]) -> list[Fault]:
    """`chains` have the digests of the genuine seals."""
    present = {digest for chain in chains for digest in chain}
    return [
        Fault(Check.SEAL, None, None, None, f"no genuine seal has the digest {known}")
        for known in known_seals
        if not any(digest.startswith(known) for digest in present)
    ]

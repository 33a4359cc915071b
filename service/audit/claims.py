"""Checking a property's chain of seals, and gathering what its seals and reports say about each table."""

import zlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

import msgspec

from service.audit.faults import Check, Fault, Faults, reason
from service.books.chain import digest
from service.books.documents import Document, canonical, to_document
from service.books.table import GENESIS
from service.reports.revisions import Revision, parse_revision, revision_text
from service.reports.seals import Seal, parse_seal
from service.reports.signing import Keyring


@dataclass(frozen=True, slots=True)
class Claim:
    """That a table's entry `seq` has this hash, says `seal`; or a report, which then also has figures as of it.

    The figures are packed, since the claims of a whole history are held at once.
    """

    seq: int
    hash: str
    source: str
    seal: int | None = None
    day: date | None = None
    packed: bytes = b""

    def figures(self) -> Document:
        document: Document = msgspec.json.decode(zlib.decompress(self.packed))
        return document


class Claims:
    """Feed it a property's seals in order, from the one after number `after`. With no `keys`, any signature will do.

    `tables` limits whose claims are kept. `reports` counts the sound ones, and `days` has their days.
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
        for sealed in seal.tables:
            self._claim(sealed.table, Claim(sealed.seq, sealed.hash, f"seal {number}, on {seal.subject},", number))
        return seal

    def add_report(self, seal: Seal, text: str | None) -> bool:
        """Whether the text is the one that was sealed."""
        if text is not None and digest(text) == seal.report:
            return True
        self.doubtful_days.add(seal.subject.day)
        state = "is missing, though it has" if text is None else "has changed since it was given"
        self.faults.add(Check.REPORT, None, f"{seal.subject} {state} seal {seal.number}")
        return False

    def add_revision(self, text: str, source: str) -> Revision | None:
        try:
            revision = parse_revision(text)
        except Exception as error:
            self.faults.add(Check.REPORT, None, f"{source} cannot be read: {reason(error)}")
            return None
        if revision_text(revision) != text:
            self.faults.add(Check.REPORT, None, f"{source} is not written as a report is")
        self.reports += 1
        self.days.add(revision.day)
        for covered in revision.tables:
            if self._wants(covered.table):
                packed = zlib.compress(canonical(to_document(covered, covered.currency)).encode())
                self._claim(covered.table, Claim(covered.seq, covered.hash, source, day=revision.day, packed=packed))
        return revision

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

    def _claim(self, table: str, claim: Claim) -> None:
        if self._wants(table):
            self.by_table[table].append(claim)


def lacking(known_seals: Iterable[str], claims: Iterable[Claims]) -> list[Fault]:
    present = {digest for each in claims for digest in each.digests}
    return [
        Fault(Check.SEAL, None, None, None, f"no genuine seal has the digest {known}")
        for known in known_seals
        if not any(digest.startswith(known) for digest in present)
    ]

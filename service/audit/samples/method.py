"""The draw: each entry's ticket is a hash of the seed and its place, and the lowest tickets win."""

import heapq
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from hashlib import sha256
from typing import Generic, NamedTuple, TypeVar

import msgspec

from service.books.catalogue import KINDS
from service.books.format.chain import digest
from service.refusals import Invalid

T = TypeVar("T")

DEFAULT_SIZE = 25
MAX_SIZE = 1000
SEED_PATTERN = "[A-Za-z0-9._-]{1,64}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Population:
    """A property's entries that are booked from `first` to `last`, and were recorded by `recorded_to`."""

    property: str
    first: date
    last: date
    table: str | None = None
    kind: str | None = None
    recorded_to: datetime | None = None

    def __post_init__(self) -> None:
        if self.first > self.last:
            raise Invalid("bad_period", f"The period starts on {self.first}, after it ends. Swap the two days.")
        if self.kind is not None and self.kind not in KINDS:
            raise Invalid("unknown_kind", f"No entry is of kind {self.kind!r}. Use one of {', '.join(KINDS)}.", "/kind")


@dataclass(frozen=True, slots=True)
class SampledEntry:
    ticket: str
    table: str
    seq: int
    kind: str
    at: datetime
    booked_day: date
    actor: str
    hash: str


@dataclass(frozen=True, slots=True)
class Sample:
    """`population` counts the entries that it was drawn from. With this `recorded_to`, no later entry joins them."""

    seed: str
    recorded_to: datetime
    population: int
    items: tuple[SampledEntry, ...]


class Candidate(NamedTuple, Generic[T]):
    """`place` finds its text again."""

    table: str
    seq: int
    recorded_at: datetime
    place: T


class EntryHeading(msgspec.Struct):
    """As much of an entry's text as a sample needs."""

    table: str
    seq: int
    kind: str
    at: datetime
    recorded_at: datetime
    booked_day: date
    actor: str


def read_seed(text: str) -> str:
    if not re.fullmatch(SEED_PATTERN, text):
        raise ValueError("A seed is 1 to 64 ASCII letters, digits, dots, hyphens or underscores, such as audit-2026.")
    return text


class Draw(Generic[T]):
    """It holds no more than `size` candidates at once. `latest` is when the last of them all was recorded."""

    def __init__(self, seed: str, size: int, candidates: Iterable[Candidate[T]]) -> None:
        self._seed, self._count = seed, 0
        self.latest: datetime | None = None
        self.winners = heapq.nsmallest(size, self._counted(candidates), key=self._ticket)

    def sample(self, texts: Iterable[str], recorded_to: datetime) -> Sample:
        """`texts` are the winners', in their order."""
        items = []
        for winner, text in zip(self.winners, texts, strict=True):
            entry = msgspec.json.decode(text, type=EntryHeading)
            found = (entry.table, entry.seq, entry.kind, entry.at, entry.booked_day, entry.actor)
            items.append(SampledEntry(self._ticket(winner), *found, digest(text)))
        return Sample(self._seed, recorded_to, self._count, tuple(items))

    def _ticket(self, candidate: Candidate[T]) -> str:
        return sha256(f"{self._seed}:{candidate.table}:{candidate.seq}".encode()).hexdigest()

    def _counted(self, candidates: Iterable[Candidate[T]]) -> Iterator[Candidate[T]]:
        for candidate in candidates:
            self._count += 1
            self.latest = max(self.latest or candidate.recorded_at, candidate.recorded_at)
            yield candidate

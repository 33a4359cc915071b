"""What verification finds, told once each and without the faults that merely follow from another."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from itertools import islice

import msgspec

MOST_ALIKE = 5
_MOST_DIFFERENCES = 4
_LONGEST = 160
_ABSENT = object()


class Check(StrEnum):
    CHAIN = "chain"
    ENTRY = "entry"
    CITATION = "citation"
    PROJECTION = "projection"
    REPORT = "report"
    SEAL = "seal"
    FINANCE = "finance"
    FILE = "file"


@dataclass(frozen=True, slots=True)
class Fault:
    """`seq` is the entry at fault; for a report, the last that it covers."""

    check: Check
    property: str | None
    table: str | None
    seq: int | None
    detail: str

    def __str__(self) -> str:
        place = [self.table or self.property, self.seq is not None and f"entry {self.seq}"]
        return f"{' '.join(part for part in place if part) or self.check}: {self.detail}"


@dataclass(frozen=True, slots=True, order=True)
class Superseded:
    """A revision that was sealed with wrong figures for a table. The later revision `by` has the right ones."""

    property: str
    day: date
    revision: int
    table: str
    by: int
    detail: str

    def __str__(self) -> str:
        return (
            f"{self.table}: revision {self.revision} of {self.day} was sealed with wrong figures, and is superseded by "
            f"revision {self.by}, which is sound. In the wrong one, {_printable(self.detail)}"
        )


@dataclass(frozen=True, slots=True)
class Verdict:
    """What was checked, what is wrong with it, and what was wrong and has been put right."""

    tables: int
    entries: int
    reports: int
    seals: int
    faults: tuple[Fault, ...]
    superseded: tuple[Superseded, ...] = ()


class Faults:
    """The faults of one table or property. Of those on one topic, only the first few are kept."""

    def __init__(self, property_id: str | None = None, table: str | None = None) -> None:
        self._property, self._table = property_id, table
        self._kept: list[Fault] = []
        self._counts: Counter[tuple[Check, str]] = Counter()

    def __bool__(self) -> bool:
        return bool(self._kept)

    def add(self, check: Check, seq: int | None, detail: str, topic: str = "") -> None:
        self._counts[check, topic] += 1
        if self._counts[check, topic] <= MOST_ALIKE:
            self._kept.append(Fault(check, self._property, self._table, seq, _printable(detail)))

    def listed(self) -> list[Fault]:
        more = [
            Fault(check, self._property, self._table, None, f"{count - MOST_ALIKE:,} more faults in {topic or check}")
            for (check, topic), count in self._counts.items()
            if count > MOST_ALIKE
        ]
        return self._kept + more


def causes(faults: Iterable[Fault]) -> tuple[Fault, ...]:
    """Each fault once. From a fault in a journal on, nothing that is derived from that journal can be judged."""
    found = list(dict.fromkeys(faults))
    broken: dict[str | None, int] = {}
    for fault in found:
        if fault.check in (Check.CHAIN, Check.ENTRY) and fault.seq is not None:
            broken[fault.table] = min(fault.seq, broken.get(fault.table, fault.seq))

    def follows(fault: Fault) -> bool:
        derived = fault.table is not None and fault.check in (Check.PROJECTION, Check.REPORT)
        return derived and fault.table in broken and (fault.seq is None or fault.seq >= broken[fault.table])

    def place(fault: Fault) -> tuple[str, str, bool, int]:
        return fault.property or "", fault.table or "", fault.seq is None, fault.seq or 0

    return tuple(sorted((fault for fault in found if not follows(fault)), key=place))


def difference(stored: object, expected: object) -> str:
    """Where two documents differ, in words."""
    found = list(islice(_differences("", stored, expected), _MOST_DIFFERENCES + 1))
    return "; ".join(found[:_MOST_DIFFERENCES]) + ("; and more" if len(found) > _MOST_DIFFERENCES else "")


def reason(error: Exception) -> str:
    return _cut(f"no {error}" if isinstance(error, KeyError) else str(error) or type(error).__name__)


def _differences(path: str, stored: object, expected: object) -> Iterator[str]:
    if isinstance(stored, Mapping) and isinstance(expected, Mapping):
        for name in {**expected, **stored}:
            within = f"{path}.{name}" if path else str(name)
            yield from _differences(within, stored.get(name, _ABSENT), expected.get(name, _ABSENT))
    elif isinstance(stored, list) and isinstance(expected, list) and len(stored) == len(expected):
        for index, pair in enumerate(zip(stored, expected, strict=True)):
            yield from _differences(f"{path}[{index}]", *pair)
    elif stored != expected:
        yield f"{path or 'it'} is {shown(stored)} and should be {shown(expected)}"


def shown(value: object) -> str:
    if value is _ABSENT:
        return "absent"
    return _cut(msgspec.json.Encoder(decimal_format="number").encode(value).decode())


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "…"


def _printable(text: str) -> str:
    """A fault quotes what was tampered with, which must not get to steer a terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)

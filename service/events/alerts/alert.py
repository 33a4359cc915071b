"""What an alert says."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from service.money import Amount, Currency

MOST_LINKS = 100


class AlertKind(StrEnum):
    PATRON_AHEAD = "patron_ahead"
    PATRON_LUCKY = "patron_lucky"
    TRAY_LOW = "tray_low"
    TABLE_SILENT = "table_silent"
    REPEATED_MISPAYS = "repeated_mispays"


class Concern(NamedTuple):
    """What an alert is about. `occasion` tells apart those of one kind and patron, such as by their day."""

    kind: AlertKind
    patron: str | None
    occasion: str


@dataclass(frozen=True, slots=True)
class EntryLink:
    table: str
    seq: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """`fact` is a sentence for people, and `entries` are the last of those behind it.

    `amount` is the patron's net win, the tray, or what was overpaid. Chance gives the same at most once in `odds`.
    """

    kind: AlertKind
    fact: str
    gaming_day: date
    tables: tuple[str, ...]
    entries: tuple[EntryLink, ...]
    currency: str
    amount: Decimal | None = None
    patron: str | None = None
    dealer: str | None = None
    odds: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Alert(Finding):
    """It is open until it is acknowledged. `cleared_at` is when it was found to hold no longer."""

    id: int
    property: str
    raised_at: datetime
    cleared_at: datetime | None
    acknowledged_at: datetime | None
    acknowledged_by: str | None
    note: str | None


def tables_of(entries: Iterable[EntryLink]) -> tuple[str, ...]:
    return tuple(sorted({entry.table for entry in entries}))


def worded(amount: Amount, currency: Currency) -> str:
    return f"{currency.major(amount):,f} {currency.code}"


def roughly(odds: int) -> str:
    """Rounded down to two figures, which is all that such a chance is good for."""
    return f"{odds - odds % 10 ** max(len(str(odds)) - 2, 0):,}"


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"

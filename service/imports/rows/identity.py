"""What makes a hand the same hand, in any form of a log and in the books.

Keys are stored for good, and later imports read them back. So their shape never changes.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from hashlib import sha256
from typing import Self

from service.books.calendar import Calendar
from service.books.format.documents import canonical
from service.imports.rows.parts import LoggedWager, Precision
from service.names import plain_id

SAME_HAND = timedelta(minutes=15)
"""How far apart the times of one hand may be."""

TIME_SLIP = timedelta(hours=20)
"""How far a wrong zone, or a wrong half of the day, moves a time."""

SHOE_PAUSE = timedelta(hours=6)
"""The longest break after which a shoe's label alone shows that it is the same shoe."""

_KEY = re.compile(r"import:[0-9a-f]{24}:([0-9a-f]*):([0-9]*):([dms])")


@dataclass(frozen=True, slots=True)
class Provenance:
    """What a hand's log said of it that its entry does not: its shoe's label, hashed, and whether it had a number."""

    precision: Precision
    label: str
    number: int | None

    @classmethod
    def of_key(cls, key: str | None) -> Self | None:
        found = _KEY.match(key or "")
        return found and cls(Precision(found[3]), found[1], int(found[2]) if found[2] else None)

    def stem(self, content: str) -> str:
        """How a key starts. The time is left for last, so that a hand can be found although its date was wrong."""
        return f"import:{content}:{self.label}:{self.number or ''}:"

    def key(self, at: datetime, content: str, twin: int) -> str:
        """`twin` counts the identical hands before this one at the same moment."""
        moment = at.astimezone(UTC).isoformat().removesuffix("+00:00").replace("-", "").replace(":", "")
        return f"{self.stem(content)}{self.precision}{moment}Z:{twin}"


@lru_cache(maxsize=256)
def label_of(shoe: str) -> str:
    return shoe and _digest(shoe)[:8]


def deal_of(cards: Sequence[str], outcome: str | None) -> str:
    """The cards in dealing order, which imply the outcome; or the outcome alone."""
    return " ".join(cards) or outcome or ""


def content_of(deal: str, dealer: str | None, wagers: Iterable[LoggedWager]) -> str:
    """All that a hand is apart from its time and place, whatever the order of its wagers."""
    return _digest(canonical([deal, _plain(dealer), sorted(map(_told, wagers))]))[:24]


def _told(wager: LoggedWager) -> str:
    told = [_plain(wager.patron), wager.seat, wager.bet, _exact(wager.amount), _exact(wager.paid)]
    return canonical([*told, wager.stake_type] if wager.stake_type else told)


def span_of(at: datetime, precision: Precision, calendar: Calendar) -> tuple[float, float]:
    """The seconds within which a hand was dealt, for all that its time says. The end is not included."""
    start = at.replace(microsecond=0).timestamp()
    if precision is Precision.DAY:
        return start, calendar.end_of(calendar.gaming_day(at)).timestamp()
    return start, start + (60 if precision is Precision.MINUTE else 1)


def _plain(name: str | None) -> str | None:
    return name and plain_id(name)


@lru_cache(maxsize=4096)
def _exact(amount: Decimal | None) -> str | None:
    return None if amount is None else "{}/{}".format(*amount.as_integer_ratio())


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()

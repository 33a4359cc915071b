"""What the rows of a log say, once their cells are read.

These are structs, since each is made, packed and unpacked, which takes a dataclass several times as long.
"""

from datetime import datetime
from decimal import Decimal
from enum import StrEnum

from msgspec import Struct

from service.games.bets import Bet
from service.games.drawing import Outcome
from service.games.stakes import StakeType
from service.imports.faults import Rejection, rejected

UNNAMED = "unnamed"
"""The patron of every wager in a log that has no column for patrons or seats."""


class Precision(StrEnum):
    """How finely a log tells the time. The letters are stored, in idempotency keys."""

    DAY = "d"
    MINUTE = "m"
    SECOND = "s"


class Dealt(Struct, frozen=True, array_like=True):
    """A hand's cards by name: as two hands, or in dealing order."""

    player: tuple[str, ...] | None = None
    banker: tuple[str, ...] | None = None
    cards: tuple[str, ...] | None = None

    def in_order(self) -> tuple[str, ...]:
        player, banker = self.player or (), self.banker or ()
        return self.cards or player[:1] + banker[:1] + player[1:2] + banker[1:2] + player[2:] + banker[2:]

    @property
    def has_suits(self) -> bool:
        """With every suit known, two hands are hardly ever alike by chance."""
        return all(len(name) == 2 for name in self.in_order())


class LoggedWager(Struct, frozen=True):
    bet: Bet
    amount: Decimal
    patron: str | None = None
    seat: int | None = None
    paid: Decimal | None = None
    stake_type: StakeType | None = None


class RowGroup(Struct, array_like=True):
    """Rows that follow one another and say the same of one hand: usually all its rows, and a bad row alone.

    `wagers` has an item for each of `lines`, where a line with several comes as often.
    `at` has no zone when the clocks repeat it.
    """

    lines: list[int]
    table: str = ""
    shoe: str = ""
    number: int | None = None
    at: datetime | None = None
    dealer: str | None = None
    dealt: Dealt | None = None
    outcome: Outcome | None = None
    wagers: list[LoggedWager | None] = []
    faults: list[Rejection] = []

    @property
    def line(self) -> int:
        return self.lines[0]

    def reject(self, code: str, detail: str) -> None:
        """A row keeps the first cause found."""
        self.faults = self.faults or rejected(self.lines, code, detail)

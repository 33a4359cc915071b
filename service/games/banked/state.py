"""What a player-banked table remembers from one entry to the next."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Generic, Protocol, Self, TypeVar

from service.money import Amount
from service.refusals import Conflict

RIGHT_SEATS = range(1, 6)
LEFT_SEATS = range(6, 11)


class Person(Protocol):
    """Someone known by patron, by seat or by both. A punter with no seat is standing."""

    @property
    def patron(self) -> str | None: ...
    @property
    def seat(self) -> int | None: ...


def same_person(one: Person, other: Person) -> bool:
    if one.patron is not None and other.patron is not None:
        return one.patron == other.patron
    return one.seat is not None and one.seat == other.seat


@dataclass(frozen=True, slots=True)
class Bank:
    """Who banks and for how much; at an auction, who offers to."""

    patron: str | None
    seat: int | None
    amount: Amount


class Vacancy(StrEnum):
    """Why nobody banks."""

    LOST = "lost"
    PASSED = "passed"
    RETIRED = "retired"
    BROKEN = "broken"
    SHOE_DEALT = "shoe_dealt"


@dataclass(frozen=True, slots=True)
class BancoRun:
    """A punter who has called banco and lost, `losses` times running."""

    patron: str | None
    seat: int | None
    losses: int


class BankFlag(StrEnum):
    FALSE_DRAW = "false_draw"
    OUT_OF_TURN = "out_of_turn"
    OVER_MAX = "over_max"
    UNDER_MIN = "under_min"
    NO_CARDS = "no_cards"


_HOW_TO_RESUME = {
    Vacancy.PASSED: "`take` the bank that was passed, or `open` a new one",
    Vacancy.RETIRED: "`take` the retired banker's bank, or `open` a new one",
    Vacancy.BROKEN: "`raise` the broken bank to refill it, or `open` a new one",
}


@dataclass(frozen=True, slots=True)
class BankState:
    """`BankState()` is a new table. While `bank` is None, `last_bank` and `vacancy` say how it ended.

    Chemin de fer alone uses `seats`, those known to be occupied, and `next_seat`, whose turn it is to bank
    next. Banque alone uses `unlimited` and the holders, the seats that have each tableau's cards.
    """

    bank: Bank | None = None
    hands: int = 0
    unlimited: bool = False
    last_bank: Bank | None = None
    vacancy: Vacancy | None = None
    banco_runs: tuple[BancoRun, ...] = ()
    seats: tuple[int, ...] = ()
    next_seat: int | None = None
    right_holder: int | None = None
    left_holder: int | None = None

    def open_bank(self) -> Bank:
        if self.bank is None:
            fix = _HOW_TO_RESUME.get(self.vacancy or Vacancy.LOST, "`open` one")
            raise Conflict("no_bank", f"No bank is open at this table. First {fix}.")
        return self.bank

    def started(self, bank: Bank) -> Self:
        return replace(self, bank=bank, hands=0, last_bank=None, vacancy=None)

    def ended(self, last_bank: Bank, vacancy: Vacancy) -> Self:
        return replace(self, bank=None, hands=0, unlimited=False, last_bank=last_bank, vacancy=vacancy)

    def banco_losses(self, punter: Person) -> int:
        return next((run.losses for run in self.banco_runs if same_person(run, punter)), 0)


_Record = TypeVar("_Record")


@dataclass(frozen=True, slots=True)
class Transition(Generic[_Record]):
    """The table afterwards, and what the entry records. A void restores the state from before."""

    state: BankState
    record: _Record
    flags: tuple[BankFlag, ...]


def raised(**flags: bool) -> tuple[BankFlag, ...]:
    return tuple(BankFlag(name) for name, holds in flags.items() if holds)

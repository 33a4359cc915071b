"""What a player-banked table remembers of its bank."""

from dataclasses import dataclass
from datetime import datetime

from service.games.banked.state import BankState
from service.games.banked.table import new_shoe
from service.games.rules import BankRules
from service.names import spelling_among


@dataclass(frozen=True, slots=True)
class BankPosition:
    """The newest hand or bank entry that stands, and the state that it left. `at` is the latest of them all."""

    seq: int
    at: datetime
    shoe: int | None
    state: BankState


def banker_spelt(position: BankPosition | None, sent: str) -> str | None:
    """The banker's id as the bank has it, if this is the banker."""
    bank = position.state.bank if position else None
    return spelling_among([bank.patron], sent) if bank and bank.patron else None


def state_in(shoe: int | None, position: BankPosition | None, rules: BankRules) -> BankState:
    """The bank as a shoe finds it.

    A shuffle's effect is worked out here and never stored, so the shoe before it can still be corrected.
    """
    if position is None:
        return BankState()
    return position.state if shoe == position.shoe else new_shoe(position.state, rules)

"""Whose turn it is in chemin de fer.

No terminal reports who sits where, so a seat counts as occupied from when it banks or stakes until the bank
passes it by.
"""

from collections.abc import Iterable
from dataclasses import replace

from service.games.banked.state import BankState


def place(seat: int | None, banker: int) -> tuple[bool, bool, int]:
    """Sorts seats from the one after the banker's round to the banker's own, and standing punters last."""
    return (True, True, 0) if seat is None else (False, seat <= banker, seat)


def seated(state: BankState, banker: int, seats: Iterable[int | None] = ()) -> BankState:
    """Note that these seats are occupied, and which is next after the banker's."""
    occupied = {*state.seats, banker, *(seat for seat in seats if seat is not None)}
    following = min(occupied - {banker}, key=lambda seat: place(seat, banker), default=banker + 1)
    return replace(state, seats=tuple(sorted(occupied)), next_seat=following)


def passed_by(state: BankState, opener: int) -> set[int]:
    """The occupied seats whose turn to open came before this one's."""
    if state.last_bank is None or (last := state.last_bank.seat) is None:
        return set()
    return {seat for seat in state.seats if place(seat, last) < place(opener, last)}

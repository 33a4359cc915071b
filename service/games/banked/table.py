"""The three things that change a player-banked table: a bank action, a hand and a new shoe."""

from dataclasses import replace

from service.games.banked import banque, chemin
from service.games.banked.actions import act
from service.games.banked.hands import BankHand, DealtHand
from service.games.banked.state import BankState, Transition, Vacancy
from service.games.rules import BankRules, Game

__all__ = ["act", "new_shoe", "play"]


def play(state: BankState, request: DealtHand, rules: BankRules) -> Transition[BankHand]:
    if rules.game is Game.CHEMIN_DE_FER:
        return chemin.play(state, request, rules)
    return banque.play(state, request, rules)


def new_shoe(state: BankState, rules: BankRules) -> BankState:
    """A banque's bank ends with its shoe, unless it has yet to play: the auction may precede the shuffle."""
    last = state.bank or state.last_bank
    if rules.game is Game.CHEMIN_DE_FER or last is None or (state.bank and not state.hands):
        return state
    return replace(state.ended(last, Vacancy.SHOE_DEALT), banco_runs=())

"""Shorthand for hands and rules, and a model of punto banco that shares nothing with the service."""

from service.games.bets import SIDE_BETS
from service.games.cards import parse_card
from service.games.punto import resolve
from service.games.rules import Game, amend, default_rules
from service.money import Currency

USD = Currency("USD", 2)
JPY = Currency("JPY", 0)
EVERY_SIDE_BET = {str(bet): {} for bet in SIDE_BETS}

# Banker's total down; across, Player's third card from 0 to 9, then Player standing.
BANKER_TABLE = [
    "DDDDDDDDDDD",
    "DDDDDDDDDDD",
    "DDDDDDDDDDD",
    "DDDDDDDD-DD",
    "--DDDDDD--D",
    "----DDDD--D",
    "------DD---",
    "-----------",
]


def cards(text):
    return tuple(parse_card(name) for name in text.split())


def deal(player, banker):
    return resolve(cards(player), cards(banker), None, None)


def rules_of(game=Game.PUNTO_BANCO, currency=USD, **changes):
    return amend(default_rules(game, currency), changes, currency)


def model_hand(values):
    """Player's values and Banker's, dealt from the front of six."""
    player, banker, rest = [values[0], values[2]], [values[1], values[3]], list(values[4:])
    if sum(player) % 10 < 8 and sum(banker) % 10 < 8:
        if sum(player) % 10 < 6:
            player.append(rest.pop(0))
        if BANKER_TABLE[sum(banker) % 10][player[2] if len(player) == 3 else 10] == "D":
            banker.append(rest.pop(0))
    return player, banker

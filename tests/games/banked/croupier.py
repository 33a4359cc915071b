"""Runs a player-banked table for a test. Patron Pn sits in seat n."""

from service.games.banked import table
from service.games.banked.actions import BankAction, BankOrder
from service.games.banked.hands import BankStake, DealtHand, Tableau
from service.games.banked.state import BankState
from tests.games.notation import cards, rules_of

BANCO = None


def stake(who, amount, bet=None):
    """`who` is a seat, or the name of a standing punter."""
    patron, seat = (f"P{who}", who) if isinstance(who, int) else (who, None)
    return BankStake(patron, seat, amount, amount is BANCO, bet and Tableau(bet))


class Croupier:
    def __init__(self, game, **changes):
        self.rules = rules_of(game, **changes)
        self.state = BankState()
        self.flags = ()

    def act(self, action, who=None, amount=None, bids=()):
        patron, seat = (f"P{who}", who) if isinstance(who, int) else (who, None)
        return self._keep(table.act(self.state, BankOrder(BankAction(action), patron, seat, amount, bids), self.rules))

    def play(self, *stakes, **hands):
        hands = {name: cards(hand) if type(hand) is str else hand for name, hand in hands.items()}
        return self._keep(table.play(self.state, DealtHand(stakes, **hands), self.rules))

    def shuffle(self):
        self.state = table.new_shoe(self.state, self.rules)

    def _keep(self, transition):
        self.state, self.flags = transition.state, transition.flags
        return transition.record


def nets(hand):
    return [wager.net for wager in hand.wagers]


def actions(hand):
    return [wager.action for wager in hand.wagers]

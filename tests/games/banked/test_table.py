"""Random play at both games, against a ledger of every purse."""

import random
from collections import Counter

import pytest

from service.games.rules import Game
from tests.games.banked.croupier import BANCO, Croupier, stake

HANDS = ["K 2", "K 5", "K 6", "K 7", "K 2 4", "K 4 5", "K 6 4"]


def change_the_bank(table, chance, purses):
    banque, state = table.rules.game is Game.BACCARAT_BANQUE, table.state
    newcomer, amount = chance.randint(1, 10), chance.randint(1, 50_000)
    if state.bank:
        action = chance.choice(["raise", "accept", "retire"] if banque else ["raise", "pass"])
        move = table.act(action, amount=amount if action == "raise" else None)
    elif state.vacancy == "broken" and chance.random() < 0.5:
        move = table.act("raise", amount=amount)
    elif state.vacancy in ("passed", "retired") and state.last_bank.amount and chance.random() < 0.5:
        move = table.act("take", newcomer)
    else:
        move = table.act("open", newcomer, amount)
    purses[move.patron] += move.amount if move.action in ("pass", "retire") else -move.amount


def play_a_hand(table, chance):
    banque, bank = table.rules.game is Game.BACCARAT_BANQUE, table.state.bank
    punters = chance.sample([who for who in (*range(1, 11), "Ann", "Cy") if who != bank.seat], chance.randint(0, 6))
    stakes = [
        stake(
            who,
            BANCO if bank.amount and chance.random() < 0.1 else chance.randint(1, 20_000),
            chance.choice(["right", "left", "cheval"]) if banque else None,
        )
        for who in punters
    ]
    sides = ("right", "left", "banker") if banque else ("player", "banker")
    return table.play(*stakes, **{side: chance.choice(HANDS) for side in sides})


@pytest.mark.parametrize("game", [Game.CHEMIN_DE_FER, Game.BACCARAT_BANQUE])
@pytest.mark.parametrize("seed", range(5))
def test_money_is_conserved(game, seed):
    chance, purses = random.Random(seed), Counter()
    table = Croupier(game, cagnotte={"rounding": chance.choice(["nearest", "up", "down"])})
    for _ in range(1000):
        if table.state.bank is None or chance.random() < 0.15:
            change_the_bank(table, chance, purses)
        else:
            unlimited = table.state.unlimited
            hand = play_a_hand(table, chance)
            assert sum(wager.net for wager in hand.wagers) + hand.bank_change + hand.cagnotte == 0
            assert all(abs(wager.net) <= wager.action <= wager.amount for wager in hand.wagers)
            assert hand.cagnotte >= 0
            assert unlimited or (hand.top_up == 0 and -hand.bank_change <= hand.bank_before.amount)
            for wager in hand.wagers:
                purses[wager.patron] += wager.net
            purses[hand.bank_before.patron] += hand.withdrawn - hand.top_up
            purses["house"] += hand.cagnotte
        on_the_table = table.state.bank.amount if table.state.bank else 0
        assert on_the_table >= 0
        assert purses.total() + on_the_table == 0
    assert purses["house"] > 0

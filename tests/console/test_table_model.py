"""The table page's model, without a browser. The tests are in model/, and these give them what the server says."""

import json
import os
import subprocess
from decimal import Decimal
from itertools import product
from pathlib import Path
from random import Random

import playwright

from service.books.format.documents import to_document
from service.games.bets import PUSH, SIDE_BETS, Bet, definition
from service.games.cards import parse_card
from service.games.drawing import Outcome
from service.games.lines import line_hit
from service.games.punto import progress, resolve
from service.games.roads import roads
from service.games.rules import Variant
from service.money import Rounding, share

# Playwright brings its own Node, so the tests need none on PATH.
NODE = Path(playwright.__file__).parent / "driver" / "node"

EVERY_SIDE_BET = {bet: {} for bet in SIDE_BETS}
TABLES = {
    "tabs": {
        "max_bet": "500",
        "over_limit": "cap",
        "commission": {"method": "tab", "step": "0.25", "rounding": "up"},
        "side_bets": EVERY_SIDE_BET,
    },
    "yen": {"currency": "JPY", "commission": {"method": "tab", "rate": "0.045"}},
    "ez": {"variant": "ez", "commission": {"method": "tab"}, "side_bets": {"dragon_7": {}}},
    "chemin": {"game": "chemin_de_fer", "currency": "EUR"},
    "banque": {"game": "baccarat_banque", "currency": "EUR"},
}


def run_in_node(name, given, folder):
    (folder / "given.json").write_text(json.dumps(given))
    ran = subprocess.run(
        [NODE, "--test", "--test-reporter=tap", Path(__file__).parent / "model" / name],
        env=os.environ | {"GIVEN": str(folder / "given.json")},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr


def finished(ranks):
    """Every way in which a hand can go on from these cards, by their values."""
    if progress(tuple(map(parse_card, ranks))).next is None:
        return [ranks]
    return [hand for rank in "A23456789K" for hand in finished(ranks + rank)]


def as_the_server_deals(ranks):
    deal = resolve(None, None, tuple(map(parse_card, ranks)), None)
    lines = {(variant, bet): line_hit(definition(bet, variant), deal) for variant in Variant for bet in Bet}
    return {
        "ranks": ranks,
        "hand": {"player": list(map(str, deal.player.cards)), "banker": list(map(str, deal.banker.cards))},
        "outcome": deal.outcome,
        "pushed": {variant: [bet for bet in Bet if lines[variant, bet] == PUSH] for variant in Variant},
        "undecided": [bet for bet in Bet if lines[Variant.STANDARD, bet] is None],
    }


def is_card(text):
    try:
        return bool(parse_card(text))
    except ValueError:
        return False


def test_the_rules_that_the_page_repeats_are_the_servers(tmp_path):
    chance = Random(17)
    shoes = [chance.choices(list(Outcome), [9, odds, 2], k=chance.randrange(80)) for odds in (1, 3, 9, 30) * 20]
    wins = [1, 9, 10, 29, 30, 250, 820, 3700, 10**13, *(chance.randrange(10**6) for _ in range(30))]
    terms = product(wins, ["0", "0.05", "0.045", "0.333333"], [1, 25, 500], Rounding)
    spellings = [
        "7 hearts",
        "",
        "11",
        "0S",
        *map("".join, product(["A", "1", "10", "t", "0", "X"], ["", "h", "♠", "Z"])),
    ]
    given = {
        "bets": list(Bet),
        "hands": [
            as_the_server_deals(ranks)
            for player, banker in product("A23456789K", repeat=2)
            for ranks in finished(f"{player}{banker}KK")
        ],
        "shoes": [[outcomes, to_document(roads(outcomes))] for outcomes in shoes],
        "commissions": [[*each, share(each[0], Decimal(each[1]), *each[2:])] for each in terms],
        "spellings": {text: is_card(text) for text in spellings},
    }
    run_in_node("rules.test.js", given, tmp_path)


def test_seeded_nights_on_a_bad_network_show_what_a_good_one_would(casino, network, site, tmp_path):
    for name, rules in TABLES.items():
        casino.add_table(name, **rules)
        casino.add_table(f"{name}-twin", **rules)
    keys = {role: casino.key(role) for role in ("terminal", "supervisor")}
    run_in_node("night.test.js", {"address": site[1], "keys": keys, "tables": list(TABLES)}, tmp_path)

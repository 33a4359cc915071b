from decimal import Decimal

import pytest

from service.games.bets import Bet
from service.games.rules import (
    BankRules,
    Cagnotte,
    Commission,
    Game,
    HouseRules,
    SideBet,
    amend,
    only_limits,
)
from service.refusals import Invalid
from tests.games.notation import JPY, USD, rules_of

CHEMIN, BANQUE = Game.CHEMIN_DE_FER, Game.BACCARAT_BANQUE


def test_every_rule_has_a_default():
    commission = Commission("deduct", Decimal("0.05"), 1, "nearest")
    assert rules_of() == HouseRules(8, None, None, None, None, "honour", "standard", 8, {}, commission)
    assert rules_of(CHEMIN) == BankRules(6, None, None, None, Cagnotte(Decimal("0.05"), None, 10, "nearest"))
    assert rules_of(BANQUE) == BankRules(
        3, None, None, None, Cagnotte(Decimal("0.02"), Decimal("0.0125"), 10, "nearest")
    )
    assert rules_of(Game.MINI_BACCARAT) == rules_of()


def test_the_cagnotte_step_is_never_below_the_smallest_unit():
    assert rules_of(CHEMIN, JPY).cagnotte.step == 1


def test_a_change_names_only_what_changes():
    before = rules_of(min_bet=Decimal(25), max_bet=Decimal(500), commission={"method": "tab", "step": Decimal("0.25")})
    after = amend(before, {"max_bet": None, "commission": {"rounding": "up"}}, USD)
    assert (after.min_bet, after.max_bet) == (2500, None)
    assert after.commission == Commission("tab", Decimal("0.05"), 25, "up")


def test_a_side_bet_is_offered_changed_reset_and_withdrawn():
    def changed(rules, terms):
        return amend(rules, {"side_bets": {"lucky_6": terms}}, USD)

    usual = {"two_cards": 12, "three_cards": 20}
    offered = changed(rules_of(), {})
    assert offered.side_bets == {Bet.LUCKY_6: SideBet(None, None, usual)}
    richer = changed(changed(offered, {"pays": {"three_cards": Decimal(23)}}), {"max": Decimal(100)})
    assert richer.side_bets[Bet.LUCKY_6] == SideBet(None, 10000, {"two_cards": 12, "three_cards": 23})
    assert changed(richer, {}) == changed(richer, {"pays": None}) == changed(offered, {"max": Decimal(100)})
    assert changed(richer, None) == rules_of()
    assert offered.side_bets[Bet.LUCKY_6].pays == usual


def test_a_single_line_takes_a_number_or_an_object_and_is_stored_one_way():
    plain, named = (
        rules_of(side_bets={"dragon_7": {"pays": pays}}) for pays in (Decimal("3E+1"), {"win": Decimal("30.00")})
    )
    assert repr(plain) == repr(named)
    assert str(plain.side_bets[Bet.DRAGON_7].pays["win"]) == "30"
    assert hash(plain) == hash(named)


@pytest.mark.parametrize(
    ("game", "changes", "code", "pointer"),
    [
        (Game.PUNTO_BANCO, *case)
        for case in [
            ({"decks": 0}, "invalid_rule", "/decks"),
            ({"decks": None}, "invalid_rule", "/decks"),
            ({"min_bet": Decimal(50), "max_bet": Decimal(25)}, "invalid_rule", "/min_bet"),
            ({"tie_min": Decimal(50), "tie_max": Decimal(25)}, "invalid_rule", "/tie_min"),
            ({"max_bet": Decimal(0)}, "invalid_rule", "/max_bet"),
            ({"max_bet": Decimal("1.005")}, "amount_precision", "/max_bet"),
            ({"tie_pays": Decimal(1001)}, "invalid_rule", "/tie_pays"),
            ({"tie_pays": Decimal("1e-999999")}, "invalid_rule", "/tie_pays"),
            ({"tie_pays": Decimal("NaN")}, "invalid_rule", "/tie_pays"),
            ({"variant": "super"}, "invalid_rule", "/variant"),
            ({"commission": None}, "invalid_rule", "/commission"),
            ({"commission": {"rate": Decimal(5)}}, "invalid_rule", "/commission/rate"),
            ({"commission": {"step": None}}, "invalid_rule", "/commission/step"),
            ({"cagnotte": {}}, "unknown_rule", "/cagnotte"),
            ({"side_bets": {"tie": {}}}, "unknown_bet", "/side_bets/tie"),
            ({"side_bets": {"a/b": {}}}, "unknown_bet", "/side_bets/a~1b"),
            ({"side_bets": {"lucky_6": {"pays": Decimal(12)}}}, "invalid_rule", "/side_bets/lucky_6/pays"),
            (
                {"side_bets": {"big": {"pays": {"six": Decimal(1)}}}},
                "invalid_rule",
                "/side_bets/big/pays/six",
            ),
            (
                {"side_bets": {"big": {"min": Decimal(2), "max": Decimal(1)}}},
                "invalid_rule",
                "/side_bets/big/min",
            ),
        ]
    ]
    + [
        (BANQUE, {"decks": 6}, "invalid_rule", "/decks"),
        (BANQUE, {"cagnotte": {"unlimited_rate": None}}, "invalid_rule", "/cagnotte/unlimited_rate"),
        (
            CHEMIN,
            {"cagnotte": {"unlimited_rate": Decimal("0.01")}},
            "unknown_rule",
            "/cagnotte/unlimited_rate",
        ),
        (CHEMIN, {"side_bets": {}}, "unknown_rule", "/side_bets"),
    ],
)
def test_a_senseless_rule_is_refused_at_its_field(game, changes, code, pointer):
    with pytest.raises(Invalid) as refusal:
        rules_of(game, **changes)
    assert (refusal.value.code, refusal.value.pointer) == (code, "/rules" + pointer)


def test_a_new_limit_is_checked_against_the_one_that_stays():
    with pytest.raises(Invalid) as refusal:
        amend(rules_of(min_bet=Decimal(25)), {"max_bet": Decimal(10)}, USD)
    assert refusal.value.pointer == "/rules/max_bet"


@pytest.mark.parametrize(
    ("changes", "limits"),
    [
        ({"min_bet": Decimal(50), "tie_max": None}, True),
        ({"side_bets": {"big": {"max": Decimal(50)}}}, True),
        ({"side_bets": {"small": {"max": Decimal(50)}}}, False),
        ({"side_bets": {"big": {"pays": Decimal(1)}}}, False),
        ({"side_bets": {"big": {}}}, False),
        ({"side_bets": {"big": None}}, False),
        ({"side_bets": None}, False),
        ({"min_bet": Decimal(50), "tie_pays": Decimal(9)}, False),
        ({"over_limit": "cap"}, False),
    ],
)
def test_limits_are_told_from_changes_to_what_is_offered_or_paid(changes, limits):
    assert only_limits(rules_of(side_bets={"big": {}}), changes) is limits

"""Bets that are locked before the cards."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from service.audit.checks.faults import Faults
from service.audit.checks.opening_state import read_state, state_of
from service.audit.checks.sums import Sums
from service.audit.checks.walk import Walk
from service.books.archive import Archive, reached_for
from service.books.format import chain
from service.refusals import Refusal
from tests.books.ledger import refused
from tests.books.table_ledger import TableLedger
from tests.casino import BANKER_WINS, PLAYER_WINS, TIE, at, part, wager

BETS = wager("banker", 1000, seat=1), wager("player", 400, "P2"), wager("tie", 100, None, seat=3)


def changes(hand):
    return [part(each, "patron", "seat", "bet", "before", "after") for each in hand.get("changes", ())]


def abandoned(entry):
    assert ("round_abandoned" in entry["flags"]) == ("abandoned" in entry)
    return [each["round"] for each in entry.get("abandoned", ())]


def test_a_round_posts_nothing_and_its_hand_is_booked_like_a_plain_one(new_table):
    table, plain = new_table(), new_table()
    bets = (*BETS, wager("banker", 60, "P4", stake_type="promo", commission_method="tab"))
    locked = table.round("r1", *bets, dealer="D17")
    assert part(locked, "exposure", "postings", "flags") == ("800.00", [], [])
    assert (table.open_round(), table.figures()) == ("r1", plain.figures())
    hand, expected = table.deal(BANKER_WINS, "r1"), plain.hand(BANKER_WINS, *bets, dealer="D17")
    booked = ("wagers", "postings", "flags", "dealer", "shoe", "number")
    assert part(hand, *booked) == part(expected, *booked)
    assert part(hand, "round", "round_seq") == ("r1", locked["seq"])
    assert (table.open_round(), table.figures()) == (None, plain.figures())
    assert not expected.keys() & {"round", "round_seq", "changes", "recalls", "abandoned"}


def test_an_id_is_used_once_and_a_round_is_ended_once(table):
    with refused("unknown_round", "/round"):
        table.deal(TIE, "r1")
    locked = table.round("r1", *BETS)
    hand = table.deal(TIE, "r1")
    for _ in ("while the table holds it", "once play has gone on"):
        with refused("duplicate_round", "/round", seq=locked["seq"]):
            table.round("r1\u200b")
        with refused("round_ended", "/round", ended_by=hand["seq"]):
            table.deal(TIE, "r1")
        with refused("round_ended"):
            table.misdeal(round="r1")
        table.shuffle()


def test_a_misdeal_ends_a_round_and_lists_its_wagers(table):
    table.round("r1", *BETS)
    dead = table.enter("misdeal", reason="Exposed", round="r1")
    assert [each["amount"] for each in dead["wagers"]] == ["1000.00", "400.00", "100.00"]
    assert (dead["postings"], table.open_round()) == ([], None)
    with refused("round_ended", ended_by=dead["seq"]):
        table.deal(TIE, "r1")


@pytest.mark.parametrize(
    ("settled", "flags", "expected"),
    [
        (BETS[::-1], [], []),
        ([wager("banker", 700), wager("banker", 300, seat=2), *BETS[1:]], [], []),
        ([wager("banker", 1000, None, seat=1), BETS[1], wager("tie", 100, "P3", seat=3)], [], []),
        ([*BETS, wager("banker", 5, "P2")], ["past_posted"], [("P2", None, "banker", "0.00", "5.00")]),
        ([wager("banker", 1001), *BETS[1:]], ["past_posted"], [("P1", 1, "banker", "1000.00", "1001.00")]),
        (BETS[:2], ["pinched"], [(None, 3, "tie", "100.00", "0.00")]),
        (
            [BETS[0], wager("banker", 400, "P2"), BETS[2]],
            ["past_posted", "pinched"],
            [("P2", None, "player", "400.00", "0.00"), ("P2", None, "banker", "0.00", "400.00")],
        ),
        (
            [BETS[0], wager("player", 400, "P2", stake_type="promo"), BETS[2]],
            ["past_posted", "pinched"],
            [("P2", None, "player", "400.00", "0.00"), ("P2", None, "player", "0.00", "400.00")],
        ),
    ],
)
def test_a_hand_is_booked_as_it_says_and_lists_what_changed(table, settled, flags, expected):
    table.round("r1", *BETS)
    hand = table.hand(BANKER_WINS, *settled, round="r1")
    assert (hand["flags"], changes(hand), len(hand["wagers"])) == (flags, expected, len(settled))


def test_an_empty_list_of_wagers_is_all_of_them_removed(table):
    table.round("r1", *BETS)
    assert part(table.hand(PLAYER_WINS, round="r1"), "flags", "win") == (["pinched"], "0.00")


def test_limits_are_flagged_before_the_cards_and_the_differential_on_any_hand(new_table):
    table = new_table(min_bet=500, tie_max=50)
    table.change_rules("supervisor", max_differential=600)
    assert table.round("r1", *BETS)["flags"] == ["over_max", "under_min"]
    assert table.hand(TIE, wager("player", "600.01"))["flags"] == ["over_differential"]
    assert table.round("r2", wager("banker", 601))["flags"] == ["over_differential", "round_abandoned"]
    assert "max_differential" not in table.change_rules(max_differential=None)["rules"]


def test_bets_are_settled_by_the_rules_that_they_were_taken_under(new_table):
    table = new_table(side_bets={"player_pair": {}})
    locked = table.round("r1", wager("tie", 100), wager("player_pair", 10))
    table.change_rules(tie_pays=9, side_bets={"player_pair": None})
    hand = table.deal({"player": ["4H", "4S"], "banker": ["8D", "KC"]}, "r1")
    assert (locked["exposure"], hand["win"], hand["rules_version"]) == ("910.00", "-910.00", 1)


@pytest.mark.parametrize(
    ("bad", "code", "pointer"),
    [
        (wager("dragon_7", 5), "bet_not_offered", "/wagers/1/bet"),
        (wager("banker", 5, paid=5), "invalid_request", "/wagers/1/paid"),
        (wager("banker", 5, None), "wager_unowned", "/wagers/1"),
        (wager("banker", 0), "amount_not_positive", "/wagers/1/amount"),
        (wager(None, 5), "invalid_request", "/wagers/1/bet"),
    ],
)
def test_a_bad_wager_is_refused_before_the_cards(table, bad, code, pointer):
    with refused(code, pointer):
        table.round("r1", BETS[0], bad)


def test_a_table_where_patrons_bank_has_no_rounds(new_table):
    table = new_table("chemin_de_fer")
    for ask in (lambda: table.round("r1"), lambda: table.deal(TIE, "r1"), lambda: table.misdeal(round="r1")):
        with refused("wrong_game", "/round"):
            ask()


def test_a_round_a_shoe_or_a_closer_finds_an_open_round_once(table):
    table.open_shift(1000)
    table.round("r1", *BETS)
    assert abandoned(table.hand(TIE)) == []
    assert abandoned(table.round("r2")) == ["r1"]
    assert [abandoned(table.shuffle()) for _ in range(2)] == [["r2"], []]
    table.round("r3")
    closer = table.close_shift(1000)
    assert (abandoned(closer), table.open_round()) == (["r3"], None)
    assert abandoned(table.replace(closer, closer=900)) == ["r3"]


def test_a_hand_that_comes_late_still_settles_an_abandoned_round(table):
    locked = table.round("r1", *BETS)
    table.round("r2")
    hand = table.deal(PLAYER_WINS, "r1")
    assert (hand["win"], hand["recalls"], table.open_round()) == ("700.00", locked["seq"], "r2")


def test_late_rounds_and_shoes_leave_the_live_round_open_and_are_judged_among_themselves(table):
    table.round("live", *BETS, at=at("23:00"))
    assert abandoned(table.round("a", at=at("21:00"))) == []
    table.deal(TIE, "a", at=at("21:00"))
    assert abandoned(table.round("b", at=at("21:01"))) == []
    assert abandoned(table.round("c", at=at("21:02"))) == ["b"]
    assert abandoned(table.shuffle(at=at("21:03"))) == ["c"]
    table.round("d", at=at("21:04"))
    assert table.open_round() == "live"
    assert abandoned(table.round("next", at=at("23:01"))) == ["live", "d"]


def test_voiding_a_hand_frees_its_round_and_opens_it_unless_play_has_gone_on(table):
    table.round("r1", *BETS)
    table.void(table.deal(TIE, "r1"))
    assert table.open_round() == "r1"
    hand = table.deal(TIE, "r1")
    table.shuffle()
    table.void(hand)
    assert table.open_round() is None
    assert table.deal(PLAYER_WINS, "r1")["win"] == "700.00"


def test_a_replacement_ends_the_same_round_and_is_compared_with_it(table):
    table.round("r1", *BETS)
    raised = [wager("banker", 2000), *BETS[1:]]
    hand = table.replace(table.hand(TIE, *raised, round="r1"), **BANKER_WINS, wagers=raised)
    assert part(hand, "round", "flags") == ("r1", ["past_posted"])
    hand = table.replace(hand, "supervisor", **PLAYER_WINS)
    assert (hand["flags"], hand["win"], table.open_round()) == ([], "700.00", None)
    table.round("r2")
    assert table.replace(hand, **TIE, round="r2")["round"] == "r2"
    assert table.misdeal(round="r1")["round"] == "r1"


def test_correcting_the_cards_of_a_hand_with_a_reassigned_wager_accuses_no_one(table):
    table.round("r1", wager("player", 50))
    hand = table.deal(TIE, "r1")
    table.reassign(hand, "P2")
    assert table.replace(hand, **PLAYER_WINS, wagers=[wager("player", 50, "P2")])["flags"] == []


def test_a_round_is_voided_only_while_nothing_has_ended_it_and_keeps_its_id(table):
    locked = table.round("r1", *BETS)
    hand = table.deal(TIE, "r1")
    with refused("round_ended", ended_by=hand["seq"]):
        table.void(locked)
    table.void(hand)
    again = table.replace(locked, round="r1", wagers=[wager("tie", 10)])
    assert (again["exposure"], again["flags"], table.open_round()) == ("80.00", [], "r1")
    table.void(again, "supervisor")
    assert table.open_round() is None
    with refused("unknown_round"):
        table.deal(TIE, "r1")
    with refused("duplicate_round"):
        table.round("r1")


def test_a_round_moves_with_the_bounds_of_its_shift(table):
    locked = table.round("r1", *BETS, at=at("20:59"))
    opener = table.open_shift(1000, at=at("20:00"), move_entries=True, reason="Entered late")
    assert opener["moved"] == [locked["seq"]]
    table.deal(TIE, "r1", at=at("21:00"))
    table.round("r2", at=at("22:05"))
    closer = table.close_shift(200, at=at("22:10"))
    assert abandoned(closer) == ["r2"]
    earlier = table.replace(closer, closer=200, at=at("22:00"), move_entries=True)
    assert (abandoned(earlier), len(earlier["moved"])) == ([], 1)


def test_the_table_remembers_no_more_after_many_rounds_in_any_order():
    table = TableLedger()
    for minute in [*range(30), *range(59, 29, -1)]:
        table.round(f"r{minute}", *BETS, at=at(f"21:{minute:02}"))
        assert len(table.book.rounds) <= 2
    assert not any(register.held() for register in table.book.registers().values())


def faults_from(links, start, setup):
    """Verify from after entry `start`, keeping only the entries that are reached for, as an evidence file does."""
    faults = Faults()
    before = Walk(faults, None, Archive(frozenset()), decides_after=start)
    for seq, link in enumerate(links[:start], 1):
        before.follow(seq, link.text)
    reached = {seq for link in links[start:] for seq in reached_for(link.text)}
    earlier = [chain.read(links[seq - 1].text, setup) for seq in reached if seq <= start]
    walk = Walk(faults, read_state(state_of(before.book, Sums(), 1).document()).book(), Archive(reached, earlier))
    for seq, link in enumerate(links[start:], start + 1):
        walk.follow(seq, link.text)
    return [str(fault) for fault in faults.listed()]


@pytest.mark.parametrize("seed", range(8))
def test_any_play_ends_each_round_once_and_verifies_from_any_entry(new_table, seed):
    table, chance = new_table(), random.Random(seed)
    table.open_shift(1000, at=at("20:00"))

    def some(kind):
        body = {"at": at(f"21:{chance.randrange(60):02}"), "round": f"r{chance.randrange(8)}"}
        if kind == "round" or chance.random() < 0.4:
            body["wagers"] = chance.sample(BETS, 2)
        return body | {"round": {}, "hand": BANKER_WINS, "misdeal": {"reason": "Exposed"}}[kind]

    for turn in range(90):
        kind, target = chance.choice(["round", "round", "hand", "hand", "misdeal"]), chance.choice(table.journal())
        with suppress(Refusal):
            if turn % 30 == 29:
                table.shuffle(at=some(kind)["at"])
            elif target["kind"] in ("round", "hand", "misdeal") and chance.random() < 0.5:
                table.void(target, f"supervisor {turn}", chance.choice([None, some(target["kind"])]))
            else:
                table.enter(kind, **some(kind))
    table.close_shift(1000, at=at("21:30"), move_entries=True, reason="Entered late")

    standing = [entry for entry in table.journal() if "voided_by" not in entry]
    rounds = {entry["seq"]: entry["round"] for entry in standing if entry["kind"] == "round"}
    ended = [entry["round_seq"] for entry in standing if "round_seq" in entry]
    assert len(set(rounds.values())) == len(rounds)
    assert len(set(ended)) == len(ended) > 0
    assert set(ended) <= set(rounds)
    for link in table.links[2::4]:
        if link.entry.part == 0:
            assert faults_from(table.links, link.entry.seq - 1, table.book.setup) == []


def test_verification_finds_a_late_bet_whose_flag_was_taken_off(table):
    table.round("r1", wager("banker", 100))
    table.hand(BANKER_WINS, wager("banker", 900), round="r1")
    *earlier, last = table.links
    forged = replace(last.entry, flags=(), body=replace(last.entry.body, changes=None))
    (fault,) = faults_from([*earlier, chain.link(forged, table.book.setup.currency)], 2, table.book.setup)
    assert "decided again" in fault

"""Player-banked tables over HTTP, in storage and in reports. Their rules are in tests/books/test_banks.py."""

from decimal import Decimal
from itertools import count
from random import Random

import pytest

from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, TIE, at, part
from tests.games.replaying import assert_replays

SEVEN, EIGHT, NINE = ["K", "7"], ["K", "8"], ["K", "9"]
BANK_TAKES_BOTH = {"right": SEVEN, "left": SEVEN, "banker": EIGHT}
BANK_TAKES_RIGHT = {"right": SEVEN, "left": NINE, "banker": EIGHT}


class Croupier:
    """Records at one table, a minute apart, with P1 as the first banker."""

    def __init__(self, casino, game):
        self.casino, self.name, self._minutes = casino, game, count()
        casino.add_table(game, game)

    def record(self, route, **body):
        hour, minute = divmod(next(self._minutes), 60)
        return self.casino.record(route, table=self.name, **{"at": at(f"{20 + hour}:{minute:02}"), **body})

    def open(self, amount="1000", patron="P1", seat=1, **more):
        return self.record("bank", action="open", patron=patron, seat=seat, amount=amount, **more)

    def hand(self, cards, *wagers, **more):
        return self.record("hands", **cards, wagers=list(wagers), **more)

    def state(self):
        return self.casino.get(f"/v1/tables/{self.name}", "terminal")


def punt(seat, amount=None, **more):
    return {"patron": f"P{seat}", "seat": seat, "amount": amount, **more}


@pytest.fixture
def chemin(casino):
    yield Croupier(casino, "chemin_de_fer")
    assert_replays(casino.database, "chemin_de_fer")


@pytest.fixture
def banque(casino):
    yield Croupier(casino, "baccarat_banque")
    assert_replays(casino.database, "baccarat_banque")


def test_a_stored_bank_is_passed_corrected_and_not_reached_from_the_past(casino, chemin):
    assert chemin.hand(TIE, status=409)["code"] == "no_bank"
    opened = chemin.open("100")
    casino.void(opened, replacement={"action": "open", "patron": "P1", "seat": 1, "amount": "1000"})
    chemin.record("bank", action="raise", amount="250")
    chemin.record("bank", action="pass")
    assert chemin.record("bank", action="take", patron="P2", seat=2)["bank"]["amount"] == "1250.00"
    wrong = chemin.hand({"outcome": "player"}, punt(3, banco=True))
    casino.void(wrong, replacement={**BANKER_WINS, "wagers": [punt(3, banco=True)]})
    assert chemin.state()["bank"]["amount"] == "2437.50"
    assert chemin.hand(TIE, at=at("19:00"), status=409)["code"] == "bank_moved_on"


def test_winnings_less_the_cagnotte_join_the_bank_and_only_the_cagnotte_is_posted(chemin):
    assert chemin.open()["postings"] == []
    hand = chemin.hand(BANKER_WINS, punt(3, "700"), punt(2, "600"))
    assert [part(w, "action", "net") for w in hand["wagers"]] == [("400.00", "-400.00"), ("600.00", "-600.00")]
    assert part(hand, "kind", "cagnotte", "bank_change", "win") == ("hand", "50.00", "950.00", "0.00")
    assert hand["bank"] == chemin.state()["bank"] == {"patron": "P1", "seat": 1, "amount": "1950.00"}
    assert {line["account"]: line["amount"] for line in hand["postings"]} == {
        "cagnotte_box": "50.00",
        "cagnotte": "-50.00",
    }


def test_a_lost_bank_goes_to_the_next_occupied_seat(chemin):
    chemin.open()
    hand = chemin.hand(PLAYER_WINS, punt(6, "100"), punt(4, "100"))
    assert part(hand, "bank", "withdrawn") == (None, "800.00")
    assert part(chemin.state(), "bank", "next_seat") == (None, 4)
    assert chemin.open(patron="P6", seat=6)["flags"] == ["late", "out_of_turn"]


def test_the_cagnotte_is_counted_and_reported_apart_from_the_houses_win(casino, chemin):
    chemin.record("shifts", by="supervisor", opener="5000")
    chemin.open()
    chemin.hand(BANKER_WINS, punt(2, "1000"))
    chemin.hand(TIE, punt(2, "1000"))
    chemin.record("shifts/1/close", by="supervisor", closer="5000")
    chemin.record("shifts/1/count", by="finance", cash="0", cagnotte="45")
    casino.hand(PLAYER_WINS, {"patron": "P9", "bet": "banker", "amount": "100"}, at=at())
    casino.close_days(NIGHT)
    report = casino.report()
    games = {row["game"]: row for row in report["games"]}
    names = "hands", "ties", "handle", "pushed", "win", "theoretical_win", "counted_win"
    assert part(games["chemin_de_fer"], *names) == (2, 1, "0.00", "0.00", "0.00", "0.00", "0.00")
    names = "handle", "win", "cagnotte", "cagnotte_counted", "over_short"
    assert part(report["totals"][0], *names) == ("100.00", "100.00", "50.00", "45.00", "-5.00")
    assert [row["bet"] for row in report["bets"]] == ["banker"]
    ledger = casino.get("/v1/properties/lv/trial-balance", from_=NIGHT, to=NIGHT)["items"]
    closing = {row["account"]: row["closing"] for row in ledger if row["table"] == chemin.name}
    assert part(closing, "cagnotte", "cagnotte_box", "over_short", "cage") == ("-50.00", "0.00", "5.00", "45.00")


def test_voids_go_newest_first_and_each_restores_the_bank_before_it(casino, chemin):
    entries, banks = [], []
    for step in (
        chemin.open,
        lambda: chemin.hand(BANKER_WINS, punt(2, banco=True)),
        lambda: chemin.hand(PLAYER_WINS, punt(5, "10")),
    ):
        banks.append(chemin.state()["bank_state"])
        entries.append(step())
    refusal = casino.void(entries[1], status=409)
    assert part(refusal, "code", "newest") == ("void_newest_first", entries[2]["seq"])
    for entry, before in zip(reversed(entries), reversed(banks), strict=True):
        casino.void(entry)
        assert chemin.state()["bank_state"] == before
    assert part(casino.totals(), "hands", "cagnotte", "voids") == (0, "0.00", 3)


def test_a_batch_carries_bank_entries_and_is_replayed(casino, chemin):
    opening = {"at": at("20:00"), "action": "open", "seat": 1, "amount": 1000}
    hand = {"at": at("20:01"), **BANKER_WINS, "wagers": [punt(2, "100")]}
    events = [{"key": "a", "type": "bank", "body": opening}, {"key": "b", "type": "hands", "body": hand}]
    first, again = (casino.record("batch", table=chemin.name, events=events) for _ in range(2))
    assert (again["items"], again["replayed"]) == (first["items"], 2)
    assert chemin.state()["bank"]["amount"] == "1095.00"


def test_what_a_game_does_not_have_is_refused_by_name(casino, chemin, banque):
    chemin.open()
    banque.open(seat=None)
    house = {"patron": "P2", "bet": "player", "amount": "5"}
    refusals = [
        ("/cards", chemin.hand({"cards": ["9", "3", "K", "4"]}, status=422)),
        ("/right", chemin.hand(BANK_TAKES_BOTH, status=422)),
        ("/wagers/0/bet", chemin.hand(TIE, punt(2, "5", bet="player"), status=422)),
        ("/wagers/0/paid", chemin.hand(TIE, punt(2, "5", paid="5"), status=422)),
        ("/wagers/0/commission_method", chemin.hand(TIE, punt(2, "5", commission_method="tab"), status=422)),
        ("/wagers/0/amount", chemin.hand(TIE, punt(2), status=422)),
        ("/action", chemin.record("bank", action="retire", status=422)),
        ("/player", banque.hand(TIE, status=422)),
        ("/wagers/0/bet", banque.hand(BANK_TAKES_BOTH, house, status=422)),
        ("/wagers/0/bet", banque.hand(BANK_TAKES_BOTH, punt(2, "5"), status=422)),
        ("/left", casino.hand({**TIE, "left": SEVEN}, status=422)),
        ("/wagers/0/banco", casino.hand(TIE, house | {"banco": True}, status=422)),
        ("/wagers/0/bet", casino.hand(TIE, house | {"bet": "cheval"}, status=422)),
        ("/wagers/0/bet", casino.hand(TIE, house | {"bet": None}, status=422)),
        ("/wagers/0/amount", casino.hand(TIE, house | {"amount": None}, status=422)),
    ]
    assert [refusal["errors"][0]["pointer"] for _, refusal in refusals] == [pointer for pointer, _ in refusals]
    assert casino.record("bank", action="open", seat=1, amount=5, status=422)["code"] == "wrong_game"
    assert part(casino.get("/v1/tables/BAC-1"), "bank", "bank_state") == (None, None)


def test_an_unlimited_banque_pays_its_cagnotte_on_the_net_win(banque):
    bids = [{"patron": "P20", "amount": "500"}, {"patron": "P21", "amount": "900"}]
    assert banque.record("bank", action="open", bids=bids)["bank"]["patron"] == "P21"
    banque.record("bank", action="accept")
    stakes = punt(1, "10000", bet="right"), punt(6, "6000", bet="left")
    hands = [banque.hand(cards, *stakes) for cards in (BANK_TAKES_BOTH, BANK_TAKES_RIGHT)]
    assert [hand["cagnotte"] for hand in hands] == ["200.00", "50.00"]
    assert part(hands[1], "right_outcome", "left_outcome") == ("banker", "player")
    banque.record("bank", action="retire")
    assert banque.record("bank", action="take", patron="P20")["amount"] == "20650.00"


def test_a_shuffle_ends_a_banque_but_its_last_hand_can_still_be_corrected(casino, banque):
    banque.open(patron="P20", seat=None)
    banque.record("shoes")
    last = banque.hand(BANK_TAKES_BOTH, punt(1, "100", bet="cheval"))
    banque.record("shoes")
    assert banque.hand(BANK_TAKES_BOTH, status=409)["code"] == "no_bank"
    fixed = casino.void(last, replacement={**BANK_TAKES_BOTH, "wagers": [punt(1, "200", bet="cheval")]})
    assert part(fixed["replacement"], "shoe", "cagnotte") == (1, "4.00")
    state = banque.state()
    assert (state["bank"], state["bank_state"]["vacancy"]) == (None, "shoe_dealt")
    banque.open(patron="P21", seat=None)
    assert banque.hand(BANK_TAKES_BOTH, shoe=1, status=409)["code"] == "bank_moved_on"


def test_each_tableau_has_its_own_roads(casino, banque):
    banque.open(patron="P20", seat=None)
    banque.hand(BANK_TAKES_RIGHT)
    path = f"/v1/tables/{banque.name}/shoes/1/roads"
    drawn = [casino.get(path, **query)["bead_plate"][0]["outcome"] for query in ({}, {"tableau": "left"})]
    assert drawn == ["banker", "player"]


@pytest.mark.parametrize("game", ["chemin", "banque"])
def test_money_is_conserved_through_the_journal(casino, game, request):
    table, random = request.getfixturevalue(game), Random(game)
    sides = ("player", "banker") if game == "chemin" else ("right", "left", "banker")
    for _ in range(30):
        if table.state()["bank"] is None:
            table.open(random.randint(1, 99999) / Decimal(100), patron="B", seat=11)
        bets = [None if game == "chemin" else random.choice(["right", "left", "cheval"]) for _ in range(3)]
        wagers = [punt(seat, f"{random.uniform(1, 400):.2f}", bet=bet) for seat, bet in enumerate(bets, 1)]
        hand = table.hand({side: ["0", random.randint(6, 9)] for side in sides}, *wagers)
        if random.random() < 0.2:
            casino.void(hand)
    ratings = [casino.get(f"/v1/patrons/{patron}/rating")["totals"][0] for patron in ("B", "P1", "P2", "P3")]
    cagnotte = Decimal(casino.totals()["cagnotte"])
    posted = [line for entry in casino.journal(table.name) for line in entry["postings"]]
    assert cagnotte == -sum(Decimal(rating["player_banked"]["net"]) for rating in ratings) > 0
    assert cagnotte == sum(Decimal(line["amount"]) for line in posted if line["account"] == "cagnotte_box")
    assert cagnotte == Decimal(ratings[0]["player_banked"]["cagnotte"])

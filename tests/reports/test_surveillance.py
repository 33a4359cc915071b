from datetime import date
from fractions import Fraction

from service.patrons import surveillance
from service.simulate import patrons
from service.simulate.counter import COUNTER
from service.simulate.floor_plan import floor_plan
from service.simulate.simulation import Simulation, play, set_up
from tests.casino import TIE, part, wager


def test_the_chance_is_the_tail_of_fair_tosses():
    assert surveillance.chance_of(10, 10) == Fraction(1, 1024)
    assert surveillance.chance_of(3, 4) == Fraction(5, 16)


def test_a_counter_is_found_among_ordinary_patrons(api, monkeypatch):
    monkeypatch.setattr(patrons, "REGULARS", patrons.REGULARS[:8])  # So that each plays enough shoes to be judged.
    ez = floor_plan("sim", "T", 2)[1:]
    simulation = Simulation(property="sim", tables=ez, first=date(2026, 7, 1), last=date(2026, 7, 10), hands=300)
    set_up(api.database, simulation)
    list(play(api.database, simulation))

    found = api.get("/v1/surveillance", "supervisor", property="sim")
    assert [cluster["patron"] for cluster in found["items"]] == [COUNTER.id]
    assert part(found, "patrons_examined", "complete") == (9, True)
    assert {moment["bet"] for moment in found["items"][0]["moments"]} == {"dragon_7"}
    assert api.get("/v1/surveillance", patron=COUNTER.id, to="2026-07-01")["items"] == []
    api.add_table("other", property="sim")
    api.key("elsewhere", ["supervisor"], ["other"])
    assert api.get("/v1/surveillance", "elsewhere", patron=COUNTER.id)["items"] == []

    monkeypatch.setattr(surveillance, "_MOST_PRICED", 1)
    assert part(api.get("/v1/surveillance"), "patrons_examined", "complete") == (1, False)


def test_bets_that_were_entered_by_seat_count_against_the_patron_they_are_given_to(casino):
    casino.add_table("one", decks=1)
    hands = []
    for _ in range(10):
        casino.record("shoes", table="one")
        for ranks in "A2345", "6789":  # Only tens are left, so a tie bet favours the patron.
            casino.record("misdeals", table="one", reason="Exposed", cards=list(ranks) * 4)
        hands.append(casino.hand({"outcome": "tie"}, wager("tie", "10", None, seat=4), table="one")["seq"])
        casino.record(f"entries/{hands[-1]}/reassign", "supervisor", table="one", wager=0, patron="P2", reason="Seen")
    (cluster,) = casino.get("/v1/surveillance")["items"]
    assert (cluster["patron"], sorted(moment["seq"] for moment in cluster["moments"])) == ("P2", hands)


def test_a_run_of_favoured_bets_in_one_shoe_accuses_nobody(casino):
    casino.add_table("one", decks=1)
    for ranks in "A2345", "6789":  # Only tens are left, so every tie bet favours the patron.
        casino.record("misdeals", table="one", reason="Exposed", cards=list(ranks) * 4)
    for _ in range(12):
        casino.hand({"outcome": "tie"}, wager("tie", "10"), table="one")
    assert casino.get("/v1/surveillance", patron="P1")["items"] == []


def test_surveillance_is_for_supervisors_and_auditors(casino):
    casino.hand(TIE, wager("tie", "10"))
    assert casino.get("/v1/surveillance", "finance", 403)["code"] == "role_required"

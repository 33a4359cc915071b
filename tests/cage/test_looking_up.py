"""What a cashier looks up: a patron, the movements that are allowed, and the entries behind a figure."""

from decimal import Decimal

import pytest

from service.floor.cages import catch_up
from tests.casino import BANKER_WINS, CAGE, CAGE_ID, PLAYER_WINS, TIE, at, part, wager


@pytest.fixture(autouse=True)
def cage(casino):
    casino.add_cage()


def test_a_patron_is_found_by_a_part_of_the_id_in_any_case_and_spacing_on_every_page(casino):
    for patron in ("A1", "VIP 12", "W%", "vip120", "Ölvip12"):
        casino.move_at_cage("deposit", 5, "cash", patron)

    def found(part_of_id):
        return {each["patron"] for each in casino.every(f"{CAGE}/patrons", "cage", q=part_of_id, limit=1)}

    assert found("Vip12") == {"VIP 12", "vip120", "Ölvip12"}
    assert (found("öl"), found("%"), found("Z")) == ({"Ölvip12"}, {"W%"}, set())


def test_the_types_of_movement_say_who_may_record_each_with_which_tender(casino):
    types = {each["type"]: each for each in casino.every("/v1/cage-movement-types", "cage")}
    assert part(types["write_off"], "needs_reason", "tenders") == (True, [{"tender": "markers", "roles": ["finance"]}])
    assert {each["tender"]: each["roles"] for each in types["deposit"]["tenders"]} == {
        **{tender: ["cage"] for tender in ("cash", "bank", "chips", "markers")},
        "brought_forward": ["cage", "finance"],
    }


def test_a_trips_entries_add_up_to_its_figures_voids_included(casino):
    rolling = wager("banker", 300, stake_type="rolling")
    casino.hand(PLAYER_WINS, rolling, at=at("19:00"))
    casino.at_cage("trips", id="T1", patrons=["P1"], at=at("20:00"))
    casino.move_at_cage("rolling_out", 1000, "cash", at=at("20:00"))
    casino.hand(PLAYER_WINS, rolling, wager("banker", 70, "P2"), at=at("21:00"))
    casino.hand(TIE, rolling, at=at("21:01"))
    casino.hand(BANKER_WINS, wager("player", 50), at=at("21:02"))
    casino.void(casino.hand(PLAYER_WINS, rolling, at=at("21:03")))
    casino.move_at_cage("rolling_in", 700, "cash", at=at("22:00"))

    def shares(figure):
        found = casino.every(f"{CAGE}/trips/T1/entries", "cage", figure=figure, limit=1)
        return [(each["table"], Decimal(each["adds"])) for each in found]

    assert shares("turnover") == [(CAGE_ID, 1000), (CAGE_ID, -700)]
    assert shares("volume") == [("BAC-1", 300), ("BAC-1", 300), ("BAC-1", -300)]
    assert shares("win") == [("BAC-1", 300), ("BAC-1", 50), ("BAC-1", 300), ("BAC-1", -300)]
    assert part(casino.get(f"{CAGE}/trips/T1"), "turnover", "volume", "win") == ("300.00", "300.00", "350.00")


def test_a_patrons_entries_add_up_to_each_balance_while_a_marker_is_on_its_way_and_after(casino):
    limit = casino.at_cage("limits", "finance", patron="P1", limit=5000)
    casino.key("controller", ["finance"])
    casino.move_at_cage("deposit", 40, "cash", "P2")
    casino.move_at_cage("marker", 1000, "front_money")
    casino.void(casino.move_at_cage("withdrawal", 300, "cash"), "finance")
    casino.move_at_cage("write_off", 200, by="controller", reason="Gone away")
    casino.move_at_cage("recovery", 50, "cash")
    casino.record("movements", "supervisor", type="marker", patron="P1", amount=900)
    casino.record("movements", "supervisor", type="marker_transfer", patron="P1", amount=600)

    def shares(figure):
        found = casino.every(f"{CAGE}/patrons/P1/entries", "cage", figure=figure, limit=1)
        added = [Decimal(each["adds"]) for each in found]
        assert sum(added) == Decimal(casino.get(f"{CAGE}/patrons/P1")[figure])
        return added

    assert (shares("front_money"), shares("written_off")) == ([1000, -300, 300], [200, -50])
    assert (shares("markers"), shares("markers_at_tables")) == ([1000, -200], [900])
    catch_up(casino.database, CAGE_ID)
    assert (shares("markers"), shares("markers_at_tables")) == ([1000, -200, 600], [900, -600])
    assert casino.get(f"{CAGE}/patrons/P1")["limit_seq"] == limit["seq"]

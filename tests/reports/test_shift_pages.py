import pytest

from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, at, part, wager

SHIFTS = "/v1/tables/BAC-1/shifts"


@pytest.fixture
def swing(casino):
    """An open shift with a little of everything. Its tray should hold 111,020."""
    casino.record("shifts", "supervisor", at=at("14:00"), name="swing", opener="100000")
    casino.record("movements", at=at("14:10"), type="buy_in", amount="5000", patron="P1")
    casino.record("movements", "supervisor", at=at("14:20"), type="marker", amount="10000", patron="P2")
    casino.record("movements", "supervisor", at=at("15:00"), type="fill", amount="20000")
    casino.hand(PLAYER_WINS, wager("banker", "4000", "P2"), at=at("15:10"))
    casino.hand(BANKER_WINS, wager("banker", "1000", paid="1010"), at=at("15:12"))
    casino.record("commission", at=at("15:20"), action="collect", patron="P1", amount="30")
    casino.record("commission", "supervisor", at=at("15:21"), action="waive", patron="P1", amount="5", reason="Good")
    casino.record("movements", "supervisor", at=at("16:00"), type="marker_chips", amount="6000", patron="P2")
    casino.record("movements", "supervisor", at=at("21:00"), type="credit", amount="3000")
    return casino


def close_and_count(casino, closer="110900", cash="5020"):
    closed = casino.record("shifts/1/close", "supervisor", at=at("22:00"), closer=closer)
    return closed, casino.record("shifts/1/count", "finance", at=at("23:00"), cash=cash)


def walk(shift):
    return {line["line"]: line["amount"] for line in shift["walk"]}


def test_an_open_shift_says_what_its_tray_and_box_should_hold(swing):
    shift = swing.get(f"{SHIFTS}/1", "terminal")
    assert part(shift, "status", "closer", "closer_seq", "uncounted_shifts") == ("open", None, None, 1)
    assert shift["tray"] == {"expected": "111020.00", "counted": None, "over_short": None}
    assert shift["box"]["expected"] == "5000.00"
    assert walk(shift)["counted_win"] is None


def test_a_counted_shift_walks_from_hand_win_to_counted_win(swing):
    close_and_count(swing)
    shift = swing.get(f"{SHIFTS}/1")
    assert walk(shift) == {
        "win": "3045.00",
        "commission_charged": "-50.00",
        "commission_forgiven": "5.00",
        "commission_collected": "30.00",
        "mispaid": "-10.00",
        "expected_win": "3020.00",
        "tray_over_short": "-120.00",
        "box_over_short": "20.00",
        "counted_win": "2920.00",
    }
    assert shift["tray"] == {"expected": "111020.00", "counted": "110900.00", "over_short": "-120.00"}
    assert part(shift, "drop", "over_short", "theoretical_win") == ("15020.00", "-100.00", "52.90")


def test_a_shift_has_the_figures_of_the_day_that_holds_only_it(swing):
    close_and_count(swing)
    shift, report = swing.get(f"{SHIFTS}/1"), swing.report()
    assert report["totals"][0].items() <= shift.items()
    assert report["shifts"][0].items() <= shift.items()
    assert part(report["shifts"][0], "name", "opener", "closer") == ("swing", "100000.00", "110900.00")


def test_a_shift_keeps_the_tabs_as_they_stood_at_its_closer(swing):
    close_and_count(swing)
    swing.record("shifts", "supervisor", at=at("22:00"), opener="110900")
    swing.record("commission", at=at("22:30"), action="collect", patron="P1", amount="15")
    assert [shift["commission_outstanding"] for shift in swing.every(SHIFTS)] == ["15.00", "0.00"]


def test_a_shift_names_the_replacement_of_its_count(swing):
    closer, count = close_and_count(swing)
    swing.key("controller", ["finance"])
    replacement = swing.void(count, "controller", replacement={"cash": "5000"})["replacement"]
    shift = swing.get(f"{SHIFTS}/1")
    assert part(shift, "opener_seq", "closer_seq", "count_seq") == (2, closer["seq"], replacement["seq"])
    assert shift["box"] == {"expected": "5000.00", "counted": "5000.00", "over_short": "0.00"}


def test_shifts_are_listed_by_day_and_by_whether_they_are_counted(swing):
    close_and_count(swing)
    swing.record("shifts", "supervisor", at=at("14:00", "2026-07-05"), opener="110900")
    swing.add_table("BAC-0")
    swing.record("shifts", "supervisor", table="BAC-0", at=at("14:00"), opener="1")

    def listed(path, **query):
        return [part(shift, "table", "shift") for shift in swing.every(path, limit=1, **query)]

    assert listed(SHIFTS) == [("BAC-1", 1), ("BAC-1", 2)]
    assert listed(SHIFTS, from_=NIGHT, to=NIGHT) == listed(SHIFTS, uncounted="false") == [("BAC-1", 1)]
    assert listed("/v1/properties/lv/shifts", uncounted="true") == [("BAC-0", 1), ("BAC-1", 2)]
    assert listed("/v1/properties/lv/shifts", uncounted="true", to=NIGHT) == [("BAC-0", 1)]


def test_what_does_not_exist_has_no_shifts(casino):
    assert casino.get(f"{SHIFTS}/1", status=404)["code"] == "unknown_shift"
    assert casino.get("/v1/tables/none/shifts", status=404)["code"] == "unknown_table"
    assert casino.get("/v1/properties/none/shifts", status=404)["code"] == "unknown_property"


def test_the_cagnottes_box_is_counted_apart_and_stays_out_of_the_walk(casino):
    casino.add_table("CHEMIN", "chemin_de_fer")
    casino.record("shifts", "supervisor", table="CHEMIN", at=at("14:00"), opener="1000")
    casino.record("shifts/1/close", "supervisor", table="CHEMIN", at=at("22:00"), closer="990")
    casino.record("shifts/1/count", "finance", table="CHEMIN", at=at("23:00"), cash="0", cagnotte="25")
    shift = casino.get("/v1/tables/CHEMIN/shifts/1")
    assert shift["cagnotte_box"] == {"expected": "0.00", "counted": "25.00", "over_short": "25.00"}
    assert (shift["over_short"], walk(shift)["counted_win"]) == ("15.00", "-10.00")


def test_a_hand_that_arrives_after_the_count_moves_the_shortage_and_not_the_count(swing):
    close_and_count(swing)
    swing.hand(PLAYER_WINS, wager("player", "120"), at=at("21:30"))
    shift = swing.get(f"{SHIFTS}/1")
    assert shift["tray"] == {"expected": "110900.00", "counted": "110900.00", "over_short": "0.00"}
    assert part(walk(shift), "expected_win", "counted_win") == ("2900.00", "2920.00")

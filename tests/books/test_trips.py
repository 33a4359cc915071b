import pytest

from tests.books.ledger import postings, refused
from tests.casino import BANKER_WINS, PLAYER_WINS, TIE, at, part, wager

JUNE, JULY, AUGUST = (at("20:00", day) for day in ("2026-06-30", "2026-07-15", "2026-08-10"))
START, END_IN_JULY = at("12:00", "2026-06-29"), at("12:00", "2026-07-20")
ON_VOLUME = {"commission": "0.01", "basis": "volume"}
FIGURES = ("turnover", "volume", "win", "commission", "withheld", "rebate", "paid")


def lose(cage, amount, when, patron="P1", stake_type="rolling"):
    return cage.table.hand(PLAYER_WINS, wager("banker", amount, patron, stake_type=stake_type), at=when)


def test_a_settlement_pays_commission_less_tax_and_the_rebate(cage):
    cage.start(START, commission="0.0125", withholding="0.05", rebate=[{"from": 500, "rate": "0.05"}])
    cage.move("rolling_out", 1285, "bank", at=JUNE)
    lose(cage, 900, JUNE)
    cage.table.hand(BANKER_WINS, wager("banker", 300, stake_type="rolling"), at=JULY)
    cage.table.hand(TIE, wager("player", 200, stake_type="rolling"), at=JULY)
    cage.move("rolling_in", 385, "bank", at=JULY)
    settled = cage.settle(END_IN_JULY, tender="front_money")
    assert part(settled, *FIGURES) == ("900.00", "900.00", "615.00", "11.25", "0.56", "30.75", "41.44")
    assert postings(settled) == {("accrued", "T1"): "42.00", ("front_money", "P1"): "-41.44", "withholding": "-0.56"}
    assert "turnover_mismatch" not in settled["flags"]
    assert ("accrued", "T1") not in cage.balances()


def test_only_the_partys_own_money_within_the_trip_counts(cage):
    cage.start(START, patrons=["P1", "P2"])
    lose(cage, 1, at("11:59", "2026-06-29"))
    lose(cage, 20, START, "P2")
    lose(cage, 300, END_IN_JULY, stake_type="cash")
    lose(cage, 4000, JULY, "P3")
    cage.table.hand(BANKER_WINS, wager("banker", 500, stake_type="coupon"), at=JULY)
    lose(cage, 60_000, at("12:01", "2026-07-20"))
    cage.move("rolling_out", 7, "bank", at=AUGUST)
    settled = cage.settle(END_IN_JULY)
    assert part(settled, "turnover", "volume", "win") == ("0.00", "20.00", "320.00")
    assert "turnover_mismatch" in settled["flags"]


@pytest.mark.parametrize(("win", "rebate"), [("99.99", "0.00"), ("100", "5.00"), ("199.99", "10.00"), ("200", "20.00")])
def test_the_highest_tier_that_is_reached_is_paid_on_all_of_the_win(cage, win, rebate):
    cage.start(START, rebate=[{"from": 100, "rate": "0.05"}, {"from": 200, "rate": "0.1"}])
    lose(cage, win, JULY, stake_type="cash")
    assert cage.settle(END_IN_JULY)["rebate"] == rebate


def test_commission_is_rounded_once_halves_up_and_is_never_negative(cage):
    cage.start(START, commission="0.0125")
    cage.move("rolling_out", "0.40", "bank", at=JUNE)
    assert cage.settle(END_IN_JULY)["commission"] == "0.01"
    cage.move("rolling_in", 1000, "bank", at=JULY)
    assert part(cage.settle(), "turnover", "commission", "difference") == ("-999.60", "0.00", "-0.01")


@pytest.mark.parametrize(
    ("terms", "code", "pointer"),
    [
        ({"commission": "1.25"}, "bad_rate", "/terms/commission"),
        ({"withholding": "-0.1"}, "bad_rate", "/terms/withholding"),
        ({"rebate": [{"from": 5, "rate": 0}, {"from": 5, "rate": 0}]}, "tiers_out_of_order", "/terms/rebate/1/from"),
    ],
)
def test_unsound_terms_are_refused(cage, terms, code, pointer):
    with refused(code, pointer):
        cage.start(START, **terms)


def test_a_patron_is_on_one_trip_at_a_time(cage):
    cage.start(START, patrons=["P1", "P2"])
    with refused("trip_overlap", trip="T1"):
        cage.start(AUGUST, "T2", ["P3", "P2"])
    settled = cage.settle(END_IN_JULY)
    with refused("trip_overlap"):
        cage.start(JULY, "T2")
    with refused("trip_exists"):
        cage.start(AUGUST, "T1")
    cage.start(AUGUST, "T2")
    with refused("trip_overlap"):
        cage.void(settled)


def test_the_instant_that_two_trips_share_is_the_earlier_ones(cage):
    cage.start(START)
    lose(cage, 100, END_IN_JULY)
    assert cage.settle(END_IN_JULY)["volume"] == "100.00"
    cage.start(END_IN_JULY, "T2")
    assert cage.settle(AUGUST, "T2")["volume"] == "0.00"


def test_a_trip_cannot_end_before_it_starts_or_pay_a_stranger(cage):
    cage.start(JULY)
    with refused("out_of_order", "/at"):
        cage.settle(JUNE)
    with refused("not_on_trip", "/patron"):
        cage.settle(AUGUST, patron="P2")
    with refused("unknown_trip"):
        cage.settle(AUGUST, "T2")


def test_each_month_bears_what_the_terms_give_so_far_less_the_earlier_months(cage):
    cage.start(START, commission="0.01", rebate=[{"from": 1000, "rate": "0.1"}])
    cage.move("rolling_out", 5000, "bank", at=JUNE)
    lose(cage, 1000, JUNE)
    cage.table.hand(PLAYER_WINS, wager("player", 1, stake_type="rolling"), at=JULY)  # Back below the tier.
    lose(cage, 2000, AUGUST)
    june, july, august = cage.catch_up()
    assert [each["booked_day"] for each in (june, july, august)] == ["2026-06-30", "2026-07-31", "2026-08-31"]
    assert cage.costs() == {"2026-06": "110.00", "2026-07": "-100.00", "2026-08": "319.90"}
    assert cage.settle(at("21:00", "2026-08-10"))["paid"] == "349.90"
    assert cage.costs() == {"2026-06": "110.00", "2026-07": "-100.00", "2026-08": "339.90"}


def test_a_late_hand_is_borne_by_its_own_month_and_settling_again_pays_it(cage):
    cage.start(START, **ON_VOLUME)
    lose(cage, 1000, JULY)
    cage.settle(END_IN_JULY)
    with refused("already_settled"):
        cage.settle()
    lose(cage, 300, JUNE)
    lose(cage, 50, JULY)
    again = cage.settle()
    assert part(again, "paid", "difference", "booked_day") == ("13.50", "3.50", "2026-09-15")
    assert cage.costs() == {"2026-06": "3.00", "2026-07": "10.50"}


def test_what_a_locked_month_should_have_borne_is_booked_today(cage):
    cage.start(START, **ON_VOLUME)
    lose(cage, 1000, JUNE)
    cage.settle(END_IN_JULY)
    cage.lock("2026-06")
    lose(cage, 300, JUNE)
    cage.settle()
    assert cage.costs() == {"2026-06": "10.00", "2026-09": "3.00"}


def test_a_voided_hand_takes_back_part_of_a_settlement(cage):
    cage.start(START, **ON_VOLUME)
    hand = lose(cage, 1000, JULY)
    cage.settle(END_IN_JULY, tender="front_money")
    cage.move("withdrawal", 4, "cash")
    cage.table.void(hand)
    with refused("exceeds_balance", balance="6.00"):
        cage.settle(tender="front_money")
    assert postings(cage.settle(tender="cash")) == {("cash", "P1"): "10.00", ("accrued", "T1"): "-10.00"}
    assert cage.costs() == {}


def test_voiding_a_settlement_and_its_trip_leaves_nothing(cage):
    trip = cage.start(START, **ON_VOLUME)
    lose(cage, 1000, JUNE)
    first = cage.settle(END_IN_JULY)
    lose(cage, 500, JULY)
    second = cage.settle()
    with refused("trip_settled"):
        cage.void(trip)
    with refused("not_voidable"):
        cage.void(first)
    for entry in (second, first, trip):
        cage.void(entry)
    assert (cage.balances(), cage.costs()) == ({}, {})


def test_wrong_terms_of_a_settled_trip_are_replaced_and_the_difference_is_paid(cage):
    trip = cage.start(START, **ON_VOLUME)
    lose(cage, 1000, JUNE)
    lose(cage, 2000, JULY)
    cage.settle(END_IN_JULY)
    with refused("trip_settled"):
        cage.replace(trip, id="T9", patrons=["P1"])
    cage.replace(trip, id="T1", patrons=["P1"], terms=ON_VOLUME | {"commission": "0.015"})
    assert cage.settle()["difference"] == "15.00"
    assert cage.costs() == {"2026-06": "15.00", "2026-07": "30.00"}


def test_a_settlement_at_the_wrong_time_is_replaced_and_its_months_follow(cage):
    cage.start(START, **ON_VOLUME)
    lose(cage, 1000, JULY)
    lose(cage, 2000, AUGUST)
    too_early = cage.settle(END_IN_JULY)
    assert cage.replace(too_early, tender="bank", at=at("23:00", "2026-08-10"))["paid"] == "30.00"
    assert cage.costs() == {"2026-07": "10.00", "2026-08": "20.00"}


def test_correcting_a_settlements_tender_does_not_pay_what_was_earned_since(cage):
    cage.start(START, **ON_VOLUME)
    lose(cage, 1000, JULY)
    in_cash = cage.settle(END_IN_JULY, tender="cash")
    lose(cage, 300, JULY)
    assert postings(cage.replace(in_cash, tender="bank")) == {"bank": "-10.00", ("accrued", "T1"): "10.00"}
    assert cage.settle()["difference"] == "3.00"


@pytest.mark.parametrize(("at_table", "flagged"), [(90, False), (91, True)])
def test_a_difference_that_is_taken_back_on_credit_is_flagged_past_the_limit(cage, at_table, flagged):
    cage.allow(100)
    cage.table.move("marker", at_table)
    cage.start(START, **ON_VOLUME)
    hand = lose(cage, 1000, JULY)
    cage.settle(END_IN_JULY)
    cage.table.void(hand)
    assert ("over_credit_limit" in cage.settle(tender="markers")["flags"]) is flagged

"""Which rows make a hand, and what a bad row does to it."""

import pytest

from tests.imports.forms import json_lines, rows_of
from tests.imports.logs import HEADER, NIGHT, NIGHT_TOTALS, edited, faults, text_of, totals


def test_a_hand_with_a_bad_row_is_left_out_whole(total):
    result = total(edited(NIGHT, "40.00", "40.005"), status=1)
    assert faults(result) == [(3, "amount_precision")]
    assert "(line 2) waits with it" in result["rejected"][0]["detail"]
    assert (result["hands"], result["win"]) == (2, "100.00")


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        (",40.00", ",", [(3, "missing_amount")]),
        (",40.00", ",-40", [(3, "amount_not_positive")]),
        (",player,40", ",dragon 7,40", [(3, "bet_not_offered")]),
        (",player,40", ",red,40", [(3, "bad_bet")]),
        ("P2,2,player", ",,player", [(3, "wager_unowned")]),
        ("P2,2,player", "P\x002,2,player", [(3, "bad_patron")]),
        ("P2,2,player", "P2,2.5,player", [(3, "bad_seat")]),
        ("21:03:10", "25:03:10", [(3, "bad_time")]),
        (" 21:03:10", "", [(3, "bad_time")]),
        ("21:03:10", "23:03:10", [(2, "conflicting_rows"), (3, "conflicting_rows")]),
        ("2C", "2D", [(2, "conflicting_rows"), (3, "conflicting_rows")]),
        (",1,1,", ",1,,", [(2, "incomplete_hand"), (3, "missing_number")]),
        (",1,1,", ",,1,", [(2, "incomplete_hand"), (3, "missing_shoe")]),
    ],
)
def test_each_fault_has_its_line_and_code_and_splits_no_hand(total, old, new, found):
    result = total([NIGHT[0], *edited(NIGHT[1:2], old, new), *NIGHT[2:]], status=1)
    assert (faults(result), result["hands"], result["wagers"]) == (found, 2, 3)


def test_every_row_of_a_hand_that_breaks_the_rules_is_listed(total):
    assert faults(total(edited(NIGHT, " 2C", ""), status=1)) == [(2, "drawing_rules"), (3, "drawing_rules")]


def test_a_third_card_in_the_wrong_slot_is_not_given_to_the_other_hand(total):
    assert faults(total('cards\n"4,7,K,Q,2,"\n"4,7,K,Q,,2"\n', status=1)) == [(3, "drawing_rules")]


@pytest.mark.parametrize("row", [",,,,,,,P2,2,player,40.00", ",1,1,,,,,P2,2,player,40.00"])
def test_a_hand_need_be_written_out_only_beside_its_first_wager(total, row):
    assert totals(total([NIGHT[0], row, *NIGHT[2:]])) == NIGHT_TOTALS


def test_a_hand_may_have_no_wagers(total):
    result = total([*NIGHT, "2026-07-14 22:31:30,2,2,D1,9H KS,3D 4C,player,,,,"])
    assert (result["hands"], result["wagers"]) == (4, 5)


def test_without_numbers_each_row_is_a_hand(total):
    assert total(NIGHT, "--map", "number=")["hands"] == 5


def test_a_shoe_and_number_that_come_round_again_are_another_hand(total):
    assert total(NIGHT + edited(NIGHT, "07-14", "07-15"))["hands"] == 6


def test_a_hand_takes_at_most_200_wagers(total):
    assert total(NIGHT[:1] * 200)["wagers"] == 200
    assert {code for _, code in faults(total(NIGHT[:1] * 201, status=1))} == {"too_many_wagers"}


def test_exports_that_overlap_do_not_double_their_wagers(total):
    result = total([*NIGHT[:4], HEADER, *NIGHT[2:]], status=1)
    assert faults(result) == [(line, "repeated_hand") for line in (4, 5, 7, 8)]
    assert (result["hands"], result["handle"]) == (2, "1590.00")


def test_the_same_wager_twice_in_a_row_counts_twice_and_is_noted(total):
    result = total([*NIGHT, NIGHT[4]])
    assert result["handle"] == "1932.50"
    assert result["notes"] == ["Hands with the same wager twice: 1, first at line 6. Both wagers count."]


def test_ids_that_a_spreadsheet_rounded_do_not_become_one_patron(total):
    assert faults(total(edited(NIGHT, "Zoë", "1.23457E+11"), status=1)) == [(2, "bad_patron"), (4, "bad_patron")]


def merged(middle):
    """The first hand with three rows, of which only the first is written out."""
    return [NIGHT[0], middle, ",,,,,,,P2,2,player,40.00", *NIGHT[2:]]


@pytest.mark.parametrize(
    ("row", "found"),
    [
        (",,,,,,,P3,3,,50", [(3, "missing_bet")]),
        (",,,,,,banker,P3,3,tie,50", [(2, "incomplete_hand"), (3, "missing_shoe"), (4, "incomplete_hand")]),
        (",1,,,,,,P3,3,tie,50", [(2, "incomplete_hand"), (3, "missing_number"), (4, "incomplete_hand")]),
    ],
)
def test_a_bad_row_among_merged_cells_holds_back_its_whole_hand(total, row, found):
    result = total(merged(row), status=1)
    assert (faults(result), result["hands"], result["handle"]) == (found, 2, "342.50")


def test_a_patron_who_sits_out_among_merged_cells_loses_no_wager(total):
    assert totals(total(merged(",,,,,,,P3,3,,"))) == NIGHT_TOTALS


def test_a_bare_sum_among_merged_cells_is_rejected_by_itself(total):
    result = total(merged(",,,,,,,,,,1250.00"), status=1)
    assert (faults(result), result["handle"]) == ([(3, "missing_shoe")], "1632.50")


@pytest.mark.parametrize(("broken", "handle"), [(1, "300.00"), (2, "300.00"), (4, "1290.00")])
def test_a_line_that_cannot_be_read_holds_back_the_hands_on_both_sides(total, broken, handle):
    lines = json_lines(rows_of(text_of(NIGHT))).splitlines()
    lines[broken] = lines[broken][:-9]
    assert total("\n".join(lines), status=1)["handle"] == handle

import random
from dataclasses import astuple

import pytest

from service.games.drawing import Outcome
from service.games.roads import Roads, roads

OUTCOMES = {"B": Outcome.BANKER, "P": Outcome.PLAYER, "T": Outcome.TIE}


def drawn(shoe):
    return roads([OUTCOMES[letter] for letter in shoe])


def places(road):
    return [(cell.column, cell.row) for cell in road]


def test_an_empty_shoe_has_empty_roads():
    assert drawn("") == Roads((), (), (), (), ())


def test_the_bead_plate_goes_six_down_and_includes_ties():
    beads = drawn("BPTBBPT").bead_plate
    assert places(beads) == [(0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (0, 5), (1, 0)]
    assert beads[-1].outcome == "tie"


def test_the_big_road_has_a_column_a_streak_and_counts_ties_on_the_cell_before():
    cells = [astuple(cell) for cell in drawn("TTBTBPTT").big_road]
    assert cells == [(0, 0, "banker", 3), (0, 1, "banker", 0), (1, 0, "player", 2)]


def test_opening_ties_show_before_any_win():
    assert [astuple(cell) for cell in drawn("TT").big_road] == [(0, 0, "tie", 2)]


def test_a_streak_turns_right_at_the_sixth_row_or_an_occupied_cell_and_keeps_going_right():
    cells = places(drawn("B" * 7 + "P" * 8 + "B").big_road)
    assert cells[5:7] == [(0, 5), (1, 5)]
    assert cells[11:] == [(1, 4), (2, 4), (3, 4), (4, 4), (2, 0)]


def test_a_streak_that_runs_along_the_top_row_pushes_the_next_one_on():
    cells = places(drawn("".join(letter * 8 for letter in "BPBPBP") + "B").big_road)
    assert cells[-9:] == [(column, 0) for column in range(5, 14)]


@pytest.mark.parametrize(
    ("shoe", "road", "colours"),
    [
        ("BPB", "big_eye_boy", "red"),
        ("BBPPPP", "big_eye_boy", "red blue red"),
        ("BPPPB", "big_eye_boy", "blue red blue"),
        ("TBPTPPTB", "big_eye_boy", "blue red blue"),
        ("BBPB", "small_road", ""),
        ("BBPBBBP", "small_road", "red blue blue"),
        ("BPBP", "cockroach_pig", ""),
        ("BPPBPPB", "cockroach_pig", "blue blue"),
        ("BPBPB", "cockroach_pig", "red"),
        ("B" * 8 + "P" * 9, "big_eye_boy", "red " * 7 + "blue"),
    ],
)
def test_derived_roads_compare_the_lengths_of_streaks(shoe, road, colours):
    assert [mark.colour for mark in getattr(drawn(shoe), road)] == colours.split()


def test_derived_roads_are_laid_out_like_the_big_road():
    assert places(drawn("B" * 8 + "P" * 9).big_eye_boy)[4:] == [(0, 4), (0, 5), (1, 5), (1, 0)]


def test_no_two_cells_of_a_road_overlap():
    chance = random.Random(1)
    for _ in range(200):
        shoe = drawn("".join(chance.choice("BPT") * chance.randint(1, 12) for _ in range(15)))
        for road in (shoe.big_road, shoe.big_eye_boy, shoe.small_road, shoe.cockroach_pig):
            assert len(set(places(road))) == len(road)
            assert all(0 <= cell.row < 6 for cell in road)

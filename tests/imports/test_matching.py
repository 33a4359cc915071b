"""However logs overlap, no hand is booked twice and none is lost."""

import random
from hashlib import sha256

import pytest

from service.imports.booking import recording as booking
from service.refusals import Unavailable
from tests.casino import BANKER_WINS, wager
from tests.imports.forms import SAME_HANDS, rows_of
from tests.imports.logs import NIGHT, edited, faults, text_of


def places(casino):
    standing = [entry for entry in casino.journal() if entry["kind"] == "hand" and not entry.get("voided_by")]
    return sorted((entry["shoe"], entry["number"]) for entry in standing)


def test_the_same_log_in_any_form_adds_nothing(load, casino):
    load(NIGHT)
    journal = casino.journal()
    for form, save in SAME_HANDS.items():
        result = load(save(rows_of(text_of(NIGHT))))
        assert (result["added"], result["already_booked"]) == (0, 3), form
    assert casino.journal() == journal


def test_keys_keep_their_shape_since_later_imports_read_them(load, casino):
    load(NIGHT[4:])
    _, shoe, hand = casino.journal()
    content = sha256(rb'["9H 3D KS 4C","D1",["[\"P2\",2,\"banker\",\"300/1\",null]"]]').hexdigest()[:24]
    label = sha256(b"2").hexdigest()[:8]
    assert (shoe["key"], hand["key"]) == ("import:shoe:1", f"import:{content}:{label}:1:s20260715T053030Z:0")


@pytest.mark.parametrize("first", [NIGHT[:2], NIGHT[2:4], NIGHT[4:]])
def test_a_longer_log_adds_only_its_new_hands_to_the_same_shoes(load, casino, first):
    load(first)
    assert load(NIGHT)["added"] == 2
    assert places(casino) in ([(1, 1), (1, 2), (2, 1)], [(1, 1), (2, 1), (2, 2)])


@pytest.mark.parametrize("parts", [(NIGHT[:2], NIGHT[2:4]), (NIGHT[2:4], NIGHT[:2])])
def test_a_shoe_that_is_split_between_files_stays_one_shoe(load, casino, parts):
    assert [load(part)["added"] for part in parts] == [1, 1]
    assert places(casino) == [(1, 1), (1, 2)]


def test_shoe_labels_may_start_again_in_the_next_days_file(load, casino):
    assert [load(edited(NIGHT[:4], "07-14", day))["added"] for day in ("07-14", "07-15")] == [2, 2]
    assert places(casino) == [(1, 1), (1, 2), (2, 1), (2, 2)]


def test_mended_rows_join_the_hands_that_were_booked_without_them(load, casino):
    assert load(edited(NIGHT, "40.00", "4O.00"), "--skip-rejected")["added"] == 2
    assert load(NIGHT)["added"] == 1
    assert places(casino) == [(1, 1), (1, 2), (2, 1)]
    assert casino.totals("2026-07-14")["win"] == "-1047.50"


def test_identical_hands_are_each_booked_once(load):
    twice, thrice = (text_of(["2026-07-14 21:03,B"] * times, "at,outcome") for times in (2, 3))
    assert [load(log)["added"] for log in (twice, twice, thrice, twice)] == [2, 0, 1, 0]


def test_like_hands_of_one_minute_in_two_files_are_told_apart_by_seconds_or_numbers(load):
    assert [load(f"at,outcome\n2026-07-14 21:03:{second},B\n")["added"] for second in (10, 50)] == [1, 1]
    assert [load(f"at,hand,outcome\n2026-07-20 21:03,{number},B\n")["added"] for number in (7, 8)] == [1, 1]


@pytest.mark.parametrize("columns", [[], ["--map", "number="], ["--map", "number=", "--map", "shoe="]], ids=len)
def test_a_row_that_changed_since_it_was_booked_is_reported_and_not_booked_again(load, casino, columns):
    load(NIGHT, *columns)
    journal = casino.journal()
    for old, new in [
        ("300.00", "30.00"),
        ("9H KS", "9D KS"),
        ("player,P2,2,banker", "player,P3,2,banker"),
        ("22:30:30", "22:31:30"),
        ("22:30:30", "10:30:30"),
        ("07-14 22:30", "06-14 22:30"),
    ]:
        result = load(edited(NIGHT, old, new), "--skip-rejected", *columns)
        assert faults(result) == [(6, "changed_hand")], new
        assert f"Entry {journal[-1]['seq']} of BAC-1" in result["rejected"][0]["detail"]
    assert casino.journal() == journal


@pytest.mark.parametrize("change", [(",2,1,", ",2,9,"), (",2,1,", ",3,1,"), (":30,2,1,D1,9H", ":40,2,1,D1,9D")])
def test_a_hand_is_still_known_when_its_place_or_both_its_time_and_cards_change(load, change):
    load(NIGHT)
    assert faults(load(edited(NIGHT, *change), status=1)) == [(6, "changed_hand")]


def test_a_log_read_again_in_another_zone_or_date_order_is_not_booked_again(load):
    log = edited(NIGHT, "2026-07-14", "03/04/2026")
    load(log, "--date-order", "dmy")
    assert load(log, "--date-order", "mdy", "--skip-rejected")["added"] == 0
    in_utc = [row[:19] + "Z" + row[19:] for row in log]
    assert load(in_utc, "--date-order", "dmy", "--skip-rejected")["added"] == 0


def test_a_voided_hand_stays_void_and_its_correction_takes_its_place(load, casino):
    load(NIGHT)
    casino.void(casino.journal()[2])
    assert load(NIGHT)["added"] == 0
    assert load(edited(NIGHT, "40.00", "45.00"))["added"] == 1
    assert places(casino) == [(1, 1), (1, 2), (2, 1)]


def test_a_hand_that_a_terminal_recorded_is_not_booked_again_from_a_log(load, casino):
    wagers = wager("banker", "1250", "Zoë", seat=1), wager("player", "40", "P2", seat=2)
    casino.hand(BANKER_WINS, *wagers, dealer="D1", at="2026-07-14T21:03:10.4-07:00")
    assert faults(load(edited(NIGHT, "21:03:10", "21:03:15"), status=1)) == [(2, "changed_hand"), (3, "changed_hand")]
    assert load(NIGHT)["added"] == 2
    assert places(casino) == [(1, 1), (1, 2), (2, 1)]


def test_a_number_that_the_shoe_already_has_is_rejected_before_anything_is_written(load, casino):
    load(NIGHT[:2])
    casino.hand(BANKER_WINS, at="2026-07-14T21:05:00-07:00")
    assert faults(load(NIGHT, status=1)) == [(4, "duplicate_hand"), (5, "duplicate_hand")]


def test_an_interrupted_import_resumes_when_it_is_run_again(load, casino, monkeypatch):
    write, batches = booking.write, iter(range(9))

    def write_until_the_second_batch(*arguments, **options):
        receipts = write(*arguments, **options)
        if next(batches) == 1:
            raise Unavailable("database_unavailable", "The database went away.")
        return receipts

    monkeypatch.setattr(booking, "BATCH", 1)
    monkeypatch.setattr(booking, "write", write_until_the_second_batch)
    assert "running it again goes on from there" in load.refusal(NIGHT)
    assert places(casino) == [(1, 1)]
    assert load(NIGHT)["added"] == 2
    assert places(casino) == [(1, 1), (1, 2), (2, 1)]


def test_one_import_at_a_time_writes_to_a_table(load, database):
    with database.session() as other:
        assert other.value("claim_import", table="BAC-1")
        assert "Another import into BAC-1" in load.refusal(NIGHT)
        other.run("release_imports")
    assert load(NIGHT)["added"] == 3


@pytest.mark.parametrize("numbered", [True, False])
def test_overlapping_extracts_add_up_to_the_whole_log(load, casino, numbered):
    """Bare outcomes under two alternating labels: the least that a log can say."""
    chance = random.Random(6)
    rows = [
        f"2026-07-14 {8 + hand // 30}:{hand % 30 * 2:02}:07,{'AB'[hand // 20 % 2]},{hand % 20 + 1},{outcome}"
        for hand, outcome in enumerate(chance.choices("BP", k=120))
    ]
    extracts = [rows[start : start + 30] for start in chance.sample(range(100), 6)]
    options = [] if numbered else ["--map", "number="]
    added = [load(text_of(part, "at,shoe,number,outcome"), *options)["added"] for part in (*extracts, rows)]
    assert sum(added) == len(places(casino)) == 120


def test_a_log_exported_again_in_another_zone_and_without_a_column_is_not_new_play(load):
    load(NIGHT)
    result = load([row.replace(",", "Z,", 1) for row in NIGHT[:4]], "--map", "dealer=", status=1)
    assert faults(result) == [(line, "changed_hand") for line in (2, 3, 4, 5)]


def test_a_log_that_format_1_booked_with_invisible_characters_is_known_again_and_new_hands_lose_them(load, casino):
    log = edited(edited(edited(NIGHT, "P2", "P2\u200f"), "D1", "\ufeffD1"), "Zoë", "\u200b")
    with pytest.MonkeyPatch.context() as as_format_1:
        for module in ("cells.names", "rows.identity"):
            as_format_1.setattr(f"service.imports.{module}.plain_id", str)
        for module in ("books.clerk", "imports.booking.settling"):
            as_format_1.setattr(f"service.{module}.with_clean_ids", lambda request, book: request)
        load(log[:4])
    again = load(log)
    assert (again["added"], again["already_booked"]) == (1, 2)
    *_, old, new = casino.every("/v1/hands")
    assert [(hand["dealer"], hand["wagers"][-1]["patron"]) for hand in (old, new)] == [
        ("\ufeffD1", "P2\u200f"),
        ("D1", "P2"),
    ]
    assert faults(load(edited(log[2:4], "07-14", "07-20"), status=1))[0] == (2, "invalid_request")

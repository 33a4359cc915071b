"""Files as they really come, totalled with no database."""

import io
import json

import pytest
import xlsxwriter

from tests.imports.forms import SAME_TOTALS, json_lines, rows_of, workbook
from tests.imports.logs import HEADER, NIGHT, NIGHT_TOTALS, edited, faults, text_of, totals

ROWS = rows_of(text_of(NIGHT))


@pytest.mark.parametrize("form", SAME_TOTALS)
def test_every_form_gives_the_clean_totals(total, form):
    assert totals(total(SAME_TOTALS[form](ROWS))) == NIGHT_TOTALS


def test_the_result_is_told_in_words_and_unused_columns_once(total):
    result = total.run(text_of([f"{row},x" for row in NIGHT], f"{HEADER},Remarks"))
    assert result.stderr == "Columns not used: 'Remarks'.\n"
    assert "Hands   3 (banker 1, player 1, tie 1)\nWagers  5\nHandle  1632.50 USD\nWin     -1047.50" in result.stdout


def test_dates_that_read_both_ways_stop_the_import_until_an_option_settles_them(total):
    log = edited(NIGHT, "2026-07-14", "03/04/2026")
    assert "column 'at', '03/04/2026' on line 2 may be 2026-04-03 or 2026-03-04" in total.refusal(log)
    assert "--date-order" in total.refusal(log)
    assert totals(total(log, "--date-order", "dmy")) == NIGHT_TOTALS


def test_amounts_that_read_both_ways_are_settled_by_the_column_or_an_option(total):
    log = "outcome;bet;amount\nP;B;1.250\nP;B;40\n"
    assert "--decimal-mark" in total.refusal(log)
    assert total(log, "--decimal-mark", "comma")["win"] == "1290.00"
    assert total(log + "P;B;2,50\n")["win"] == "1292.50"
    assert total(log + "P;B;2.50\n")["win"] == "43.75"
    assert "point both ways" in total.refusal(log + "P;B;2.50\nP;B;2,50\n")


def test_a_json_number_is_not_read_by_the_columns_decimal_comma(total):
    log = '{"outcome": "P", "bet": "B", "amount": "2,50"}\n{"outcome": "P", "bet": "B", "amount": 1.250}\n'
    assert total(log)["win"] == "3.75"


def test_another_script_is_not_read_as_windows_1252(total):
    log = text_of(edited(NIGHT, "Zoë", "张伟")).encode("gb18030")
    rejected = total(log, status=1)["rejected"]
    assert [(each["code"], "--encoding" in each["detail"]) for each in rejected] == [("bad_patron", True)] * 2
    assert totals(total(log, "--encoding", "gb18030")) == NIGHT_TOTALS


def test_a_header_that_is_not_recognised_is_named_with_map(total):
    log = text_of(NIGHT, HEADER.replace("amount", "Einsatz"))
    assert "--map amount=COLUMN" in total.refusal(log)
    assert totals(total(log, "--map", "amount=einsatz")) == NIGHT_TOTALS
    assert "'Mise', which is not there" in total.refusal(log, "--map", "amount=Mise")
    assert "no field 'stake'" in total.refusal(log, "--map", "stake=Einsatz")


def test_two_columns_for_one_field_are_not_chosen_between(total):
    assert "Two columns could be `amount`" in total.refusal(text_of(NIGHT, f"{HEADER},Amount"))


def test_player_heads_a_hand_beside_banker_and_a_patron_alone(total):
    assert total("Player,Banker\n9 K,3 4\n")["outcomes"]["player"] == 1
    assert total("Player,Winner,Bet,Stake\nAnn,B,P,10\n")["notes"][0].startswith("No column holds hand numbers")


def test_a_workbook_with_several_logs_needs_one_chosen(total):
    book = workbook(ROWS, ["Monday", "Tuesday"])
    assert "'Monday', 'Tuesday'" in total.refusal(book)
    assert totals(total(book, "--sheet", "tuesday")) == NIGHT_TOTALS


def test_a_bad_row_is_named_by_its_line_in_each_kind_of_file(total):
    bad = edited(NIGHT, "300.00", "lots")
    assert faults(total('"A title,\nin two lines"\n\n' + text_of(bad), status=1)) == [(9, "bad_amount")]
    assert faults(total(workbook(rows_of(text_of(bad))), status=1)) == [(8, "bad_amount")]
    broken = json_lines(ROWS) + '\n{"bet": "B", "bet": "P"}\n{"at": \n7\n'
    assert faults(total(broken, status=1)) == [(7, "bad_line"), (8, "bad_line"), (9, "bad_line")]


@pytest.mark.parametrize("end", ["", ","])
def test_an_unquoted_thousands_comma_is_not_read_as_a_small_amount(total, end):
    log = text_of([row + end for row in edited(NIGHT, "1250.00", "1,250.00")], HEADER + end)
    assert faults(total(log, status=1)) == [(2, "extra_cells")]


def test_stray_quotes_do_not_swallow_the_rows_between_them(total):
    log = text_of([f'{NIGHT[0]},"big', *NIGHT[1:3], f'{NIGHT[3]},win"', NIGHT[4]], f"{HEADER},note")
    assert "Line 2 has a quote" in total.refusal(log, status=1)


def test_a_patron_named_total_is_not_a_totals_row(total):
    assert total("patron,outcome,bet,amount\nTotal,P,B,10\nTotal,,,10\n")["wagers"] == 1


def far_corner():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "outcome")
        sheet.write("XFD1048576", "x")
    return file.getvalue()


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (b"", "is empty"),
        (HEADER, "no rows"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (workbook(ROWS)[:900], "cannot be opened"),
        (far_corner(), "reaches XFD1048576"),
        ('[{"outcome": "B"},', "not one JSON array"),
        ("outcome\n" + "B" * 40_000, "32,768 characters"),
        ("outcome\n" + "B," * 600_000, "1,048,576 characters"),
        (text_of(NIGHT) + "at,shoe,number,dealer,outcome,patron,seat,bet,amount\n", "second header"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_a_file_that_cannot_be_read_gets_one_clear_line(total, log, cause):
    assert cause in total.refusal(log, status=1)


def test_a_file_that_ends_in_the_middle_of_a_row_does_not_lose_its_wager(total):
    assert faults(total(text_of(NIGHT).removesuffix(",banker,300.00\n"), status=1)) == [(6, "cut_short")]


def test_an_unquoted_thousands_comma_cannot_hide_in_a_spare_column(total):
    log = text_of(edited(NIGHT, "1250.00", "1,250.00"), f"{HEADER},note")
    assert faults(total(log, status=1)) == [(2, "extra_cells")]
    assert total("outcome,bet,amount,room\nP,B,25,101\nP,B,5,\n")["handle"] == "30.00"


@pytest.mark.parametrize("scale", ["000s", "$'000", "cents", "HKD k", "万"])
def test_amounts_in_cents_or_thousands_are_not_taken_at_face_value(total, scale):
    assert "whole units" in total.refusal(text_of(NIGHT, f"{HEADER} ({scale})"), status=1)


def test_a_year_of_two_digits_is_not_placed_silently(total):
    log = edited(NIGHT, "2026-07-14", "26/07/14")
    assert "--date-order ymd" in total(log)["notes"][0]
    assert total(log, "--date-order", "ymd")["notes"] == []


@pytest.mark.parametrize(
    "log",
    [
        "outcome,bet,amount,CCY\nP,B,5,EUR\nP,B,7,HKD\nP,B,1,\n",
        "outcome,bet,amount\nP,B,€5\nP,B,$7\nP,B,1\n",
        "outcome,bet,amount (EUR)\nP,B,5\nP,B,£7\nP,B,1\n",
    ],
)
def test_with_no_table_a_log_is_in_the_first_currency_that_it_names(total, log):
    result = total(log, status=1)
    assert faults(result) == [(3, "wrong_currency")]
    assert result["totals"] == [{"currency": "EUR", "handle": "6.00", "win": "6.00"}]


def test_a_currency_that_is_not_known_is_not_added_to_another(total):
    result = total("outcome,bet,amount,currency\nP,B,100,RMB\nP,B,7,HKD\nP,B,1,Euro\n", status=1)
    assert (faults(result), result["handle"]) == ([(2, "wrong_currency"), (4, "wrong_currency")], "7.00")


def test_a_sign_is_not_taken_for_a_currency_silently_or_from_a_bad_row(total):
    result = total("outcome,bet,amount\nzz,B,€5\nP,B,¥7\n", status=1)
    assert (faults(result), result["notes"][0]) == ([(2, "bad_outcome")], "With no --table, '¥' was taken for CNY.")


def test_with_no_table_each_of_a_logs_tables_has_its_own_currency_and_smallest_unit(total):
    result = total("table,outcome,bet,amount\nA,B,B,HK$110\nB,B,B,110円\nC,B,B,110\n")
    wins = [(row["currency"], row["win"]) for row in result["totals"]]
    assert (wins, result["win"]) == ([("HKD", "-104.50"), ("JPY", "-104"), ("USD", "-104.50")], None)


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ({"bet": "B", "amount": 5}, {"stake": 5, "side": "B"}),
        ({"patron": "P1"}, {"player_id": "P2"}),
        ({"player_cards": "9 K", "banker_cards": "3 4"}, {"cards": "9 3 K 4"}),
    ],
)
def test_keys_that_change_their_names_in_the_middle_of_a_log_lose_nothing_silently(total, first, then):
    log = "".join(json.dumps({"outcome": "P"} | keys) + "\n" for keys in (first, first, then))
    assert f"but line 3 has '{next(iter(then))}' in its place" in total.refusal(log)


@pytest.mark.parametrize(("old", "new", "both"), [("paid", "amount_paid", "5,5.00"), ("patron", "guest", "5,5")])
def test_a_row_with_both_names_does_not_hide_a_change_of_name(total, old, new, both):
    log = f"outcome,bet,amount,{old},{new}\nP,P,5,{both}\nP,P,5,,50\n"
    assert f"leave it out with --ignore '{new}'" in total.refusal(log)
    assert total(log, "--map", f"{old}={old}", "--skip-rejected")["hands"] == (2 if old == "paid" else 1)


def test_a_second_column_that_could_be_the_patron_may_be_filled_where_the_first_is_not(total):
    log = "outcome,seat,patron id,patron name,bet,amount\nP,1,P1,Ann,B,5\nP,2,,Walk-in,B,5\n"
    assert total(log)["handle"] == "10.00"


def test_a_patron_with_no_wager_is_noted(total):
    log = '{"outcome": "P", "seat": 1, "bet": "B", "amount": 5}\n{"outcome": "P", "seat": 1}\n'
    assert "Rows with a patron or seat but no wager: 1, first at line 2." in total(log)["notes"]


def test_a_last_row_of_bare_sums_is_left_out_with_a_note(total):
    result = total([*NIGHT, ",,,,,,,,,,1632.50"])
    assert totals(result) == NIGHT_TOTALS
    assert result["notes"] == ["Line 7 has no hand and no bet, and was taken for a row of totals."]

"""Money that a log holds is booked, or left out aloud."""

import io
import json

import pytest
import xlsxwriter

from tests.imports.logs import faults


def log(*lines):
    return "\n".join(lines) + "\n"


def json_lines(*objects):
    return log(*map(json.dumps, objects))


def figures(result):
    return result["hands"], result["wagers"], result["handle"], result["win"]


@pytest.mark.parametrize(
    ("header", "stands", "void"),
    [
        ("Status", "Settled", "VOID"),
        ("Bet Status", "", "Cancelled"),
        ("注单状态", "已结算", "已取消"),
        ("상태", "정산완료", "무효"),
        ("Is Void", "N", "Y"),
    ],
)
def test_void_rows_are_left_out_and_counted(total, header, stands, void):
    rows = [f"1,B,P1,banker,100,{stands}", f"1,B,P2,player,70,{void}", f"2,no cards,P2,player,?,{void}"]
    result = total(log(f"hand,winner,patron,bet,amount,{header}", *rows))
    assert (figures(result), result["voided"]) == ((1, 1, "100.00", "-95.00"), 2)
    assert "Rows marked void, and left out: 2, first at line 3." in result["notes"]


def test_a_status_that_is_not_understood_holds_back_its_hand(total):
    text = log("hand,winner,bet,amount,status", "1,B,banker,100,ok", "1,B,tie,5,pending", "2,B,tie,5,1", "3,P,tie,9,ok")
    result = total(text, status=1)
    assert (faults(result), figures(result)) == ([(3, "bad_status"), (4, "bad_status")], (1, 1, "9.00", "9.00"))
    assert total(text, "--map", "status=")["wagers"] == 4


@pytest.mark.parametrize(
    ("header", "below", "expected", "rejected"),
    [
        ("status", "settled", (2, 2, "30.00", "10.00"), []),
        ("status", "", (1, 1, "10.00", "-10.00"), [(4, "bad_status")]),
        ("round status", "", (1, 1, "10.00", "-10.00"), []),
    ],
)
def test_a_wager_below_a_void_row_never_joins_the_hand_before(total, header, below, expected, rejected):
    rows = ["1,P,P1,player,10,settled", "2,B,P1,player,500,void", f",,P2,player,20,{below}"]
    result = total(log(f"hand,winner,patron,bet,amount,{header}", *rows), status=bool(rejected))
    assert (figures(result), faults(result)) == (expected, rejected)


@pytest.mark.parametrize(
    "header",
    [
        "Hand,Winner,Player Bet,Banker Bet,Tie Bet",
        "Coup,Result,Stake Player,Stake Banker,Bet on Tie",
        "局号,结果,闲家下注,庄家下注,和局下注",
        "회차,결과,플레이어 베팅,뱅커 베팅,타이 베팅",
        "Note,Winner,Apuesta Jugador,Apuesta Banca,Apuesta Empate",
    ],
)
def test_a_column_of_stakes_for_each_bet_is_read(total, header):
    # The house loses 190 and wins 10, has no bet, and pushes 40 and loses 8 x 5.
    text = log(header, "1,Banker,0,200,10", "2,Player,-,,0.00", "3,Tie,40,,5", ",,40,200,15")
    assert figures(total(text)) == (3, 4, "255.00", "-220.00")


def test_a_bad_stake_among_several_in_a_row_rejects_it_once(total):
    result = total(log("Hand,Winner,Player Bet,Banker Bet", "1,B,10,#REF!", "2,B,10,"), status=1)
    assert (faults(result), result["handle"]) == ([(2, "bad_amount")], "10.00")


def test_a_wide_log_is_booked_once(load):
    text = log("at,hand,winner,seat,player bet,tie bet", "2026-07-14 21:03,1,P,1,10,5", "2026-07-14 21:03,1,P,2,,7")
    assert [(each["added"], each["win"]) for each in (load(text), load(text))] == [(1, "2.00"), (0, "2.00")]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (log("hand,winner,PICK,CHIP_AMT", "1,B,B,5"), "--map bet='PICK' --map amount='CHIP_AMT'"),
        (log("hand,winner,Cửa,Số tiền", "1,B,B,200", "2,B,P,200"), "--map bet='Cửa' --map amount='Số tiền'"),
        (log("hand,winner,bet,amount,Tie Bet", "1,B,B,200,25"), "--map tie_bet='Tie Bet'"),
        (log("hand,winner,Banker Bet,Tie", "1,B,200,25"), "--map tie_bet='Tie'"),
        (log("hand,winner,Banker Bet,Super Six Bet", "1,B,200,25"), "'25' under 'Super Six Bet'"),
        (log("hand,winner,bet,amount,Estado", "1,B,B,200,Anulada"), "--map status='Estado'"),
        (
            json_lines(
                {"hand": 1, "winner": "B", "bet": "B", "amount": 5}, {"hand": 2, "winner": "B", "on": "B", "amt": 5}
            ),
            "Line 2 seems to have a wager",
        ),
    ],
)
def test_a_stake_or_a_void_under_an_unknown_header_stops_the_import_until_it_is_ignored(total, text, advice):
    refusal = total.refusal(text)
    assert advice in refusal
    assert total(text, "--ignore", refusal.rsplit("'", 2)[1])["rejected"] == []


def test_columns_that_only_tell_of_the_play_stop_nothing(total):
    tracker = log("hand,winner,Player Pair,Last,Cards left", "1,B,1,B,410", "2,P,0,P,405")
    assert total(tracker)["hands"] == 2
    assert total(log("hand,winner,bet,amount,Bet ID,Net Amount", "1,B,B,100,77,95", "2,P,,,,0"))["handle"] == "100.00"


@pytest.mark.parametrize(("place", "code"), [(2, "bad_patron"), (3, "bad_bet"), (4, "bad_amount")])
def test_a_workbooks_error_is_a_bad_cell(total, place, code):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["hand", "winner", "patron", "bet", "amount"])
        sheet.write_row(1, 0, [1, "B", "P1", "banker", 100])
        sheet.write_formula(1, place, "=NA()", None, "#N/A")
    assert faults(total(content.getvalue(), status=1)) == [(2, code)]


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("hand,winner,bet,amount,round status", ["1,P,player,70,", ",,player,500,void", "2,B,tie,5,"]),
        ("hand,winner,bet,amount,status", ["1,P,,,void", "1,P,player,500,", "2,B,tie,5,"]),
        ("winner,bet,amount,round status", ["B,tie,70,void", "B,tie,5,ok", "B,tie,500,void"]),
    ],
)
def test_a_void_hand_takes_all_its_rows_and_no_others(total, header, rows):
    result = total(log(header, *rows))
    assert (figures(result), result["voided"]) == ((1, 1, "5.00", "5.00"), 2)


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        (["1,P,player,500,", "2,B,tie,5,", "1,P,player,70,void"], 2),
        (["1,P,player,70,void", "1,P,player,500,settled", "2,B,tie,5,"], 3),
    ],
)
def test_a_row_that_disagrees_with_its_void_hand_is_rejected(total, rows, line):
    result = total(log("hand,winner,bet,amount,round status", *rows), status=1)
    assert (faults(result), result["handle"]) == ([(line, "bad_status")], "5.00")


@pytest.mark.parametrize(
    ("header", "stands", "void", "advice"),
    [
        ("Remarks", "avoided a queue", "VOID - misdeal", "a column Status"),
        ("备注", "正常", "此注已取消", "a column Status"),
        ("State", "Settled", "Refunded", "a column Status"),
        ("voided_at", "", "2026-07-14 21:00", "a column Status"),
        ("Valid", "Y", "N", "a column Status"),
        ("isDeleted", "0", "1", "--map voided='isDeleted'"),
        ("Storniert", "nein", "ja", "--map voided='Storniert'"),
    ],
)
def test_any_mark_of_a_void_in_an_unread_column_stops_the_import(total, header, stands, void, advice):
    refusal = total.refusal(log(f"hand,winner,bet,amount,{header}", f"1,B,B,5,{stands}", f"2,B,B,5,{void}"))
    assert ("Line 3 seems to be marked void" in refusal, advice in refusal) == (True, True)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (log("hand,winner,Choice,Player Stake", "1,B,banker,20"), "--map bet='Choice' --map amount='Player Stake'"),
        (log("hand,winner,Player Bet,Banker Bet,Super 6", "1,B,10,,25"), "'25' under 'Super 6'"),
        (log("hand,winner,bet,amount,bet2,amount2", "1,B,B,20,tie,30"), "'30' under 'amount2'"),
        (log("局号,结果,下注,金额,边注金额", "1,庄,庄,20,30"), "'30' under '边注金额'"),
        (log("player_cards,banker_cards,Player,Banker", "9 K,3 4,100,"), "--map player_bet='Player'"),
        (log("player_cards,banker_cards,Wahl,Jetons", "9 K,3 4,banker,200"), "--map bet='Wahl' --map amount='Jetons'"),
        (log("hand,winner,Выбор,Ставка", "1,B,Банкир,200"), "--map amount='Ставка'"),
        (log("hand,winner,Pick,Stake Amt", "1,B,B,#REF!"), "'#REF!' under 'Stake Amt'"),
        (json_lines({"winner": "B", "bets": {"P1": {"banker": 100}}}), "under 'bets P1'"),
        (json_lines({"winner": "B", "bets": [["B", 100]]}), "under 'bets'"),
    ],
)
def test_stakes_that_could_be_lost_or_put_on_the_wrong_bet_stop_the_import(total, text, found):
    assert found in total.refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        log("hand,winner,bet,amount,Min Bet,Avg Bet,Bet ID", "1,B,B,100,25,100,7", "2,P,,,25,100,8"),
        log("hand,winner,bet,amount,Player Points,Side Bet", "1,B,B,100,1500,No bet"),
        log("局号,结果,下注,金额,下注金额", "1,庄,庄,95,100"),
        log("hand,winner,patron,bet,amount", "1,B,P1,B,100", ",,Total,B,100"),
        log("局号,结果,会员,闲下注,庄下注", "1,庄,P1,,100", ",,总额,,100"),
        log("hand,winner,seat,Player Bet,Banker Bet", "1,B,1,,60", ",,2,,40"),
        log("hand,winner,patron,Player Bet,Banker Bet", "1,B,P1,,60", ",,Sum Yee,,40"),
        log("hand,winner,bet,amount", "1,B,B,100") + "\x1a",
    ],
)
def test_only_the_stakes_are_booked(total, text):
    assert figures(total(text))[2:] == ("100.00", "-95.00")


WAGER = {"bet": "B", "amount": 100}


@pytest.mark.parametrize(
    "members",
    [
        {"players": [{"patron": "P1", "bets": [WAGER]}]},
        {"tickets": [WAGER | {"at": "2026-07-14 21:00"}, None]},
        {"amount": 60, "bets": [{"bet": "B", "stake": 100}]},
        {"bets": [WAGER], "payouts": [{"bet": "B", "amount": 95}]},
        {"status": "settled", "bets": [WAGER, WAGER | {"status": "void"}]},
        WAGER | {"items": [{"drink": "tea"}]},
    ],
)
def test_a_json_hands_other_members_are_not_taken_for_its_wagers(total, members):
    hands = [{"hand": number, "winner": "B"} | members for number in (1, 2)]
    for text in (json_lines(*hands), json.dumps({"records": hands}), json.dumps([{"shoe": 1, "hands": hands}])):
        assert figures(total(text)) == (2, 2, "200.00", "-190.00")


def test_a_json_hand_whose_wagers_differ_in_its_time_is_rejected(total):
    hand = {"winner": "B", "bets": [WAGER | {"at": f"2026-07-14 21:0{minute}"} for minute in (1, 2)]}
    assert faults(total(json_lines(hand), "--map", "at=bet at", status=1)) == [(1, "bad_line")]


@pytest.mark.parametrize("error", ["#NV", "#BEZUG!", "#¡VALOR!", "#ЗНАЧ!"])
def test_a_spreadsheets_error_in_any_language_is_no_patron(total, error):
    assert faults(total(log("winner,patron,bet,amount", f"B,{error},B,5"), status=1)) == [(2, "bad_patron")]

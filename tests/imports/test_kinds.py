"""Logs as trackers, and casinos in other languages, write them."""

import json

import pytest

from tests.imports.logs import faults
from tests.imports.test_unbooked import figures, json_lines, log

BANKER_PLAYER_TIE = {"banker": 1, "player": 1, "tie": 1}
HANDS = [{"hand": number, "winner": winner} for number, winner in enumerate("BPT", start=1)]


@pytest.mark.parametrize(
    "text",
    [
        log("Hand,Player,Banker,Winner", "1,0,7,B", "2,9,7,P", "3,5,5,T"),
        log("Player Score,Banker Score", "6,7", "8,1", "0,0"),
        log("player,player_cards,banker,banker_cards", '6,"4,K,2",7,"7,Q"', "8,,1,", "3,,3,"),
        log("局數,閒,莊", "1,6點,7點", "2,8點,1點", "3,2點,2點"),
        log("局号,闲家牌,庄家牌", "1,黑桃K 红心6,方块7 梅花Q", "2,9 K,3 4", "3,K 7,Q 7"),
        log("회차,결과", "1,뱅커 승", "2,플레이어", "3,무승부"),
        log("hand,outcome", "1,The Banker wins with 8.", "2,Winner: Player", "3,It’s a tie!"),
        log("hand,outcome,result", "1,won,B", "2,lost,P", "3,tie,T"),
        log("BPT"),
        log("b, p, t"),
        log("庄闲", "和"),
        log("B", "P", "T"),
        log("shoe,results", "7,BP", "8,T"),
        json.dumps(HANDS),
        json.dumps({"shoe": 4, "hands": HANDS}, indent=2),
    ],
)
def test_each_way_to_tell_who_won(total, text):
    assert total(text)["outcomes"] == BANKER_PLAYER_TIE


@pytest.mark.parametrize(
    ("row", "code"),
    [
        ("6,7,P", "outcome_mismatch"),
        ("16,7,B", "bad_points"),
        ("6,,B", "bad_points"),
        (",,Banker loses", "bad_outcome"),
        (",,Player beats Banker", "bad_outcome"),
        (",,It isn't a tie", "bad_outcome"),
    ],
)
def test_totals_and_sentences_that_leave_a_doubt_are_rejected(total, row, code):
    assert faults(total(log("Player Points,Banker Points,Winner", row, "1,2,B"), status=1)) == [(2, code)]


@pytest.mark.parametrize(
    "hand",
    [
        {"winner": "B", "bets": [{"side": "B", "stake": 100}, {"side": "T", "stake": 5}]},
        {"result": "B", "wagers": [{"bet": "B", "amount": 100, "result": "won"}, {"bet": "T", "amount": 5}]},
        {"winner": "B", "bets": {"banker": 100, "tie": 5}},
    ],
)
def test_a_json_hand_may_hold_its_wagers(total, hand):
    for text in (json.dumps([hand, hand]), json_lines(hand, hand)):
        assert figures(total(text)) == (2, 4, "210.00", "-180.00")


@pytest.mark.parametrize("text", ['{"a":' * 200_000, "[" * 200_000], ids=["objects", "arrays"])
def test_json_that_is_nested_without_end_says_so(total, text):
    assert "nested too deeply" in total.refusal(text, status=1)


def test_a_floats_noise_is_dropped_and_a_fraction_of_a_cent_is_not(total):
    stakes = ["846.4499999999999", "0.30000000000000004", "10.001", "10.00000001", "1000000000.00001"]
    result = total(log("winner,bet,amount", *(f"B,player,{stake}" for stake in stakes)), status=1)
    assert (result["win"], [line for line, _ in faults(result)]) == ("846.75", [4, 5, 6])


def test_the_halves_of_the_day_in_chinese_korean_and_japanese(load, casino):
    times = {
        "2026-07-14 오전 12:10:00": "07:10",
        "2026. 7. 14. 오후 12:20": "19:20",
        "2026年7月14日 午後0:30": "19:30",
        "2026/7/14 下午 01:40:00": "20:40",
        "2026년 7월 14일 오후 2시 50분": "21:50",
        "2026-07-14 晚上9点05分": "04:05",
    }
    result = load(log("时间,结果", *(f"{at},庄" for at in times), "2026-07-14 晚上12:10,庄"), "--skip-rejected")
    assert faults(result) == [(8, "bad_time")]
    assert [entry["at"][11:16] for entry in casino.journal() if entry["kind"] == "hand"] == list(times.values())


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("王芳", "gb18030"),
        ("P李", "gbk"),
        ("陳大文", "big5"),
        ("김민준", "cp949"),
        ("田中", "cp932"),
        ("Иван", "cp1251"),
    ],
)
def test_a_name_in_another_encoding_is_never_booked_as_garbage(load, casino, name, encoding):
    content = log("at,winner,patron,bet,amount", f"2026-07-14 21:03,B,{name},tie,5").encode(encoding)
    refused = load.run(content)
    assert (refused.exit_code > 0, "--encoding" in refused.output) == (True, True)
    assert load(content, "--encoding", encoding)["added"] == 1
    assert casino.journal()[-1]["wagers"][0]["patron"] == name


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-32"])
def test_western_names_need_no_option(load, casino, encoding):
    names = ["Zoë", "Conceição", "Þórður", "Jääskeläinen", "O’Néill"]
    load(log("at,hand,winner,patron,bet,amount", *(f"2026-07-14 21:03,1,B,{n},tie,5" for n in names)).encode(encoding))
    assert [wager["patron"] for wager in casino.journal()[-1]["wagers"]] == names


def test_a_dry_run_writes_a_profile_that_reads_a_log_which_alone_would_be_in_doubt(load, casino, tmp_path):
    def night(day, stake):
        return log("Zeit;winner;bet;Einsatz", f"{day} 21:03;B;player;{stake}")

    profile = str(tmp_path / "feed.json")
    named = ["--map", "at=Zeit", "--map", "amount=Einsatz", "--actor", "feed"]
    load(night("14/07/2026", "2,50"), *named, "--dry-run", "--save-profile", profile)
    assert "--date-order" in load.refusal(night("03/08/2026", "1.250"), *named)
    assert load(night("03/08/2026", "1.250"), "--profile", profile)["win"] == "1250.00"
    load(night("03/09/2026", "7"), "--profile", profile, "--date-order", "mdy", "--actor", "import")
    hands = [(each["gaming_day"], each["actor"]) for each in casino.journal() if each["kind"] == "hand"]
    assert hands == [("2026-08-03", "feed"), ("2026-03-09", "import")]


def test_a_profile_with_a_mistake_names_it(total, tmp_path):
    (tmp_path / "feed.json").write_text('{"date-order": "dmy"}')
    assert "date-order" in total.refusal(log("B"), "--profile", str(tmp_path / "feed.json"))


def test_a_profile_replaces_only_a_profile(total, tmp_path):
    profile, other_log = tmp_path / "feed.json", tmp_path / "monday.csv"
    other_log.write_text("BPT")
    assert "is not a profile" in total.refusal(log("B"), "--save-profile", str(other_log))
    total(log("B"), "--ignore", "Note", "--save-profile", str(profile))
    total(log("B"), "--ignore", "Note", "--profile", str(profile), "--save-profile", str(profile))
    assert (other_log.read_text(), json.loads(profile.read_text())) == ("BPT", {"ignore": ["Note"]})

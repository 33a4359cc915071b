"""Rounds in stored books, and in everything that reads them."""

import csv
import io
import json
from decimal import Decimal

from click.testing import CliRunner

from service.cli.main import main
from service.seals.signing import configured_key
from tests.casino import BANKER_WINS, PLAYER_WINS, TIE, at, part, wager

BETS = [wager("banker", 1500), wager("player", 400, "P2")]


def test_the_table_and_the_pit_show_the_open_round(casino):
    def shown():
        (in_pit,) = casino.get("/v1/pit", "supervisor", property="lv")["tables"]
        return casino.get("/v1/tables/BAC-1")["round"], *part(in_pit, "round", "exposure")

    locked = casino.record("rounds", key="first", round="r1", wagers=BETS)
    assert casino.record("rounds", key="first", round="r1", wagers=BETS) == locked
    assert shown() == ("r1", "r1", "1025.00")
    casino.record("hands", round="r1", **TIE)
    assert shown() == (None, None, None)


def test_a_batch_has_rounds_and_names_no_hand_that_only_lacks_its_refused_round(casino):
    def batch(status, *events):
        sent = [{"key": f"{kind}-{body['round']}", "type": kind, "body": {"at": at(), **body}} for kind, body in events]
        return casino.record("batch", status=status, events=sent)

    first, second = (("rounds", {"round": name, "wagers": BETS}) for name in "ab")
    hand = ("hands", {"round": "a", **PLAYER_WINS})
    refusal = batch(422, ("rounds", {"round": "a", "wagers": [wager("big", 5)]}), hand)
    assert [part(each, "index", "code") for each in refusal["events"]] == [(0, "bet_not_offered")]
    assert batch(201, first, second, hand)["items"][2]["win"] == "1100.00"
    assert batch(201, first, second, hand)["replayed"] == 3
    assert casino.record("rounds", status=409, round="a")["code"] == "duplicate_round"
    assert casino.record("misdeals", status=409, round="a", reason="Exposed")["code"] == "round_ended"


def test_searches_and_views_give_rounds_with_their_sums_at_issue(casino, owner):
    casino.record("rules", "supervisor", at=at("20:00"), rules={"max_differential": 1000, "max_bet": 1450})
    casino.record("rounds", round="r1", wagers=BETS, at=at("21:00"))
    casino.record("rounds", round="r2", wagers=BETS[1:], at=at("21:01"))
    hand = casino.hand(PLAYER_WINS, wager("banker", 700), wager("player", 450, "P2"), round="r1", at=at("21:02"))
    casino.hand(TIE, *BETS[1:], at=at("21:03"))

    sums = [each["at_issue_by_flag"] for each in casino.every("/v1/exceptions", from_="2026-07-04")[1:4]]
    assert sums == [
        {"late": "1900.00", "over_differential": "100.00", "over_max": "50.00"},
        {"late": "400.00", "round_abandoned": "1900.00"},
        {"late": "1150.00", "past_posted": "50.00", "pinched": "800.00"},
    ]
    assert [each["kind"] for each in casino.every("/v1/exceptions", round="r1", limit=1)] == ["round", "hand"]
    for filters in ({}, {"patron": "P2"}, {"stake_type": "cash"}):
        assert [each["seq"] for each in casino.every("/v1/hands", round="r1", **filters)] == [hand["seq"]]
    rows = csv.DictReader(io.StringIO(casino.get("/v1/hands", format="csv").text))
    assert [row["round"] for row in rows] == ["r1", "r1", ""]

    rounds = "SELECT round, exposure, ended_by FROM audit.rounds ORDER BY seq"
    assert owner.execute(rounds).fetchall() == [("r1", Decimal(1025), hand["seq"]), ("r2", Decimal(400), None)]
    changes = owner.execute("SELECT round, patron, after - before FROM audit.wager_changes ORDER BY patron")
    assert changes.fetchall() == [("r1", "P1", -800), ("r1", "P2", 50)]
    casino.void(hand)
    assert [row[2] for row in owner.execute(rounds)] == [None, None]


def test_books_and_evidence_verify_from_the_middle_of_a_round(casino, environment, owner, tmp_path):
    def pitbook(*arguments):
        result = CliRunner().invoke(main, [*map(str, arguments), "--json"], env=environment, catch_exceptions=False)
        return json.loads(result.stdout).get("faults", [])

    for name in ("abandoned", "open"):
        casino.record("rounds", round=name, wagers=BETS, at=at("05:59"))
    casino.record("hands", round="open", **BANKER_WINS, at=at("06:00"))
    late = casino.hand(PLAYER_WINS, *BETS[1:], round="abandoned", at=at("06:01"))
    casino.void(late, replacement=TIE)
    casino.close_days("2026-07-04")

    evidence, key = tmp_path / "evidence.jsonl", tmp_path / "key.pem"
    key.write_text(configured_key().public.pem())
    pitbook("export", "lv", "--from", "2026-07-04", "--to", "2026-07-04", "--output", evidence)
    (journal,) = (json.loads(line) for line in evidence.read_text().splitlines() if '"line":"journal"' in line)
    assert (journal["after"], len(journal["earlier"])) == (3, 1)
    assert pitbook("verify", evidence, "--processes=1", "--public-key", key) == []
    assert pitbook("verify", "--processes=1") == []
    owner.execute("DELETE FROM rounds WHERE status = 'ended'")
    assert "rounds" in pitbook("verify", "--processes=1")[0]["detail"]
    pitbook("rebuild")
    assert pitbook("verify", "--processes=1") == []
    assert casino.record("hands", status=409, round="abandoned", **TIE)["code"] == "round_ended"

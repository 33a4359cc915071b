"""What must hold in the release that docs/extending.md makes. `test_recipes.py` runs this there, on old books."""

import csv
import io
import json
import os
from pathlib import Path

import psycopg

from service.seals.signing import read_signing_key
from service.store.database import Database
from tests.casino import BANKER_WINS, PLAYER_WINS, Casino, at, part, wager
from tests.compatibility.golden_play import DAY, OPEN_DAY
from tests.compatibility.test_golden import HERE, as_recorded, pitbook, unpacked

GOLDEN = HERE / "format_1_quarter"
RECORDED = json.loads(unpacked(GOLDEN / "answers.json"))


def test_old_books_take_all_that_the_recipes_add(tmp_path):
    """One story, since each step needs the books as the last one left them."""
    own_key = tmp_path / "own.pem"
    own_key.write_text(read_signing_key(Path(os.environ["PITBOOK_SIGNING_KEY_FILE"])).public.pem())
    verify = ["verify", "--processes=1", "--json", "--public-key", GOLDEN / "public-key.pem", "--public-key", own_key]
    pitbook("migrate")
    with (
        Database(os.environ["PITBOOK_DATABASE_URL"]) as database,
        psycopg.connect(os.environ["PITBOOK_OWNER_DATABASE_URL"], autocommit=True) as owner,
    ):
        casino = Casino(database)
        pitbook(*verify)
        old_evidence_verifies(verify, tmp_path)
        no_old_day_is_revised(casino, owner)
        old_hands_have_neither_the_flag_nor_the_figure(casino)
        new_hands_have_both(casino, owner)
        a_void_takes_off_only_what_its_hand_added(casino)
        the_new_rule_refuses_only_new_entries(casino)
        the_new_movement_goes_into_an_old_shift(casino)
        the_new_kind_is_posted_batched_and_voided(casino)
        the_new_side_bet_is_priced_and_settled(casino)
        all_verifies_before_and_after_a_rebuild(casino, verify, tmp_path)


def naturals(casino, period=OPEN_DAY):
    return {row["table"]: row["naturals"] for row in casino.report(period)["tables"]}["BAC-1"]


def old_naturals(casino):
    """One of format 1, whose day is locked, and one of the release before the recipes."""
    hands = [hand for hand in casino.journal() if hand["kind"] == "hand" and hand["natural"]]
    return hands[0], next(hand for hand in hands if hand["at"].startswith("2026-10-02T01:30"))


def old_evidence_verifies(verify, folder):
    file = folder / "old.jsonl"
    file.write_bytes(unpacked(GOLDEN / "evidence.jsonl"))
    assert as_recorded(json.loads(pitbook(*verify, file)), RECORDED["evidence"]) == RECORDED["evidence"]


def no_old_day_is_revised(casino, owner):
    revisions = "SELECT day, revision FROM revisions ORDER BY day, revision"
    closed = owner.execute(revisions).fetchall()
    for day in {day for day, _ in closed}:
        casino.post(f"/v1/properties/lv/reports/daily/{day}", by="finance", status=202)
    casino.close_days(str(closed[-1][0]))
    assert owner.execute(revisions).fetchall() == closed


def old_hands_have_neither_the_flag_nor_the_figure(casino):
    assert [part(hand, "natural", "dealer") for hand in old_naturals(casino)] == [(True, None)] * 2
    assert casino.every("/v1/exceptions", flag="no_dealer") == []
    assert [naturals(casino, period) for period in (DAY, OPEN_DAY, "2026-07", "2026-Q3")] == [0, 0, 0, 0]
    assert casino.get("/v1/tables/BAC-1/shifts/1")["movements"]["voucher"] == "0.00"
    path = "/v1/properties/lv/reports/quarterly/2026-Q3"
    assert as_recorded(casino.get(path), RECORDED["reads"][path]) == RECORDED["reads"][path]


def new_hands_have_both(casino, owner):
    natural = casino.hand(PLAYER_WINS, wager("player", 100), at=at("19:00", OPEN_DAY))
    drawn = casino.hand(BANKER_WINS, wager("player", 100), at=at("19:01", OPEN_DAY), dealer="D17")
    assert ["no_dealer" in hand["flags"] for hand in (natural, drawn)] == [True, False]
    assert [found["seq"] for found in casino.every("/v1/exceptions", flag="no_dealer")] == [natural["seq"]]

    casino.close_days(OPEN_DAY)
    assert naturals(casino) == naturals(casino, "2026-10") == 1
    sheet = casino.report(OPEN_DAY, format="csv").get_data().decode("utf-8-sig")
    assert {row["table"]: row["naturals"] for row in csv.DictReader(io.StringIO(sheet))}["BAC-1"] == "1"
    assert owner.execute("SELECT sum(naturals), min(naturals) FROM audit.figures").fetchone() == (1, 0)
    assert owner.execute("SELECT count(naturals) FROM figures").fetchone() == (1,), "A zero is stored as null."


def a_void_takes_off_only_what_its_hand_added(casino):
    locked, recent = old_naturals(casino)
    today = casino.void(locked)["booked_day"]
    casino.void(recent)
    casino.void(casino.hand(PLAYER_WINS, at=at("19:02", OPEN_DAY)))
    casino.close_days(OPEN_DAY)
    assert (naturals(casino, today), naturals(casino)) == (0, 1)


def the_new_rule_refuses_only_new_entries(casino):
    assert [entry["reason"] for entry in casino.journal() if entry.get("type") == "fill"] == [None]
    assert casino.record("movements", "supervisor", 422, type="fill", amount=100)["code"] == "reason_required"


def the_new_movement_goes_into_an_old_shift(casino):
    casino.record("movements", "supervisor", at=at("19:10", OPEN_DAY), type="voucher", amount=250)
    shift = casino.get("/v1/tables/BAC-1/shifts/2")
    assert (shift["movements"]["voucher"], shift["box"]["expected"]) == ("250.00", "250.00")


def the_new_kind_is_posted_batched_and_voided(casino):
    body = {"at": at("19:20", OPEN_DAY), "finding": "Sound"}
    events = [{"key": "batched", "type": "inspections", "body": body}]
    casino.record("inspections", "terminal", 403, **body)
    casino.record("batch", "terminal", 403, events=events)
    assert casino.record("inspections", "supervisor", 422)["errors"][0]["pointer"] == "/finding"

    posted = casino.record("inspections", "supervisor", **body)
    (batched,) = casino.record("batch", "supervisor", events=events)["items"]
    assert part(posted, "kind", "finding", "shift") == ("inspection", "Sound", 2)
    assert casino.record("inspections", "supervisor", key="batched", **body)["seq"] == batched["seq"]

    casino.key("boss", ["supervisor"])
    casino.void(posted, "boss")
    casino.void(batched, "boss", replacement={"finding": "A bent card"})
    found = [entry for entry in casino.journal() if entry["kind"] == "inspection"]
    assert [entry["finding"] for entry in found if not entry.get("voided_by")] == ["A bent card"]


def the_new_side_bet_is_priced_and_settled(casino):
    # Each hand is a natural about 18.95% of the time, so one of the two is in about 34.3% of the deals.
    assert abs(casino.get("/v1/odds", decks=8)["edges"]["any_natural"] - (1 - 2.5 * 0.343)) < 0.002
    casino.record("rules", "admin", at=at("20:00", OPEN_DAY), rules={"side_bets": {"any_natural": {}}})
    won = casino.hand(PLAYER_WINS, wager("any_natural", 100), at=at("20:01", OPEN_DAY))
    lost = casino.hand(BANKER_WINS, wager("any_natural", 100), at=at("20:02", OPEN_DAY))
    assert (won["win"], lost["win"]) == ("-150.00", "100.00")
    casino.close_days(OPEN_DAY)
    assert [row["win"] for row in casino.report(OPEN_DAY)["bets"] if row["bet"] == "any_natural"] == ["-50.00"]


def all_verifies_before_and_after_a_rebuild(casino, verify, folder):
    before = pitbook(*verify), casino.report(OPEN_DAY)
    pitbook("rebuild")
    assert (pitbook(*verify), casino.report(OPEN_DAY)) == before
    pitbook("export", "lv", "--from", OPEN_DAY, "--to", OPEN_DAY, "--output", folder / "new.jsonl")
    pitbook(*verify, folder / "new.jsonl")

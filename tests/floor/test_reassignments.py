"""A reassigned wager in everything that reads the books."""

import csv
import io
import json
from decimal import Decimal

from click.testing import CliRunner

from service.cli.main import main
from service.seals.signing import configured_key
from tests.casino import BANKER_WINS, NIGHT, PLAYER_WINS, at, part, wager


def reassign(casino, hand, patron, wager=0, by="supervisor", **more):
    route = f"entries/{hand['seq']}/reassign"
    return casino.record(route, by, table=hand["table"], wager=wager, patron=patron, reason="Wrong card", **more)


def test_ratings_searches_and_statements_are_as_if_the_names_had_been_right_at_first(casino):
    casino.add_table("RIGHT", commission={"method": "tab"})
    casino.key("boss", ["supervisor"])
    # Each wager has the names that it is given in turn, and the last hand is voided.
    play = [
        (BANKER_WINS, [("banker", 500, "P1 P2"), ("player", 30, "P2")]),
        (PLAYER_WINS, [("banker", 200, "P2"), ("tie", 10, "P1")]),
        (BANKER_WINS, [("banker", 100, "P2 P1 P2"), ("tie", 900, "P2 P3 P1")]),
        (PLAYER_WINS, [("player", 70, "P3 P2")]),
        (BANKER_WINS, [("banker", 60, "P1 P2")]),
    ]
    for minute, (cards, stakes) in enumerate(play):
        right, wrong = (
            casino.hand(
                cards,
                *(wager(bet, amount, names.split()[turn]) for bet, amount, names in stakes),
                table=table,
                at=at(f"21:0{minute}"),
            )
            for table, turn in (("RIGHT", -1), ("BAC-1", 0))
        )
        for index, (*_, names) in enumerate(stakes):
            for patron, by in zip(names.split()[1:], ("supervisor", "boss"), strict=False):
                reassign(casino, wrong, patron, index, by)
    casino.void(right)
    casino.void(wrong)

    def seen(table, patron):
        def found(**filters):
            hands = casino.every("/v1/hands", table=table, patron=patron, limit=1, **filters)
            return [part(hand, "at", "wagers") for hand in hands]

        rows = csv.DictReader(io.StringIO(casino.get("/v1/hands", table=table, patron=patron, format="csv").text))
        totals = casino.get(f"/v1/patrons/{patron}/statement", table=table)["totals"]
        return (
            casino.get(f"/v1/patrons/{patron}/rating", table=table)["totals"],
            [found(), found(descending="true"), found(min_amount=400), found(voided="false", own_wagers="true")],
            [part(row, "patron", "amount") for row in rows],
            [row for row in totals if Decimal(row["staked"])],
        )

    for patron in ("P1", "P2", "P3"):
        assert seen("BAC-1", patron) == seen("RIGHT", patron)
    assert part(seen("BAC-1", "P2")[0][0], "hands", "wagers", "handle", "net") == (4, 5, "900.00", "410.00")
    assert casino.tabs() == casino.tabs("RIGHT") == {"P2": "30.00"}


def test_a_reassignment_is_shown_on_its_hand_and_in_the_ledgers_and_revises_its_day(casino, owner):
    hand = casino.hand(BANKER_WINS, wager("banker", 500, seat=3), at=at())
    casino.close_days(NIGHT)
    given = reassign(casino, hand, "P2", key="once")
    assert reassign(casino, hand, "P2", key="once") == given
    assert reassign(casino, hand, "P3", status=422, at=at())["code"] == "invalid_request"

    present = {"reassigned": [{"wager": 0, "patron": "P2", "seat": 3, "by": given["seq"]}]}
    assert casino.journal()[1] == casino.get("/v1/tables/BAC-1/shoes/1")["hands"][0] == hand | present
    assert [entry["seq"] for entry in casino.every("/v1/exceptions", flag="wager_reassigned")] == [given["seq"]]
    (row,) = csv.DictReader(io.StringIO(casino.get("/v1/exceptions", flag="wager_reassigned", format="csv").text))
    assert part(row, "amends", "at_issue", "reason") == (str(hand["seq"]), "500.00", "Wrong card")
    assert [part(line, "action", "patron", "balance") for line in casino.every("/v1/commission")] == [
        ("charge", "P1", "25.00"),
        ("reassignment", "P1", "0.00"),
        ("reassignment", "P2", "25.00"),
    ]
    lines = casino.every("/v1/patrons/P1/statement")
    assert [part(line, "note", "net") for line in lines] == [(None, "475.00"), ("reassigned", "-475.00")]
    assert owner.execute("SELECT hand, from_patron, patron FROM audit.reassignments").fetchall() == [(2, "P1", "P2")]
    by_patron = "SELECT patron, sum(sign), sum(net) FROM audit.wagers GROUP BY patron ORDER BY patron"
    assert owner.execute(by_patron).fetchall() == [("P1", 0, 0), ("P2", 1, 475)]
    casino.close_days(NIGHT)
    assert casino.report()["revision"] == 2


def test_a_waiver_stands_in_the_way_of_only_the_commission_that_is_on_the_tab_by_now(casino):
    own, given_away, voided = (casino.hand(BANKER_WINS, wager("banker", 500, name)) for name in ("P1", "P1", "P3"))
    reassign(casino, given_away, "P2")
    reassign(casino, voided, "P1")
    casino.void(voided)
    for patron, hand in (("P1", own), ("P2", given_away)):
        waiver = casino.record("commission", "supervisor", action="waive", patron=patron, reason="Agreed")
        assert casino.void(hand, status=409)["waiver"] == waiver["seq"]


def test_a_locked_month_stays_and_books_and_evidence_verify_from_after_the_hand(casino, environment, owner, tmp_path):
    def pitbook(*arguments):
        result = CliRunner().invoke(main, [*map(str, arguments), "--json"], env=environment, catch_exceptions=False)
        return json.loads(result.stdout).get("faults", [])

    casino.key("boss", ["supervisor"])
    stakes = wager("banker", 500), wager("player", 40)
    first, second = (casino.hand(BANKER_WINS, *stakes, at=at(day="2026-06-30")) for _ in range(2))
    for hand in (first, second):
        reassign(casino, hand, "P2")
    casino.close_days("2026-06-30")
    casino.lock("2026-06")
    june = casino.report("2026-06")
    today = reassign(casino, first, "P3", by="boss")["booked_day"]
    casino.void(second)
    assert (casino.report("2026-06"), casino.tabs()) == (june, {"P3": "25.00"})

    (tmp_path / "key.pem").write_text(configured_key().public.pem())
    pitbook("export", "lv", "--from", today, "--to", today, "--output", tmp_path / "evidence.jsonl")
    assert pitbook("verify", tmp_path / "evidence.jsonl", "--processes=1", "--public-key", tmp_path / "key.pem") == []
    assert pitbook("verify", "--processes=1") == []
    owner.execute("UPDATE reassignments SET patron = 'P9'")
    assert "reassignments" in pitbook("verify", "--processes=1")[0]["detail"]
    pitbook("rebuild")
    assert pitbook("verify", "--processes=1") == []

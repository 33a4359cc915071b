"""Any mistakes in opening and closing shifts, once corrected, leave the books as if they had been right at first."""

import csv
import json
import random
from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from decimal import Decimal
from functools import partial

import pytest
from click.testing import CliRunner

from service.books import clerk
from service.books.requests import Context
from service.cli.main import main
from service.seals.signing import configured_key
from tests.casino import BANKER_WINS, PLAYER_WINS, TIE, part, wager

START = datetime.fromisoformat("2026-06-29T12:00:00-07:00")
DAYS = ("2026-06-29", "2026-06-30", "2026-07-01", "2026-07-02")
HOURS = 80
MOVEMENTS = ("buy_in", "fill", "credit", "marker", "marker_chips", "marker_cash", "mispay_recovery")
NOT_ADDED_UP = {"table", "game", "currency", "name", "pit", "voids", "commission_outstanding"}


def hour(number):
    return (START + timedelta(hours=number)).isoformat()


@dataclass(frozen=True)
class Stated:
    """A shift as someone tells it."""

    opens: int
    closes: int
    opener: int
    closer: int
    cash: int


def some_shifts(chance, count):
    bounds = sorted(chance.sample(range(HOURS), 2 * count))
    bounds[2] = chance.choice(bounds[1:3])  # Often one opens as the other closes.
    return [Stated(*bounds[2 * n : 2 * n + 2], *(chance.randrange(9000) for _ in range(3))) for n in range(count)]


def some_play(chance):
    def one():
        if chance.random() < 0.5:
            return "movements", {"type": chance.choice(MOVEMENTS), "amount": chance.randrange(1, 900), "patron": "P1"}
        stake = wager(chance.choice(("player", "banker")), chance.randrange(1, 900))
        return "hands", {**chance.choice((BANKER_WINS, PLAYER_WINS, TIE)), "wagers": [stake]}

    return [(chance.randrange(HOURS), *one()) for _ in range(14)]


def enter(casino, table, shifts, play):
    """Everything in order of time, which moves nothing. Returns each shift's opener and closer, and the play."""
    steps = [(shift.opens, 1, "shifts", {"opener": shift.opener}) for shift in shifts]
    steps += [(shift.closes, 0, f"shifts/{n}/close", {"closer": shift.closer}) for n, shift in enumerate(shifts, 1)]
    steps += [(at, 2, route, body) for at, route, body in play]
    entries = [
        casino.record(route, "supervisor", table=table, at=hour(at), **body)
        for at, _, route, body in sorted(steps, key=lambda step: step[:2])
    ]
    for number, shift in enumerate(shifts, 1):
        casino.record(f"shifts/{number}/count", "finance", table=table, cash=shift.cash)
    openers, closers = ([entry for entry in entries if entry["kind"] == kind] for kind in ("opener", "closer"))
    return openers, closers, [entry for entry in entries if entry["kind"] in ("hand", "movement")]


def correct(casino, chance, truth, openers, closers, forgotten):
    """In any order. One that must wait for another is refused, and tried again."""

    def replacing(entry, **right):
        return f"entries/{entry['seq']}/void", {"reason": "Wrong", "replacement": {**right, "move_entries": True}}

    to_do = [
        replacing(entry, at=hour(right.opens), opener=right.opener) for entry, right in zip(openers, truth, strict=True)
    ]
    to_do += [
        replacing(entry, at=hour(right.closes), closer=right.closer)
        for entry, right in zip(closers, truth, strict=True)
    ]
    for _ in range(len(to_do)):
        chance.shuffle(to_do)
        answers = [casino.send("POST", f"/v1/tables/WRONG/{route}", "boss", json=body) for route, body in to_do]
        assert {answer.json.get("code") for answer in answers} <= {None, "shift_overlap", "shift_reversed"}
        to_do = [each for each, answer in zip(to_do, answers, strict=True) if answer.status_code != 201]
    assert to_do == []
    record = partial(casino.record, by="boss", table="WRONG")
    moving = {"move_entries": True, "reason": "Forgotten"}
    number = record(
        "shifts", at=hour(forgotten.opens), until=hour(forgotten.closes), opener=forgotten.opener, **moving
    )["shift"]
    record(f"shifts/{number}/close", at=hour(forgotten.closes), closer=forgotten.closer)
    record(f"shifts/{number}/count", cash=forgotten.cash)


def stray_shift(casino):
    """Another table's opener and closer, both taken back."""
    record = partial(casino.record, by="supervisor", table="WRONG", move_entries=True, reason="Late")
    opener = record("shifts", at=hour(HOURS), opener=777)
    closer = record(f"shifts/{opener['shift']}/close", at=hour(HOURS + 2), closer=999)
    casino.void(closer, "boss")
    casino.void(opener, "boss")


def figures(casino, table, days):
    sums = Counter()
    for row in (row for day in days for row in casino.report(day)["tables"] if row["table"] == table):
        added = {name: cell for name, cell in row.items() if name not in NOT_ADDED_UP and isinstance(cell, str | int)}
        sums.update({name: Decimal(cell) for name, cell in added.items()})
    return {name: total for name, total in sums.items() if total}


def balances(casino, table, **days):
    rows = casino.get("/v1/properties/lv/trial-balance", **days)["items"]
    return {row["account"]: row["closing"] for row in rows if row["table"] == table and Decimal(row["closing"])}


def shifts_of(casino, table):
    def told(number):
        shift = casino.get(f"/v1/tables/{table}/shifts/{number}")
        hands = casino.every("/v1/hands", table=table, shift=number)
        names = (
            "opened_at",
            "closed_at",
            "gaming_day",
            "tray",
            "box",
            "movements",
            "walk",
            "handle",
            "theoretical_win",
        )
        return *part(shift, *names), [hand["at"] for hand in hands]

    return sorted(told(shift["shift"]) for shift in casino.every(f"/v1/tables/{table}/shifts"))


@pytest.mark.parametrize(
    ("seed", "mistakes_in_format", "locked"),
    [
        (1, 2, False),
        (2, 1, False),
        (3, 2, True),
        (4, 1, True),
    ],
)
def test_corrected_books_are_those_that_were_right_at_first(
    api, environment, tmp_path, seed, mistakes_in_format, locked
):
    chance, casino = random.Random(seed), api
    truth, play = some_shifts(chance, 4), [*some_play(chance), (HOURS + 1, "movements", {"type": "fill", "amount": 5})]
    remembered = [shift for shift in truth if shift is not truth[seed % 3]]
    wrong = [replace(told, cash=right.cash) for told, right in zip(some_shifts(chance, 3), remembered, strict=True)]
    casino.key("boss", ["supervisor", "finance"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(clerk, "Context", partial(Context, format=mistakes_in_format))
        casino.add_property()
        for table in ("RIGHT", "WRONG"):
            casino.add_table(table, commission={"method": "tab"})
        *_, right_play = enter(casino, "RIGHT", truth, play)
        openers, closers, wrong_play = enter(casino, "WRONG", wrong, play)
    assert {entry["format"] for entry in casino.journal("WRONG")} == {mistakes_in_format}
    casino.close_days(DAYS[-1])
    if locked:
        casino.lock("2026-06")
    june = casino.report("2026-06")

    early, late = chance.sample(range(len(play)), 2)
    for entries in (right_play, wrong_play):
        casino.void(entries[early], "boss")
    stray_shift(casino)
    correct(casino, chance, remembered, openers, closers, truth[seed % 3])
    for entries in (right_play, wrong_play):
        casino.void(entries[late], "boss")
    casino.close_days(DAYS[-1])

    assert shifts_of(casino, "WRONG") == shifts_of(casino, "RIGHT")
    assert balances(casino, "WRONG") == balances(casino, "RIGHT")
    if locked:
        days = (*DAYS, casino.get("/v1/tables/WRONG")["gaming_day"])
        assert casino.report("2026-06") == june
        counted = ("fills", "credits", "drop", "counted_win", "over_short", "win", "uncounted_shifts")
        assert [figures(casino, "WRONG", days).get(name) for name in counted] == [
            figures(casino, "RIGHT", days).get(name) for name in counted
        ]
    else:
        for day in DAYS:
            assert figures(casino, "WRONG", [day]) == figures(casino, "RIGHT", [day])
            assert balances(casino, "WRONG", to=day) == balances(casino, "RIGHT", to=day)

    def pitbook(*arguments):
        result = CliRunner().invoke(main, [*map(str, arguments), "--json"], env=environment, catch_exceptions=False)
        assert json.loads(result.stdout).get("faults", []) == []

    pitbook("verify", "--processes=1")
    (tmp_path / "key.pem").write_text(configured_key().public.pem())
    pitbook("export", "lv", "--from", DAYS[-1], "--to", DAYS[-1], "--output", tmp_path / "evidence.jsonl")
    pitbook("verify", tmp_path / "evidence.jsonl", "--processes=1", "--public-key", tmp_path / "key.pem")
    pitbook("rebuild")
    pitbook("verify", "--processes=1")


def test_a_moved_entry_is_shown_in_its_present_shift_wherever_it_is_read(casino):
    casino.record("shifts", "supervisor", at=hour(0), opener=100)
    casino.hand(TIE, at=hour(2))
    moving = {"move_entries": True, "reason": "Late"}
    casino.record("shifts/1/close", "supervisor", at=hour(1), closer=100, **moving)

    def seen():
        pit = casino.get("/v1/pit", property="lv")["exceptions"]
        lists = casino.journal(), casino.every("/v1/hands"), casino.get("/v1/tables/BAC-1/shoes/1")["hands"], pit
        files = (casino.get(path, format="csv").text for path in ("/v1/hands", "/v1/exceptions"))
        return (
            [entry["present_shift"] for entries in lists for entry in entries if entry["kind"] == "hand"],
            [row["shift"] for text in files for row in csv.DictReader(text.splitlines()) if row["number"]],
        )

    assert seen() == ([None] * 4, [""] * 2)
    casino.record("shifts", "supervisor", at=hour(1), opener=100, **moving)
    assert seen() == ([2] * 4, ["2"] * 2)

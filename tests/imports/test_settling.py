"""A long log is settled in other processes, which must change nothing of its result."""

import multiprocessing

import pytest

from service.imports import importing
from service.imports.booking import settling
from tests.casino import at
from tests.imports.logs import NIGHT, edited, faults

DAYS = [f"07-{day}" for day in range(14, 24)]
LOG = [row for day in DAYS for row in edited(NIGHT, "07-14", day)]


@pytest.fixture(autouse=True)
def _in_processes(monkeypatch):
    monkeypatch.setattr(settling, "default_processes", lambda: 2)
    monkeypatch.setattr(settling, "WORTH_PROCESSES", 0)
    monkeypatch.setattr(settling, "HANDS_A_TASK", 2)


def test_the_processes_settle_by_the_tables_rules_and_reject_by_line(load, casino):
    casino.record("rules", "admin", rules={"tie_pays": 9, "side_bets": {"lucky_6": {}}}, at=at("06:00", "2026-07-22"))
    result = load([*LOG[:-1], LOG[-1].replace("9H KS", "2H KS")], "--skip-rejected")
    # Ten nights lose 1047.50 each. The last two pay 25 more on the tie, and the last lacks a hand that won 300.
    assert (result["added"], result["win"], faults(result)) == (29, "-10825.00", [(51, "drawing_rules")])
    assert casino.totals("2026-07-23")["win"] == "-1372.50"
    assert not multiprocessing.active_children()


def test_a_process_that_is_killed_stops_the_import_with_nothing_written(load, casino, monkeypatch):
    def kill_the_processes(*_):
        for process in multiprocessing.active_children():
            process.kill()
            process.join()

    monkeypatch.setattr(importing, "settle_repeated_times", kill_the_processes)
    before = casino.journal()
    assert "processes was killed" in load.refusal(LOG)
    assert casino.journal() == before

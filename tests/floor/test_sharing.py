"""Hands that wait at the same moment share a commit, and come out as they would have alone."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import pytest

from service.floor import sharing
from service.store.books import lock_book
from tests.casino import BANKER_WINS, PLAYER_WINS, TIE, at, wager
from tests.faults.production import eventually

TABLES = ("BAC-1", "BAC-2", "BAC-3", "BAC-4")


@pytest.fixture
def floor(casino):
    for table in (*TABLES[1:], "FIRST"):
        casino.add_table(table, commission={"method": "tab"})
    casino.key("terminal")
    return casino


@contextmanager
def behind_a_commit(casino, monkeypatch):
    """A hand's commit is held up until the block ends. Yields a function that sends a hand, and returns its future."""
    entered, released, record_together = Event(), Event(), sharing.record_together

    def held_up(database, events):
        entered.set()
        assert released.wait(30)
        return record_together(database, events)

    def send(table, body, key=None):
        return pool.submit(casino.send, "POST", f"/v1/tables/{table}/hands", "terminal", key, json=body)

    monkeypatch.setattr(sharing, "record_together", held_up)
    with ThreadPoolExecutor(10) as pool:
        send("FIRST", TIE)
        assert entered.wait(30)
        try:
            yield send
        finally:
            released.set()


def gathered(casino, monkeypatch, *hands):
    """The answers to hands that all wait for the same commit, in this order."""
    monkeypatch.setattr(sharing, "_PATIENCE_S", 30)
    waiting = casino.app.extensions["pitbook.shared_commits"]._waiting
    with behind_a_commit(casino, monkeypatch) as send:
        answers = []
        for hand in hands:
            answers.append(send(*hand))
            eventually(lambda: len(waiting) == len(answers))
    return [answer.result() for answer in answers]


def commits_of_hands(casino):
    """The tables that each transaction dealt at."""
    with casino.database.session() as session:
        rows = session.connection.execute(
            "SELECT array_agg(table_id ORDER BY table_id) FROM entries "
            "WHERE kind = 'hand' AND table_id <> 'FIRST' GROUP BY xmin::text"
        )
        return sorted(tables for (tables,) in rows)


def banker(amount):
    return {**BANKER_WINS, "wagers": [wager("banker", amount)], "at": at()}


def test_each_table_gets_its_own_hand_and_tab_from_one_commit(floor, monkeypatch):
    answers = gathered(floor, monkeypatch, *((table, banker(100 * n)) for n, table in enumerate(TABLES, 1)))
    assert commits_of_hands(floor) == [list(TABLES)]
    assert [(answer.json["table"], answer.json["win"]) for answer in answers] == [
        (table, f"-{95 * n}.00") for n, table in enumerate(TABLES, 1)
    ]
    assert [floor.tabs(table) for table in TABLES] == [{"P1": f"{5 * n}.00"} for n in range(1, 5)]
    assert [floor.journal(table)[-1] for table in TABLES] == [answer.json for answer in answers]
    floor.close_days()
    assert floor.totals()["win"] == "-950.00"


def test_a_refusal_a_replay_and_a_second_hand_at_one_table_leave_the_others_alone(floor, monkeypatch):
    first = floor.post("/v1/tables/BAC-4/hands", banker(20), key="again")
    answers = gathered(
        floor,
        monkeypatch,
        ("BAC-1", banker(100), "twice"),
        ("BAC-1", banker(100), "twice"),
        ("BAC-2", {**PLAYER_WINS, "wagers": [wager("big", 5)]}),
        ("BAC-3", banker(100)),
        ("BAC-3", banker(200)),
        ("BAC-4", banker(20), "again"),
        ("NONE", TIE),
    )
    assert [answer.json.get("code") or answer.json["seq"] for answer in answers] == [
        *(2, 2, "bet_not_offered", 2, 3, 2, "unknown_table")
    ]
    assert [index for index, answer in enumerate(answers) if "Idempotent-Replayed" in answer.headers] == [1, 5]
    assert answers[5].json == first
    assert commits_of_hands(floor) == [["BAC-1", "BAC-3"], ["BAC-3"], ["BAC-4"]]


def test_a_locked_table_is_passed_over_and_its_hand_waits_alone(floor):
    with ThreadPoolExecutor(1) as pool:
        with floor.database.transaction() as session:
            lock_book(session, "BAC-1")
            held = pool.submit(floor.hand, TIE)
            waiting = "SELECT count(*) FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            eventually(lambda: session.connection.execute(waiting).fetchone()[0])
            assert floor.hand(TIE, table="BAC-2")["seq"] == 2
            assert not held.done()
        assert held.result()["seq"] == 2


def test_a_hand_does_not_wait_for_a_commit_that_is_held_up(floor, monkeypatch):
    with behind_a_commit(floor, monkeypatch) as send:
        assert send("BAC-2", TIE).result(30).status_code == 201
    assert commits_of_hands(floor) == [["BAC-2"]]


def test_a_hand_that_the_database_rejects_fails_alone(floor, owner, monkeypatch):
    owner.execute("ALTER TABLE wagers ADD CHECK (amount <> 1300)")
    answers = gathered(floor, monkeypatch, ("BAC-1", banker(100)), ("BAC-2", banker(13)), ("BAC-3", banker(100)))
    assert [answer.status_code for answer in answers] == [201, 500, 201]
    assert commits_of_hands(floor) == [["BAC-1"], ["BAC-3"]]


def test_a_hand_that_waits_for_its_days_mark_fails_alone(floor, owner, monkeypatch):
    floor.post("/v1/tables/BAC-1/hands", banker(20))
    with owner.transaction():
        owner.execute("DELETE FROM marked_days WHERE table_id = 'BAC-1'")  # As by a build that has stalled.
        answers = gathered(floor, monkeypatch, *((table, banker(100)) for table in TABLES[:3]))
    assert [answer.json.get("code") or answer.status_code for answer in answers] == ["busy", 201, 201]

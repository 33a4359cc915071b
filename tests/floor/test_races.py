import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from decimal import Decimal
from threading import Barrier, Event

from service.books.actors import Actor, Role
from service.books.table.kinds.hands import RecordHand
from service.floor import writing
from service.games.drawing import Outcome
from tests.casino import PLAYER_WINS, TIE, at, wager

CLIENTS = 6


def together(*calls):
    barrier = Barrier(len(calls))

    def when_all_are_ready(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(when_all_are_ready, calls))


def test_concurrent_retries_make_one_entry(casino):
    casino.key("terminal")
    for number in range(5):
        retry = lambda: casino.send("POST", "/v1/tables/BAC-1/hands", "terminal", f"k{number}", json=TIE)  # noqa: B023, E731
        answers = together(*[retry] * CLIENTS)
        assert {(answer.status_code, answer.data) for answer in answers} == {(201, answers[0].data)}
        assert sum("Idempotent-Replayed" not in answer.headers for answer in answers) == 1
    assert len(casino.journal()) == 6


def test_concurrent_voids_make_one_void(casino):
    casino.key("supervisor")
    path = f"/v1/tables/BAC-1/entries/{casino.hand(PLAYER_WINS, wager('banker', 100), at=at())['seq']}/void"
    answers = together(*[lambda: casino.send("POST", path, "supervisor", json={"reason": "Wrong"})] * CLIENTS)
    assert sorted(answer.status_code for answer in answers) == [201] + [409] * (CLIENTS - 1)
    assert (casino.totals()["voids"], casino.totals()["win"]) == (1, "0.00")


def test_concurrent_hands_leave_one_unbroken_chain(casino):
    casino.key("terminal")
    together(*[lambda: [casino.hand(TIE) for _ in range(10)]] * CLIENTS)
    journal = casino.journal()
    assert [entry["number"] for entry in journal[1:]] == list(range(1, 10 * CLIENTS + 1))
    assert [entry["previous"] for entry in journal[1:]] == [entry["hash"] for entry in journal[:-1]]


def test_each_write_that_races_a_lock_falls_on_exactly_one_side(casino):
    casino.add_table("BAC-2")
    for role in ("terminal", "finance"):
        casino.key(role)
    locked = Event()

    def late_hand(table):
        return casino.hand(PLAYER_WINS, wager("banker", 1), at=at(day="2026-07-31"), table=table)

    def write(table):
        hands = [late_hand(table)]
        while not locked.is_set():
            time.sleep(0.01 * len(hands))  # Ever more slowly, so that the lock finds a gap in the end.
            hands.append(late_hand(table))
        return [*hands, late_hand(table)]

    def lock():
        try:
            for _ in range(500):
                casino.close_days("2026-07-31")
                if casino.send("POST", "/v1/properties/lv/reports/monthly/2026-07/lock", "finance").status_code == 201:
                    return casino.report("2026-07")
            return None
        finally:
            locked.set()

    hands = [late_hand("BAC-1")]
    report, *written = together(lock, lambda: write("BAC-1"), lambda: write("BAC-2"))
    hands += [hand for each in written for hand in each]
    lock_seq = {e["table"]: e["seq"] for t in ("BAC-1", "BAC-2") for e in casino.journal(t) if e["kind"] == "lock"}
    before = [hand for hand in hands if hand["seq"] < lock_seq[hand["table"]]]
    assert all((hand["booked_day"] == "2026-07-31") == (hand in before) for hand in hands)
    casino.close_days("2026-07-31")
    assert casino.report("2026-07") == report
    assert Decimal(report["totals"][0]["win"]) == len(before)
    after = {hand["booked_day"] for hand in hands if hand not in before}
    assert sum(casino.report(day)["prior_period"][0]["hands"] for day in after) == len(hands) - len(before)


def test_a_write_that_holds_its_table_as_the_lock_arrives_stops_the_lock(casino, database, owner):
    casino.hand(TIE, at=at(day="2026-07-31"))
    casino.close_days("2026-07-31")
    casino.key("finance")
    with ThreadPoolExecutor(1) as pool:
        with database.transaction() as session:
            late = RecordHand(at=datetime.fromisoformat(at(day="2026-07-31")), outcome=Outcome.TIE)
            writing.write(session, Actor("t", frozenset({Role.TERMINAL})), "BAC-1", [writing.Event("k", late)])
            locking = pool.submit(casino.lock, "2026-07", 409)
            while not (locking.done() or owner.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount):
                time.sleep(0.01)
        assert locking.result()["days_due"] == ["2026-07-31"]

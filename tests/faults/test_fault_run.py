"""Terminals deal and retry while each part is killed in turn. `make faults` runs more rounds.

The seed fixes the play and the order of the faults. Where in the play a fault lands is up to the machine.
"""

import os
import signal
import time
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from operator import itemgetter
from random import Random
from threading import Event

import psycopg
import redis
from standardwebhooks import Webhook

from tests.casino import CAGE_ID
from tests.events.receivers import answers, receiving
from tests.faults.cashier import Cashier
from tests.faults.production import eventually
from tests.faults.proxy import proxy_to
from tests.faults.standby import with_standby
from tests.faults.terminal import Terminal, assert_books_are_the_terminals

ROUNDS, SEED = int(os.environ.get("FAULT_ROUNDS", 1)), int(os.environ.get("FAULT_SEED", 1))
TABLES = ("BAC-1", "BAC-2", "BAC-3")
DAYS = 3
PAUSE_S = 0.1
CRASH_LOOP_S = 5.5  # Granian exits if a process dies this soon after it replaced another.
EVENTS = ["entry.recorded", "day.closed"]

BUILDS_WAITING_TO_SEAL = """
    SELECT virtualtransaction FROM pg_locks WHERE relation = 'seals'::regclass AND NOT granted
    INTERSECT
    SELECT virtualtransaction FROM pg_locks WHERE relation = 'revisions'::regclass AND mode = 'RowExclusiveLock'
"""


class Floor:
    """Each fault checks that it really struck, and leaves the parts running again."""

    def __init__(self, production, stack):
        self.production, self.servers = production, production.servers
        self.pair = stack.enter_context(with_standby(production))
        self.to_postgres = [stack.enter_context(proxy_to(port)) for port in self.pair.ports]  # The primary's is first.
        url = production.url("service", [proxy.port for proxy in self.to_postgres])
        self.api = production.serve(2, PITBOOK_DATABASE_URL=url)
        self.worker, self.scheduler = production.start("worker"), production.start("scheduler")
        self.to_api = stack.enter_context(proxy_to(self.api.port, b"HTTP/1.1 201"))
        production.open_property(*TABLES)
        self.terminals = [Terminal(production, table, [self.to_api.port], SEED, DAYS) for table in TABLES]
        self.received, self.secret = [], Future()
        receiver = stack.enter_context(receiving(self._receive))
        self.secret.set_result(production.post("/v1/webhooks", url=receiver.url, types=EVENTS, after=0)["secret"])
        self.cashier = Cashier(production, [self.to_api.port], SEED, DAYS)
        self.clients = [*self.terminals, self.cashier]
        self._api_may_die_at = 0
        self.faults = [
            self.kill_whoever_is_bringing_a_marker,
            self.kill_api_processes_in_mid_write,
            self.kill_worker_in_mid_report,
            self.kill_worker_process_in_mid_report,
            self.kill_scheduler,
            self.kill_redis,
            self.kill_postgres,
            self.fail_over_to_the_standby,
            self.lose_the_answer_to_a_commit,
            self.lose_the_answer_to_a_terminal,
        ]

    @contextmanager
    def dealing(self):
        stop = Event()

        def deal(client):
            while not stop.wait(PAUSE_S):
                client.play()

        with ThreadPoolExecutor(len(self.clients)) as pool:
            self._dealers = [pool.submit(deal, client) for client in self.clients]
            try:
                yield
            finally:
                stop.set()
        for dealer in self._dealers:
            dealer.result()

    def seen(self, what):
        for dealer in self._dealers:
            if dealer.done():
                dealer.result()
        return sum(client.happened[what] for client in self.clients)

    @contextmanager
    def causing(self, what):
        before = self.seen(what)
        yield
        eventually(lambda: self.seen(what) > before)

    def await_play(self):
        for terminal, before in [(terminal, len(terminal.acknowledged)) for terminal in self.terminals]:
            # Two more, as the first may have been on its way already.
            eventually(lambda t=terminal, before=before: self.seen("hand") and len(t.acknowledged) > before + 1)

    def await_a_revision(self):
        before = self.production.query("SELECT count(*) FROM revisions")
        eventually(lambda: self.production.query("SELECT count(*) FROM revisions") > before)

    def kill_api_processes_in_mid_write(self):
        with self._api_processes_to_kill() as processes, self.causing("no answer"), self._holding("figures") as owner:
            waiting = "SELECT FROM pg_locks WHERE relation = 'figures'::regclass AND NOT granted"
            eventually(lambda: owner.execute(waiting).rowcount)
            for process in processes:
                process.kill()

    def kill_whoever_is_bringing_a_marker(self):
        """In the statement that appends it: a worker, or the API on behalf of the cashier."""
        brought = f"SELECT FROM registers WHERE table_id = '{CAGE_ID}' AND kind = 'brought' FOR UPDATE"
        eventually(lambda: self.production.query(brought))
        with self._api_processes_to_kill() as processes, psycopg.connect(self.production.url("owner")) as owner:
            owner.execute(brought)
            waiting = "SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            eventually(lambda: owner.execute(waiting).rowcount)
            for process in (*self.worker.children(), *processes):
                process.kill()

    def kill_worker_in_mid_report(self):
        self._in_mid_report(self._kill_and_start, self.worker)

    def kill_worker_process_in_mid_report(self):
        self._in_mid_report(lambda: [child.kill() for child in self.worker.children()])

    def kill_scheduler(self):
        self.await_a_revision()
        self._kill_and_start(self.scheduler)

    def kill_redis(self):
        """While the worker's one process is busy, so that its task ends with no broker to tell."""
        with redis.Redis.from_url(self.servers.redis_url) as client:
            client.set("witness", 1)
        with self._holding("seals") as owner:
            eventually(lambda: owner.execute(BUILDS_WAITING_TO_SEAL).fetchone())
            self.servers.redis.kill()
        self.await_play()  # Hands are recorded without it.
        self.servers.redis.start()
        with redis.Redis.from_url(self.servers.redis_url) as client:
            assert not client.exists("witness")

    def kill_postgres(self):
        crashes = self._crash_recoveries()
        with self.causing("503"):
            self.servers.postgres.kill()
        self.servers.postgres.start()
        assert self._crash_recoveries() == crashes + 1

    def fail_over_to_the_standby(self):
        """With commits that only the primary has, and that are lost with it."""
        processes = set(self.api.processes())
        with self.causing("503"):
            self.pair.standby.stop()
            eventually(self.pair.awaiting_the_standby)
            self.pair.fail_over()
        self.to_postgres.reverse()
        self.await_play()
        self.await_a_revision()
        assert set(self.api.processes()) == processes
        self.pair.copy_to_standby()

    def lose_the_answer_to_a_commit(self):
        self._lose_an_answer(self.to_postgres[0], "503")

    def lose_the_answer_to_a_terminal(self):
        self._lose_an_answer(self.to_api, "no answer")

    def assert_each_entry_and_revision_is_one_event_and_was_received_in_order(self):
        def feed():
            return [event for event in self.production.every("/v1/events") if event["type"] in EVENTS]

        entries = sorted(self.production.query("SELECT table_id, seq FROM journal"))
        revisions = self.production.query("SELECT day::text, revision FROM revisions")
        events = eventually(lambda: len(found := feed()) >= len(entries) + len(revisions) and found)
        told = [event["data"] for event in events]
        assert sorted(((each["table"], each["seq"]) for each in told if "seq" in each), key=itemgetter(0)) == entries
        assert sorted((each["day"], each["revision"]) for each in told if "seq" not in each) == sorted(revisions)
        eventually(lambda: self.production.get("/v1/webhooks/1")["waiting_since"] is None)
        assert list({event["id"]: event for event in self.received}.values()) == events

    def _receive(self, handler):
        """A signature is good for only five minutes, so it is checked as it arrives."""
        self.received.append(Webhook(self.secret.result(30)).verify(handler.body, dict(handler.headers)))
        answers(204)(handler)

    def _lose_an_answer(self, proxy, symptom):
        """The retry is a replay, which shows that the entry had been committed."""
        lost = proxy.lost
        with self.causing("replayed"), self.causing(symptom):
            proxy.lose_next_answer()
            eventually(lambda: proxy.lost > lost)

    def _in_mid_report(self, kill, *arguments):
        """With the revision written and its seal not. If the build had given up waiting, this tries again."""
        with self._holding("seals") as owner:

            def struck():
                build = eventually(lambda: owner.execute(BUILDS_WAITING_TO_SEAL).fetchone())
                kill(*arguments)
                return build in owner.execute(BUILDS_WAITING_TO_SEAL).fetchall()

            eventually(struck)

    @contextmanager
    def _api_processes_to_kill(self):
        eventually(lambda: time.monotonic() > self._api_may_die_at and len(self.api.processes()) == 2)
        killed = set(self.api.processes())
        yield killed
        eventually(lambda: len(set(self.api.processes()) - killed) == 2)
        self._api_may_die_at = time.monotonic() + CRASH_LOOP_S

    @contextmanager
    def _holding(self, table):
        with psycopg.connect(self.production.url("owner")) as owner:
            owner.execute(f"LOCK TABLE {table} IN SHARE MODE")
            yield owner

    def _kill_and_start(self, program):
        assert program.kill() == -signal.SIGKILL
        program.start()

    def _crash_recoveries(self):
        return self.servers.postgres.log.read_text().count("automatic recovery in progress")


def test_no_fault_loses_doubles_or_half_writes_an_entry_or_a_report(production):
    random = Random(SEED)
    with ExitStack() as stack:
        floor = Floor(production, stack)
        with floor.dealing():
            for _ in range(ROUNDS):
                for fault in random.sample(floor.faults, len(floor.faults)):
                    time.sleep(random.random() * PAUSE_S)
                    fault()
                    floor.await_play()
                floor.await_a_revision()
        floor.cashier.assert_cage_has_each_deposit_and_transfer_once(floor.terminals)
        assert_books_are_the_terminals(production, floor.terminals)
        floor.assert_each_entry_and_revision_is_one_event_and_was_received_in_order()
    assert all(program.process.poll() is None for program in production.programs)
    happened = sum((client.happened for client in floor.clients), Counter())
    print(f"\nSeed {SEED}: {ROUNDS * len(floor.faults)} faults, {dict(happened)}")  # noqa: T201

"""Webhooks, as the real workers send them."""

import csv
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from threading import Thread

import pytest
from werkzeug.serving import make_server

from service.embedded.machine.ports import LOOPBACK, free_port
from service.events.webhooks.delivering import deliver
from service.events.webhooks.registry import add_webhook
from service.store.announcements import EventType
from service.store.database import Session, connect
from tests.casino import NIGHT, TIE, at
from tests.events.feed import feed, number
from tests.events.receivers import answers, receiving, trickles, waits
from tests.faults.production import eventually
from tests.workers import test_workers
from tests.workers.test_workers import lose
from workers import courier

production = test_workers.production

DOCS = Path(__file__).parents[2] / "docs" / "events.md"


def serve(stack, app, port=0):
    server = make_server(LOOPBACK, port, app)
    Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    stack.callback(server.shutdown)
    return server.port


def finance_job_of_the_docs(monkeypatch, api_port, key, secret):
    monkeypatch.setenv("PITBOOK", f"http://{LOOPBACK}:{api_port}")
    monkeypatch.setenv("FINANCE_KEY", key)
    monkeypatch.setenv("WEBHOOK_SECRET", secret)
    job = {"__name__": "job"}
    exec(re.search(r"```python\n(.*?)```", DOCS.read_text(), re.DOTALL)[1], job)
    return job["app"]


def start_the_finance_job_of_the_docs(stack, production, monkeypatch):
    port = free_port()
    webhook = production.post("/v1/webhooks", url=f"http://{LOOPBACK}:{port}/pitbook", types=["day.final"])
    key = production.post("/v1/keys", name="job", roles=["finance"])["key"]
    serve(stack, finance_job_of_the_docs(monkeypatch, production.api.port, key, webhook["secret"]), port)


def test_no_bad_receiver_holds_up_a_report_or_the_finance_job_that_waits_for_it(production, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    production.open_property("BAC-1")
    with ExitStack() as stack:
        ways = (waits, trickles(b"HTTP/1.1 200 OK\r\nX-More: "), answers(503), answers(302, Location="/"))
        slow, _, failing, _ = bad = [stack.enter_context(receiving(way)) for way in ways]
        urls = [*(receiver.url for receiver in bad), f"http://{LOOPBACK}:{free_port()}/"]
        secrets = [production.post("/v1/webhooks", url=url, types=["entry.recorded"])["secret"] for url in urls]
        start_the_finance_job_of_the_docs(stack, production, monkeypatch)
        worker = production.start("worker")
        eventually(lambda: all(receiver.requests for receiver in bad))
        production.start("scheduler")

        lose(production, 100)
        saved = tmp_path / f"lv-{production.day_starts(1).date()}.csv"
        (row,) = eventually(lambda: saved.exists() and list(csv.DictReader(saved.read_text("utf-8-sig").splitlines())))
        assert (row["win"], row["final"]) == ("100.00", "true")
        assert {event["id"] for event in slow.events(secrets[0])} == {1}

        failing.answer = answers(204)
        production.send("POST", "/v1/webhooks/3/resend", 202, json={"event": 1})
        eventually(lambda: [event for event in failing.events(secrets[2]) if event["data"]["kind"] == "hand"])
    assert {line["webhook"] for line in worker.logged() if line["event"] == "delivery failed"} >= {3, 4, 5}
    assert not [program.log for program in production.programs if "whsec" in program.log.read_text()]


def test_the_finance_job_gets_a_day_that_was_built_again_to_no_change(casino, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PITBOOK_WEBHOOK_HOSTS", LOOPBACK)
    casino.hand(TIE, at=at())
    casino.close_days(NIGHT)
    (final,) = feed(casino, type="day.final")
    casino.post(f"/v1/properties/lv/reports/daily/{NIGHT}", by="finance", status=202)
    with ExitStack() as stack:
        port = free_port()
        _, secret = add_webhook(
            casino.database, "me", f"http://{LOOPBACK}:{port}/pitbook", [EventType.DAY_FINAL], after=0
        )
        job = finance_job_of_the_docs(monkeypatch, serve(stack, casino.app), casino.key("finance"), secret)
        serve(stack, job, port)
        deliver(casino.database, 1)
        casino.close_days(NIGHT)
        assert feed(casino, type="day.final") == [final]
        deliver(casino.database, 1)
    assert (tmp_path / f"lv-{NIGHT}.csv").exists()


@pytest.mark.parametrize("numbering_fails", [False, True])
def test_a_courier_sends_for_as_long_as_it_has_the_lock_and_no_longer(casino, monkeypatch, numbering_fails):
    monkeypatch.setenv("PITBOOK_WEBHOOK_HOSTS", LOOPBACK)
    monkeypatch.setattr(courier, "_STANDBY_S", 0)
    casino.hand(TIE)
    number(casino)
    if numbering_fails:
        monkeypatch.setattr(courier, "number_events", lambda _: 1 / 0)
    senders = {}
    with ThreadPoolExecutor() as pool, receiving(waits) as receiver:
        add_webhook(casino.database, "me", receiver.url, after=0)
        with connect(casino.database.url) as lock:
            working = pool.submit(courier._work, casino.database, Session(lock), senders)
            eventually(lambda: receiver.requests)
        working.exception()
        receiver.released.set()
        senders[1].join()
    assert len(receiver.requests) == 1
    assert [each["due"] for each in casino.every("/v1/webhooks/1/deliveries")] == [False, True]

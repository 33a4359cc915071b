"""Webhooks, as the real workers send them."""

import csv
import re
from contextlib import ExitStack
from pathlib import Path
from threading import Thread

from werkzeug.serving import make_server

from service.embedded.machine.ports import LOOPBACK, free_port
from tests.events.receivers import answers, receiving, trickles, waits
from tests.faults.production import eventually
from tests.workers import test_workers
from tests.workers.test_workers import lose

production = test_workers.production

DOCS = Path(__file__).parents[2] / "docs" / "events.md"


def start_the_finance_job_of_the_docs(stack, production, monkeypatch):
    port = free_port()
    webhook = production.post("/v1/webhooks", url=f"http://{LOOPBACK}:{port}/pitbook", types=["day.final"])
    monkeypatch.setenv("WEBHOOK_SECRET", webhook["secret"])
    monkeypatch.setenv("PITBOOK", f"http://{LOOPBACK}:{production.api.port}")
    monkeypatch.setenv("FINANCE_KEY", production.post("/v1/keys", name="job", roles=["finance"])["key"])
    job = {"__name__": "job"}
    exec(re.search(r"```python\n(.*?)```", DOCS.read_text(), re.DOTALL)[1], job)
    server = make_server(LOOPBACK, port, job["app"])
    Thread(target=server.serve_forever, daemon=True).start()
    stack.callback(server.shutdown)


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

"""The real worker and scheduler, as programs of their own."""

import psutil
import pytest
from celery import Celery

from tests.casino import PLAYER_WINS, wager
from tests.faults.production import deployed, eventually
from workers.app import app


@pytest.fixture
def production(own_servers, tmp_path):
    with deployed(own_servers, tmp_path) as production:
        production.install()
        production.serve()
        yield production


def lose(production, amount):
    at = production.day_starts(1).isoformat()
    production.post("/v1/tables/BAC-1/hands", at=at, **PLAYER_WINS, wagers=[wager("banker", amount)])


def lines(program, event):
    return [line for line in program.logged() if line["event"] == event]


def test_a_day_is_closed_revised_and_verified_quietly_and_at_low_priority_through_an_outage(production):
    worker = production.start("worker")
    production.open_property("BAC-1")
    lose(production, 100)
    scheduler = production.start("scheduler")
    report = production.closed_report(1)
    assert (report["revision"], report["totals"][0]["win"]) == (1, "100.00")
    for process in [psutil.Process(scheduler.process.pid), psutil.Process(worker.process.pid), *worker.children()]:
        assert process.nice() >= 10
    eventually(lambda: lines(worker, "revision stored"))
    quiet = len(worker.logged()), len(scheduler.logged())

    production.servers.postgres.kill()
    (warning,) = eventually(lambda: lines(worker, "work put off"))
    assert warning["code"] == "database_unavailable"
    production.servers.postgres.start()
    eventually(production.api.is_ready)
    lose(production, 20)
    report = production.closed_report(1)
    assert (report["revision"], report["totals"][0]["win"]) == (2, "120.00")
    eventually(lambda: production.get("/v1/verification")["verified_at"])
    assert production.get("/v1/verification")["faults"] == []

    eventually(lambda: len(lines(worker, "revision stored")) == 2)
    since = [(line["level"], line["event"]) for line in worker.logged()[quiet[0] :]]
    assert since == [("warning", "work put off"), ("info", "revision stored")]
    assert len(scheduler.logged()) == quiet[1]


def test_a_nightly_job_gets_its_final_revenue_and_ledger_although_nobody_asked_for_them(production):
    production.open_property("BAC-1")
    day = production.day_starts(1).date()
    tax = {"id": "state", "currency": "USD", "from": f"{day:%Y-%m}", "brackets": [{"rate": "0.25"}]}
    production.post("/v1/properties/lv/taxes", **tax)
    production.post("/v1/groups", id="corp", currency="USD", properties=["lv"])
    production.start("worker")
    production.start("scheduler")
    for amount, tax in ((100, "25.00"), (20, "30.00")):  # The second is a late entry.
        lose(production, amount)
        assert production.closed_report(1)["final"]
        for owner in ("properties/lv", "groups/corp"):
            assert production.get(f"/v1/{owner}/reports/monthly/{day:%Y-%m}")["revenue"][0]["gaming_tax"] == tax
        assert production.get(f"/v1/properties/lv/general-ledger?from={day}&to={day}&final=true")["items"]


def test_a_day_is_built_ahead_of_the_verifications_that_were_waiting(production):
    tables = [f"BAC-{number}" for number in range(1, 7)]
    production.open_property(*tables)
    lose(production, 100)
    # A day that is due holds verifications back only in the first hour of the next, which is long past.
    with Celery(broker=production.servers.redis_url, set_as_current=False) as sender:
        sender.conf.update({name: app.conf[name] for name in ("task_queues", "task_default_queue", "task_routes")})
        with sender.connection_for_write() as connection:
            for table in tables:
                sender.send_task("pitbook.verify_table", [table], connection=connection)
            sender.send_task("pitbook.tick", connection=connection)
    production.start("worker")
    eventually(lambda: production.get("/v1/verification")["unverified_tables"] == 0)
    assert production.query("SELECT max(built_at) < min(verified_at) FROM revisions, verifications") == [(True,)]

import psycopg
from celery import Celery

from tests.casino import TIE, at
from tests.faults.production import deployed, eventually
from workers import tasks
from workers.app import TASK_LIMIT_S, app


def test_a_task_that_hangs_is_killed_and_its_day_is_built_by_the_next(servers, tmp_path):
    with deployed(servers, tmp_path) as production, Celery(broker=servers.redis_url, set_as_current=False) as sender:
        production.install()
        production.serve()
        worker = production.start("worker")
        production.open_property("BAC-1")
        production.post("/v1/tables/BAC-1/hands", at=production.day_starts(1).isoformat(), **TIE, wagers=[])
        eventually(lambda: any("ready" in line["event"] for line in worker.logged()))
        (hung,) = worker.children()

        def build(time_limit):
            day = str(production.day_starts(1).date())
            with sender.connection_for_write() as connection:
                options = {"queue": "reports", "time_limit": time_limit, "connection": connection}
                sender.send_task("pitbook.build_day", ["lv", day], **options)

        with psycopg.connect(production.url("owner")) as owner:
            owner.execute("LOCK TABLE seals IN SHARE MODE")
            build(time_limit=3)
            eventually(
                lambda: (
                    owner.execute("SELECT FROM pg_locks WHERE relation = 'seals'::regclass AND NOT granted").rowcount
                )
            )
            hung.suspend()
        eventually(lambda: not hung.is_running())
        build(time_limit=None)
        assert production.closed_report(1)["revision"] == 1


def test_every_task_has_a_time_limit():
    assert {task.time_limit for name, task in app.tasks.items() if name.startswith("pitbook.")} == {TASK_LIMIT_S}


def test_a_verifications_limit_grows_with_its_journal(casino, monkeypatch):
    casino.add_table("BAC-2")
    for _ in range(3):
        casino.hand(TIE, at=at())
    limits = {}
    monkeypatch.setattr(tasks, "database", lambda: casino.database)
    monkeypatch.setattr(tasks, "_ENTRIES_VERIFIED_A_SECOND", 1)
    monkeypatch.setattr(tasks.nightly, "tables_due", lambda _: ["BAC-1", "BAC-2"])
    monkeypatch.setattr(
        tasks.verify_table, "apply_async", lambda table, **sent: limits.update({table: sent["time_limit"]})
    )
    tasks.verification_tick()
    assert limits == {("BAC-1",): TASK_LIMIT_S + 4, ("BAC-2",): TASK_LIMIT_S + 1}

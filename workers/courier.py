"""The thread in a worker that numbers the feed and has it delivered.

It is no task, because a task would wait behind long reports, and a slow receiver would take a report's place. Every
worker process has one. The one that holds a lock in PostgreSQL works, and the others wait to take over.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

import structlog
from celery import signals

from service.events.numbering import number_events
from service.events.webhooks.delivering import deliver, forget_old_deliveries, webhooks_due
from service.store.database import Database, Session, translated
from workers.database import own_connection, pool_of
from workers.outages import waiting_out_outages

_PASS_EVERY_S = 0.5
_STANDBY_S = 2
_FORGET_EVERY_S = 60

_log = structlog.get_logger()


@signals.worker_process_init.connect
def start_courier(**_: object) -> None:
    Thread(target=_stand_by, args=(pool_of(3),), name="courier", daemon=True).start()


def _stand_by(database: Database) -> None:
    senders: dict[int, Thread] = {}
    while True:
        with _outliving_errors(), translated(), own_connection() as connection:
            lock = Session(connection)
            while not lock.value("try_courier_lock"):
                time.sleep(_STANDBY_S)
            _work(database, lock, senders)
        time.sleep(_STANDBY_S)


def _work(database: Database, lock: Session, senders: dict[int, Thread]) -> None:
    """Until the lock's connection is lost. The senders then stop too, since another process will start its own."""
    lost, forget_at = Event(), 0.0
    try:
        while True:
            lock.now()
            more = False
            with _outliving_errors():
                more = number_events(database)
            with _outliving_errors():
                _start_senders(database, senders, lost)
                if time.monotonic() > forget_at:
                    forget_at = time.monotonic() + _FORGET_EVERY_S
                    forget_old_deliveries(database)
            time.sleep(0 if more else _PASS_EVERY_S)
    finally:
        lost.set()


def _start_senders(database: Database, senders: dict[int, Thread], stop: Event) -> None:
    """Each receiver has a thread of its own, for as long as it has events due."""
    for webhook in webhooks_due(database):
        if webhook not in senders or not senders[webhook].is_alive():
            sender = Thread(target=_outliving_errors()(deliver), args=(database, webhook, stop), daemon=True)
            senders[webhook] = sender
            sender.start()


@contextmanager
def _outliving_errors() -> Iterator[None]:
    """Nothing would start the thread again, and what it left undone stays due."""
    try:
        with waiting_out_outages():
            yield
    except Exception:
        _log.exception("courier failed")
        time.sleep(_STANDBY_S)

"""How the background processes behave on their machine: what they log, and how they share its CPU."""

import logging
import os

from celery import signals

from service.logs import configure_logging
from workers.outages import keep_for_the_warning, without_repeats

NICENESS = 10

# These write a line for each task that is sent, received, finished or expired.
_CHATTY = ("celery.beat", "celery.worker.strategy", "celery.app.trace", "celery.worker.request")


@signals.celeryd_init.connect
@signals.setup_logging.connect
def log_as_json(**_: object) -> None:
    configure_logging()
    logging.captureWarnings(True)
    for name in _CHATTY:
        logging.getLogger(name).setLevel(logging.WARNING)
    for name in ("psycopg.pool", "psycopg.transaction"):
        logging.getLogger(name).addFilter(keep_for_the_warning)
    logging.getLogger("celery.beat").addFilter(without_repeats)


@signals.beat_init.connect
@signals.worker_ready.connect
@signals.worker_process_init.connect
def give_way_to_the_tables(**_: object) -> None:
    """Only once started, or a restart on a busy machine would crawl through its imports."""
    os.nice(max(NICENESS - os.nice(0), 0))

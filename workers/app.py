"""The Celery app and its schedule.

PostgreSQL is the list of work due, and every tick reads it afresh. So a message may be lost, late or doubled,
and nothing here needs retries, results or late acknowledgement.
"""

from celery import Celery

from service.store.settings import Settings

TICK_S = 2
VERIFICATION_TICK_S = 10
_SOCKET_TIMEOUT_S = 10

app = Celery("pitbook", broker=Settings.from_environment().redis_url, include=["workers.tasks"])
app.conf.update(
    timezone="UTC",
    task_ignore_result=True,
    task_publish_retry=False,
    worker_prefetch_multiplier=4,
    worker_enable_remote_control=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options={
        "socket_timeout": _SOCKET_TIMEOUT_S,
        "socket_connect_timeout": _SOCKET_TIMEOUT_S,
        "socket_keepalive": True,
    },
    beat_schedule={
        # Ticks that pile up while no worker runs expire, so that they do not all fire when one is back.
        "tick": {"task": "pitbook.tick", "schedule": TICK_S, "options": {"expires": 5 * TICK_S}},
        "verification tick": {
            "task": "pitbook.verification_tick",
            "schedule": VERIFICATION_TICK_S,
            "options": {"expires": VERIFICATION_TICK_S},
        },
    },
)

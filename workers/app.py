"""The Celery app and its schedule.

PostgreSQL is the list of work due, and every tick reads it afresh. So a message may be lost, late or doubled,
and nothing here needs retries or results.
"""

from celery import Celery
from kombu import Queue

from service.settings import Settings

TICK_S = 2
VERIFICATION_TICK_S = 10
ALERT_TICK_S = 10
_SOCKET_TIMEOUT_S = 10
TASK_LIMIT_S = 60 * Settings.from_environment().query_seconds
"""Half an hour, unless the books are so large that statements have been given longer."""

app = Celery(
    "pitbook",
    broker=Settings.from_environment().redis_url,
    include=["workers.process", "workers.tasks", "workers.courier"],
)
app.conf.update(
    timezone="UTC",
    task_ignore_result=True,
    task_publish_retry=False,
    # The process is then killed and replaced, which works whatever it hangs in. Its work stays due.
    task_time_limit=TASK_LIMIT_S,
    # A process takes a task only when it is free, and from the first queue that has one. So a day waits only for the
    # verifications that are already running, and a tick does not ask again for days that are still in the queue.
    task_queues=[Queue("reports"), Queue("ticks"), Queue("verifications")],
    task_default_queue="reports",
    task_routes={
        "pitbook.tick": {"queue": "ticks"},
        "pitbook.*alert*": {"queue": "ticks"},
        "pitbook.verif*": {"queue": "verifications"},
    },
    task_acks_late=True,
    worker_prefetch_multiplier=1,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    worker_enable_remote_control=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options={
        # Acknowledge in memory. One that failed to reach Redis would keep its process's one place taken for ever.
        "ack_emulation": False,
        "queue_order_strategy": "priority",
        "socket_timeout": _SOCKET_TIMEOUT_S,
        "socket_connect_timeout": _SOCKET_TIMEOUT_S,
        "socket_keepalive": True,
    },
    beat_schedule={
        # Ticks that pile up while no worker runs expire, so that they do not all fire when one is back.
        "tick": {"task": "pitbook.tick", "schedule": TICK_S, "options": {"expires": 5 * TICK_S}},
        "alert tick": {"task": "pitbook.alert_tick", "schedule": ALERT_TICK_S, "options": {"expires": ALERT_TICK_S}},
        "verification tick": {
            "task": "pitbook.verification_tick",
            "schedule": VERIFICATION_TICK_S,
            "options": {"expires": VERIFICATION_TICK_S},
        },
    },
)

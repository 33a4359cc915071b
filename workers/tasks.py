"""The background tasks. Each calls one function of the service."""

from datetime import date
from functools import cache

import structlog

from service.audit.database import nightly
from service.events.alerts import watching
from service.floor import cages
from service.reports.days import closing
from service.seals.signing import key_file, trusted_keys
from service.settings import Settings
from service.store.database import Database
from workers.app import ALERT_TICK_S, TASK_LIMIT_S, VERIFICATION_TICK_S, app
from workers.database import pool_of
from workers.outages import waiting_out_outages

_BUILD_EXPIRES_S = 60
_ENTRIES_VERIFIED_A_SECOND = 50  # At the least, and a thirtieth of what is usual.

_log = structlog.get_logger()


@cache
def database() -> Database:
    """Made by the first task of each worker process, and so after the fork."""
    return pool_of(2)


@app.task(name="pitbook.tick")
@waiting_out_outages()
def tick() -> None:
    for cage in cages.cages_behind(database()):
        bring_markers.apply_async((cage,), expires=_BUILD_EXPIRES_S)
    for property_id, day in closing.work_due(database()):
        build_day.apply_async((property_id, day.isoformat()), expires=_BUILD_EXPIRES_S)


@app.task(name="pitbook.bring_markers")
@waiting_out_outages()
def bring_markers(cage: str) -> None:
    cages.catch_up(database(), cage)


@app.task(name="pitbook.build_day")
@waiting_out_outages()
def build_day(property_id: str, day: str) -> None:
    if stored := closing.build_day(database(), property_id, date.fromisoformat(day)):
        _log.info("revision stored", property=property_id, day=day, revision=stored.revision)


@app.task(name="pitbook.verification_tick")
@waiting_out_outages()
def verification_tick() -> None:
    for table_id in nightly.tables_due(database()):
        # It may have to start from the first entry, and one that is killed keeps nothing.
        limit_s = TASK_LIMIT_S + nightly.most_to_verify(database(), table_id) // _ENTRIES_VERIFIED_A_SECOND
        verify_table.apply_async((table_id,), expires=VERIFICATION_TICK_S, time_limit=limit_s)


@app.task(name="pitbook.verify_table")
@waiting_out_outages()
def verify_table(table_id: str) -> None:
    nightly.verify_new(database(), trusted_keys(key_file(Settings.from_environment())), table_id)


@app.task(name="pitbook.alert_tick")
@waiting_out_outages()
def alert_tick() -> None:
    for property_id in watching.watched_properties(database()):
        look_for_alerts.apply_async((property_id,), expires=ALERT_TICK_S)


@app.task(name="pitbook.look_for_alerts")
@waiting_out_outages()
def look_for_alerts(property_id: str) -> None:
    for alert in watching.look_for_alerts(database(), property_id):
        _log.info("alert raised", property=property_id, alert=alert.id, kind=alert.kind.value)

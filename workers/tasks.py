"""The background tasks. Each calls one function of the service."""

from datetime import date
from functools import cache

from service.audit import nightly
from service.reports import closing
from service.reports.signing import key_file, trusted_keys
from service.store.database import Database
from service.store.settings import Settings
from workers.app import VERIFICATION_TICK_S, app

_BUILD_EXPIRES_S = 60


@cache
def database() -> Database:
    """Made by the first task of each worker process, and so after the fork."""
    return Database(Settings.from_environment().required("database_url"), pool_size=2)


@app.task(name="pitbook.tick")
def tick() -> None:
    for property_id, day in closing.work_due(database()):
        build_day.apply_async((property_id, day.isoformat()), expires=_BUILD_EXPIRES_S)


@app.task(name="pitbook.build_day")
def build_day(property_id: str, day: str) -> None:
    closing.build_day(database(), property_id, date.fromisoformat(day))


@app.task(name="pitbook.verification_tick")
def verification_tick() -> None:
    for table_id in nightly.tables_due(database()):
        verify_table.apply_async((table_id,), expires=VERIFICATION_TICK_S)


@app.task(name="pitbook.verify_table")
def verify_table(table_id: str) -> None:
    nightly.verify_new(database(), trusted_keys(key_file(Settings.from_environment())), table_id)

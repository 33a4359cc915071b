"""How a command reaches the books: the configured database, or else the local one."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import click

from service.embedded.claim import running_in
from service.embedded.folders import DataFolder
from service.embedded.lease import SharedPostgres
from service.embedded.postgres import SERVICE_ROLE
from service.embedded.settings import configured_settings, local_settings
from service.refusals import Invalid
from service.store.database import Database
from service.store.migrations import migrate
from service.store.settings import Settings


def wants_demo() -> bool:
    return os.environ.get("PITBOOK_DEMO") == "1"


@contextmanager
def local_or_configured() -> Iterator[Settings]:
    """Settings that name a running database. A local one that is stopped runs for as long as the block."""
    settings = configured_settings(demo=wants_demo())
    if settings.database_url:
        yield settings
        return
    data = DataFolder.from_environment()
    running = running_in(data)
    demo = _choose_demo(data, demo_is_running=running is not None and running.demo)
    folder = data.books(demo=demo)
    folder.create()
    postgres = SharedPostgres(folder)
    with _unwinding_on_sigterm(), postgres.lease():
        # The schema must not change under a running service, which may be an older release.
        # One that has no parts yet has not migrated either.
        if running is None or running.demo != demo or not running.parts:
            migrate(postgres.owner_url(), SERVICE_ROLE)
        yield local_settings(settings, postgres)


@contextmanager
def opened_database() -> Iterator[Database]:
    with local_or_configured() as settings:
        assert settings.database_url is not None
        with Database(settings.database_url, pool_size=settings.pool_size) as database:
            yield database


def _choose_demo(data: DataFolder, *, demo_is_running: bool) -> bool:
    demo_exists = data.books(demo=True).path.exists()
    if wants_demo():
        if not demo_exists:
            raise Invalid("no_demo", f"There is no demo in {data.path}. Make one with `pitbook up --demo`.")
        return True
    if demo_is_running:
        click.echo("Using the books of the demo that is running.", err=True)
    elif demo_exists and not data.books(demo=False).path.exists():
        click.echo("Opening new, empty books. For the demo's, run `pitbook --demo ...`.", err=True)
    return demo_is_running


@contextmanager
def _unwinding_on_sigterm() -> Iterator[None]:
    """By default SIGTERM ends Python on the spot, which would leave the server running."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)

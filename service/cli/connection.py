"""How a command reaches the books: the configured database, or else the local one."""

import logging
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from service.embedded.claim import running_in
from service.embedded.machine.folders import DataFolder
from service.embedded.servers.lease import SharedPostgres
from service.embedded.servers.postgres import SERVICE_ROLE
from service.embedded.settings import configured_settings, local_settings, with_signing_key
from service.refusals import Invalid, Refusal, Unavailable
from service.seals.signing import key_file
from service.settings import Settings
from service.store.database import Database, connect, translated
from service.store.migrations import migrate

_NOWHERE = logging.NullHandler()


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
        _require_an_answer(settings.database_url)
        # The pool would print each connection that it loses, above the one line that says what to do.
        logging.getLogger("psycopg.pool").addHandler(_NOWHERE)
        with Database(settings.database_url, pool_size=settings.pool_size) as database:
            yield database


def _require_an_answer(url: str) -> None:
    """A pool would try again and again, print each failure, and then give up without the reason."""
    try:
        with translated():
            connect(url).close()
    except Unavailable as refusal:
        reason = str(refusal.__cause__).partition("\n")[0].removeprefix("connection failed: ")
        raise Unavailable(refusal.code, f"The database cannot be reached: {reason}") from None


def refuse_shared_sessions(url: str) -> None:
    """Behind a pooler in transaction mode the second connection finds the first's session, and is refused."""
    with suppress(Unavailable), translated():  # A part may start before its database does.
        for _ in range(2):
            connect(url, query_s=1).close()


def signing_key_file() -> Path:
    """The key that is named, or else the one that `pitbook up` keeps in its data folder."""
    settings = configured_settings(demo=wants_demo())
    if settings.signing_key_file:
        return key_file(settings)
    if settings.database_url:
        with suppress(Refusal):
            if (kept := DataFolder.from_environment().books(demo=False).signing_key).exists():
                return kept
        return key_file(settings)
    data = DataFolder.from_environment()
    running = running_in(data)
    demo = wants_demo() or (running is not None and running.demo)
    if demo:
        _require_demo(data)
    folder = data.books(demo=demo)
    folder.create()
    return key_file(with_signing_key(settings, folder))


def _require_demo(data: DataFolder) -> None:
    if not data.books(demo=True).path.exists():
        raise Invalid("no_demo", f"There is no demo in {data.path}. Make one with `pitbook up --demo`.")


def _choose_demo(data: DataFolder, *, demo_is_running: bool) -> bool:
    demo_exists = data.books(demo=True).path.exists()
    if wants_demo():
        _require_demo(data)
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

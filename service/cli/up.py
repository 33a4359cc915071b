"""`pitbook up`: the whole service on one machine."""

import signal
import time
from contextlib import suppress
from types import FrameType
from typing import TYPE_CHECKING

import click

from service.cli.parts import api_options

if TYPE_CHECKING:
    from service.embedded.address import Address
    from service.embedded.stack import Stack

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@click.command()
@api_options
@click.option("--demo", is_flag=True, help="Use separate books, filled with two quarters of simulated play.")
def up(host: str, port: int, workers: int, demo: bool) -> None:
    """Run PostgreSQL, Redis, the API, a worker and the scheduler, until Ctrl-C."""
    _stop_on_signals()
    with suppress(KeyboardInterrupt):
        _run(host, port, workers, demo=demo)
    _tell("Stopped.")


def _run(host: str, port: int, workers: int, *, demo: bool) -> None:
    from service.cli.connection import wants_demo
    from service.embedded.address import Address
    from service.embedded.settings import configured_settings
    from service.embedded.stack import started_stack

    demo = demo or wants_demo()
    address = Address(host, port)
    with started_stack(configured_settings(demo=demo), address, _tell, demo=demo) as stack:
        if demo:
            _start_demo(stack, address, workers)
        else:
            _start_parts(stack, address, workers)
        welcome = _welcome(stack, address)
        click.echo(f"Pitbook is ready at {address.url} (API docs at {address.url}/docs). Ctrl-C stops it.{welcome}")
        _tell(f"Its data and logs are in {stack.folder.path}")
        while True:
            time.sleep(1)


def _start_parts(stack: "Stack", address: "Address", workers: int) -> None:
    api = stack.start("api", "serve", f"--host={address.host}", f"--port={address.port}", f"--workers={workers}")
    stack.start("worker", "worker")
    stack.start("scheduler", "scheduler")
    api.wait_until_ready(address.is_ready)


def _start_demo(stack: "Stack", address: "Address", workers: int) -> None:
    from service.cli.demo import present, seed
    from service.seals.signing import key_file, read_signing_key
    from service.store.database import Database

    assert stack.settings.database_url is not None
    with Database(stack.settings.database_url, pool_size=stack.settings.pool_size) as database:
        # Seeded before the scheduler runs, or days would be closed half played and then revised.
        demo = seed(database)
        _start_parts(stack, address, workers)
        present(database, demo, address.url, read_signing_key(key_file(stack.settings)))


def _welcome(stack: "Stack", address: "Address") -> str:
    """The lines that offer a link for making the first administrator, if the books have none."""
    from service.access.welcome import new_welcome_token
    from service.store.database import Database

    with Database(stack.settings.required("database_url")) as database:
        token = new_welcome_token(database)
    if not token:
        return ""
    return f"\nMake the first administrator here. The link is good once, for a day:\n  {address.url}/#welcome={token}"


def _stop_on_signals() -> None:
    for number in _STOP_SIGNALS:
        under_nohup = number == signal.SIGHUP and signal.getsignal(number) == signal.SIG_IGN
        if not under_nohup:
            signal.signal(number, _interrupt)


def _interrupt(number: int, frame: FrameType | None) -> None:
    # An impatient second Ctrl-C must not cut the stopping short and leave servers behind.
    for each in _STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    raise KeyboardInterrupt


def _tell(news: str) -> None:
    # The terminal may be gone, and the parts still have to be looked after.
    with suppress(OSError):
        click.echo(news, err=True)

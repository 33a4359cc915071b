"""The parts of the service, one command each, as production runs them."""

import os
import tempfile
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

import click

from service.processes import MOST_DEFAULT_PROCESSES, default_processes
from service.refusals import Invalid

if TYPE_CHECKING:
    from service.settings import Settings

Command = TypeVar("Command", bound=Callable[..., None])

_API_STOP_SECONDS = 5


def _processes_option(name: str, setting: str, what: str) -> Callable[[Command], Command]:
    return click.option(
        name,
        type=click.IntRange(1, 256),
        default=default_processes,
        envvar=setting,
        show_envvar=True,
        help=f"{what}: by default one a core, up to {MOST_DEFAULT_PROCESSES}.",
    )


def api_options(command: Command) -> Command:
    host = click.option(
        "--host",
        default="127.0.0.1",
        envvar="PITBOOK_HOST",
        show_default=True,
        show_envvar=True,
        help="The address to listen on; 0.0.0.0 for all.",
    )
    port = click.option(
        "--port",
        type=click.IntRange(1, 65535),
        default=8000,
        envvar="PITBOOK_PORT",
        show_default=True,
        show_envvar=True,
        help="The port to listen on.",
    )
    return host(port(_processes_option("--workers", "PITBOOK_API_WORKERS", "API processes")(command)))


@click.command()
@api_options
def serve(host: str, port: int, workers: int) -> None:
    """Run the HTTP API against PITBOOK_DATABASE_URL."""
    from granian import Granian
    from granian.constants import Interfaces

    from service.api.serving.admission import THREADS
    from service.api.serving.connections import make_room_for_connections
    from service.embedded.address import Address
    from service.logs import configure_logging

    settings = _external_settings(needs_redis=False, seals=True)
    address = Address(host, port)
    address.require_free()
    configure_logging()
    with tempfile.TemporaryDirectory(prefix="pitbook-metrics-") as metrics_folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics_folder  # Where the processes' metrics are summed from.
        Granian(
            "service.api.app:create_app",
            factory=True,
            interface=Interfaces.WSGI,
            websockets=False,
            address=address.ip,
            port=port,
            workers=workers,
            blocking_threads=THREADS,
            backpressure=make_room_for_connections(settings.pool_size),  # It counts idle connections too.
            respawn_failed_workers=True,
            respawn_interval=0.1,
            workers_kill_timeout=_API_STOP_SECONDS,
            log_dictconfig={"loggers": {"_granian": {"handlers": [], "propagate": True}}},
        ).serve()


@click.command()
@_processes_option("--concurrency", "PITBOOK_WORKER_CONCURRENCY", "Tasks run at once")
def worker(concurrency: int) -> None:
    """Run a Celery worker, which builds the reports, verifies the books and sends the webhooks."""
    _external_settings(needs_redis=True, seals=True)
    # Workers have nothing to tell each other, and the chatter only slows their start.
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    _run_celery("worker", f"--concurrency={concurrency}", f"--hostname=pitbook-{os.getpid()}@%h", *alone)


@click.command()
def scheduler() -> None:
    """Run Celery beat, which has the workers look for work that is due."""
    _external_settings(needs_redis=True)
    # What is due is in the database, so beat needs no file of its own for a crash to corrupt.
    _run_celery("beat", "--scheduler=celery.beat:Scheduler")


@click.command()
def migrate() -> None:
    """Bring the database's schema up to date, and grant the service's role its access."""
    from service.cli.connection import local_or_configured
    from service.embedded.settings import migrate_configured

    with local_or_configured() as settings:
        for name in migrate_configured(settings):
            click.echo(f"Applied {name}")
    click.echo("The database is up to date.")


@click.group()
def db() -> None:
    """Reach the database directly."""


@db.command()
def url() -> None:
    """Print the owner's connection address, for psql and pg_dump."""
    from service.cli.connection import local_or_configured
    from service.embedded.claim import running_in
    from service.embedded.machine.folders import DataFolder
    from service.settings import Settings

    with local_or_configured() as settings:
        click.echo(settings.owner_database_url or settings.database_url)
    if not Settings.from_environment().database_url and running_in(DataFolder.from_environment()) is None:
        click.echo("The local database answers there only while `pitbook up` is running.", err=True)


@db.command()
@click.argument("role", default="pitbook_auditor")
@click.option("--new-password", is_flag=True, help="Give a role that exists a new password.")
def auditor(role: str, new_password: bool) -> None:
    """Print the address of a login that can read only the auditors' views, making it if need be."""
    from service.cli.connection import local_or_configured
    from service.store.auditors import admit_auditor

    with local_or_configured() as settings:
        owner_url = settings.owner_database_url or settings.required("database_url")
        click.echo(admit_auditor(owner_url, role, new_password=new_password))


def _external_settings(*, needs_redis: bool, seals: bool = False) -> "Settings":
    """A part never falls back on local servers: a forgotten setting would start a second set of books."""
    from service.cli.connection import refuse_shared_sessions, wants_demo
    from service.embedded.settings import configured_settings
    from service.seals.signing import key_file, trusted_keys

    settings = configured_settings(demo=wants_demo())
    missing = [] if settings.database_url else ["PITBOOK_DATABASE_URL"]
    if needs_redis and not settings.redis_url:
        missing.append("PITBOOK_REDIS_URL")
    if missing:
        advice = f"Set {' and '.join(missing)}, or use `pitbook up`, which runs servers of its own."
        raise Invalid("missing_setting", advice)
    if seals:
        trusted_keys(key_file(settings))
        refuse_shared_sessions(settings.required("database_url"))
    return settings


def _run_celery(*arguments: str) -> None:
    from workers.app import app

    app.start(["--quiet", *arguments])

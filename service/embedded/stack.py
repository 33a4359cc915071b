"""Everything that `pitbook up` runs, started and stopped in order."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from service.embedded.address import Address
from service.embedded.claim import FolderClaim, claimed
from service.embedded.machine.folders import BooksFolder, DataFolder
from service.embedded.part import Part
from service.embedded.servers.lease import SharedPostgres
from service.embedded.servers.postgres import SERVICE_ROLE
from service.embedded.servers.redis import Redis
from service.embedded.settings import local_settings, migrate_configured, with_signing_key
from service.embedded.subcommand import Subcommand
from service.embedded.supervisor import Supervisor
from service.settings import Settings
from service.store.migrations import migrate

_SUBCOMMANDS = ("api", "worker", "scheduler")


class Stack:
    """A server that `settings` names is used as it is, and a local one is started for each of the others."""

    def __init__(self, folder: BooksFolder, settings: Settings, claim: FolderClaim, tell: Callable[[str], None]):
        self.folder = folder
        self.settings = settings
        self._claim = claim
        self._parts: list[Part] = []
        self._leases: list[int] = []
        self._supervisor = Supervisor(tell, on_restart=self._publish)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Left in reverse: the watch ends, then the subcommands, then Redis, and PostgreSQL last."""
        with ExitStack() as servers, ExitStack() as users:
            users.callback(self._stop_subcommands)
            users.callback(self._supervisor.stop)
            self._start_database(servers)
            self._start_redis(servers)
            yield

    def start(self, name: str, *arguments: str) -> Part:
        environment = {**os.environ, **self.settings.environment()}
        # Only migrations and rebuilds are the owner's work.
        environment.pop("PITBOOK_OWNER_DATABASE_URL", None)
        environment.pop("PITBOOK_DEMO", None)
        # With the lease, an API that outlives a killed supervisor keeps its database under it.
        part = Subcommand(name, self.folder.log(name), arguments, environment, self._leases)
        self._parts.append(part)
        part.start()
        self._watch(part)
        return part

    def _start_database(self, servers: ExitStack) -> None:
        if self.settings.database_url:
            migrate_configured(self.settings)
            return
        postgres = SharedPostgres(self.folder)
        self._leases.append(servers.enter_context(postgres.lease()))
        migrate(postgres.owner_url(), SERVICE_ROLE)
        self.settings = local_settings(self.settings, postgres)
        self._parts.append(postgres)
        self._watch(postgres)

    def _start_redis(self, servers: ExitStack) -> None:
        if self.settings.redis_url:
            return
        redis = Redis(self.folder)
        servers.callback(redis.stop)
        redis.start()
        self.settings = replace(self.settings, redis_url=redis.url)
        self._parts.append(redis)
        self._watch(redis)

    def _stop_subcommands(self) -> None:
        subcommands = [part for part in self._parts if isinstance(part, Subcommand)]
        for part in subcommands:
            part.ask_to_stop()
        for part in subcommands:
            part.finish_stopping()

    def _watch(self, part: Part) -> None:
        self._supervisor.watch(part)
        self._publish()

    def _publish(self) -> None:
        self._claim.publish({part.name: part.pid for part in self._parts})


@contextmanager
def started_stack(settings: Settings, address: Address, tell: Callable[[str], None], *, demo: bool) -> Iterator[Stack]:
    """Claim the data folder, and have its servers running and migrated."""
    data = DataFolder.from_environment()
    folder = data.books(demo=demo)
    folder.create()
    with claimed(data, address.url, demo=demo) as claim:
        _clear_orphans(data)
        address.require_free()
        stack = Stack(folder, with_signing_key(settings, folder), claim, tell)
        with stack.running():
            yield stack


def _clear_orphans(data: DataFolder) -> None:
    """End what a killed `pitbook up` left running, whichever books it served."""
    for folder in (data.books(demo=False), data.books(demo=True)):
        if folder.path.exists():
            for name in _SUBCOMMANDS:
                Subcommand(name, folder.log(name)).kill()
            Redis(folder).kill()
            SharedPostgres(folder).stop_if_unused()

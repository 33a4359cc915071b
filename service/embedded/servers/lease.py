"""One local PostgreSQL for many processes: the first to come starts it, and the last to go stops it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from service.embedded.machine.folders import BooksFolder
from service.embedded.machine.locks import is_held, locked
from service.embedded.servers.postgres import Postgres


class SharedPostgres(Postgres):
    """Every user holds `users.lock` shared. Coming, going and restarting take turns under `turn.lock`."""

    def __init__(self, folder: BooksFolder) -> None:
        super().__init__(folder)
        self.folder = folder
        self._turn = folder.path / "turn.lock"
        self._users = folder.path / "users.lock"

    def start(self) -> None:
        with locked(self._turn):
            super().start()

    @contextmanager
    def lease(self) -> Iterator[int]:
        """Keep the server running. A child that inherits the descriptor given shares the lease."""
        try:
            with ExitStack() as held:
                with locked(self._turn):
                    # Other users have the address already, so the port moves only when there are none.
                    if not is_held(self._users):
                        self.prepare()
                    descriptor = held.enter_context(locked(self._users, shared=True))
                self.start()
                yield descriptor
        finally:
            self.stop_if_unused()

    def stop_if_unused(self) -> None:
        with locked(self._turn):
            if not is_held(self._users):
                self.adopt()
                self.stop()
